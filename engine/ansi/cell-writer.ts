import type { CellStyle } from "../cells/cell-style.ts";
import * as packed from "../cells/packed-cells.ts";
import { CLUSTER, DEFAULT_COLOR, SPACE } from "../core/cell-grid.ts";
import type { ByteBuffer } from "./byte-buffer.ts";
import type { EncoderSettings } from "./encoder-options.ts";
import { widestWidth } from "./irregular-text.ts";
import type { PaintOrder } from "./paint-order.ts";
import * as sequences from "./sequences.ts";

const { ATTRIBUTE_SHIFT, BLANK, CELL_WORDS, CODE_BITS, sameCell, TAIL, TEXT, UNKNOWN, WIDE } = packed;
const {
  Command,
  putAttributes,
  putColor,
  closeColors,
  putCommand,
  FORWARD_LENGTHS,
  FORWARD_MOVES,
  putMove,
  putWord,
  utf8Word,
} = sequences;

/** A move, attributes, two colours, a glyph, and the blanks under a wide one. */
const MOST_BYTES_A_CELL = 96;
/** After this many of one glyph, the rest of the run is measured, to see if erasing or repeating is shorter. */
const LONG_RUN = 6;
const LEAST_ERASED = 11;
const LEAST_REPEATED = 5;

/** Paints cells, remembering the terminal's colours so as never to restate one. */
export class CellWriter {
  readonly #settings: EncoderSettings;
  readonly #out: ByteBuffer;
  readonly #cells: Int32Array;
  /** Each glyph's UTF-8. */
  readonly #glyphs: Int32Array;
  readonly #solid: number;
  readonly #clusters: readonly string[];
  #ink = UNKNOWN;
  #paper = UNKNOWN;
  #attributes = UNKNOWN;
  /** The cursor's cell and row, and the cell after that row's last. */
  #cursor = UNKNOWN;
  #row = UNKNOWN;
  #rowEnd = 0;
  /** Whether `#writePicture` stopped in a run of one glyph. */
  #isInRun = false;

  constructor(
    settings: EncoderSettings,
    out: ByteBuffer,
    cells: Int32Array,
    style: CellStyle,
    clusters: readonly string[],
  ) {
    this.#settings = settings;
    this.#out = out;
    this.#cells = cells;
    this.#glyphs = style.glyphs.map(utf8Word);
    this.#solid = style.solid;
    this.#clusters = clusters;
  }

  /** Assumes nothing about the terminal's colours from now on. */
  forget(): void {
    this.#ink = this.#paper = this.#attributes = UNKNOWN;
  }

  /** Enters the hot loop with nothing to paint. It only warms up the compiler. */
  idle(list: Int32Array): void {
    this.#writePicture(list, 0, 0);
  }

