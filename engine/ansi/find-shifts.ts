import * as packed from "../cells/packed-cells.ts";
import type { PaintOrder } from "./paint-order.ts";

const { CELL_WORDS, sameCell, UNKNOWN } = packed;

/** A move of whole cells: what was at (col + dx, row + dy) is now at (col, row). */
export interface Shift {
  dx: number;
  dy: number;
}

/** The cells in a landmark: a stretch of the new frame that is looked for in the old one. */
const LANDMARK_CELLS = 8;
const LANDMARKS = 64;
const SLOT_BITS = 11;
/** Each cell moves the rolling hash this far, so that only the last `LANDMARK_CELLS` count. */
const ROLL = 32 / LANDMARK_CELLS;
/** Enough for a few layers of parallax. */
const MOST_SHIFTS = 4;
const LEAST_VOTES = 3;
/** With fewer changes than this, painting them is about as cheap as scrolling. */
const LEAST_CHANGES = 24;
/** A shift is kept if it explains this share of the changes that better ones do not. */
const LEAST_SHARE = 1 / 10;
/** Shifts that explain less than this between them are a few sprites', and not worth trying on every row. */
const LEAST_TOTAL_SHARE = 1 / 4;
/** The previous frame's shifts are used again, with no search, if they explain this share. */
const AMPLE_SHARE = 3 / 4;
/** The most frames without a search, once searches keep finding nothing. */
const LONGEST_REST = 12;

/** Finds how the picture has moved, at any speed, in one pass: each landmark votes for wherever it is found. */
export class ShiftFinder {
  readonly #cols: number;
  readonly #rows: number;
  /** A hash table of landmarks: each one's hash, and its last cell. */
  readonly #hashes = new Int32Array(1 << SLOT_BITS);
  readonly #places = new Int32Array(1 << SLOT_BITS);
  readonly #votes: Uint8Array;
  /** A sample of the changed cells, with those that a shift explains struck out. */
  readonly #unexplained = new Int32Array(LANDMARKS);
  #latest: Shift[] = [];
  #failures = 0;
  #rest = 0;
  #changesAtFailure = 0;

  constructor(cols: number, rows: number) {
    this.#cols = cols;
    this.#rows = rows;
    this.#votes = new Uint8Array(4 * cols * rows);
  }

  /** The shifts from `old` to `cells`, best first. `changes` lists the cells that differ. */
  find(cells: Int32Array, old: Int32Array, changes: PaintOrder): Shift[] {
    if (changes.count < LEAST_CHANGES) {
      this.#failures = this.#rest = 0;
      return [];
    }
    const again = this.#sift(this.#latest, cells, old, changes);
    if (again.explained >= LANDMARKS * AMPLE_SHARE) return again.shifts;
    // A camera that starts to move makes many more cells change, which ends the rest at once.
    if (this.#rest-- > 0 && changes.count < this.#changesAtFailure * 1.5) return again.shifts;
    const { shifts, explained } = this.#sift(this.#search(cells, old, changes), cells, old, changes);
    const isFound = explained >= LANDMARKS / 2;
    this.#failures = isFound ? 0 : this.#failures + 1;
    this.#rest = Math.min(Math.max(0, this.#failures - 1) * 2, LONGEST_REST);
    this.#changesAtFailure = changes.count;
    if (shifts.length > 0) this.#latest = shifts;
    return shifts;
  }

  /** Keeps the shifts that explain enough of a sample of the changes, and counts the changes that they explain. */
  #sift(candidates: Shift[], cells: Int32Array, old: Int32Array, changes: PaintOrder) {
    const unexplained = this.#unexplained;
    for (let i = 0; i < LANDMARKS; i++) unexplained[i] = sampleOf(changes, i);
    const shifts: Shift[] = [];
    let explained = 0;
    for (const shift of candidates) {
      const offset = shift.dy * this.#cols + shift.dx;
      let count = 0;
      for (let i = 0; i < LANDMARKS; i++) {
        const at = unexplained[i] * CELL_WORDS;
        const from = at + offset * CELL_WORDS;
        if (at < 0 || from < 0 || from >= old.length || !sameCell(cells, at, old, from)) continue;
        unexplained[i] = UNKNOWN;
        count++;
      }
      if (count < LANDMARKS * LEAST_SHARE) continue;
      shifts.push(shift);
      explained += count;
    }
    return { shifts: explained < LANDMARKS * LEAST_TOTAL_SHARE ? [] : shifts, explained };
  }

