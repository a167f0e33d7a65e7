import type { CellStyle } from "../cells/cell-style.ts";
import { ATTRIBUTE_SHIFT, BLANK, CELL_WORDS, CODE_BITS, TAIL, TEXT, UNKNOWN, WIDE } from "../cells/packed-cells.ts";
import { CLUSTER, DEFAULT_COLOR, SPACE } from "../core/cell-grid.ts";
import type { ByteBuffer } from "./byte-buffer.ts";
import { putAttributes, putColors, putMove, putPosition, putWord, utf8Word } from "./sequences.ts";

/** A move, attributes, two colours, and a wide glyph with the blanks under it. */
const MOST_BYTES_A_CELL = 96;

/** Paints cells, remembering the terminal's colours so as never to restate one. */
export class CellWriter {
  readonly #cols: number;
  readonly #glyphs: Int32Array;
  readonly #solid: number;
  readonly #clusters: readonly string[];
  #foreground = UNKNOWN;
  #background = UNKNOWN;
  #attributes = UNKNOWN;

  constructor(cols: number, style: CellStyle, clusters: readonly string[]) {
    this.#cols = cols;
    this.#glyphs = style.glyphs.map(utf8Word);
    this.#solid = style.solid;
    this.#clusters = clusters;
  }

  /** Assumes nothing about the terminal's colours from now on. */
  forget(): void {
    this.#foreground = this.#background = this.#attributes = UNKNOWN;
  }

  /** Paints the first `count` of the cells listed in `order`. */
  write(out: ByteBuffer, cells: Int32Array, order: Int32Array, count: number): void {
    out.reserve(count * MOST_BYTES_A_CELL);
    const cols = this.#cols;
    const glyphs = this.#glyphs;
    const solid = this.#solid;
    let { view, length: at } = out;
    let penInk = this.#foreground;
    let penPaper = this.#background;
    let penAttributes = this.#attributes;
    let cursor = UNKNOWN;
    let row = UNKNOWN;
    let rowEnd = 0;
    for (let i = 0; i < count; i++) {
      const cell = order[i];
      let glyph = cells[cell * CELL_WORDS];
      let ink = cells[cell * CELL_WORDS + 1];
      let paper = cells[cell * CELL_WORDS + 2];
      if (glyph === TAIL) continue;
      if (cell !== cursor || cell === rowEnd) {
        const toRow = (cell / cols) | 0;
        at = putMove(view, at, cursor - row * cols, row, cell - toRow * cols, toRow, cols);
        row = toRow;
        rowEnd = (row + 1) * cols;
      }
      cursor = cell + 1;
      const attributes = (glyph >> ATTRIBUTE_SHIFT) & 255;
      if (attributes !== penAttributes) {
        at = putAttributes(view, at, attributes);
        penAttributes = attributes;
        penInk = penPaper = DEFAULT_COLOR;
      }
      if (glyph === BLANK) ink = penInk;
      else if (solid !== 0 && glyph < TEXT && ink !== paper && (ink === penPaper || paper === penInk)) {
        glyph ^= solid;
        const swapped = ink;
        ink = paper;
        paper = swapped;
      }
      if (ink !== penInk || paper !== penPaper) {
        at = putColors(view, at, ink === penInk ? UNKNOWN : ink, paper === penPaper ? UNKNOWN : paper);
        penInk = ink;
        penPaper = paper;
      }
      const code = glyph & CODE_BITS;
      if (glyph < TEXT) at = putWord(view, at, glyphs[glyph]);
      else if (glyph < WIDE && code < CLUSTER) at = putWord(view, at, utf8Word(code));
      else {
        if (glyph >= WIDE)
          at = putPosition(view, putWord(view, putWord(view, at, SPACE), SPACE), cell - row * cols, row);
        out.length = at;
        out.text(code < CLUSTER ? String.fromCodePoint(code) : this.#clusters[code - CLUSTER]);
        out.reserve((count - i) * MOST_BYTES_A_CELL);
        ({ view, length: at } = out);
        cursor = row = UNKNOWN;
      }
    }
    out.length = at;
    this.#foreground = penInk;
    this.#background = penPaper;
    this.#attributes = penAttributes;
  }
}
