import { packedOverlap, STRIDE } from "./shapes.ts";

/** Among fewer shapes than this, the order of searches makes no difference to their speed. */
const FITS_IN_CACHE = 4096;
/** Spreads rows over the table. Cells along a row stay neighbours, so a search reads one run for each row. */
const ROW_HASH = 0x9e3779b1 | 0;
const MAX_CELL = 2 ** 29;
const SMALLEST_CELL = 1 / 64;
/** A large shape that is this many times as long one way as the other is kept with others of its direction. */
const THIN = 4;

/** Gives `array`, or a larger one in its place. The contents are not kept. */
export function roomFor<List extends Int32Array | Float64Array>(array: List, length: number): List {
  return array.length >= length ? array : new (array.constructor as new (length: number) => List)(2 * length);
}

function cellOf(position: number, perPixel: number): number {
  const cell = Math.floor(position * perPixel);
  return cell > -MAX_CELL ? (cell < MAX_CELL ? cell | 0 : MAX_CELL) : -MAX_CELL;
}

/** Shapes of about one size, hashed by the cell of their top left corner. A cell is as large as the largest. */
class Grid {
  count = 0;
  #members = new Int32Array(16);
  #width = 1;
  #height = 1;
  #mask = 0;
  /** Where each bucket starts in the three arrays below, which are sorted by bucket. */
  #starts = new Int32Array(0);
  shapes = new Float64Array(0);
  indexes = new Int32Array(0);
  #rows = new Int32Array(0);
  #buckets = new Int32Array(0);

  /** Makes an empty grid ready for up to `capacity` shapes. */
  begin(capacity: number, leastCell: number): void {
    this.#members = roomFor(this.#members, capacity);
    this.#width = this.#height = leastCell;
  }

