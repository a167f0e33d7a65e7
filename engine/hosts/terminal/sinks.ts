import { builtin, type Device, deno, wouldBlock } from "./runtime.ts";

/** A way to write to the terminal that never holds up the event loop. */
export interface Sink {
  /** Starts one write. `done` is called when the system has taken all of it, which may be before this returns. */
  write(bytes: Uint8Array, done: (error?: unknown) => void): void;
  /** Gives up what it can of the write in progress. No write may follow. */
  close(): void;
}

/** A terminal that is reading makes room within this time, which is shorter than a timer can wait. */
const EAGER_MS = 2;

/** The best sink that this runtime has. `stdout.write` is none: on a terminal it blocks, in all three. */
export function openSink(device: Device | undefined): Sink {
  if (!device) return threadSink();
  return deno ? streamSink(device) : deviceSink(device);
}

/** Writes what fits, and tries again for the rest. */
function deviceSink({ fd }: Device): Sink {
  const { writeSync } = builtin("node:fs");
  let isClosed = false;
  const pour = (bytes: Uint8Array, done: (error?: unknown) => void, progressAt: number): void => {
    if (isClosed) return;
    let count = 0;
    try {
      count = writeSync(fd, bytes);
    } catch (error) {
      if (!wouldBlock(error)) return void done(error);
    }
    if (count === bytes.length) return void done();
    const now = performance.now();
    const stalledMs = count > 0 ? 0 : now - progressAt;
    const again = () => pour(bytes.subarray(count), done, now - stalledMs);
    if (stalledMs < EAGER_MS) setImmediate(again);
    else setTimeout(again, Math.min(stalledMs / 8, 20));
  };
  return {
    write: (bytes, done) => pour(bytes, done, performance.now()),
    close: () => {
      isClosed = true;
    },
  };
}

/** Deno's `writeSync` does not say how much of a refused write went out, but its terminal streams keep count. */
function streamSink({ path, flags }: Device): Sink {
  const stream = new (builtin("node:tty").WriteStream)(builtin("node:fs").openSync(path, flags));
  (stream as { _handle?: { setBlocking?(on: boolean): void } })._handle?.setBlocking?.(false);
  // Each write's callback gets its error.
  stream.on("error", () => {});
  return { write: (bytes, done) => void stream.write(bytes, done), close: () => void stream.destroy() };
}

/** Blocks one of the runtime's threads instead: for Windows, and for Deno without all permissions. */
function threadSink(): Sink {
  let isClosed = false;
  const write: Sink["write"] = (bytes, done) => {
    const next = (error: unknown, count = 0): void => {
      if (error || isClosed || count === bytes.length) done(error);
      else write(bytes.subarray(count), done);
    };
    if (deno) deno.stdout.write(bytes).then((count) => next(undefined, count), next);
    else builtin("node:fs").write(1, bytes, next);
  };
  return {
    write,
    close: () => {
      isClosed = true;
    },
  };
}