  #search(cells: Int32Array, old: Int32Array, changes: PaintOrder): Shift[] {
    this.#chooseLandmarks(cells, changes);
    const votes = this.#votes.fill(0);
    const stride = 2 * this.#cols;
    const leaders: number[] = [];
    for (let row = 0; row < this.#rows; row++) this.#vote(old, row, leaders);
    return leaders
      .sort((a, b) => votes[b] - votes[a] || this.#reach(a) - this.#reach(b))
      .slice(0, MOST_SHIFTS)
      .map((ballot) => ({ dx: (ballot % stride) - this.#cols, dy: Math.floor(ballot / stride) - this.#rows }));
  }

  /** How far a shift goes. Of two that fit a repeating pattern equally, the shorter keeps more of the screen. */
  #reach(ballot: number): number {
    const stride = 2 * this.#cols;
    return (
      Math.abs((ballot % stride) - this.#cols) * this.#rows +
      Math.abs(Math.floor(ballot / stride) - this.#rows) * this.#cols
    );
  }

  #chooseLandmarks(cells: Int32Array, changes: PaintOrder): void {
    const cols = this.#cols;
    this.#hashes.fill(UNKNOWN);
    this.#places.fill(UNKNOWN);
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const changed = sampleOf(changes, landmark);
      const col = changed % cols;
      const last = changed - col + Math.min(Math.max(col + 2, LANDMARK_CELLS - 1), cols - 1);
      let hash = 0;
      let variety = 0;
      for (let cell = Math.max(last - LANDMARK_CELLS + 1, changed - col); cell <= last; cell++) {
        hash = roll(hash, cells, cell * CELL_WORDS);
        variety |= roll(0, cells, cell * CELL_WORDS) ^ roll(0, cells, last * CELL_WORDS);
      }
      // A plain stretch would be found everywhere.
      if (variety === 0) continue;
      this.#hashes[hash >>> (32 - SLOT_BITS)] = hash;
      this.#places[hash >>> (32 - SLOT_BITS)] = last;
    }
  }

  #vote(old: Int32Array, row: number, leaders: number[]): void {
    const cols = this.#cols;
    const hashes = this.#hashes;
    for (let col = 0, hash = 0, at = row * cols * CELL_WORDS; col < cols; col++, at += CELL_WORDS) {
      hash = roll(hash, old, at);
      if (hashes[hash >>> (32 - SLOT_BITS)] !== hash) continue;
      const place = this.#places[hash >>> (32 - SLOT_BITS)];
      if (place === UNKNOWN || place === row * cols + col) continue;
      const ballot = (row - ((place / cols) | 0) + this.#rows) * 2 * cols + col - (place % cols) + cols;
      if (++this.#votes[ballot] === LEAST_VOTES) leaders.push(ballot);
    }
  }
}

/** One of `LANDMARKS` changed cells, spread through the list. The uneven offset keeps them out of one column. */
function sampleOf({ list, count }: PaintOrder, index: number): number {
  return list[Math.floor(((index + ((index * 79) & 127) / 128) * count) / LANDMARKS)];
}

function roll(hash: number, cells: Int32Array, at: number): number {
  const mixed = Math.imul(cells[at] ^ (cells[at + 1] << 7) ^ cells[at + 2], 0x9e3779b1);
  return ((hash << ROLL) + (mixed ^ (mixed >>> 16))) | 0;
}
