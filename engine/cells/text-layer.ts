import { Attribute, CellGrid, CLUSTER, DEFAULT_COLOR, SPACE, WIDE_TAIL } from "../core/cell-grid.ts";
import { type Color, toRgb } from "../core/color.ts";
import { graphemes, graphemeWidth, isPrintableAscii, textWidth } from "./text-width.ts";

/** How text looks. */
export interface TextStyle extends Partial<Record<keyof typeof Attribute, boolean>> {
  /** Default: white, or black where the background is light. */
  color?: Color;
  /** Default: the colour that the picture has there. */
  background?: Color;
  /** Whether each line starts at, is centred on, or ends at the given column. Default `"left"`. */
  align?: "left" | "center" | "right";
}

/** The glyph of a cell with no text, where the picture shows. */
export const NO_TEXT = 0;

/** The most UTF-16 units in one cell: twice the longest emoji. A longer pile of marks keeps only its base. */
const MAX_CLUSTER_LENGTH = 32;

/** Real characters that lie over the picture and are never quantised. */
export class TextLayer {
  readonly cols: number;
  readonly rows: number;
  /** `NO_TEXT` marks an untouched cell, and `DEFAULT_COLOR` a colour that is left to the picture beneath. */
  readonly grid: CellGrid;
  /** 1 for each row that has text, so that the others cost nothing. */
  readonly usedRows: Uint8Array;
  #foreground = DEFAULT_COLOR;
  #background = DEFAULT_COLOR;
  #attributes = 0;

  constructor(cols: number, rows: number) {
    this.cols = cols;
    this.rows = rows;
    this.grid = new CellGrid(cols, rows);
    this.grid.glyphs.fill(NO_TEXT);
    this.usedRows = new Uint8Array(rows);
  }

  /** Removes all text. */
  clear(): void {
    const { cols, grid, usedRows } = this;
    for (let row = 0; row < this.rows; row++) {
      if (usedRows[row]) grid.glyphs.fill(NO_TEXT, row * cols, (row + 1) * cols);
    }
    usedRows.fill(0);
    if (grid.clusters.size > 0) grid.clusters.clear();
  }

  /** Writes text, clipped to the layer. `"\n"` starts a new row, a tab is a space, and other controls are dropped. */
  write(col: number, row: number, text: string, style?: TextStyle): void {
    this.#setStyle(style);
    const whole = String(text);
    if (!whole.includes("\n")) this.#writeLine(Math.floor(col), Math.floor(row), whole, style?.align);
    else {
      let lineRow = Math.floor(row);
      for (const line of whole.split("\n")) this.#writeLine(Math.floor(col), lineRow++, line, style?.align);
    }
  }

  /** Fills a rectangle of cells with the first character of `character`. */
  fill(col: number, row: number, width: number, height: number, character: string, style?: TextStyle): void {
    this.#setStyle(style);
    const [grapheme = " "] = graphemes(String(character).toWellFormed());
    const step = graphemeWidth(grapheme);
    if (step === 0) return;
    const left = Math.floor(col);
    const right = Math.min(left + Math.floor(width), this.cols + step - 1);
    const bottom = Math.min(Math.floor(row) + Math.floor(height), this.rows);
    for (let y = Math.max(Math.floor(row), 0); y < bottom; y++) {
      for (let x = left < 0 ? left % step : left; x + step <= right; x += step) this.#place(x, y, grapheme, step);
    }
  }

  #setStyle(style: TextStyle | undefined): void {
    this.#foreground = style?.color === undefined ? DEFAULT_COLOR : toRgb(style.color);
    this.#background = style?.background === undefined ? DEFAULT_COLOR : toRgb(style.background);
    this.#attributes = style ? attributesOf(style) : 0;
  }

  #writeLine(anchor: number, row: number, text: string, align: TextStyle["align"]): void {
    if (!(row >= 0 && row < this.rows && Number.isFinite(anchor))) return;
    const ascii = isPrintableAscii(text);
    const line = ascii ? text : text.toWellFormed().replaceAll("\t", " ");
    let col = anchor;
    if (align === "center") col -= textWidth(line) >> 1;
    else if (align === "right") col -= textWidth(line) - 1;

    if (ascii) {
      const end = Math.min(col + line.length, this.cols);
      for (let x = Math.max(col, 0); x < end; x++) this.#set(x, row, line.charCodeAt(x - col));
      return;
    }
    for (const grapheme of graphemes(line)) {
      if (col >= this.cols) return;
      const width = graphemeWidth(grapheme);
      if (width > 0 && col + width > 0) this.#place(col, row, grapheme, width);
      col += width;
    }
  }

  /** Places a grapheme that is at least partly inside. Half of a wide one cannot be drawn, so it becomes a space. */
  #place(col: number, row: number, grapheme: string, width: number): void {
    if (col < 0 || col + width > this.cols) {
      this.#set(Math.max(col, 0), row, SPACE);
      return;
    }
    const first = grapheme.codePointAt(0) ?? SPACE;
    const isCluster = grapheme.length > (first > 0xffff ? 2 : 1) && grapheme.length <= MAX_CLUSTER_LENGTH;
    const cell = row * this.cols + col;
    if (width === 2) this.#set(col + 1, row, SPACE);
    this.#set(col, row, isCluster ? CLUSTER : first);
    if (width === 2) this.grid.glyphs[cell + 1] = WIDE_TAIL;
    if (isCluster) this.grid.clusters.set(cell, grapheme);
  }

  /** Sets one cell, and blanks the other half of any wide character that was there. */
  #set(col: number, row: number, glyph: number): void {
    const { glyphs, foregrounds, backgrounds, attributes } = this.grid;
    const cell = row * this.cols + col;
    if (glyphs[cell] === WIDE_TAIL) glyphs[cell - 1] = SPACE;
    else if (col + 1 < this.cols && glyphs[cell + 1] === WIDE_TAIL) glyphs[cell + 1] = SPACE;
    // Text on a filled panel keeps the panel's colour.
    if (this.#background !== DEFAULT_COLOR || glyphs[cell] === NO_TEXT) backgrounds[cell] = this.#background;
    glyphs[cell] = glyph;
    foregrounds[cell] = this.#foreground;
    attributes[cell] = this.#attributes;
    this.usedRows[row] = 1;
  }
}

function attributesOf(style: TextStyle): number {
  return (
    (style.bold ? Attribute.bold : 0) |
    (style.dim ? Attribute.dim : 0) |
    (style.italic ? Attribute.italic : 0) |
    (style.underline ? Attribute.underline : 0) |
    (style.blink ? Attribute.blink : 0) |
    (style.inverse ? Attribute.inverse : 0) |
    (style.hidden ? Attribute.hidden : 0) |
    (style.strikethrough ? Attribute.strikethrough : 0)
  );
}
