import { memoryStorage } from "../../core/services.ts";
import type { GameDefinition, GameSettings } from "../../game/definition.ts";
import type { Replay } from "../../game/replay/format.ts";
import { Playback } from "../../game/replay/playback.ts";
import type { Tape } from "../../game/tape.ts";
import type { Overrides } from "../../session/options.ts";
import { Presenter } from "../../session/presenter.ts";
import { Session } from "../../session/session.ts";
import { type TerminalOptions, VirtualTerminal } from "../../vt/terminal.ts";

/** What a virtual host runs a game with. */
export interface HostOptions extends Overrides, Omit<TerminalOptions, "scrollback"> {
  seed: number;
  saves?: Map<string, string>;
  tape?: Tape;
  /** Plays this, at its own sizes and in its own colours. */
  replay?: Replay;
  /** `false` plays on where the game differs from its replay. */
  check?: boolean;
  /** Sees all that the session writes. The bytes are valid only during the call. */
  onOutput?(bytes: Uint8Array): void;
}

/** A real session joined to a virtual terminal, on a clock that moves only when told to. It reads no environment. */
export class VirtualHost<State> {
  readonly terminal: VirtualTerminal;
  readonly session: Session<State>;
  /** In milliseconds. */
  now = 0;
  readonly #options: HostOptions;
  readonly #game: GameSettings;
  #steps = 0;
  /** Whether a tick has run since the last frame. */
  #isBehind = false;

  constructor(game: GameDefinition<State>, options: HostOptions) {
    const { replay, profile, seed, saves, mode, capabilities, legacyInput, keys } = options;
    const { cols, rows } = replay?.display ?? options;
    this.#options = options;
    this.#game = game;
    this.terminal = new VirtualTerminal({ cols, rows, profile });
    // A terminal's replies can raise its colours just after the start, so the last display has the settled ones.
    const recorded = replay && [replay.display, ...replay.displays.values()].at(-1);
    this.session = new Session(game, {
      cols: this.terminal.cols,
      rows: this.terminal.rows,
      now: this.now,
      env: this.terminal.env,
      services: { storage: memoryStorage(saves), speaker: { play() {} } },
      // A session does not draw the tick that it ends on, so the tape is made longer and `ended` stops in time.
      tape: replay ? new Playback({ ...replay, ticks: replay.ticks + 1 }, { check: options.check }) : options.tape,
      colors: options.colors ?? recorded?.capabilities.colors,
      overlays: false,
      adaptive: false,
      seed,
      mode,
      capabilities,
      legacyInput,
      keys,
    });
    this.#write(this.session.enter());
    this.#advance(true);
  }

  /** Whether the game has quit, been interrupted or run out of replay. */
  get ended(): boolean {
    return this.session.ended || this.session.simulation.ticks === this.#options.replay?.ticks;
  }

  /** What `now` will be after the next step. It is counted from the start, so that rounding never adds up. */
  get nextStepAt(): number {
    return ((this.#steps + 1) * 1000) / this.session.simulation.tickRate;
  }

  /** Lets one tick's time pass. Without `draw`, the terminal is too busy for a frame. */
  step(draw: boolean): void {
    const { simulation } = this.session;
    const recorded = this.#options.replay?.displays.get(simulation.ticks + 1);
    this.now = this.nextStepAt;
    this.#steps++;
    if (recorded) {
      // A session ticks only while its game fits, so the tick runs first, on the size that fits the one before.
      this.#advance(false);
      this.#setSize(recorded.cols, recorded.rows);
    }
    this.#advance(draw);
    if ((this.#isBehind || recorded) && simulation.hasQuit) this.#drawLastFrame();
    this.#isBehind = !draw && !this.session.ended;
  }

  /** Brings the screen up to date after a step that did not draw. With `whole`, every cell is written again. */
  draw(whole: boolean): void {
    if (whole) this.session.simulation.game.host.invalidate();
    this.#advance(true);
    this.#isBehind = false;
  }

  /** Resizes the terminal, and lets the session repaint it. */
  resize(cols: number, rows: number): void {
    this.#setSize(cols, rows);
    this.#advance(true);
  }

  /** Gives the terminal back, as at an exit. */
  leave(): void {
    this.#write(this.session.leave());
  }

  #setSize(cols: number, rows: number): void {
    if (cols === this.terminal.cols && rows === this.terminal.rows) return;
    this.terminal.resize(cols, rows);
    this.session.resize(cols, rows, this.now);
  }

  /** A session draws nothing once its game has quit, which would leave a frame from long before on the screen. */
  #drawLastFrame(): void {
    const { simulation } = this.session;
    const picture = { ...simulation.draw(), settings: this.#game, display: simulation.screenDisplay };
    this.#write(new Presenter().repaint(picture));
  }

  #advance(writable: boolean): void {
    // A reply can make the session want to write again at once, as when it learns of a finer mode.
    while (this.#write(this.session.advance(this.now, writable)));
  }

  /** Says whether the terminal replied. */
  #write(bytes: Uint8Array): boolean {
    if (bytes.length === 0) return false;
    this.#options.onOutput?.(bytes);
    this.terminal.write(bytes);
    const replies = this.terminal.takeReplies();
    if (replies.length > 0) this.session.receive(replies, this.now);
    return replies.length > 0;
  }
}
