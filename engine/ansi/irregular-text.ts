/** Wide characters and graphemes of several code points, whose width terminals disagree about. */
import { CELL_WORDS, CODE_BITS, sameCell, TAIL, UNKNOWN, WIDE } from "../cells/packed-cells.ts";
import { codePointWidth } from "../cells/text-width.ts";
import { CLUSTER } from "../core/cell-grid.ts";

const EMOJI_SELECTOR = 0xfe0f;

/** Whether any of `count` cells from `first` holds such text. */
export function hasIrregularText(screen: Int32Array, first: number, count: number): boolean {
  for (let at = first * CELL_WORDS; at < (first + count) * CELL_WORDS; at += CELL_WORDS) {
    if (screen[at] >= WIDE || isCluster(screen[at])) return true;
  }
  return false;
}

/** The cells that a grapheme covers on a terminal that draws each of its code points apart. */
export function widestWidth(grapheme: string): number {
  let width = 0;
  for (const character of grapheme) {
    const code = character.codePointAt(0) ?? 0;
    width += code === EMOJI_SELECTOR ? 1 : code > 0xffff ? 2 : codePointWidth(code);
  }
  return width;
}

/** Marks as unknown the shown cells that a grapheme about to be painted may run over, so that they are painted next. */
export function expectOverruns(cells: Int32Array, shown: Int32Array, clusters: readonly string[]): void {
  for (let at = 0; at < cells.length; at += CELL_WORDS) {
    if (!isCluster(cells[at]) || sameCell(cells, at, shown, at)) continue;
    const widest = widestWidth(clusters[(cells[at] & CODE_BITS) - CLUSTER]);
    const own = cells[at + CELL_WORDS] === TAIL ? 2 : 1;
    // A wide part that wraps leaves the last column out, and so reaches one cell further.
    if (widest > own) shown.fill(UNKNOWN, at, at + (widest + 1) * CELL_WORDS);
  }
}

function isCluster(glyph: number): boolean {
  return glyph !== UNKNOWN && (glyph & CODE_BITS) >= CLUSTER;
}
