import { NO_BYTES } from "../../session/bytes.ts";
import type { Session } from "../../session/session.ts";
import { isPosix } from "./runtime.ts";
import { canSuspend, type FatalSignal, fatalSignals, stopUntilContinued } from "./signals.ts";
import { Tenancy, type TerminalListener } from "./tenancy.ts";
import { HEARTBEAT_MS } from "./watchdog.ts";

/** Why a run ended: the game quit, it threw, or the process is to get a signal once the terminal is restored. */
export type Ending = { error: unknown } | { signal?: FatalSignal };

/** Dragging a window's edge resizes it hundreds of times a second. The game sees one size in this time. */
const RESIZE_MS = 40;

/** Joins a session to this process's terminal, timers and signals. */
export class Driver<State> implements Disposable {
  /** Settles when the terminal has been given back. */
  readonly ended: Promise<Ending>;
  readonly #session: Session<State>;
  readonly #listeners = new DisposableStack();
  readonly #ending = Promise.withResolvers<Ending>();
  readonly #terminalListener: TerminalListener = {
    input: (bytes) => this.#guarded(() => this.#receive(bytes)),
    drained: (waitedMs) => this.#guarded(() => this.#drained(waitedMs)),
    closed: () => this.#end({ signal: "SIGHUP" }),
  };
  #tenancy: Tenancy | undefined;
  #suspension: Promise<void> | undefined;
  #result: Ending | undefined;
  #timer: NodeJS.Timeout | undefined;
  #resizeTimer: NodeJS.Timeout | undefined;

  constructor(session: Session<State>) {
    this.#session = session;
    this.ended = this.#ending.promise.then(async (ending) => {
      await this.#suspension;
      await this.#tenancy?.end();
      return this.#result ?? ending;
    });
  }

  get #isRunning(): boolean {
    return !this.#result && !this.#suspension;
  }

  /** Takes the terminal, shows the first frame and starts the loop. */
  start(firstFrame: Uint8Array): void {
    for (const signal of fatalSignals()) {
      // A handler of the program's own has this signal too, and decides what comes next.
      const wasHandled = process.listenerCount(signal) > 0;
      this.#listen(process, signal, () => this.#end(wasHandled || process.listenerCount(signal) > 1 ? {} : { signal }));
    }
    this.#listen(process, "uncaughtException", (error) => this.#end({ error }));
    this.#listen(process, "unhandledRejection", (error) => this.#end({ error }));
    this.#listen(process.stdout, "resize", () => this.#resizeSoon());
    if (isPosix()) {
      this.#listen(process, "SIGTSTP", () => this.suspend());
      this.#listen(process, "SIGCONT", () => this.#continued());
    }
    // The beat also notices what the session cannot announce, such as `g.wake()` from a timer of the game's own.
    const heartbeat = setInterval(() => {
      this.#tenancy?.beat();
      this.schedule();
    }, HEARTBEAT_MS);
    this.#listeners.defer(() => clearInterval(heartbeat));
    this.#tenancy = new Tenancy(this.#session, this.#terminalListener, firstFrame);
    this.schedule();
  }

  /** Sets the timer for the session's next wish. */
  schedule(): void {
    clearTimeout(this.#timer);
    if (!this.#isRunning || !this.#tenancy) return;
    const delay = this.#session.ended ? 0 : this.#session.wakeAt - performance.now();
    if (delay > 2 * HEARTBEAT_MS) return;
    this.#timer = setTimeout(() => this.#guarded(() => this.#advance()), Math.max(0, Math.ceil(delay)));
  }

  /** Gives the terminal to the shell until `fg`. */
  suspend(): void {
    if (!this.#isRunning || !canSuspend()) return;
    this.#suspension = this.#stopAndResume()
      .catch((error) => this.#end({ error }))
      .finally(() => {
        this.#suspension = undefined;
        this.schedule();
      });
  }

  /** Gives the terminal back at once, if that has not been done. */
  [Symbol.dispose](): void {
    this.#result ??= {};
    clearTimeout(this.#timer);
    clearTimeout(this.#resizeTimer);
    this.#listeners.defer(() => this.#tenancy?.endSync());
    this.#listeners.dispose();
  }

  async #stopAndResume(): Promise<void> {
    // The session is part-way through the bytes that held Ctrl+Z.
    await undefined;
    await this.#tenancy?.end();
    if (!this.#result) await stopUntilContinued();
    if (this.#result) return;
    this.#tenancy = new Tenancy(this.#session, this.#terminalListener, NO_BYTES);
    // The window's signal went to the shell while the game was stopped.
    process.kill(process.pid, "SIGWINCH");
  }

  /** After a stop that could not be handled (SIGSTOP), the shell has reset the terminal and written on the screen. */
  #continued(): void {
    if (!this.#isRunning) return;
    process.stdin.setRawMode(false).setRawMode(true);
    this.#resizeSoon();
  }

  #receive(bytes: Uint8Array): void {
    this.#session.receive(bytes, performance.now());
    this.#advance();
  }

  #drained(waitedMs: number): void {
    this.#session.written(performance.now(), waitedMs);
    this.#advance();
  }

  #advance(): void {
    if (!this.#isRunning || !this.#tenancy) return;
    const { output } = this.#tenancy;
    const now = performance.now();
    const bytes = this.#session.advance(now, output.isIdle);
    output.excuse(performance.now() - now);
    output.write(bytes);
    if (this.#session.ended) this.#end(this.#session.interrupted ? { signal: "SIGINT" } : {});
    this.schedule();
  }

  #resizeSoon(): void {
    this.#resizeTimer ??= setTimeout(() => {
      this.#resizeTimer = undefined;
      this.#session.resize(process.stdout.columns, process.stdout.rows, performance.now());
      this.#guarded(() => this.#advance());
    }, RESIZE_MS);
  }

  #end(ending: Ending): void {
    // An error or a signal on the way out still counts, unless there has been one already.
    if (!this.#result || Object.keys(this.#result).length === 0) this.#result = ending;
    this.#ending.resolve(ending);
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#end({ error });
    }
  }

  #listen(emitter: NodeJS.EventEmitter, event: string, listener: (value: unknown) => void): void {
    // Ahead of the program's own listeners, so that one added with `once` is still there to be counted.
    emitter.prependListener(event, listener);
    this.#listeners.defer(() => emitter.off(event, listener));
  }
}
