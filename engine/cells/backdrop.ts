import { DEFAULT_COLOR, SPACE } from "../core/cell-grid.ts";
import type { Rect } from "../core/image.ts";
import type { CellStyle } from "./cell-style.ts";
import * as packed from "./packed-cells.ts";

const { BLANK, CELL_WORDS, setCell, TEXT } = packed;

/** Under real pixels, cells only give text the average colour of the picture behind it. */
export function backdropStyle(): CellStyle {
  return {
    grain: { width: 1, height: 1 },
    glyphs: Int32Array.of(SPACE),
    solid: 0,
    fitRow(samples, count, cells, at) {
      for (let x = 0; x < count; x++) setCell(cells, at + x * CELL_WORDS, BLANK, samples[x], samples[x]);
    },
  };
}

/** Gives the picture's cells without text the terminal's own background, through which real pixels show. */
export function openWindow(cells: Int32Array, cols: number, area: Readonly<Rect>): void {
  for (let row = area.y; row < area.y + area.height; row++) {
    for (let x = 0, at = (row * cols + area.x) * CELL_WORDS; x < area.width; x++, at += CELL_WORDS) {
      if (cells[at] < TEXT) setCell(cells, at, BLANK, DEFAULT_COLOR, DEFAULT_COLOR);
    }
  }
}
