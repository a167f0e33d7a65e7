import { packedOverlap, STRIDE } from "./shapes.ts";

/** Shapes are sorted into classes by size, each this many times the last, so that a boss does not slow down bullets. */
const CLASS_BITS = 2;
const CLASSES = 32 / CLASS_BITS + 1;
/** Spreads rows over the table. Cells along a row stay neighbours, so a search reads one run for each row. */
const ROW_HASH = 0x9e3779b1 | 0;
const MAX_CELL = 2 ** 29;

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
  #shapes = new Float64Array(0);
  #indexes = new Int32Array(0);
  #rows = new Int32Array(0);
  #buckets = new Int32Array(0);

  clear(): void {
    this.count = 0;
    this.#width = this.#height = 1;
  }

  add(index: number, width: number, height: number, capacity: number): void {
    if (this.count === 0) this.#members = roomFor(this.#members, capacity);
    this.#members[this.count++] = index;
    if (width > this.#width) this.#width = width;
    if (height > this.#height) this.#height = height;
  }

  /** A counting sort. */
  build(source: Float64Array): void {
    const { count } = this;
    const members = this.#members;
    const size = 4 << (32 - Math.clz32(count));
    this.#mask = size - 1;
    this.#starts = roomFor(this.#starts, size + 1).fill(0, 0, size + 1);
    this.#shapes = roomFor(this.#shapes, count * STRIDE);
    this.#indexes = roomFor(this.#indexes, count);
    this.#rows = roomFor(this.#rows, count);
    this.#buckets = roomFor(this.#buckets, count);
    const [starts, shapes, buckets] = [this.#starts, this.#shapes, this.#buckets];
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
      this.#indexes[slot] = members[member];
      this.#rows[slot] = cellOf(source[from + 1], perY);
    }
  }

  /** Appends to `found`, from `length`, each member from `least` up that overlaps a shape. Gives the new length. */
  search(query: Float64Array, at: number, least: number, found: Int32Array, length: number): number {
    const starts = this.#starts;
    const shapes = this.#shapes;
    const indexes = this.#indexes;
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

/** Finds the shapes that overlap, in time that follows their number, however they are spread or sized. */
export class BroadPhase {
  /** The results of the last search, in ascending order. */
  found = new Int32Array(0);
  readonly #grids = Array.from({ length: CLASSES }, () => new Grid());
  #used: Grid[] = [];

  /** Takes the first `count` packed shapes as those to search among. */
  fill(shapes: Float64Array, count: number): void {
    for (const grid of this.#used) grid.clear();
    for (let index = 0, at = 0; index < count; index++, at += STRIDE) {
      const width = shapes[at + 2] - shapes[at];
      const height = shapes[at + 3] - shapes[at + 1];
      if (!(width >= 0 && height >= 0)) continue;
      const bits = 32 - Math.clz32(Math.min(Math.max(width, height, 2), MAX_CELL));
      this.#grids[(bits / CLASS_BITS) | 0].add(index, width, height, count);
    }
    this.#used = this.#grids.filter((grid) => grid.count > 0);
    for (const grid of this.#used) grid.build(shapes);
    this.found = roomFor(this.found, count);
  }

  /** Puts in `found` the index, from `least` up, of each shape that overlaps the one at `at`. Gives their number. */
  search(query: Float64Array, at: number, least: number): number {
    const { found } = this;
    let length = 0;
    for (let grid = 0; grid < this.#used.length; grid++)
      length = this.#used[grid].search(query, at, least, found, length);
    if (length > 16) found.subarray(0, length).sort();
    else {
      for (let next = 1; next < length; next++) {
        const index = found[next];
        let slot = next;
        for (; slot > 0 && found[slot - 1] > index; slot--) found[slot] = found[slot - 1];
        found[slot] = index;
      }
    }
    return length;
  }
}
