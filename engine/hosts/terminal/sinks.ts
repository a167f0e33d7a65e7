import { builtin, type Device, deno, wouldBlock } from "./runtime.ts";

/** A way to write to the terminal that never holds up the event loop. */
export interface Sink {
  /** Whether a write in progress is in the hands of a thread, which holds the terminal until it is through. */
  readonly usesThread: boolean;
  /** Starts one write. `done` is called when the system has taken all of it, which may be before this returns. */
  write(bytes: Uint8Array, done: (error?: unknown) => void): void;
  /** Gives up what it can of the write in progress. No write may follow. */
  close(): void;
}

/** A terminal that is reading makes room within this time, which is shorter than a timer can wait. */
const EAGER_MS = 2;

/** The best sink that this runtime has. `stdout.write` is none: on a terminal it blocks, in all three. */
export function openSink(device: Device | undefined): Sink {
  // Deno does not say how much of a refused write went out, and its terminal streams can miss the room to go on.
  return device && !deno ? deviceSink(device) : threadSink();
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
    usesThread: false,
    write: (bytes, done) => pour(bytes, done, performance.now()),
    close: () => {
      isClosed = true;
    },
  };
}

/** Blocks one of the runtime's threads instead: for Deno and for Windows. */
function threadSink(): Sink {
  let isClosed = false;
  const write: Sink["write"] = (bytes, done) => {
    const next = (error: unknown, count = 0): void => {
      if (isClosed) return;
      if (error || count === bytes.length) done(error);
      else write(bytes.subarray(count), done);
    };
    if (deno) deno.stdout.write(bytes).then((count) => next(undefined, count), next);
    else builtin("node:fs").write(1, bytes, next);
  };
  return {
    usesThread: true,
    write,
    close: () => {
      isClosed = true;
    },
  };
}
