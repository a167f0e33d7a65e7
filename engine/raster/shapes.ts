import type { Vector } from "../core/math.ts";
import { type Surface, within } from "./surface.ts";

/** Added to a radius. Half a pixel would make the smallest circle a square. */
const ROUNDNESS = 0.4;
const ON_EDGE = 1;
const CROSSING = 2;

/**
 * Lines, triangles, polygons and ellipses, row by row, so that only visible rows cost anything. Coordinates are whole
 * numbers of any size. A filled shape covers its own outline, and no pixel is painted twice.
 */
export class Shapes {
  readonly #surface: Surface;
  // For each row, the first and one past the last column that the traced edges touch.
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  // A byte for each pixel, made for the first polygon, and the same bytes as words, for skipping empty stretches.
  #marks = new Uint8Array();
  #fourMarks = new Int32Array();

  constructor(surface: Surface) {
    this.#surface = surface;
    this.#starts = new Int32Array(surface.height).fill(surface.width);
    this.#ends = new Int32Array(surface.height);
  }

  line(x0: number, y0: number, x1: number, y1: number, word: number): void {
    if (!Number.isFinite(x1 - x0 + (y1 - y0))) return;
    this.#trace(x0, y0, x1, y1);
    this.#paintRows(Math.min(y0, y1), Math.max(y0, y1), word);
  }

  triangle(x0: number, y0: number, x1: number, y1: number, x2: number, y2: number, word: number): void {
    if (!Number.isFinite(x0 + y0 + x1 + y1 + x2 + y2)) return;
    this.#trace(x0, y0, x1, y1);
    this.#trace(x1, y1, x2, y2);
    this.#trace(x2, y2, x0, y0);
    this.#paintRows(Math.min(y0, y1, y2), Math.max(y0, y1, y2), word);
  }

  ellipse(x: number, y: number, radiusX: number, radiusY: number, word: number, outline: boolean): void {
    if (!(radiusX >= 0 && radiusY >= 0)) return;
    const surface = this.#surface;
    const reach = Math.floor(radiusY + ROUNDNESS);
    const endRow = within(y + reach + 1, surface.top, surface.bottom);
    for (let row = within(y - reach, surface.top, surface.bottom); row < endRow; row++) {
      const rise = Math.abs(row - y);
      const half = halfWidth(radiusX, radiusY, rise);
      const hollow = outline && rise < reach ? Math.min(halfWidth(radiusX, radiusY, rise + 1), half - 1) : -1;
      if (hollow < 0) {
        surface.box(x - half, row, x + half + 1, row + 1, word);
      } else {
        surface.box(x - half, row, x - hollow, row + 1, word);
        surface.box(x + hollow + 1, row, x + half + 1, row + 1, word);
      }
    }
  }

