import { availableModes } from "../cells/choose-mode.ts";
import { MODES, reportsReleases } from "../core/capabilities.ts";
import type { InputEvent, KeyEvent, Reply } from "../core/input-event.ts";
import { TickClock } from "../game/clock.ts";
import type { GameDefinition } from "../game/definition.ts";
import { Simulation, type SimulationOptions } from "../game/simulation.ts";
import { keyId } from "../input/key-names.ts";
import { joinBytes, NO_BYTES } from "./bytes.ts";
import { type EngineKeys, signalOf, toolKeys } from "./engine-keys.ts";
import { FrameSender } from "./frame-sender.ts";
import { FrameStats } from "./frame-stats.ts";
import { Log } from "./log.ts";
import type { SessionHooks, SessionOptions } from "./options.ts";
import { Overlays, type Report, summaryLine } from "./overlays.ts";
import { checkChoice, checkOverrides } from "./overrides.ts";
import { PlayerInput } from "./player-input.ts";
import { Presenter } from "./presenter.ts";
import { TerminalState } from "./terminal-state.ts";
import { View } from "./view.ts";

/**
 * A game on a terminal, as bytes and time in, and bytes out. It calls no runtime: a host writes what `enter` gives,
 * passes on input and sizes, calls `advance` after each of those and at `wakeAt`, and ends with `leave`.
 */
export class Session<State = unknown> {
  /** What was printed while the game had the screen. */
  readonly log: Log;
  hooks: SessionHooks = {};
  /** While true, the game ticks only by `step`. */
  paused = false;
  /** Whether the player pressed Ctrl+C. */
  interrupted = false;
  readonly #options: SessionOptions;
  readonly #terminal: TerminalState;
  readonly #view: View;
  readonly #presenter = new Presenter();
  readonly #sender: FrameSender;
  readonly #input: PlayerInput;
  readonly #overlays: Overlays;
  readonly #stats = new FrameStats();
  #simulation!: Simulation<State>;
  #clock!: TickClock;
  #tools = new Map<string, keyof EngineKeys>();
  #now: number;
  #enteredAt = 0;
  #hasLeft = false;
  #wasTicking = true;
  #isDirty = true;