  add(index: number, width: number, height: number): void {
    this.#members[this.count++] = index;
    if (width > this.#width) this.#width = width;
    if (height > this.#height) this.#height = height;
  }

  /** A counting sort. */
  build(source: Float64Array): void {
    const { count } = this;
    const members = this.#members;
    const size = 2 << (32 - Math.clz32(count));
    this.#mask = size - 1;
    this.#starts = roomFor(this.#starts, size + 1).fill(0, 0, size + 1);
    this.shapes = roomFor(this.shapes, count * STRIDE);
    this.indexes = roomFor(this.indexes, count);
    this.#rows = roomFor(this.#rows, count);
    this.#buckets = roomFor(this.#buckets, count);
    const [starts, shapes, buckets] = [this.#starts, this.shapes, this.#buckets];
    const perX = 1 / this.#width;
    const perY = 1 / this.#height;
    for (let member = 0; member < count; member++) {
      const from = members[member] * STRIDE;
      buckets[member] = (cellOf(source[from], perX) + Math.imul(cellOf(source[from + 1], perY), ROW_HASH)) & (size - 1);
      starts[buckets[member]]++;
    }
    for (let bucket = 1; bucket <= size; bucket++) starts[bucket] += starts[bucket - 1];
    for (let member = count - 1; member >= 0; member--) {
      const slot = --starts[buckets[member]];
      const from = members[member] * STRIDE;
      for (let field = 0; field < STRIDE; field++) shapes[slot * STRIDE + field] = source[from + field];
      this.indexes[slot] = members[member];
      this.#rows[slot] = cellOf(source[from + 1], perY);
    }
  }

  /** Appends to `found`, from `length`, each member from `least` up that overlaps a shape. Gives the new length. */
  search(query: Float64Array, at: number, least: number, found: Int32Array, length: number): number {
    const starts = this.#starts;
    const shapes = this.shapes;
    const indexes = this.indexes;
    const perX = 1 / this.#width;
    const perY = 1 / this.#height;
    const firstCol = cellOf(query[at], perX) - 1;
    const firstRow = cellOf(query[at + 1], perY) - 1;
    const cols = cellOf(query[at + 2], perX) - firstCol + 1;
    const lastRow = cellOf(query[at + 3], perY);
    let end = length;
    if (cols * (lastRow - firstRow + 1) > this.count) {
      for (let slot = 0; slot < this.count; slot++) {
        if (indexes[slot] >= least && packedOverlap(query, at, shapes, slot * STRIDE)) found[end++] = indexes[slot];
      }
      return end;
    }
    const { count } = this;
    const rows = this.#rows;
    const mask = this.#mask;
    for (let row = firstRow; row <= lastRow && cols > 0; row++) {
      const bucket = (firstCol + Math.imul(row, ROW_HASH)) & mask;
      // A run may wrap round the end of the table.
      const stop = starts[(bucket + cols) & mask] + (bucket + cols > mask ? count : 0);
      for (let next = starts[bucket]; next < stop; next++) {
        const slot = next < count ? next : next - count;
        if (indexes[slot] >= least && rows[slot] === row && packedOverlap(query, at, shapes, slot * STRIDE)) {
          found[end++] = indexes[slot];
        }
      }
    }
    return end;
  }
}

/**
 * Some packed shapes, sorted so that those near a place are quick to find.
 * Grids are for sizes four times apart, and for squat, wide or tall shapes, so a boss or a wall does not slow bullets.
 */
class Index {
  readonly #classes: Grid[] = [];
  grids: Grid[] = [];

  fill({ shapes, count }: ShapeList, leastCell: number): void {
    for (const grid of this.grids) grid.count = 0;
    this.grids = [];
    const perCell = 1 / leastCell;
    for (let index = 0, at = 0; index < count; index++, at += STRIDE) {
      const width = shapes[at + 2] - shapes[at];
      const height = shapes[at + 3] - shapes[at + 1];
      if (!(width >= 0 && height >= 0)) continue;
      const cells = Math.max(width, height) * perCell;
      const sizeClass = (32 - Math.clz32(cells > 2 ? Math.min(cells, MAX_CELL) : 2)) >> 1;
      const direction = sizeClass < 3 ? 0 : width > THIN * height ? 1 : height > THIN * width ? 2 : 0;
      const kind = 3 * (sizeClass - 1) + direction;
      while (this.#classes.length <= kind) this.#classes.push(new Grid());
      const grid = this.#classes[kind];
      if (grid.count === 0) {
        grid.begin(count, leastCell);
        this.grids.push(grid);
      }
      grid.add(index, width, height);
    }
    for (const grid of this.grids) grid.build(shapes);
  }
}

/** A list of packed shapes. */
export interface ShapeList {
  readonly shapes: Float64Array;
  readonly count: number;
}

/** The smallest cell worth having, for the shapes that search: a pixel, unless they are all smaller or all larger. */
function leastCellFor({ shapes, count }: ShapeList): number {
  let shortest = MAX_CELL;
  let longest = 0;
  for (let at = 0; at < count * STRIDE; at += STRIDE) {
    const width = shapes[at + 2] - shapes[at];
    const height = shapes[at + 3] - shapes[at + 1];
    if (width < shortest) shortest = width;
    if (height < shortest) shortest = height;
    if (width > longest) longest = width;
    if (height > longest) longest = height;
  }
  return Math.max(Math.min(longest || 1, 1), shortest / 2, SMALLEST_CELL);
}

/** Finds the shapes that overlap, in time that follows their number, however they are spread or sized. */
export class BroadPhase {
  /** For shape `i` of the first list, those of the second that it meets are `found[starts[i]]` up to `ends[i]`. */
  found = new Int32Array(0);
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  readonly #seekers = new Index();
  readonly #targets = new Index();
  #length = 0;

  /** Finds each pair, in ascending order. A list against itself gives each pair once. */
  match(first: ShapeList, second: ShapeList): void {
    this.#length = 0;
    this.starts = roomFor(this.starts, first.count).fill(0, 0, first.count);
    this.ends = roomFor(this.ends, first.count).fill(0, 0, first.count);
    const leastCell = leastCellFor(first);
    this.#targets.fill(second, leastCell);
    const isSelf = first === second;
    if (!isSelf && second.count < FITS_IN_CACHE) {
      for (let index = 0; index < first.count; index++) this.#search(first.shapes, index, index, 0, second.count);
      return;
    }
    // Searching in the order of the grid, and not of the list, reads memory from start to end.
    if (!isSelf) this.#seekers.fill(first, leastCell);
    for (const { shapes, indexes, count } of isSelf ? this.#targets.grids : this.#seekers.grids) {
      for (let slot = 0; slot < count; slot++) {
        this.#search(shapes, slot, indexes[slot], isSelf ? indexes[slot] + 1 : 0, second.count);
      }
    }
  }

  #search(shapes: Float64Array, slot: number, index: number, least: number, most: number): void {
    const start = this.#length;
    if (start + most > this.found.length) {
      const larger = new Int32Array(2 * (start + most));
      larger.set(this.found);
      this.found = larger;
    }
    const { grids } = this.#targets;
    let end = start;
    for (let grid = 0; grid < grids.length; grid++)
      end = grids[grid].search(shapes, slot * STRIDE, least, this.found, end);
    if (end === start) return;
    sortRange(this.found, start, end);
    this.starts[index] = start;
    this.ends[index] = this.#length = end;
  }
}

function sortRange(list: Int32Array, start: number, end: number): void {
  if (end - start > 16) {
    list.subarray(start, end).sort();
    return;
  }
  for (let next = start + 1; next < end; next++) {
    const value = list[next];
    let slot = next;
    for (; slot > start && list[slot - 1] > value; slot--) list[slot] = list[slot - 1];
    list[slot] = value;
  }
}
