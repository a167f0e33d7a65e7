import { chooseMode } from "../cells/choose-mode.ts";
import { TextLayer } from "../cells/text-layer.ts";
import { type Layout, nativeSize, placeFrame, Viewport } from "../cells/viewport.ts";
import type { RequestedMode } from "../core/capabilities.ts";
import { createImage, type Image } from "../core/image.ts";
import type { MouseEvent } from "../core/input-event.ts";
import type { GameSettings } from "../game/definition.ts";
import type { Display } from "../game/display.ts";
import type { Simulation } from "../game/simulation.ts";
import { drawTooSmall } from "./overlays.ts";
import type { TerminalState } from "./terminal-state.ts";

/** A frame and its text, with the settings and the display that they were drawn for. */
export interface Picture {
  frame: Image;
  text: TextLayer;
  settings: GameSettings;
  /** In a replay, this is the recorded display and not the terminal's. */
  display: Display;
}

type Drawable = Pick<Simulation, "draw" | "screenDisplay">;

const NOTICE_SETTINGS: GameSettings = Object.freeze({});

/** How a game lies on the terminal: its mode, its frame's size and place, and whether it fits at all. */
export class View {
  settings: GameSettings;
  /** The mode that the player or the running game has asked for, in place of the game's usual one. */
  chosenMode: RequestedMode | undefined;
  /** The display as the terminal really is. */
  terminal: Display;
  /** The display for the game, which never sees a grid smaller than its stated minimum. */
  game: Display;
  readonly #state: TerminalState;
  #placed: GameSettings;
  #notice: { terminal: Display; display: Display } | undefined;

  constructor(state: TerminalState, settings: GameSettings, chosenMode: RequestedMode | undefined) {
    this.#state = state;
    this.settings = this.#placed = settings;
    this.chosenMode = chosenMode;
    this.terminal = this.#place(settings, state.cols, state.rows);
    this.game = this.displayOf(settings);
  }

  /** The display that a game with these settings would get. */
  displayOf(settings: GameSettings): Display {
    const [leastCols, leastRows] = settings.minTerminal ?? [1, 1];
    return this.#place(settings, Math.max(this.#state.cols, leastCols), Math.max(this.#state.rows, leastRows));
  }

  /** Catches up with the terminal, the mode and the settings, and says whether any of them had changed. */
  update(): boolean {
    const { cols, rows, capabilities } = this.#state;
    const { terminal, settings } = this;
    const isSameTerminal = terminal.cols === cols && terminal.rows === rows && terminal.capabilities === capabilities;
    if (isSameTerminal && settings === this.#placed && terminal.requestedMode === this.#modeOf(settings)) return false;
    this.#placed = settings;
    this.terminal = this.#place(settings, cols, rows);
    this.game = this.displayOf(settings);
    return true;
  }

  /** Whether the terminal has room for what the game draws. */
  fits({ screenDisplay }: Drawable): boolean {
    return screenDisplay.cols <= this.terminal.cols && screenDisplay.rows <= this.terminal.rows;
  }

  /** The game's picture. */
  draw(simulation: Drawable): Picture {
    return { ...simulation.draw(), settings: this.settings, display: simulation.screenDisplay };
  }

  /** A blank picture, which says so if the terminal is too small. */
  notice(simulation: Drawable): Picture {
    const { terminal } = this;
    if (this.#notice?.terminal !== terminal) this.#notice = { terminal, display: { ...terminal, mode: "ascii" } };
    const text = new TextLayer(terminal.cols, terminal.rows);
    const { cols, rows } = simulation.screenDisplay;
    const least = this.settings.minTerminal;
    const isBelowLeast = least && (terminal.cols < least[0] || terminal.rows < least[1]);
    if (!this.fits(simulation)) drawTooSmall(text, isBelowLeast ? least : [cols, rows]);
    return { frame: createImage(1, 1), text, settings: NOTICE_SETTINGS, display: this.#notice.display };
  }

  /** A mouse report with its place in cells and in the game's pixels. */
  locate(event: MouseEvent): MouseEvent {
    const point = this.#state.pointOf(event);
    const { picture, width, height } = this.game;
    const { x, y } = new Viewport(picture, width, height).toPixel(point.x, point.y);
    return { ...event, col: Math.floor(point.x), row: Math.floor(point.y), x: Math.floor(x), y: Math.floor(y) };
  }

  #modeOf(settings: GameSettings): RequestedMode {
    return this.chosenMode ?? settings.mode ?? "ascii";
  }

  #place(settings: GameSettings, cols: number, rows: number): Display {
    const { capabilities } = this.#state;
    const requestedMode = this.#modeOf(settings);
    const mode = chooseMode(requestedMode, capabilities);
    const layout: Layout = { cols, rows, mode, capabilities, fit: settings.fit ?? "letterbox" };
    const { width, height } = settings.size
      ? { width: settings.size[0], height: settings.size[1] }
      : nativeSize(layout);
    const { picture } = placeFrame(layout, width, height);
    return { cols, rows, width, height, picture, mode, requestedMode, capabilities };
  }
}
