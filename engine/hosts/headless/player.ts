import { AssertionError } from "node:assert";
import { writeFileSync } from "node:fs";
import type { Image } from "../../core/image.ts";
import type { Modifier, MouseButton } from "../../core/input-event.ts";
import type { GameDefinition } from "../../game/definition.ts";
import type { Game } from "../../game/game.ts";
import type { Replay } from "../../game/replay/format.ts";
import { Recorder } from "../../game/replay/recorder.ts";
import type { Overrides } from "../../session/options.ts";
import { encodeMouse, type MouseStroke } from "../../vt/mouse-encoder.ts";
import { paint } from "../../vt/paint/painter.ts";
import type { Cell, TerminalOptions, VirtualTerminal } from "../../vt/terminal.ts";
import { encodeFocus, encodePaste } from "../../vt/window-encoder.ts";
import { findFile } from "../files.ts";
import { readReplay, recordTo } from "../replay-file.ts";
import { Keyboard } from "./keyboard.ts";
import { matchFixture, type SnapshotOptions } from "./snapshot.ts";
import { VirtualHost } from "./virtual-host.ts";

/** How to play a game in a test. */
export interface PlayOptions extends Overrides, Omit<TerminalOptions, "scrollback"> {
  /** The seed of `g.random`. Default 1. */
  seed?: number;
  /** The game's saves, by name. Pass one player's `saves` to the next to test a second run. */
  saves?: Map<string, string>;
  /** Keeps a replay of the run, for `saveReplay`. */
  record?: boolean;
  /** A replay file, which then gives the seed, the sizes and all input. */
  replay?: string | URL;
}

/** Ten minutes at the usual rate. */
const DEFAULT_PATIENCE_TICKS = 36_000;
const KEY_OF_CONTROL: Readonly<Record<string, string>> = { "\n": "Enter", "\t": "Tab", "\b": "Backspace" };

/**
 * Starts a game on a virtual terminal and a virtual clock, with saves in memory and no sound, and draws its first
 * frame. Relative paths, here and in the player's methods, start from the calling module.
 *
 * ```ts
 * import { defineGame } from "glyphcade";
 * import { play } from "glyphcade/testing";
 *
 * const player = await play(defineGame({ draw: (g, screen) => screen.text(0, 0, `Tick ${g.tick}`) }));
 * player.press("ArrowUp").step(60).matchSnapshot("fixtures/one-second.png");
 * ```
 */
export async function play<State>(game: GameDefinition<State>, options: PlayOptions = {}): Promise<Player<State>> {
  if (options.replay === undefined) return new Player(game, options);
  if (options.record) throw new TypeError("Cannot record while playing a replay: expected only one of the two options");
  return new Player(game, options, readReplay(findFile(options.replay, play).name));
}

/** Plays a game. Every method is synchronous, and time passes only in `step`, `skip` and `until`. */
export class Player<State = unknown> {
  readonly terminal: VirtualTerminal;
  /** The game's saves, by name. */
  readonly saves: Map<string, string>;
  readonly #host: VirtualHost<State>;
  readonly #keyboard: Keyboard;
  readonly #recorder: Recorder | undefined;
  readonly #recording: string[] = [];
  readonly #replay: Replay | undefined;
  #isClosed = false;

