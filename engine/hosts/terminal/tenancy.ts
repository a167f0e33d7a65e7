import { joinBytes } from "../../session/bytes.ts";
import type { Session } from "../../session/session.ts";
import { END_OF_SEQUENCE } from "../../session/terminal-modes.ts";
import { type Guardian, readTerminalSettings, startGuardian } from "./guardian.ts";
import { Output, type OutputListener } from "./output.ts";
import { builtin, type Device, openDevice, sleep, sleepSync, wouldBlock } from "./runtime.ts";
import { startWatchdog, type Watchdog } from "./watchdog.ts";

/** What a terminal does while a game has it. */
export interface TerminalListener extends OutputListener {
  input(bytes: Uint8Array): void;
}

type Tenant = Pick<Session, "enter" | "leave" | "receive" | "repliesUntil" | "rescue">;

/** How long a frame that is on its way may take, before the epilogue cuts it short. */
const LAST_FRAME_MS = 200;
const POLL_MS = 2;

/** One spell of having the terminal: from raw mode and the prologue to the epilogue. A suspension ends one. */
export class Tenancy {
  readonly output: Output;
  readonly #session: Tenant;
  readonly #taken: DisposableStack;
  readonly #device: Device | undefined;
  #guardian: Guardian | undefined;
  #watchdog: Watchdog | undefined;
  #epilogue: "due" | "written" | "refused" = "due";

  /** Takes the terminal and writes the prologue, then `firstFrame`. If that fails, it gives back what it took. */
  constructor(session: Tenant, listener: TerminalListener, firstFrame: Uint8Array) {
    this.#session = session;
    const taken = new DisposableStack();
    this.#taken = taken;
    try {
      const device = openDevice();
      if (device) taken.defer(() => builtin("node:fs").closeSync(device.fd));
      this.#device = device;
      this.output = new Output(device, listener);
      const settings = readTerminalSettings();
      // Deferred first, so that it runs last: the guardian covers every step of the way back.
      taken.defer(() => this.#dismissGuardian());
      taken.use(readRawInput(listener, () => !this.#leavesSettings));
      if (settings) this.#guardian = startGuardian(session.rescue, settings);

      taken.defer(() => this.#writeEpilogue());
      this.output.write(joinBytes(session.enter(performance.now()), firstFrame));
      if (device && this.#guardian) this.#watchdog = startWatchdog(device, this.#guardian.pid, listener.input);
    } catch (error) {
      taken.dispose();
      throw error;
    }
  }

  /** Says that the event loop still turns. */
  beat(): void {
    this.#watchdog?.beat();
  }

  /** Gives the terminal back, once it has sent all that would otherwise land at the shell's prompt. */
  async end(): Promise<void> {
    const deadline = performance.now() + LAST_FRAME_MS;
    while (!this.output.isIdle && performance.now() < deadline) await sleep(POLL_MS);
    this.#writeEpilogue();
    while (this.#expectsReplies) await sleep(POLL_MS);
    this.#taken.dispose();
  }

  /** The same, for a process that is exiting and will not turn its event loop again. */
  endSync(): void {
    this.#writeEpilogue(this.#device !== undefined);
    const bytes = new Uint8Array(4096);
    while (this.#device && this.#expectsReplies) {
      try {
        const count = builtin("node:fs").readSync(this.#device.fd, bytes);
        if (count === 0) break;
        this.#session.receive(bytes.subarray(0, count), performance.now());
      } catch (error) {
        if (!wouldBlock(error)) break;
        sleepSync(POLL_MS);
      }
    }
    this.#taken.dispose();
  }

  get #expectsReplies(): boolean {
    return !this.#taken.disposed && this.#epilogue === "written" && performance.now() < this.#session.repliesUntil;
  }

  get #leavesSettings(): boolean {
    return this.#epilogue === "refused" && this.output.isHeldByThread && this.#guardian !== undefined;
  }

  #writeEpilogue(canRead = true): void {
    if (this.#epilogue !== "due") return;
    this.#watchdog?.[Symbol.dispose]();
    this.#watchdog = undefined;
    const bytes = joinBytes(this.output.isIdle ? "" : END_OF_SEQUENCE, this.#session.leave(performance.now(), canRead));
    this.#epilogue = this.output.finish(bytes) ? "written" : "refused";
  }

  #dismissGuardian(): void {
    if (this.#epilogue === "refused") this.#guardian?.handOver(this.#leavesSettings ? "screen and settings" : "screen");
    this.#guardian?.[Symbol.dispose]();
  }
}

function readRawInput({ input, closed }: TerminalListener, canRestore: () => boolean): Disposable {
  const { stdin } = process;
  const { isRaw, readableFlowing } = stdin;
  const onData = (chunk: Uint8Array | string): void => input(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
  stdin.setRawMode(true);
  stdin.on("data", onData).on("end", closed).on("error", closed).resume();
  return {
    [Symbol.dispose]() {
      try {
        if (canRestore()) stdin.setRawMode(isRaw);
      } catch {
        // The terminal has closed, so there is nothing to restore.
      }
      stdin.off("data", onData).off("end", closed).off("error", closed);
      if (!readableFlowing) stdin.pause();
    },
  };
}
