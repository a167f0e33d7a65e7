import type { Capabilities, Fit, Mode } from "../core/capabilities.ts";
import type { Rect } from "../core/image.ts";
import type { Vector } from "../core/math.ts";

/** A width and a height. */
export interface Size {
  width: number;
  height: number;
}

/** A terminal's grid, and how frames are shown on it. */
export interface Layout {
  cols: number;
  rows: number;
  mode: Mode;
  fit: Fit;
  capabilities: Pick<Capabilities, "cellWidth" | "cellHeight">;
}

/** The one mapping between a frame's pixels and a terminal's cells. */
export class Viewport {
  /** The cells that the frame covers. Its corner is a whole cell; crisp pixel art may end part-way through one. */
  readonly picture: Readonly<Rect>;
  /** The frame's size in pixels. */
  readonly width: number;
  readonly height: number;

  constructor(picture: Readonly<Rect>, width: number, height: number) {
    this.picture = picture;
    this.width = width;
    this.height = height;
  }

  /** The point of the frame at a point of the grid. `col + 0.5` is a cell's centre. */
  toPixel(col: number, row: number): Vector {
    const { x, y, width, height } = this.picture;
    return { x: ((col - x) * this.width) / width, y: ((row - y) * this.height) / height };
  }

  /** The point of the grid, in fractional cells, at a point of the frame. */
  toCell(x: number, y: number): Vector {
    const { picture } = this;
    return { x: picture.x + (x * picture.width) / this.width, y: picture.y + (y * picture.height) / this.height };
  }

  /** The whole cells of a grid that show some of the frame. */
  visibleCells(grid: Size): Rect {
    const { picture } = this;
    const x = Math.max(picture.x, 0);
    const y = Math.max(picture.y, 0);
    const right = Math.min(picture.x + Math.ceil(picture.width), grid.width);
    const bottom = Math.min(picture.y + Math.ceil(picture.height), grid.height);
    return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
  }
}

/**
 * For each mode: the square pixels across a cell that it can show, and the fewest columns for a pixel that put all of
 * its edges between samples.
 */
const GRAIN: Readonly<Record<Mode, { across: number; crispScale: number }>> = {
  ascii: { across: 1, crispScale: 2 },
  shape: { across: 2, crispScale: 1 },
  half: { across: 1, crispScale: 1 },
  quadrant: { across: 2, crispScale: 1 },
  sextant: { across: 2, crispScale: 2 },
  octant: { across: 2, crispScale: 0.5 },
  braille: { across: 2, crispScale: 0.5 },
  kitty: { across: 4, crispScale: 0.25 },
  sixel: { across: 4, crispScale: 0.25 },
};

/** A whole-number scale is taken when it keeps this much of the largest picture's width. */
const LEAST_CRISP_SHARE = 0.7;
const USUAL_CELL: Readonly<Size> = { width: 8, height: 16 };

/** A cell's size in the terminal's own pixels, or a usual one when the terminal has not said. */
export function cellSize({ cellWidth, cellHeight }: Layout["capabilities"]): Size {
  return cellWidth > 0 && cellHeight > 0 ? { width: cellWidth, height: cellHeight } : USUAL_CELL;
}

/** The size of frame that fills the grid with square pixels, as finely as the mode can show them. */
export function nativeSize(layout: Layout): Size {
  const { across } = GRAIN[layout.mode];
  return {
    width: layout.cols * across,
    height: Math.max(1, Math.round(usableRows(layout) * across * crispAspect(layout))),
  };
}

/** Places a frame of the given size on the grid, centred. */
export function placeFrame(layout: Layout, width: number, height: number): Viewport {
  const size = pictureSize(layout, width, height);
  const x = Math.floor((layout.cols - Math.ceil(size.width)) / 2);
  const y = Math.floor((usableRows(layout) - Math.ceil(size.height)) / 2);
  return new Viewport({ x, y, ...size }, width, height);
}

function pictureSize(layout: Layout, width: number, height: number): Size {
  const { cols, fit, mode } = layout;
  const rows = usableRows(layout);
  const aspect = crispAspect(layout);
  const fillsGrid = Math.abs((height * cols) / width - rows * aspect) < Math.min(0.5, (0.51 * cols) / width);
  if (fit === "stretch" || (fillsGrid && fit !== "native" && width >= cols)) return { width: cols, height: rows };

  const cell = cellSize(layout.capabilities);
  const scale = fit === "native" ? 1 / (isPixelMode(mode) ? cell.width : GRAIN[mode].across) : 0;
  if (scale > 0) return { width: width * scale, height: (height * scale) / aspect };

  const pick = fit === "overscan" ? Math.max : Math.min;
  const largest = pick(cols / width, (rows * aspect) / height);
  for (const step of isPixelMode(mode) ? [1 / cell.width] : [GRAIN[mode].crispScale, 1]) {
    const crisp = (fit === "overscan" ? Math.ceil(largest / step - 1e-9) : Math.floor(largest / step + 1e-9)) * step;
    const share = Math.min(crisp, largest) / Math.max(crisp, largest);
    if (share >= (fit === "crisp" ? 0.5 : LEAST_CRISP_SHARE))
      return { width: width * crisp, height: (height * crisp) / aspect };
  }
  const trueAspect = cell.height / cell.width;
  const smooth = pick(cols / width, (rows * trueAspect) / height);
  const toCells = (length: number): number => Math.max(1, Math.round(length));
  return { width: toCells(width * smooth), height: toCells((height * smooth) / trueAspect) };
}

/** Sixels that reach the last row may scroll the screen, so they leave it free. */
export function usableRows({ rows, mode }: Layout): number {
  return mode === "sixel" ? rows - 1 : rows;
}

/** A cell's height over its width. Nearly 2 counts as 2: slightly tall pixels look better than uneven ones. */
function crispAspect({ capabilities, mode }: Layout): number {
  const cell = cellSize(capabilities);
  const aspect = cell.height / cell.width;
  return !isPixelMode(mode) && aspect >= 1.6 && aspect <= 2.6 ? 2 : aspect;
}

/** Whether a mode sends real pixels and not characters. */
export function isPixelMode(mode: Mode): mode is "kitty" | "sixel" {
  return mode === "kitty" || mode === "sixel";
}
