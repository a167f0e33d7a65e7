import { graphemeWidth } from "../cells/text-width.ts";
import { CLUSTER, SPACE } from "../core/cell-grid.ts";
import { clamp } from "../core/math.ts";
import { continues, isPlain, MAX_CLUSTER_LENGTH, mayExtend, widthOf } from "./graphemes.ts";
import { ATTRIBUTE_SHIFT, CELL_WORDS, Line, TAIL } from "./line.ts";
import { plainPen } from "./pen.ts";
import { Scrollback } from "./scrollback.ts";

/** A terminal's cells and cursor, and the edits that sequences ask for. Rows and columns count from 0. */
export class Screen {
  cols: number;
  rows: number;
  /** The buffer on show. */
  lines: Line[];
  readonly scrollback: Scrollback;
  /** 1 for each row that may have changed since a reader last cleared it. */
  dirty: Uint8Array;
  readonly pen = plainPen();
  /** Equal to `cols` while a wrap is pending: the last column was written, and the next character starts a line. */
  col = 0;
  row = 0;
  /** The scroll region's first and last rows. */
  top = 0;
  bottom: number;
  isAlternate = false;
  autowrap = true;
  inserting = false;
  /** Whether a whole grapheme takes one place, or each code point is measured alone. */
  joinsGraphemes = false;
  #hidden: Line[];

  constructor(cols: number, rows: number, scrollbackLimit: number) {
    this.cols = cols;
    this.rows = rows;
    this.bottom = rows - 1;
    this.lines = resizeLines([], cols, rows);
    this.#hidden = resizeLines([], cols, rows);
    this.scrollback = new Scrollback(scrollbackLimit);
    this.dirty = new Uint8Array(rows).fill(1);
  }

  /** The cursor's column, which stays on the screen while a wrap is pending. */
  get cursorCol(): number {
    return Math.min(this.col, this.cols - 1);
  }

  /** Writes one code point at the cursor. */
  print(code: number): void {
    const line = this.lines[this.row];
    if (this.col < this.cols && !line.mayHaveWide && !this.inserting && isPlain(code)) {
      this.#put(line, this.col++, code);
      this.dirty[this.row] = 1;
    } else if (isPlain(code)) this.#place(code, 1);
    else {
      const width = widthOf(code);
      const mayJoin = width === 0 || line.clusters !== undefined || mayExtend(code);
      if (!mayJoin || !this.#join(code)) this.#place(code, width);
    }
  }

  /** Writes a run of printable ASCII. */
  printAscii(bytes: Uint8Array, start: number, end: number): void {
    const { foreground, background, attributes } = this.pen;
    const look = attributes << ATTRIBUTE_SHIFT;
    for (let at = start; at < end; ) {
      const line = this.#makeRoom(1);
      const count = this.inserting ? 1 : Math.min(end - at, this.cols - this.col);
      line.cutAt(this.col + count);
      const cells = line.cells;
      for (let word = this.col * CELL_WORDS, last = at + count; at < last; at++, word += CELL_WORDS) {
        cells[word] = bytes[at] | look;
        cells[word + 1] = foreground;
        cells[word + 2] = background;
      }
      this.col += count;
    }
  }

  /** Moves the cursor, keeping it on the screen. */
  moveTo(col: number, row: number): void {
    this.col = clamp(col, 0, this.cols - 1);
    this.row = clamp(row, 0, this.rows - 1);
  }

  /** Moves the cursor up or down. It stops at a margin of the scroll region that it meets. */
  moveRows(count: number): void {
    const least = this.row >= this.top ? this.top : 0;
    const most = this.row <= this.bottom ? this.bottom : this.rows - 1;
    this.moveTo(this.col, clamp(this.row + count, least, most));
  }

  /** Moves down a row, or scrolls at the bottom margin. */
  lineFeed(): void {
    if (this.row === this.bottom) this.scrollUp(1, this.top, true);
    this.moveRows(1);
  }

  /** Moves up a row, or scrolls at the top margin. */
  reverseLineFeed(): void {
    if (this.row === this.top) this.scrollDown(1, this.top);
    this.moveRows(-1);
  }

  /** Scrolls the rows from `top` to the bottom margin. With `keep`, lines that leave the primary screen are kept. */
  scrollUp(count: number, top: number, keep: boolean): void {
    const { lines, bottom } = this;
    const saves = keep && top === 0 && !this.isAlternate;
    for (let left = Math.min(count, bottom - top + 1); left > 0; left--) {
      const spare = saves ? this.scrollback.push(lines[top]) : lines[top];
      for (let row = top; row < bottom; row++) lines[row] = lines[row + 1];
      lines[bottom] = spare?.cols === this.cols ? spare : new Line(this.cols);
      this.eraseRows(bottom, bottom + 1);
    }
    this.dirty.fill(1, top, bottom + 1);
  }

  /** Scrolls the rows from `top` to the bottom margin the other way. */
  scrollDown(count: number, top: number): void {
    const distance = Math.min(count, this.bottom - top + 1);
    this.lines.splice(top, 0, ...this.lines.splice(this.bottom + 1 - distance, distance));
    this.eraseRows(top, top + distance);
    this.dirty.fill(1, top, this.bottom + 1);
  }

  /** The cursor's line, for an edit at the cursor. That ends a pending wrap, as in xterm. */
  editLine(): Line {
    this.col = this.cursorCol;
    this.dirty[this.row] = 1;
    return this.lines[this.row];
  }

  /** Blanks the rows from `start` up to `end`, in the pen's background. */
  eraseRows(start: number, end: number): void {
    for (let row = start; row < end; row++) {
      this.lines[row].erase(0, this.cols, this.pen.background);
      this.dirty[row] = 1;
    }
  }

  /** Shows the alternate buffer or the primary one. The cursor stays where it is. */
  useAlternate(alternate: boolean): void {
    if (alternate === this.isAlternate) return;
    [this.lines, this.#hidden] = [this.#hidden, this.lines];
    this.isAlternate = alternate;
    this.dirty.fill(1);
  }

  /** Keeps the top left corner of both buffers, and rewraps nothing. */
  resize(cols: number, rows: number): void {
    this.lines = resizeLines(this.lines, cols, rows);
    this.#hidden = resizeLines(this.#hidden, cols, rows);
    this.dirty = new Uint8Array(rows).fill(1);
    this.cols = cols;
    this.rows = rows;
    this.top = 0;
    this.bottom = rows - 1;
    this.moveTo(this.col, this.row);
  }

  #put(line: Line, col: number, glyph: number): void {
    const { cells } = line;
    const { pen } = this;
    const word = col * CELL_WORDS;
    cells[word] = glyph | (pen.attributes << ATTRIBUTE_SHIFT);
    cells[word + 1] = pen.foreground;
    cells[word + 2] = pen.background;
  }

  /** Wraps or inserts as needed, so that `width` cells can be written at the cursor. */
  #makeRoom(width: number): Line {
    if (this.col + width > this.cols) this.#wrap(width);
    const line = this.lines[this.row];
    this.dirty[this.row] = 1;
    if (this.inserting) line.insert(this.col, width, this.pen.background);
    line.cutAt(this.col);
    return line;
  }

