import type { Environment } from "../../session/environment.ts";

/** The part of Deno's own API that is needed here. */
interface DenoApi {
  stdout: { write(bytes: Uint8Array): Promise<number> };
  permissions: { querySync(permission: Record<string, string>): { state: string } };
}

/** Deno's API, when that is the runtime. */
export const deno = (globalThis as { Deno?: DenoApi }).Deno;

/** Loads a built-in module on first use, so that importing the engine loads none. */
export const builtin: typeof process.getBuiltinModule = process.getBuiltinModule;

/** Whether there are signals, process groups, `/dev/tty` and `sh`. */
export function isPosix(): boolean {
  return process.platform !== "win32";
}

/** Whether something is allowed already. Deno would otherwise put its question over the game's screen. */
export function isAllowed(name: "env" | "run" | "read" | "write", scope: Record<string, string> = {}): boolean {
  return !deno || deno.permissions.querySync({ name, ...scope }).state === "granted";
}

/** The environment variables that may be read. */
export function readEnvironment(): Environment {
  if (isAllowed("env")) return process.env;
  const read = (variable: string) => (isAllowed("env", { variable }) ? process.env[variable] : undefined);
  return new Proxy({}, { get: (_, variable: string) => read(variable) });
}

/** Blocks the thread, for when the process is exiting and timers will not run. */
export function sleepSync(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** The terminal, opened afresh so that its reads and writes never wait. */
export interface Device {
  fd: number;
  path: string;
  flags: number;
}

/** Opens the terminal as a `Device`, where the system allows that. */
export function openDevice(): Device | undefined {
  if (!isPosix() || !(["env", "run", "read", "write"] as const).every((name) => isAllowed(name))) return undefined;
  const { constants, openSync } = builtin("node:fs");
  const flags = constants.O_RDWR | constants.O_NONBLOCK | constants.O_NOCTTY;
  // Linux can reopen standard output, which need not be the controlling terminal. Elsewhere that gives a mere copy.
  for (const path of process.platform === "linux" ? ["/proc/self/fd/1", "/dev/tty"] : ["/dev/tty"]) {
    try {
      return { fd: openSync(path, flags), path, flags };
    } catch {
      // After `su` the terminal belongs to another user, and after `setsid` there is no /dev/tty.
    }
  }
  return undefined;
}

/** Whether an error says only that a `Device` would have had to wait. */
export function wouldBlock(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EAGAIN";
}

/** Resolves after a time. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
