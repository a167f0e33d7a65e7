import * as packed from "../cells/packed-cells.ts";
import type { PaintOrder } from "./paint-order.ts";

const { BLANK, CELL_WORDS, setCell, TEXT } = packed;

const SLOT_BITS = 12;

/** Trades colour error for bytes. Each cell is held against the true frame, so error never builds up. */
export class Approximator {
  readonly #solid: number;
  /** The latest colour painted from each part of the colour cube, hashed. */
  readonly #recent = new Int32Array(1 << SLOT_BITS);

  /** `solid` is as in `CellStyle`. */
  constructor(solid: number) {
    this.#solid = solid;
  }

  /**
   * Drops the changes that are too small to matter, and moves the colours of the rest onto colours already in use.
   * Afterwards `cells` holds what the terminal will show. Returns whether that is still the true frame.
   */
  approximate(cells: Int32Array, shown: Int32Array, order: PaintOrder, tolerance: number): boolean {
    const { list, count } = order;
    const solid = this.#solid;
    const coarseness = 31 - Math.clz32(2 * tolerance);
    let errors = 0;
    let kept = 0;
    let lastInk = 0;
    let lastPaper = 0;
    for (let i = 0; i < count; i++) {
      const at = list[i] * CELL_WORDS;
      const glyph = cells[at];
      const ink = cells[at + 1];
      const paper = cells[at + 2];
      if (glyph < TEXT && looksAlike(glyph, ink, paper, shown, at, solid, tolerance)) {
        setCell(cells, at, shown[at], shown[at + 1], shown[at + 2]);
        errors = 1;
        continue;
      }
      list[kept++] = list[i];
      if (glyph >= TEXT || (solid === 0 && glyph === BLANK)) continue;
      const newPaper = solid === 0 ? paper : this.#standIn(paper, lastInk, lastPaper, tolerance, coarseness);
      const merges = solid !== 0 && isNear(ink, newPaper, tolerance);
      const newInk = merges ? newPaper : this.#standIn(ink, lastPaper, lastInk, tolerance, coarseness);
      setCell(cells, at, merges ? BLANK : glyph, newInk, newPaper);
      errors |= (newInk ^ ink) | (newPaper ^ paper);
      lastInk = newInk;
      lastPaper = newPaper;
    }
    order.count = kept;
    return errors === 0;
  }

  /** A colour in use that is near enough, or else the colour itself. */
  #standIn(color: number, first: number, second: number, tolerance: number, coarseness: number): number {
    if (isNear(color, first, tolerance)) return first;
    if (isNear(color, second, tolerance)) return second;
    const part = color & ~(((1 << coarseness) - 1) * 0x010101);
    const slot = Math.imul(part, 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (!isNear(color, this.#recent[slot], tolerance)) this.#recent[slot] = color;
    return this.#recent[slot];
  }
}

/** Whether every part of a picture cell is near enough to the same part of the one shown. */
function looksAlike(
  glyph: number,
  ink: number,
  paper: number,
  shown: Int32Array,
  at: number,
  solid: number,
  tolerance: number,
): boolean {
  const old = shown[at];
  if (old < 0 || old >= TEXT || !isNear(paper, shown[at + 2], tolerance)) return false;
  if (solid === 0) return glyph === old && isNear(ink, shown[at + 1], tolerance);
  return (
    ((glyph & old) === 0 || isNear(ink, shown[at + 1], tolerance)) &&
    ((glyph & ~old) === 0 || isNear(ink, shown[at + 2], tolerance)) &&
    ((old & ~glyph) === 0 || isNear(paper, shown[at + 1], tolerance))
  );
}

function isNear(a: number, b: number, tolerance: number): boolean {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a >> 16) - (b >> 16);
  // Any term that is negative makes the whole negative, without a branch for each.
  return (
    ((tolerance - red) |
      (tolerance + red) |
      (tolerance - green) |
      (tolerance + green) |
      (tolerance - blue) |
      (tolerance + blue)) >=
    0
  );
}
