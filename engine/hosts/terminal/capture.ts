import type { Log, LogStream } from "../../session/log.ts";
import { builtin } from "./runtime.ts";

/** The methods of `console` that print, or that keep what another one prints. */
const CONSOLE_METHODS = [
  ...["assert", "clear", "count", "countReset", "debug", "dir", "dirxml", "error", "group", "groupCollapsed"],
  ...["groupEnd", "info", "log", "table", "time", "timeEnd", "timeLog", "trace", "warn"],
] as "log"[];

/**
 * Turns `console` and writes to stdout and stderr into lines of a log, and prints those when disposed of. A stderr that
 * is not the terminal is left alone, so `2>errors.txt` is written as the game runs.
 */
export function captureOutput(log: Log, onWrite: () => void): Disposable {
  const patches = new DisposableStack();
  const replace = (target: object, name: string, value: unknown): void => {
    const original = Object.getOwnPropertyDescriptor(target, name);
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
    patches.defer(() => {
      if (original) Object.defineProperty(target, name, original);
      else Reflect.deleteProperty(target, name);
    });
  };
  patches.defer(() => printLog(log));

  for (const stream of ["stdout", "stderr"] satisfies LogStream[]) {
    if (!process[stream].isTTY) continue;
    const decoder = new TextDecoder();
    replace(process[stream], "write", (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      log.write(typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true }), stream);
      onWrite();
      const callback = rest.at(-1);
      if (typeof callback === "function") queueMicrotask(() => callback());
      return true;
    });
  }

  // Only Node's own console goes through those streams. This one does everywhere, and is made on first use.
  let streamed: Pick<Console, "log"> | undefined;
  for (const method of CONSOLE_METHODS) {
    replace(console, method, (...values: unknown[]): void => {
      const { stdout, stderr } = process;
      streamed ??= new (builtin("node:console").Console)({ stdout, stderr, colorMode: false, ignoreErrors: false });
      streamed[method](...values);
    });
  }
  return patches;
}

function printLog(log: Log): void {
  const print = (stream: LogStream, text: string): void => {
    try {
      builtin("node:fs").writeFileSync(stream === "stdout" ? 1 : 2, `${text}\n`);
    } catch {
      // The terminal has closed.
    }
  };
  if (log.dropped > 0) print("stdout", `(${log.dropped} earlier lines were dropped)`);
  for (const { stream, text } of log.lines) print(stream, text);
}
