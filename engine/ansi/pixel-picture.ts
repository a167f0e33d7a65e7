import { CELL_WORDS, TEXT } from "../cells/packed-cells.ts";
import { paletteColor } from "../cells/palette.ts";
import { Sampler } from "../cells/sampler.ts";
import type { Size, Viewport } from "../cells/viewport.ts";
import { INDEXED } from "../core/cell-grid.ts";
import type { Rect } from "../core/image.ts";

/** The cover of a cell with no text. */
export const UNCOVERED = -1;

/**
 * A frame as the terminal's own pixels, for the modes that send real ones. A frame that is scaled up keeps its own
 * size here, with the width that each pixel takes, so that the work of sending it grows with the frame and not with the
 * window. A frame that is scaled down is box-averaged.
 */
export class PixelPicture {
  /** The cells covered, and the terminal pixels in each. */
  readonly area: Readonly<Rect>;
  readonly cell: Size;
  /** The pixels as `0xbbggrr`. A last column and line of the margin's colour fill out any part-covered cells. */
  readonly pixels: Int32Array;
  readonly stride: number;
  /** For each line of terminal pixels, where its line starts in `pixels`. */
  readonly lines: Int32Array;
  /** Slices are stretches of one pixel within one cell: the pixel's column, its width, and each cell's first slice. */
  readonly sliceColumns: Int32Array;
  readonly sliceWidths: Int32Array;
  readonly firstSlices: Int32Array;
  /** 1 for each cell of `area` that has to be sent. The sender clears it. */
  readonly stale: Uint8Array;
  /** For each cell of `area`, the background of the text on it, or `UNCOVERED`. */
  readonly covers: Int32Array;
  readonly #sampler: Sampler | undefined;
  readonly #size: Size;
  /** For each line of `pixels`, 1 for each column that the latest frame changed. */
  readonly #changed: Uint8Array;
  readonly #changedLines: Uint8Array;

  constructor(viewport: Viewport, grid: Size, cell: Size, margin: number) {
    const { picture } = viewport;
    const area = viewport.visibleCells(grid);
    this.area = area;
    this.cell = cell;
    const shrinks =
      viewport.width > picture.width * cell.width + 0.5 || viewport.height > picture.height * cell.height + 0.5;
    this.#sampler = shrinks ? new Sampler(viewport, grid, cell, margin) : undefined;
    const { width, height } = shrinks
      ? { width: area.width * cell.width, height: area.height * cell.height }
      : viewport;
    this.#size = { width, height };
    this.stride = width + 1;
    this.pixels = new Int32Array(this.stride * (height + 1)).fill(margin);
    this.#changed = new Uint8Array(this.pixels.length);
    this.#changedLines = new Uint8Array(height + 1);
    this.stale = new Uint8Array(area.width * area.height).fill(1);
    this.covers = new Int32Array(this.stale.length).fill(UNCOVERED);

    const placed = shrinks ? area : picture;
    const nearest = (count: number, skipped: number, span: number, size: number): Int32Array =>
      new Int32Array(count).map((_, at) => Math.min(size, Math.floor(((skipped + at + 0.5) * size) / span)));
    const columns = nearest(
      area.width * cell.width,
      (area.x - placed.x) * cell.width,
      placed.width * cell.width,
      width,
    );
    const lines = nearest(
      area.height * cell.height,
      (area.y - placed.y) * cell.height,
      placed.height * cell.height,
      height,
    );
    this.lines = lines.map((line) => line * this.stride);
    const starts = [...columns.keys()].filter((x) => x % cell.width === 0 || columns[x] !== columns[x - 1]);
    this.sliceColumns = Int32Array.from(starts, (x) => columns[x]);
    this.sliceWidths = Int32Array.from(starts, (x, slice) => (starts[slice + 1] ?? columns.length) - x);
    this.firstSlices = Int32Array.of(
      ...[...starts.keys()].filter((slice) => starts[slice] % cell.width === 0),
      starts.length,
    );
  }

  /** Takes in a frame's pixels and the cells over them, on a grid `cols` wide, and marks what changes as stale. */
  update(frame: Int32Array, cells: Int32Array, cols: number): void {
    const { width, height } = this.#size;
    const sampler = this.#sampler;
    for (let y = 0; y < height; y++) {
      const line = sampler ? y % this.cell.height : y;
      if (line === 0) sampler?.sampleRow(frame, y / this.cell.height);
      this.#changedLines[y] = copyLine(
        sampler?.samples ?? frame,
        line * width,
        width,
        this.pixels,
        y * this.stride,
        this.#changed,
      );
    }
    for (let y = 0; y < this.lines.length; y++) {
      const isRepeat = y % this.cell.height !== 0 && this.lines[y] === this.lines[y - 1];
      if (!isRepeat && this.#changedLines[this.lines[y] / this.stride]) this.#markStale(y);
    }
    for (let row = 0; row < this.area.height; row++) this.#followText(cells, cols, row);
  }

  /** Under text, only a change of its background makes a cell stale. */
  #followText(cells: Int32Array, cols: number, row: number): void {
    const { area, covers, stale } = this;
    for (let x = 0, at = ((area.y + row) * cols + area.x) * CELL_WORDS; x < area.width; x++, at += CELL_WORDS) {
      const cell = row * area.width + x;
      const paper = cells[at + 2];
      const cover = cells[at] < TEXT ? UNCOVERED : paper < INDEXED ? paper : paletteColor(paper & 255);
      if (cover !== covers[cell]) stale[cell] = 1;
      else if (cover !== UNCOVERED) stale[cell] = 0;
      covers[cell] = cover;
    }
  }

  #markStale(y: number): void {
    const { stale, firstSlices, sliceColumns, area } = this;
    const changed = this.#changed;
    const line = this.lines[y];
    for (let col = 0, cell = Math.floor(y / this.cell.height) * area.width; col < area.width; col++, cell++) {
      for (let slice = firstSlices[col]; stale[cell] === 0 && slice < firstSlices[col + 1]; slice++) {
        stale[cell] = changed[line + sliceColumns[slice]];
      }
    }
  }
}

/** Copies a line of pixels, notes which of them differ, and returns 1 if any does. */
function copyLine(
  from: Int32Array,
  start: number,
  count: number,
  to: Int32Array,
  at: number,
  changed: Uint8Array,
): number {
  let any = 0;
  for (let x = 0; x < count; x++) {
    const color = from[start + x] & 0xffffff;
    const differs = (0 - (color ^ to[at + x])) >>> 31;
    changed[at + x] = differs;
    to[at + x] = color;
    any |= differs;
  }
  return any;
}
