import type { Size } from "./viewport.ts";

/** How one mode turns samples into cells. */
export interface CellStyle {
  /** The samples in a cell. */
  readonly grain: Size;
  /** The code point of each glyph, starting with a space. */
  readonly glyphs: Int32Array;
  /** For block glyphs, the one that is all ink: `glyph ^ solid` then has ink and paper swapped. Otherwise 0. */
  readonly solid: number;
  /** Fits `count` cells, the first at word `at`, to one row of samples. */
  fitRow(samples: Int32Array, count: number, cells: Int32Array, at: number): void;
}
