import { CLUSTER, DEFAULT_COLOR, SPACE } from "../core/cell-grid.ts";

/** A cell is three words: its glyph with its attributes above, its foreground and its background. */
export const CELL_WORDS = 3;
/** Where the attributes start in a cell's first word. */
export const ATTRIBUTE_SHIFT = 21;
/** The glyph's bits in a cell's first word. */
const GLYPH_MASK = (1 << ATTRIBUTE_SHIFT) - 1;
/** The glyph of the right half of a wide character. */
export const TAIL = GLYPH_MASK;

/** Past this many words, copying what is already blank is quicker than writing more. */
const LOOPED_WORDS = 24 * CELL_WORDS;

/** One row of cells. Rows are separate objects so that scrolling moves references and not cells. */
export class Line {
  readonly cols: number;
  readonly cells: Int32Array;
  /** The text of each cell whose glyph is `CLUSTER`, by column. */
  clusters: string[] | undefined = undefined;
  /** False when the line has no wide character, which lets writing skip the search for halves to repair. */
  mayHaveWide = false;

  constructor(cols: number) {
    this.cols = cols;
    this.cells = new Int32Array(cols * CELL_WORDS);
    this.erase(0, cols, DEFAULT_COLOR);
  }

  /** A code point, `CLUSTER` or `TAIL`. */
  glyphAt(col: number): number {
    return this.cells[col * CELL_WORDS] & GLYPH_MASK;
  }

  /** Whether a wide character starts at this column. */
  isWide(col: number): boolean {
    return col + 1 < this.cols && this.glyphAt(col + 1) === TAIL;
  }

  /** One grapheme, or nothing for the right half of a wide one. */
  textAt(col: number): string {
    const glyph = this.glyphAt(col);
    if (glyph === TAIL) return "";
    return glyph === CLUSTER ? (this.clusters?.[col] ?? " ") : String.fromCodePoint(glyph);
  }

  /** The whole line, without the spaces at its end. */
  text(): string {
    let end = this.cols;
    while (end > 0 && this.glyphAt(end - 1) === SPACE) end--;
    let text = "";
    for (let col = 0; col < end; col++) text += this.textAt(col);
    return text;
  }

  /** Gives a cell a grapheme of several code points, and keeps its look. */
  setCluster(col: number, text: string): void {
    this.#setGlyph(col, CLUSTER);
    this.clusters ??= [];
    this.clusters[col] = text;
  }

  /** Blanks the wide character, if any, that lies across the left edge of a column. */
  cutAt(col: number): void {
    if (!this.mayHaveWide || col >= this.cols || this.glyphAt(col) !== TAIL) return;
    this.#setGlyph(col - 1, SPACE);
    this.#setGlyph(col, SPACE);
  }

  /** Blanks the columns from `start` up to `end`. */
  erase(start: number, end: number, background: number): void {
    this.cutAt(start);
    this.cutAt(end);
    this.#blank(start, end, background);
    if (end - start === this.cols) {
      this.mayHaveWide = false;
      this.clusters = undefined;
    }
  }

  /** Opens a gap. What is pushed past the right edge is lost. */
  insert(col: number, count: number, background: number): void {
    const gap = Math.min(count, this.cols - col);
    this.cutAt(col);
    this.cutAt(this.cols - gap);
    this.#move(col + gap, col, this.cols - gap);
    this.#blank(col, col + gap, background);
  }

  /** Removes cells and pulls in the rest of the line. */
  remove(col: number, count: number, background: number): void {
    const gap = Math.min(count, this.cols - col);
    this.cutAt(col);
    this.cutAt(col + gap);
    this.#move(col, col + gap, this.cols);
    this.#blank(this.cols - gap, this.cols, background);
  }

  /** This line, cut or padded on the right. */
  resized(cols: number): Line {
    if (cols === this.cols) return this;
    this.cutAt(cols);
    const line = new Line(cols);
    line.cells.set(this.cells.subarray(0, cols * CELL_WORDS));
    line.clusters = this.clusters?.slice(0, cols);
    line.mayHaveWide = this.mayHaveWide;
    return line;
  }

  #setGlyph(col: number, glyph: number): void {
    this.cells[col * CELL_WORDS] = (this.cells[col * CELL_WORDS] & ~GLYPH_MASK) | glyph;
  }

  #blank(start: number, end: number, background: number): void {
    const cells = this.cells;
    const first = start * CELL_WORDS;
    const length = (end - start) * CELL_WORDS;
    let done = 0;
    for (; done < length && done < LOOPED_WORDS; done += CELL_WORDS) {
      cells[first + done] = SPACE;
      cells[first + done + 1] = DEFAULT_COLOR;
      cells[first + done + 2] = background;
    }
    for (; done < length; done *= 2) cells.copyWithin(first + done, first, first + Math.min(done, length - done));
  }

  #move(target: number, start: number, end: number): void {
    this.cells.copyWithin(target * CELL_WORDS, start * CELL_WORDS, end * CELL_WORDS);
    if (!this.clusters) return;
    this.clusters.length = this.cols;
    this.clusters.copyWithin(target, start, end);
  }
}