  #wrap(width: number): void {
    // A wide character that does not fit leaves a blank behind it.
    if (this.autowrap && this.col < this.cols) this.#place(SPACE, 1);
    if (this.autowrap) this.lineFeed();
    this.col = this.autowrap ? 0 : this.cols - width;
  }

  #place(glyph: number, width: number): void {
    if (width === 0 || width > this.cols) return;
    const line = this.#makeRoom(width);
    const { col } = this;
    line.cutAt(col + width);
    this.#put(line, col, glyph);
    this.col = col + width;
    if (width === 1) return;
    this.#put(line, col + 1, TAIL);
    line.mayHaveWide = true;
  }

  /** Adds a code point to the character before the cursor, if it belongs there. */
  #join(code: number): boolean {
    if (this.col === 0) return false;
    const line = this.lines[this.row];
    const col = line.glyphAt(this.col - 1) === TAIL ? this.col - 2 : this.col - 1;
    if (widthOf(code) > 0) {
      const possible = this.joinsGraphemes && (mayExtend(code) || line.glyphAt(col) === CLUSTER);
      if (!possible || !continues(line.textAt(col), code)) return false;
    }
    const text = line.textAt(col) + String.fromCodePoint(code);
    if (text.length > MAX_CLUSTER_LENGTH) return true;
    if (this.joinsGraphemes && !line.isWide(col) && this.cols > 1 && graphemeWidth(text) === 2) {
      // An emoji selector or a flag's second half has made it wide, so it may no longer fit on this line.
      this.col = col;
      if (this.inserting) this.editLine().remove(col, 1, this.pen.background);
      else this.editLine().erase(col, col + 1, this.pen.background);
      this.#place(CLUSTER, 2);
      this.lines[this.row].setCluster(this.col - 2, text);
    } else line.setCluster(col, text);
    this.dirty[this.row] = 1;
    return true;
  }
}

function resizeLines(lines: Line[], cols: number, rows: number): Line[] {
  return Array.from({ length: rows }, (_, row) => lines[row]?.resized(cols) ?? new Line(cols));
}
