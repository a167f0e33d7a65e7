import { CLUSTER, DEFAULT_COLOR, WIDE_TAIL } from "../core/cell-grid.ts";
import { swapRedBlue } from "../core/color.ts";
import { ATTRIBUTE_SHIFT, CELL_WORDS, luma, midpoint, setCell, TAIL, TEXT, WIDE } from "./packed-cells.ts";
import { NO_TEXT, type TextLayer } from "./text-layer.ts";

/** On a background brighter than this, text with no colour of its own is black. */
const LIGHT = 150;

/** Numbers the graphemes of several code points, so that a cell can hold one in a word. */
export class ClusterTable {
  readonly texts: string[] = [];
  readonly #codes = new Map<string, number>();

  /** The stand-in code point for a grapheme: `CLUSTER` plus its place in `texts`. */
  codeOf(text: string): number {
    return this.#codes.getOrInsertComputed(text, () => CLUSTER + this.texts.push(text) - 1);
  }

  /** Forgets every grapheme. */
  clear(): void {
    this.texts.length = 0;
    this.#codes.clear();
  }
}

/** Lays text over cells of the same size. `blocks` says that both of a picture cell's colours fill it. */
export function overlayText(cells: Int32Array, text: TextLayer, clusters: ClusterTable, blocks: boolean): boolean {
  const { glyphs, foregrounds, backgrounds, attributes } = text.grid;
  let irregular = false;
  for (let row = 0; row < text.rows; row++) {
    if (!text.usedRows[row]) continue;
    for (let cell = row * text.cols, end = cell + text.cols; cell < end; cell++) {
      let code = glyphs[cell];
      if (code === NO_TEXT) continue;
      const at = cell * CELL_WORDS;
      if (code === WIDE_TAIL) {
        cells[at - CELL_WORDS] |= WIDE;
        setCell(cells, at, TAIL, cells[at - 2], cells[at - 1]);
        irregular = true;
        continue;
      }
      if (code === CLUSTER) {
        code = clusters.codeOf(text.grid.textAt(cell));
        irregular = true;
      }
      const beneath = blocks ? midpoint(cells[at + 1], cells[at + 2]) : cells[at + 2];
      const paper = backgrounds[cell] === DEFAULT_COLOR ? beneath : swapRedBlue(backgrounds[cell]);
      const plainInk = luma(paper) > LIGHT ? 0 : 0xffffff;
      const ink = foregrounds[cell] === DEFAULT_COLOR ? plainInk : swapRedBlue(foregrounds[cell]);
      setCell(cells, at, TEXT | (attributes[cell] << ATTRIBUTE_SHIFT) | code, ink, paper);
    }
  }
  return irregular;
}
