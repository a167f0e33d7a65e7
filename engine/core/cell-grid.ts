/** The terminal's own foreground or background. Other cell colours are `0xrrggbb`, or `INDEXED | n`. */
export const DEFAULT_COLOR = 0x2000000;
/** Marks a cell colour as a palette slot, held in the low byte. */
export const INDEXED = 0x1000000;

/** The glyph of an empty cell. */
export const SPACE = 0x20;
/** The glyph of the right half of a wide character, which is the only mark that the cell to its left is wide. */
export const WIDE_TAIL = -1;
/** The glyph of a grapheme of several code points, whose text is in the side table. */
export const CLUSTER = 0x110000;

/** The bits of a cell's attributes. */
export const Attribute = {
  bold: 1,
  dim: 2,
  italic: 4,
  underline: 8,
  blink: 16,
  inverse: 32,
  hidden: 64,
  strikethrough: 128,
} as const;

/** A screen of cells as parallel arrays, indexed by `row * cols + col`. */
export class CellGrid {
  readonly cols: number;
  readonly rows: number;
  readonly glyphs: Int32Array;
  readonly foregrounds: Int32Array;
  readonly backgrounds: Int32Array;
  readonly attributes: Uint8Array;
  /** The text of each cell whose glyph is `CLUSTER`, by cell. Keying by cell bounds it by the grid's size. */
  readonly clusters = new Map<number, string>();

  constructor(cols: number, rows: number) {
    this.cols = cols;
    this.rows = rows;
    this.glyphs = new Int32Array(cols * rows).fill(SPACE);
    this.foregrounds = new Int32Array(cols * rows).fill(DEFAULT_COLOR);
    this.backgrounds = new Int32Array(cols * rows).fill(DEFAULT_COLOR);
    this.attributes = new Uint8Array(cols * rows);
  }

  /** What a cell shows: one grapheme, or nothing for the right half of a wide one. */
  textAt(cell: number): string {
    const glyph = this.glyphs[cell];
    if (glyph === WIDE_TAIL) return "";
    return glyph === CLUSTER ? (this.clusters.get(cell) ?? " ") : String.fromCodePoint(glyph);
  }
}
