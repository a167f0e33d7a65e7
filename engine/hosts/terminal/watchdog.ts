import { KILL_GAME_SIGNAL } from "./guardian.ts";
import { builtin, type Device } from "./runtime.ts";

/** A thread that makes Ctrl+C work while the game is stuck. In raw mode that key is only a byte that nobody reads. */
export interface Watchdog extends Disposable {
  /** Says that the event loop still turns. It is due every `HEARTBEAT_MS`. */
  beat(): void;
}

/** How often a watchdog wants a beat. After twice this long without one, it reads the terminal itself. */
export const HEARTBEAT_MS = 250;

const STOPPED = -1;

/** The thread's source is text, so that a bundled or compiled game needs no second file. */
const SOURCE = String.raw`
const { closeSync, openSync, readSync } = require("node:fs");
const { parentPort, workerData: { shared, path, flags, guardian } } = require("node:worker_threads");
const beats = new Int32Array(shared);
const KITTY_C = /\x1b\[(?:99[\d:]*|\d+:\d*:99);(\d+)(?::[12])?[;u]/g;
const hasCtrlC = (text) => text.includes("\x03") || [...text.matchAll(KITTY_C)].some(([, mods]) => (mods - 1) & 4);

function listen(beat) {
  const fd = openSync(path, flags);
  let tail = "";
  let isFatal = false;
  while (!isFatal && Atomics.wait(beats, 0, beat, 20) === "timed-out") {
    const bytes = Buffer.alloc(4096);
    try {
      const count = readSync(fd, bytes);
      tail = tail.slice(-32) + bytes.toString("latin1", 0, count);
      isFatal = count === 0 || hasCtrlC(tail);
      if (!isFatal) parentPort.postMessage(bytes.subarray(0, count));
    } catch (error) {
      isFatal = error.code !== "EAGAIN";
    }
  }
  closeSync(fd);
  return isFatal;
}

for (let beat; (beat = Atomics.load(beats, 0)) !== ${STOPPED}; ) {
  if (Atomics.wait(beats, 0, beat, ${2 * HEARTBEAT_MS}) !== "timed-out") continue;
  let isFatal = true;
  try {
    isFatal = listen(beat);
  } catch {
    // The terminal has closed.
  }
  if (isFatal) {
    process.kill(guardian, "${KILL_GAME_SIGNAL}");
    break;
  }
}
`;

/** Starts a watchdog. What it reads during a stall that ends by itself goes to `onInput`, so that no key is lost. */
export function startWatchdog(device: Device, guardian: number, onInput: (bytes: Uint8Array) => void): Watchdog {
  const shared = new SharedArrayBuffer(4);
  const beats = new Int32Array(shared);
  const workerData = { shared, path: device.path, flags: device.flags, guardian };
  const worker = new (builtin("node:worker_threads").Worker)(SOURCE, { eval: true, workerData, execArgv: [] });
  worker.on("message", onInput);
  // A game goes on without its watchdog.
  worker.on("error", () => {});
  worker.unref();
  const signal = (value: number): void => {
    Atomics.store(beats, 0, value);
    Atomics.notify(beats, 0);
  };
  return { beat: () => signal((beats[0] + 1) & 0xffff), [Symbol.dispose]: () => signal(STOPPED) };
}