  constructor(game: GameDefinition<State>, options: PlayOptions, replay?: Replay) {
    const { seed = 1, saves = new Map() } = options;
    this.saves = saves;
    this.#replay = replay;
    this.#recorder = options.record ? new Recorder((line) => this.#recording.push(line)) : undefined;
    const host = new VirtualHost(game, { ...options, seed, saves, replay, tape: this.#recorder });
    this.#host = host;
    this.terminal = host.terminal;
    this.#keyboard = new Keyboard(host.terminal, (bytes, at) => host.session.receive(bytes, at));
  }

  /** The game's own `g`, for queries and scenes. */
  get game(): Game<State> {
    return this.#host.session.simulation.game;
  }

  /** The game's live `g.state`. */
  get state(): State {
    return this.game.state;
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.#host.session.simulation.ticks;
  }

  /** Whether the game has quit or its replay has run out. Its last frame stays on the screen. */
  get ended(): boolean {
    return this.#isClosed || this.#host.ended;
  }

  /** The lines that the game has logged. */
  get log(): string[] {
    return this.#host.session.log.lines.map(({ text }) => text);
  }

  /** Taps each key in turn: `"a"`, `"ArrowUp"`, `"Ctrl+s"`. The game sees them from the next tick. */
  press(...keys: string[]): this {
    for (const key of keys) this.release(key).hold(key).release(key);
    return this;
  }

  /** Puts keys down and leaves them there. The last one repeats, as on a real keyboard. */
  hold(...keys: string[]): this {
    for (const key of keys) this.#keyboard.down(key);
    return this;
  }

  /** Lets keys up; with no argument, all of them. */
  release(...keys: string[]): this {
    if (keys.length === 0) this.#keyboard.upAll();
    for (const key of keys) this.#keyboard.up(key);
    return this;
  }

  /** Taps the key for each character. A newline is Enter. */
  type(text: string): this {
    for (const character of text.replace(/\r\n?/g, "\n")) this.press(KEY_OF_CONTROL[character] ?? character);
    return this;
  }

  paste(text: string): this {
    return this.send(encodePaste(text, this.terminal.modes));
  }

  /** Presses and releases a mouse button in the middle of a cell. */
  click(col: number, row: number, { button = "left", mods }: { button?: MouseButton; mods?: Modifier[] } = {}): this {
    for (const action of ["press", "release"] as const) this.mouse({ action, button, col, row, mods });
    return this;
  }

  /** Moves the mouse to the middle of a cell, with no button down. */
  hover(col: number, row: number): this {
    return this.mouse({ action: "move", button: "none", col, row });
  }

  /** Sends one mouse event. A whole `col` or `row` means the middle of that cell. */
  mouse(stroke: MouseStroke): this {
    const { col, row, mods = this.#keyboard.mods } = stroke;
    const { cols, rows } = this.terminal;
    if (!(col >= 0 && col < cols && row >= 0 && row < rows)) {
      throw new RangeError(`Cannot put the mouse at column ${col}, row ${row}: the terminal has ${cols}×${rows} cells`);
    }
    const centred = (place: number): number => (Number.isInteger(place) ? place + 0.5 : place);
    return this.send(encodeMouse({ ...stroke, mods, col: centred(col), row: centred(row) }, this.terminal.modes));
  }

  /** Gives the window the keyboard, or takes it away. */
  focus(focused: boolean): this {
    return this.send(encodeFocus(focused, this.terminal.modes));
  }

  /** Sends raw input, as the terminal would. */
  send(input: Uint8Array | string): this {
    this.#keyboard.send(typeof input === "string" ? new TextEncoder().encode(input) : input);
    return this;
  }

  resize(cols: number, rows: number): this {
    if (!this.ended) this.#host.resize(cols, rows);
    return this;
  }

  /** Lets time pass, and draws a frame after every tick. It stops early if the game ends. */
  step(ticks = 1): this {
    for (let left = checkedTicks(ticks); left > 0 && !this.ended; left--) this.#step(true);
    return this;
  }

  /** As `step`, but draws only the last frame, which is much faster. */
  skip(ticks: number): this {
    for (let left = checkedTicks(ticks); left > 0 && !this.ended; left--) this.#step(left === 1);
    return this;
  }

  /** Steps until a condition holds or the screen shows a text. Throws if the game ends or `maxTicks` pass first. */
  until(goal: string | ((player: this) => unknown), maxTicks = DEFAULT_PATIENCE_TICKS): this {
    const isReached = typeof goal === "string" ? () => this.text().includes(goal) : () => goal(this);
    for (let left = checkedTicks(maxTicks); !isReached(); left--) {
      if (left > 0 && !this.ended) this.#step(true);
      else {
        const cause = this.ended ? `the game ended at tick ${this.tick}` : `${maxTicks} ticks passed`;
        const wanted = typeof goal === "string" ? JSON.stringify(goal) : String(goal);
        throw new AssertionError({ message: `Cannot reach ${wanted}: ${cause}. The screen shows:\n${this.text()}` });
      }
    }
    return this;
  }

  /** Plays the rest of the replay. It throws at the tick where the game no longer does what was recorded. */
  finish(): this {
    if (!this.#replay) throw new Error("Cannot finish a run that has no end: expected play(game, { replay })");
    return this.step(this.#replay.ticks - this.tick);
  }

  /** The screen as one string, with a newline between rows and no spaces at their ends. */
  text(): string {
    return this.terminal.text();
  }

  /** The screen's rows. */
  lines(): string[] {
    return this.terminal.lines();
  }

  cell(col: number, row: number): Cell {
    return this.terminal.cell(col, row);
  }

  /** The terminal as a picture, 8×16 pixels to a cell. */
  screenshot(): Image {
    return paint(this.terminal);
  }

  /** A copy of the game's own pixels, before they become characters and without its text. */
  frame(): Image {
    const { width, height, data } = this.#host.session.simulation.draw().frame;
    return { width, height, data: data.slice() };
  }

  /** Throws unless `screenshot()`, or `frame()` with `frame: true`, matches a PNG fixture. */
  matchSnapshot(path: string | URL, options: SnapshotOptions & { frame?: boolean } = {}): this {
    const { name } = findFile(path, this.matchSnapshot);
    matchFixture(options.frame ? this.frame() : this.screenshot(), name, options, !options.frame);
    return this;
  }

  /** Writes the run so far as a replay file. */
  saveReplay(path: string | URL): this {
    if (!this.#recorder) throw new Error("Cannot save a replay: expected play(game, { record: true })");
    this.#recorder.flush();
    const { name } = findFile(path, this.saveReplay);
    // An empty recording makes the folder, and refuses to replace any file that is not a replay.
    recordTo(name)[Symbol.dispose]();
    writeFileSync(name, `${this.#recording.join("\n")}\n`);
    return this;
  }

  /** Ends the session as an exit would, so that a test can look at the restored terminal. Nothing else needs it. */
  close(): this {
    if (!this.#isClosed) this.#host.leave();
    this.#isClosed = true;
    return this;
  }

  #step(draw: boolean): void {
    this.#keyboard.runUntil(this.#host.nextStepAt);
    this.#host.step(draw);
  }
}

function checkedTicks(ticks: number): number {
  if (Number.isInteger(ticks) && ticks >= 0) return ticks;
  throw new RangeError(`Cannot run ${ticks} ticks: expected a whole number from 0`);
}