  /** Marks edges and crossings, then sweeps the bounding box: the even-odd rule with nothing to sort. */
  polygon(points: readonly Vector[], word: number, outline: boolean): void {
    const surface = this.#surface;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y } of points) {
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
    }
    if (!Number.isFinite(right - left + (bottom - top))) return;
    const mayOverlap = outline && word >> 24 === -1;
    let from = points[points.length - 1];
    for (const to of points) {
      if (mayOverlap) this.line(from.x, from.y, to.x, to.y, word);
      else this.#markEdge(from, to, !outline);
      from = to;
    }
    if (mayOverlap) return;
    const start = within(left, surface.left, surface.right);
    const end = within(right + 1, surface.left, surface.right);
    const endRow = within(bottom + 1, surface.top, surface.bottom);
    for (let row = within(top, surface.top, surface.bottom); row < endRow; row++) {
      this.#sweep(row * surface.width + start, row * surface.width + end, word);
    }
  }

  /** Widens each visible row's extent to hold the pixels of a line. */
  #trace(x0: number, y0: number, x1: number, y1: number): void {
    const { left, top, right, bottom } = this.#surface;
    const starts = this.#starts;
    const ends = this.#ends;
    const dx = y1 < y0 ? x0 - x1 : x1 - x0;
    const dy = Math.abs(y1 - y0);
    const minX = within(Math.min(x0, x1), left, right);
    const endX = within(Math.max(x0, x1) + 1, left, right);
    // Measuring from the nearer end keeps a line exact when its other end is very far away.
    const fromFirst = Math.abs(x0) + Math.abs(y0) <= Math.abs(x1) + Math.abs(y1);
    const x = fromFirst ? x0 : x1;
    const y = fromFirst ? y0 : y1;
    const isSteep = Math.abs(dx) <= dy;
    const lean = dx < 0 ? -0.5 : 0.5;
    const endRow = within(Math.max(y0, y1) + 1, top, bottom);
    for (let row = within(Math.min(y0, y1), top, bottom); row < endRow; row++) {
      let start = minX;
      let end = endX;
      if (dy > 0 && isSteep) {
        const column = x + Math.floor(((row - y) * dx) / dy + 0.5);
        start = within(column, minX, endX);
        end = within(column + 1, minX, endX);
      } else if (dy > 0) {
        start = within(x + Math.ceil(((row - y - lean) * dx) / dy), minX, endX);
        end = within(x + Math.ceil(((row - y + lean) * dx) / dy), minX, endX);
      }
      if (start < starts[row]) starts[row] = start;
      if (end > ends[row]) ends[row] = end;
    }
  }

  #paintRows(firstRow: number, lastRow: number, word: number): void {
    const surface = this.#surface;
    const endRow = within(lastRow + 1, surface.top, surface.bottom);
    for (let row = within(firstRow, surface.top, surface.bottom); row < endRow; row++) {
      surface.run(row * surface.width + this.#starts[row], row * surface.width + this.#ends[row], word);
      this.#forgetRow(row);
    }
  }

  #forgetRow(row: number): void {
    this.#starts[row] = this.#surface.width;
    this.#ends[row] = 0;
  }

  #markEdge(from: Vector, to: Vector, withCrossings: boolean): void {
    const { width, height, top, right, bottom } = this.#surface;
    if (this.#marks.length === 0) {
      this.#fourMarks = new Int32Array(Math.ceil((width * height) / 4));
      this.#marks = new Uint8Array(this.#fourMarks.buffer);
    }
    const marks = this.#marks;
    this.#trace(from.x, from.y, to.x, to.y);
    const lastRow = Math.max(from.y, to.y);
    const endRow = within(lastRow + 1, top, bottom);
    for (let row = within(Math.min(from.y, to.y), top, bottom); row < endRow; row++) {
      const start = this.#starts[row];
      for (let column = start; column < this.#ends[row]; column++) marks[row * width + column] |= ON_EDGE;
      // An edge does not cross its last row, so that a corner between two edges counts once.
      if (withCrossings && row < lastRow && start < right) marks[row * width + start] ^= CROSSING;
      this.#forgetRow(row);
    }
  }

  /** Paints one row's marked and enclosed pixels, and wipes its marks. */
  #sweep(start: number, end: number, word: number): void {
    const marks = this.#marks;
    const fourMarks = this.#fourMarks;
    let inside = 0;
    let unpainted = start;
    for (let at = start; at < end; at++) {
      while (at < end && fourMarks[at >> 2] === 0) at = (at | 3) + 1;
      const mark = at < end ? marks[at] : 0;
      if (mark === 0) continue;
      marks[at] = 0;
      const from = inside ? unpainted : at;
      inside ^= mark & CROSSING;
      unpainted = mark & ON_EDGE ? at + 1 : at;
      this.#surface.run(from, unpainted, word);
    }
    if (inside) this.#surface.run(unpainted, end, word);
  }
}

function halfWidth(radiusX: number, radiusY: number, rise: number): number {
  const sine = rise / (radiusY + ROUNDNESS);
  return Math.floor((radiusX + ROUNDNESS) * Math.sqrt(Math.max(0, 1 - sine * sine)));
}
