import type { Rect } from "../core/image.ts";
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
  /** Runs after the last row, for work that needs a cell's neighbours. `area` is the cells that were fitted. */
  finish?(cells: Int32Array, area: Readonly<Rect>): void;
}
