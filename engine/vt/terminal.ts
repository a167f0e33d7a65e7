import { Attribute, DEFAULT_COLOR, INDEXED } from "../core/cell-grid.ts";
import type { InputModes } from "./input-modes.ts";
import { Interpreter } from "./interpreter.ts";
import { ATTRIBUTE_SHIFT, CELL_WORDS, Line } from "./line.ts";
import { Mode } from "./modes.ts";
import { Parser } from "./parser.ts";
import { type ProfileName, profileNamed } from "./profiles.ts";

/** The most columns, and the most rows. */
const MAX_SIDE = 2048;
const MAX_SCROLLBACK = 1_000_000;

/** How to make a virtual terminal. */
export interface TerminalOptions {
  /** Default 80. */
  cols?: number;
  /** Default 24. */
  rows?: number;
  /** The terminal whose features and answers it has. Default `"kitty"`. */
  profile?: ProfileName;
  /** The most lines kept above the primary screen. Default 1000. */
  scrollback?: number;
}

/** `0xrrggbb`, a slot of the terminal's palette, or the terminal's own colour. */
export type CellColor = number | { index: number } | "default";

/** What one cell holds. */
export interface Cell extends Record<keyof typeof Attribute, boolean> {
  /** One grapheme; `" "` if the cell is blank, and `""` for the right half of a wide character. */
  text: string;
  width: 0 | 1 | 2;
  color: CellColor;
  background: CellColor;
}

/**
 * A terminal in memory: write bytes to it, then read its cells. Rows and columns count from 0.
 *
 * ```ts
 * import { VirtualTerminal } from "glyphcade/testing";
 *
 * const terminal = new VirtualTerminal({ cols: 20, rows: 2 });
 * terminal.write("\x1b[1mHello");
 * console.log(terminal.line(0), terminal.cell(0, 0).bold);
 * ```
 */
export class VirtualTerminal {
  readonly #state: Interpreter;
  readonly #parser: Parser;

  constructor({ cols = 80, rows = 24, profile = "kitty", scrollback = 1000 }: TerminalOptions = {}) {
    checkSize(cols, rows);
    if (!Number.isInteger(scrollback) || scrollback < 0 || scrollback > MAX_SCROLLBACK) {
      throw new RangeError(`Cannot keep ${scrollback} lines of scrollback: expected 0 to ${MAX_SCROLLBACK}`);
    }
    this.#state = new Interpreter(cols, rows, scrollback, profileNamed(profile));
    this.#parser = new Parser(this.#state);
  }

  get cols(): number {
    return this.#state.screen.cols;
  }

  get rows(): number {
    return this.#state.screen.rows;
  }

  /** The variables that a program would find in this terminal's shell. */
  get env(): Readonly<Record<string, string>> {
    return { ...this.#state.profile.env };
  }

  get cursor(): { col: number; row: number; visible: boolean; pendingWrap: boolean } {
    const { screen, modes } = this.#state;
    const pendingWrap = screen.col === screen.cols && screen.autowrap;
    return { col: screen.cursorCol, row: screen.row, visible: modes.isOn(Mode.cursorVisible), pendingWrap };
  }

  /** Whether the alternate screen is on show. */
  get isAlternate(): boolean {
    return this.#state.screen.isAlternate;
  }

  /** What the program has asked for that changes its input. Pass it to the encoders. */
  get modes(): InputModes {
    return this.#state.modes.input(this.isAlternate);
  }

  /** The lines kept above the screen, which are rows -1 and up. The alternate screen has none. */
  get scrollbackLength(): number {
    return this.isAlternate ? 0 : this.#state.screen.scrollback.length;
  }

  get title(): string {
    return this.#state.title;
  }

  /** The URL last reported with OSC 7. */
  get directory(): string {
    return this.#state.directory;
  }

  /** The text last copied with OSC 52. */
  get clipboard(): string {
    return this.#state.clipboard;
  }

  /** How often the bell has rung. */
  get bells(): number {
    return this.#state.bells;
  }

  /** Takes a program's output, which may be split anywhere. A line feed does not return the carriage. */
  write(output: Uint8Array | string): void {
    this.#parser.feed(typeof output === "string" ? new TextEncoder().encode(output) : output);
  }

  /** The answers to the queries written since the last call. */
  takeReplies(): Uint8Array {
    const { replies } = this.#state;
    this.#state.replies = "";
    return replies === "" ? new Uint8Array(0) : new TextEncoder().encode(replies);
  }

  /** The rows that may have changed since the last call. */
  takeDirtyRows(): number[] {
    const { dirty } = this.#state.screen;
    const rows: number[] = [];
    for (let row = 0; row < dirty.length; row++) if (dirty[row]) rows.push(row);
    dirty.fill(0);
    return rows;
  }

  /** Changes the size. The top left corner stays, and nothing is rewrapped. */
  resize(cols: number, rows: number): void {
    checkSize(cols, rows);
    if (cols !== this.cols || rows !== this.rows) this.#state.resize(cols, rows);
  }

  /** Whether a private mode (`CSI ? n h`) is on. */
  hasMode(mode: number): boolean {
    return this.#state.modes.isOn(mode);
  }

  /** A row's text, without the spaces at its end. */
  line(row: number): string {
    return this.storedLine(row)?.text() ?? "";
  }

  /** Every row's text. */
  lines(): string[] {
    return this.#state.screen.lines.map((line) => line.text());
  }

  /** The screen as one string, with a newline between rows. */
  text(): string {
    return this.lines().join("\n");
  }

  /** A copy of one cell. Any place outside the screen and its scrollback is blank. */
  cell(col: number, row: number): Cell {
    const line = this.storedLine(row);
    return line && Number.isInteger(col) && col >= 0 && col < line.cols ? cellOf(line, col) : cellOf(new Line(1), 0);
  }

  /** @internal A row as it is stored, for the painter. */
  storedLine(row: number): Line | undefined {
    const { screen } = this.#state;
    return row >= 0 || screen.isAlternate ? screen.lines[row] : screen.scrollback.above(-row);
  }
}

function cellOf(line: Line, col: number): Cell {
  const word = col * CELL_WORDS;
  const has = (attribute: number): boolean => ((line.cells[word] >> ATTRIBUTE_SHIFT) & attribute) !== 0;
  const text = line.textAt(col);
  return {
    text,
    width: text === "" ? 0 : line.isWide(col) ? 2 : 1,
    color: describeColor(line.cells[word + 1]),
    background: describeColor(line.cells[word + 2]),
    bold: has(Attribute.bold),
    dim: has(Attribute.dim),
    italic: has(Attribute.italic),
    underline: has(Attribute.underline),
    blink: has(Attribute.blink),
    inverse: has(Attribute.inverse),
    hidden: has(Attribute.hidden),
    strikethrough: has(Attribute.strikethrough),
  };
}

function describeColor(color: number): CellColor {
  return color === DEFAULT_COLOR ? "default" : color >= INDEXED ? { index: color & 255 } : color;
}

function checkSize(cols: number, rows: number): void {
  if ([cols, rows].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) return;
  throw new RangeError(`Cannot make a terminal of ${cols}×${rows} cells: expected whole numbers from 1 to ${MAX_SIDE}`);
}