  constructor(definition: GameDefinition<State>, options: SessionOptions) {
    checkOverrides(options);
    this.log = options.log ?? new Log();
    this.#overlays = new Overlays(this.log);
    this.#options = options;
    this.#now = options.now;
    this.#terminal = new TerminalState(options);
    this.#view = new View(this.#terminal, definition, options.mode);
    this.#sender = new FrameSender(this.#presenter, this.#terminal.isRemote, options.adaptive ?? true);
    this.#input = new PlayerInput({
      reply: (reply, now) => this.#onReply(reply, now),
      event: (event) => this.#onEvent(event),
    });
    this.#input.setExact(reportsReleases(this.#terminal.capabilities));
    this.replaceGame(definition, (made) => new Simulation(definition, { ...made, tape: options.tape }));
  }

  /** The running game. */
  get simulation(): Simulation<State> {
    return this.#simulation;
  }

  /** Whether the game has quit or was interrupted. */
  get ended(): boolean {
    return this.interrupted || this.#simulation.hasQuit;
  }

  /** When `advance` is next wanted: while the game runs, at its next tick. `Infinity` when idle. */
  get wakeAt(): number {
    if (this.ended || this.#hasLeft) return Infinity;
    const { readyAt, repairAt } = this.#sender;
    if (this.#isTicking) {
      const isHeld = this.#isDirty && readyAt > this.#now;
      return Math.min(this.#clock.nextAt, isHeld ? readyAt : Infinity);
    }
    const drawAt = Math.max(this.#isDirty ? this.#now : Math.min(repairAt, this.#overlays.staleAt), readyAt);
    return Math.min(this.#input.nextAt, this.#sender.isBlocked ? Infinity : drawAt);
  }

  /** After `leave`, a host reads input until this time has passed, so that no reply lands at the shell's prompt. */
  get repliesUntil(): number {
    return this.#terminal.repliesUntil;
  }

  /** Restores the terminal from any state, for a host that cannot call `leave` or has cut a frame short. */
  get rescue(): string {
    return this.#terminal.rescue;
  }

  /** One line on how the run went. */
  get summary(): string {
    return summaryLine(this.#report());
  }

  get #isTicking(): boolean {
    if (this.paused || !this.#view.fits(this.#simulation)) return false;
    return this.#simulation.wantsTick || this.#input.isWaiting;
  }

  /** The bytes that take the terminal over. After a `leave`, the game goes on from `now` with no jump in its time. */
  enter(now = this.#now): Uint8Array {
    this.#now = this.#enteredAt = now;
    this.#hasLeft = false;
    this.#isDirty = true;
    this.#clock.restart(now);
    this.#sender.budget.restart();
    return joinBytes(this.#terminal.enter(now));
  }

  /** The bytes that give the terminal back. A second call gives none. `canRead`: the host will await a last reply. */
  leave(now = this.#now, canRead = false): Uint8Array {
    if (this.#hasLeft) return NO_BYTES;
    this.#hasLeft = true;
    this.#input.releaseAll();
    return joinBytes(this.#presenter.release(), this.#terminal.leave(now, canRead));
  }

  /** Takes bytes from the terminal, split anywhere. */
  receive(bytes: Uint8Array, now: number): void {
    this.#now = now;
    this.#input.receive(bytes, now);
  }

  /** Takes the terminal's new size. Only the last one before an `advance` counts. */
  resize(cols: number, rows: number, now: number): void {
    this.#now = now;
    this.#terminal.resize(cols, rows);
    // Even a size that has come back to where it was has cut cells off on the way.
    this.#invalidate();
  }

  /** Runs the ticks that are due, and gives the bytes to write: none unless `writable`. Valid until the next call. */
  advance(now: number, writable = true): Uint8Array {
    this.#now = now;
    if (this.ended || this.#hasLeft) return NO_BYTES;
    const startedAt = this.#options.stopwatch?.() ?? 0;
    this.#input.expire(now);
    this.#updateView();
    const wasWaiting = this.#isDirty;
    const hasTicked = this.#runDueTicks(now);
    if (this.ended) return NO_BYTES;
    this.#updateView();
    this.#isDirty ||= hasTicked || now >= Math.min(this.#sender.repairAt, this.#overlays.staleAt);

    if (!this.#sender.admits(now, writable)) {
      if (hasTicked && wasWaiting) this.#dropFrame();
      return NO_BYTES;
    }
    const frame = this.#isDirty ? this.#drawFrame(startedAt) : NO_BYTES;
    return joinBytes(this.#terminal.takeRequests(now), frame);
  }

  /** Says that the system has taken all the bytes given so far, after refusing some of them for `waitedMs`. */
  written(now: number, waitedMs: number): void {
    this.#sender.budget.written(now, waitedMs);
  }

  /** Runs one tick, paused or not. */
  step(): void {
    this.#isDirty = true;
    this.#guarded(() => this.#simulation.tick(this.#input.take()));
  }

  /** Asks for a frame, for a hook whose overlay has changed. */
  redraw(): void {
    this.#isDirty = true;
  }

  /** Shows the player a message for a moment. */
  toast(message: string): void {
    if (this.#options.overlays ?? true) this.#overlays.toast(message);
    this.#isDirty = true;
  }

  /** As `toast`, and logs the message too. */
  notify(message: string): void {
    this.log.write(`${message}\n`, "stderr");
    this.toast(message);
  }

  /** Puts another game on the same screen. If making it throws, the old one stays. */
  replaceGame(
    definition: GameDefinition<State>,
    make = (options: SimulationOptions): Simulation<State> => new Simulation(definition, options),
  ): void {
    const { services, seed, mode, keys } = this.#options;
    let isStarting = true;
    const simulation = make({
      seed,
      display: this.#view.displayOf(definition),
      services: { ...services, log: (message) => this.log.write(`${message}\n`, "stderr") },
      terminal: {
        setTitle: (title) => this.#terminal.setTitle(title),
        copy: (text) => this.#terminal.copy(text),
        invalidate: () => this.#invalidate(),
        setMode: (wanted) => {
          checkChoice("set the mode", wanted, ["auto", ...MODES]);
          // A game that sets its mode as it starts must not undo the player's override.
          if (!(isStarting && mode)) this.#view.chosenMode = wanted;
        },
      },
    });
    isStarting = false;
    this.#simulation = simulation;
    this.#view.settings = definition;
    this.#clock = new TickClock(simulation.tickRate, this.#now);
    this.#tools = toolKeys(keys, definition.actions);
    this.#input.setActions(definition.actions);
    this.#terminal.setMouse(definition.mouse ?? false);
    this.#isDirty = true;
  }

  #runDueTicks(now: number): boolean {
    let due = 0;
    if (this.#isTicking && this.#wasTicking) due = this.#clock.due(now);
    else if (this.#isTicking && now >= this.#clock.nextAt) {
      // Time spent idle or paused is not made up, and the input that ends it does not wait for a deadline.
      this.#clock.restart(now);
      due = 1;
    }
    for (let tick = 0; tick < due && this.#isTicking && !this.ended; tick++) this.step();
    this.#wasTicking = this.#isTicking;
    return due > 0;
  }

  #updateView(): void {
    if (!this.#view.update()) return;
    this.#isDirty = true;
    this.#simulation.setDisplay(this.#view.game);
    if (!this.#view.fits(this.#simulation)) this.#input.releaseAll();
  }

  #drawFrame(startedAt: number): Uint8Array {
    const view = this.#view;
    const drawn = view.fits(this.#simulation) && this.#guarded(() => view.draw(this.#simulation));
    const picture = drawn || view.notice(this.#simulation);
    this.#isDirty = false;
    this.hooks.overlay?.(picture.text);
    this.#overlays.draw(picture.text, () => this.#report(), this.#now);
    const bytes = this.#sender.send(picture, view.terminal, this.#now);
    const busyMs = (this.#options.stopwatch?.() ?? 0) - startedAt;
    this.#stats.add(this.#now, busyMs, bytes.length);
    this.#sender.budget.excuse(busyMs);
    return bytes;
  }

  #dropFrame(): void {
    this.#stats.dropped++;
    this.#sender.budget.fellBehind(this.#now);
  }

  #guarded<Result>(gameCode: () => Result): Result | undefined {
    try {
      return gameCode();
    } catch (error) {
      if (!this.hooks.error) throw error;
      this.paused = true;
      this.hooks.error(error);
    }
  }

  #invalidate(): void {
    this.#presenter.invalidate();
    this.#isDirty = true;
  }

  #onReply(reply: Reply, now: number): void {
    const { budget } = this.#sender;
    if (reply.kind === "csi" && reply.body === "0n") budget.received(now);
    else budget.measured(now - this.#enteredAt);
    this.#terminal.accept(reply);
    this.#input.setExact(reportsReleases(this.#terminal.capabilities));
  }

  #onEvent(event: InputEvent): InputEvent | undefined {
    if (this.#hasLeft || (event.type === "key" && this.#takesKey(event))) return undefined;
    if (!this.#view.fits(this.#simulation)) return event.type === "focus" ? event : undefined;
    return event.type === "mouse" ? this.#view.locate(event) : event;
  }

  /** Acts on the engine's keys, and says whether to keep this one from the game. A tool's key goes to both. */
  #takesKey(event: KeyEvent): boolean {
    const { onSuspend } = this.#options;
    const signal = event.action === "release" ? undefined : signalOf(event);
    if (signal === "interrupt") this.interrupted = true;
    else if (signal === "suspend" && onSuspend) onSuspend();
    else if (signal === "repaint") this.#invalidate();
    else if (this.hooks.key?.(event)) this.#isDirty = true;
    else {
      const tool = this.#tools.get(keyId(event));
      if (tool && event.action === "press") this.#useTool(tool);
      return false;
    }
    return true;
  }

  #useTool(tool: keyof EngineKeys): void {
    const view = this.#view;
    if (tool === "mode") {
      this.#updateView();
      const modes = availableModes(view.terminal.capabilities);
      view.chosenMode = modes[(modes.indexOf(view.terminal.mode) + 1) % modes.length];
      this.toast(`Mode: ${view.chosenMode}`);
    } else if (tool === "screenshot") {
      const picture = this.#options.onScreenshot && this.#guarded(() => view.draw(this.#simulation));
      if (!picture) return;
      this.#options.onScreenshot?.(this.#presenter.repaint(picture), picture.text.cols, picture.text.rows);
    } else if (this.#options.overlays ?? true) {
      this.#overlays.toggle(tool);
      this.#isDirty = true;
    }
  }

  #report(): Report {
    const tolerance = this.#sender.budget.toleranceAt(this.#now);
    return { display: this.#view.terminal, stats: this.#stats, entities: this.#simulation.entityCount, tolerance };
  }
}
