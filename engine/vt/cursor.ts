import { clamp } from "../core/math.ts";
import { Mode, type Modes } from "./modes.ts";
import { plainPen } from "./pen.ts";
import type { Screen } from "./screen.ts";

const TAB_WIDTH = 8;
/** DEC's line-drawing set, which replaces the characters from "`" to "~". */
const LINE_DRAWING = "◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";
const FIRST_LINE_DRAWING = 0x60;

const unsaved = () => ({ col: 0, row: 0, pen: plainPen(), origin: false, drawsLines: [false, false], shift: 0 });

/** What travels with the cursor besides its place: the origin, tab stops, character sets and saved copies. */
export class Cursor {
  /** Whether each of G0 and G1 is the line-drawing set. */
  drawsLines = [false, false];
  /** Which of the two is in use. */
  shift = 0;
  readonly #screen: Screen;
  readonly #modes: Modes;
  /** One for each buffer. */
  readonly #saved = [unsaved(), unsaved()];
  /** The columns that differ from the rule, which is a stop at every eighth until all are cleared. */
  readonly #tabStops = new Map<number, boolean>();
  #regularTabs = true;

  constructor(screen: Screen, modes: Modes) {
    this.#screen = screen;
    this.#modes = modes;
  }

  /** The character that a code point stands for in the set in use. */
  translate(code: number): number {
    return (this.drawsLines[this.shift] && LINE_DRAWING.codePointAt(code - FIRST_LINE_DRAWING)) || code;
  }

  /** Moves to a place that counts from the scroll region's top in origin mode. */
  goTo(col: number, row: number): void {
    const screen = this.#screen;
    const confined = screen.bottom - screen.top < screen.rows - 1 && this.#modes.isOn(Mode.origin);
    screen.moveTo(col, confined ? Math.min(screen.top + row, screen.bottom) : row);
  }

  /** Moves over tab stops, to the left if `count` is negative. */
  tab(count: number): void {
    const screen = this.#screen;
    if (count > 0 && screen.col === screen.cols) return;
    let col = screen.cursorCol;
    for (let left = Math.abs(count); left > 0 && col >= 0 && col < screen.cols; ) {
      col += Math.sign(count);
      if (this.#tabStops.get(col) ?? (this.#regularTabs && col % TAB_WIDTH === 0)) left--;
    }
    screen.moveTo(col, screen.row);
  }

  /** Sets or clears the tab stop at the cursor. */
  setTabStop(on: boolean): void {
    this.#tabStops.set(this.#screen.cursorCol, on);
  }

  clearTabStops(): void {
    this.#tabStops.clear();
    this.#regularTabs = false;
  }

  save(): void {
    const { cursorCol, row, pen, isAlternate } = this.#screen;
    this.#saved[+isAlternate] = {
      col: cursorCol,
      row,
      pen: { ...pen },
      origin: this.#modes.isOn(Mode.origin),
      drawsLines: [...this.drawsLines],
      shift: this.shift,
    };
  }

  restore(): void {
    const screen = this.#screen;
    const { col, row, pen, origin, drawsLines, shift } = this.#saved[+screen.isAlternate];
    this.#modes.set(Mode.origin, origin);
    screen.moveTo(col, origin ? clamp(row, screen.top, screen.bottom) : row);
    Object.assign(screen.pen, pen);
    this.drawsLines = [...drawsLines];
    this.shift = shift;
  }

  /** Puts the pen, the origin and the character sets back as they began, and leaves the cursor in place. */
  reset(): void {
    const { col, row, isAlternate } = this.#screen;
    this.#saved[+isAlternate] = unsaved();
    this.restore();
    this.#screen.moveTo(col, row);
  }
}
