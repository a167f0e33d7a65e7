import type { Capabilities } from "../core/capabilities.ts";
import type { MouseEvent, Reply } from "../core/input-event.ts";
import type { Vector } from "../core/math.ts";
import { guessTerminal } from "./environment.ts";
import type { SessionOptions } from "./options.ts";
import { plainLine, plainText } from "./plain-text.ts";
import { Probe } from "./probe.ts";
import {
  END_OF_SEQUENCE,
  epilogue,
  MOUSE_MODES,
  PIXEL_MOUSE,
  prologue,
  type TerminalMode,
  terminalModes,
} from "./terminal-modes.ts";

/** A grid beyond this uses its top left part. An 8K monitor with a tiny font has about 1900×540. */
const MAX_GRID = 2048;
/** How long mouse reports may trail the epilogue, on a terminal that will not say when it has obeyed it. */
const LAST_MOUSE_REPORT_MS = 60;
const MAX_TITLE_LENGTH = 256;
const MAX_CLIPBOARD_BYTES = 1 << 20;

/** All that a session knows of its terminal and has changed in it, apart from the picture. */
export class TerminalState {
  cols = 80;
  rows = 24;
  readonly isRemote: boolean;
  readonly #probe: Probe;
  readonly #isConsole: boolean;
  readonly #kittyKeyboard: boolean;
  #isEntered = false;
  #mouseQuietAt = -Infinity;
  #wantsMouse = false;
  #mouse: "off" | "cells" | "pixels" = "off";
  #title: string | undefined;
  /** Requests that await a writable link. Only the latest of each kind is kept, so a stalled link holds little. */
  readonly #unsent = new Map<"title" | "clipboard" | "cellSize", (now: number) => string>();

  constructor({ env, mode, colors, capabilities, legacyInput, cols, rows }: SessionOptions) {
    const guess = guessTerminal(env);
    const overrides = { ...capabilities };
    if (colors) overrides.colors = colors;
    if (legacyInput) overrides.keyboardFlags = 0;
    this.#probe = new Probe(guess, overrides, mode);
    this.#isConsole = guess.isConsole;
    this.#kittyKeyboard = overrides.keyboardFlags !== 0;
    this.isRemote = guess.isRemote;
    this.resize(cols, rows);
    this.#unsent.clear();
  }

  get capabilities(): Readonly<Capabilities> {
    return this.#probe.capabilities;
  }

  /** Until when replies and mouse reports may still arrive. */
  get repliesUntil(): number {
    return Math.max(this.#probe.repliesUntil, this.#mouseQuietAt);
  }

  /** Restores the terminal from any state that this session can put it in, even half-way through a sequence. */
  get rescue(): string {
    return END_OF_SEQUENCE + epilogue(this.#modes(true));
  }

  /** Takes the terminal over, and asks what it can do. */
  enter(now: number): string {
    this.#isEntered = true;
    this.#mouse = this.#wantsMouse ? "cells" : "off";
    if (this.#title !== undefined) this.setTitle(this.#title);
    return prologue(this.#modes(this.#wantsMouse)) + this.#probe.askEverything(now);
  }

  /** Gives the terminal back. */
  leave(now: number, canRead: boolean): string {
    if (!this.#isEntered) return "";
    this.#isEntered = false;
    const last = canRead ? this.#probe.askLast(now) : "";
    if (!last && this.#mouse !== "off") this.#mouseQuietAt = now + LAST_MOUSE_REPORT_MS;
    const clipboard = this.#unsent.get("clipboard")?.(now) ?? "";
    this.#unsent.clear();
    return clipboard + epilogue(this.#modes(this.#mouse !== "off")) + last;
  }

  /** The sequences that have come due since the last call. */
  takeRequests(now: number): string {
    if (!this.#isEntered) return "";
    let text = this.#switchMouse(now);
    for (const request of this.#unsent.values()) text += request(now);
    this.#unsent.clear();
    return text;
  }

  /** A size of 0, which a serial line or a fresh container reports, means 80×24. */
  resize(cols: number, rows: number): void {
    this.cols = cols >= 1 ? Math.min(Math.floor(cols), MAX_GRID) : 80;
    this.rows = rows >= 1 ? Math.min(Math.floor(rows), MAX_GRID) : 24;
    this.#askCellSize();
  }

  accept(reply: Reply): void {
    this.#probe.accept(reply, this.cols, this.rows);
    if (this.#probe.hasFollowUp) this.#askCellSize();
  }

  setMouse(wanted: boolean): void {
    this.#wantsMouse = wanted && !this.#isConsole;
  }

  setTitle(title: string): void {
    if (this.#isConsole) return;
    const line = plainLine(String(title), MAX_TITLE_LENGTH);
    this.#title = line;
    this.#unsent.set("title", () => `\x1b]2;${line}\x1b\\`);
  }

  copy(text: string): void {
    const bytes = new TextEncoder().encode(plainText(String(text)));
    if (bytes.length > MAX_CLIPBOARD_BYTES) {
      throw new RangeError(`Cannot copy text: found ${bytes.length} bytes, expected at most ${MAX_CLIPBOARD_BYTES}`);
    }
    if (!this.#isConsole) this.#unsent.set("clipboard", () => `\x1b]52;c;${bytes.toBase64()}\x1b\\`);
  }

  /** Where a mouse report points, in fractional cells. */
  pointOf({ col, row }: MouseEvent): Vector {
    if (!this.#probe.mouseInPixels) return { x: col + 0.5, y: row + 0.5 };
    const { cellWidth, cellHeight } = this.capabilities;
    return { x: (col + 0.5) / cellWidth, y: (row + 0.5) / cellHeight };
  }

  #askCellSize(): void {
    this.#unsent.set("cellSize", (now) => this.#probe.askCellSize(now));
  }

  #switchMouse(now: number): string {
    const { pixelMouse, cellWidth, cellHeight } = this.capabilities;
    if (this.#wantsMouse !== (this.#mouse !== "off")) {
      this.#mouse = this.#wantsMouse ? "cells" : "off";
      this.#probe.mouseInPixels = false;
      return this.#wantsMouse ? prologue(MOUSE_MODES) : epilogue(MOUSE_MODES);
    }
    if (this.#mouse !== "cells" || !pixelMouse || !cellWidth || !cellHeight) return "";
    this.#mouse = "pixels";
    return prologue([PIXEL_MOUSE]) + this.#probe.askMouseUnits(now);
  }

  #modes(mouse: boolean): TerminalMode[] {
    return terminalModes({ isConsole: this.#isConsole, kittyKeyboard: this.#kittyKeyboard, mouse });
  }
}