  /** Paints the listed cells. */
  write({ list, count }: PaintOrder): void {
    const cells = this.#cells;
    this.#out.reserve(count * MOST_BYTES_A_CELL);
    this.#cursor = this.#row = UNKNOWN;
    for (let i = 0; i < count; ) {
      const cell = list[i];
      const glyph = cells[cell * CELL_WORDS];
      if (glyph >= TEXT) i = this.#writeText(list, i, count);
      else {
        this.#moveTo(cell);
        if (this.#attributes !== 0) this.#setAttributes(0);
        i = this.#writePicture(list, i, count);
        if (this.#isInRun) i = this.#finishRun(list, i, count);
      }
    }
  }

  /**
   * Paints picture cells from place `start` of the list, up to the end of their row, and returns the place after. This
   * is the loop that a full screen of video runs through, so it keeps its state in locals, and chooses with masks where
   * a branch would often be mispredicted.
   */
  #writePicture(list: Int32Array, start: number, count: number): number {
    const cells = this.#cells;
    const glyphs = this.#glyphs;
    const solid = this.#solid;
    const rowEnd = this.#rowEnd;
    const { view } = this.#out;
    let at = this.#out.length;
    let cursor = this.#cursor;
    let penInk = this.#ink;
    let penPaper = this.#paper;
    let lastGlyph = UNKNOWN;
    let repeats = 0;
    let i = start;
    for (; i < count && repeats < LONG_RUN; i++) {
      const cell = list[i];
      const word = Math.imul(cell, CELL_WORDS);
      let glyph = cells[word];
      const gap = (cell - cursor) | 0;
      if (glyph >= TEXT || cell >= rowEnd || gap < 0 || gap >= FORWARD_LENGTHS.length) break;
      view.setFloat64(at, FORWARD_MOVES[gap], true);
      at = (at + FORWARD_LENGTHS[gap]) | 0;
      let ink = cells[(word + 1) | 0];
      let paper = cells[(word + 2) | 0];
      const isBlank = (glyph - 1) >> 31;
      // The inverse glyph is used if it keeps a colour. A solid block might too, but fonts leave seams around it.
      if (solid !== 0) {
        const reuses = (((ink ^ penPaper) - 1) | ((paper ^ penInk) - 1)) >> 31;
        const swaps = reuses & ((0 - (ink ^ paper)) >> 31);
        const difference = (ink ^ paper) & swaps;
        glyph ^= solid & swaps;
        ink ^= difference;
        paper ^= difference;
      }
      // A blank keeps whatever ink is set.
      ink ^= (ink ^ penInk) & isBlank;
      if (((ink ^ penInk) | (paper ^ penPaper)) !== 0) {
        let end = (at + 1) | 0;
        if (ink !== penInk) end = putColor(view, end, "foreground", ink);
        if (paper !== penPaper) end = putColor(view, end, "background", paper);
        at = closeColors(view, at, end);
        penInk = ink;
        penPaper = paper;
        repeats = 0;
      } else repeats = (repeats + 1) & ((((glyph ^ lastGlyph) | gap) - 1) >> 31);
      lastGlyph = glyph;
      at = putWord(view, at, glyphs[glyph]);
      cursor = (cell + 1) | 0;
    }
    this.#out.length = at;
    this.#ink = penInk;
    this.#paper = penPaper;
    this.#cursor = cursor;
    this.#isInRun = repeats >= LONG_RUN;
    return i;
  }

  /** Paints the cells from place `start` that equal the one just painted, if one sequence can do so in fewer bytes. */
  #finishRun(list: Int32Array, start: number, listed: number): number {
    const { repeat, backgroundErase } = this.#settings.capabilities;
    const out = this.#out;
    const cells = this.#cells;
    const first = this.#cursor;
    if (!repeat && !(backgroundErase && cells[(first - 1) * CELL_WORDS] === BLANK)) return start;
    const end = Math.min(listed, start + this.#rowEnd - first);
    let count = 0;
    while (
      start + count < end &&
      list[start + count] === first + count &&
      sameCell(cells, (first + count) * CELL_WORDS, cells, (first - 1) * CELL_WORDS)
    )
      count++;
    if (count < (repeat ? LEAST_REPEATED : LEAST_ERASED)) return start;
    out.length = putCommand(out.view, out.length, count, repeat ? Command.repeat : Command.eraseCharacters);
    if (repeat) this.#cursor += count;
    return start + count;
  }

  #writeText(list: Int32Array, i: number, count: number): number {
    const out = this.#out;
    const cell = list[i];
    const glyph = this.#cells[cell * CELL_WORDS];
    if (glyph === TAIL) return i + 1;
    this.#moveTo(cell);
    this.#setAttributes((glyph >> ATTRIBUTE_SHIFT) & 255);
    const code = glyph & CODE_BITS;
    this.#setColors(
      glyph === (TEXT | SPACE) ? this.#ink : this.#cells[cell * CELL_WORDS + 1],
      this.#cells[cell * CELL_WORDS + 2],
    );
    if (glyph < WIDE && code < CLUSTER) {
      out.length = putWord(out.view, out.length, utf8Word(code));
      this.#cursor++;
      return i + 1;
    }
    // Terminals disagree about these widths. Blanks go under the character, and the next move is absolute.
    if (glyph >= WIDE) {
      out.text("  ");
      this.#cursor += 2;
      this.#moveTo(cell);
    }
    const grapheme = code < CLUSTER ? String.fromCodePoint(code) : this.#clusters[code - CLUSTER];
    // Drawn apart, its code points could run past the last cell and scroll the screen.
    const mayScroll = (cell + widestWidth(grapheme)) * CELL_WORDS > this.#cells.length;
    out.text(mayScroll ? String.fromCodePoint(grapheme.codePointAt(0) ?? SPACE) : grapheme);
    out.reserve((count - i) * MOST_BYTES_A_CELL);
    this.#cursor = this.#row = UNKNOWN;
    return i + 1;
  }

  #moveTo(cell: number): void {
    if (cell === this.#cursor && cell !== this.#rowEnd) return;
    const out = this.#out;
    const { cols } = this.#settings;
    const row = (cell / cols) | 0;
    out.length = putMove(
      out.view,
      out.length,
      this.#cursor - this.#row * cols,
      this.#row,
      cell - row * cols,
      row,
      cols,
    );
    this.#cursor = cell;
    this.#row = row;
    this.#rowEnd = (row + 1) * cols;
  }

  #setAttributes(attributes: number): void {
    if (attributes === this.#attributes) return;
    this.#out.length = putAttributes(this.#out.view, this.#out.length, attributes);
    this.#attributes = attributes;
    this.#ink = this.#paper = DEFAULT_COLOR;
  }

  #setColors(ink: number, paper: number): void {
    if (ink === this.#ink && paper === this.#paper) return;
    const out = this.#out;
    let end = out.length + 1;
    if (ink !== this.#ink) end = putColor(out.view, end, "foreground", ink);
    if (paper !== this.#paper) end = putColor(out.view, end, "background", paper);
    out.length = closeColors(out.view, out.length, end);
    this.#ink = ink;
    this.#paper = paper;
  }
}
