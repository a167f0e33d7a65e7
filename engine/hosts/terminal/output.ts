import { builtin, type Device, deno, sleepSync, wouldBlock } from "./runtime.ts";
import { openSink, type Sink } from "./sinks.ts";

/** What becomes of writes. */
export interface OutputListener {
  /** A write that had to wait is complete. */
  drained(waitedMs: number): void;
  /** The terminal is gone. */
  closed(): void;
}

/** How long the last bytes may wait for a terminal that has stopped reading. */
const LAST_WRITE_MS = 1000;
/** Long enough for a thread to have begun a write that it was given. */
const THREAD_START_MS = 30;

/** Writes to the terminal, one thing at a time, without ever blocking the game. */
export class Output {
  readonly #device: Device | undefined;
  readonly #sink: Sink;
  readonly #listener: OutputListener;
  #startedAt: number | undefined;

  constructor(device: Device | undefined, listener: OutputListener) {
    this.#device = device;
    this.#sink = openSink(device);
    this.#listener = listener;
  }

  /** Whether the last write is complete, and so another may start. */
  get isIdle(): boolean {
    return this.#startedAt === undefined;
  }

  /** Whether a thread may be waiting to write. Until it is through, changing the terminal's settings waits too. */
  get isHeldByThread(): boolean {
    return this.#sink.usesThread && !this.isIdle;
  }

  /** Starts a write. The bytes must stay as they are until it is complete. */
  write(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    let hasReturned = false;
    this.#startedAt = performance.now();
    this.#sink.write(bytes, (error) => {
      const waitedMs = performance.now() - (this.#startedAt ?? 0);
      this.#startedAt = undefined;
      if (error) this.#listener.closed();
      else if (hasReturned) this.#listener.drained(waitedMs);
    });
    hasReturned = true;
  }

  /** Says that the game kept the event loop busy, so that the terminal is not blamed for that time. */
  excuse(ms: number): void {
    if (this.#startedAt !== undefined) this.#startedAt += ms;
  }

  /** Cuts short the write in progress and writes the last bytes at once. Says whether the terminal took them. */
  finish(bytes: Uint8Array): boolean {
    const { writeSync } = builtin("node:fs");
    this.#sink.close();
    if (this.isHeldByThread) sleepSync(THREAD_START_MS);
    // Deno does not say how much of a refused write went out, so it gets no chance to write a part.
    const most = deno && this.#device ? 1 : bytes.length;
    const deadline = performance.now() + LAST_WRITE_MS;
    for (let offset = 0; offset < bytes.length; ) {
      try {
        offset += writeSync(this.#device?.fd ?? 1, bytes.subarray(offset, offset + most));
      } catch (error) {
        if (!wouldBlock(error) || performance.now() > deadline) return false;
        sleepSync(2);
      }
    }
    return true;
  }
}
