/** xterm takes block glyphs from a font, and they reach a pixel into the cells on each side. */
import { BLANK, CELL_WORDS, CODE_BITS, sameCell, TEXT, UNKNOWN } from "../cells/packed-cells.ts";
import type { PaintOrder } from "./paint-order.ts";

/** Box drawing and block elements. */
const [FIRST_BLOCK, LAST_BLOCK] = [0x2500, 0x259f];

/** Marks as unknown the neighbours of each block that is about to be replaced, which would keep a sliver of it. */
export function expectSpills(
  cells: Int32Array,
  shown: Int32Array,
  { list, count }: PaintOrder,
  { cols, hasBlocks }: { cols: number; hasBlocks: boolean },
): void {
  const forget = (at: number): void => {
    if (sameCell(cells, at, shown, at)) shown[at] = UNKNOWN;
  };
  for (let i = 0; i < count; i++) {
    const at = list[i] * CELL_WORDS;
    const code = shown[at] & CODE_BITS;
    const isBlock = shown[at] >= TEXT ? code >= FIRST_BLOCK && code <= LAST_BLOCK : hasBlocks && shown[at] > BLANK;
    if (!isBlock) continue;
    const col = list[i] % cols;
    if (col > 0) forget(at - CELL_WORDS);
    if (col < cols - 1) forget(at + CELL_WORDS);
  }
}
