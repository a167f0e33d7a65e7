import * as packed from "../cells/packed-cells.ts";
import type { ByteBuffer } from "./byte-buffer.ts";
import { type Shift, ShiftFinder } from "./find-shifts.ts";
import { hasIrregularText } from "./irregular-text.ts";
import type { PaintOrder } from "./paint-order.ts";
import { Command, putCommand, putMove } from "./sequences.ts";

const { CELL_WORDS, sameCell, UNKNOWN } = packed;

/** The screens that a scroll is worked out from. */
export interface Screens {
  /** The new frame. */
  cells: Int32Array;
  /** The true previous frame, and what the terminal shows of it, which may be one array. Both are scrolled. */
  old: Int32Array;
  shown: Int32Array;
  /** Whether they may hold text of doubtful width. */
  irregular: boolean;
}

/** Rows or columns to shift, and the cells that this would spare from painting. */
interface Span {
  from: number;
  to: number;
  gain: number;
}

/** The places that a shift moves along: the cells of one row, or the rows of the screen. */
interface Track {
  /** The first cell, the cells in a place, and the places that stay in view. */
  first: number;
  unit: number;
  length: number;
  /** The places to move by, and for rows, the cells to move sideways as well. */
  by: number;
  skew: number;
}

/** The cells that a shift must spare to be worth its bytes. */
const LEAST_GAIN = 6;
/** Gains are estimated from every so many cells. An odd step does not fall into line with tiles. */
const STEP = 3;

/**
 * Moves what is already on the screen to where the new frame wants it. It only deletes and inserts lines and
 * characters, which leaves no margins set and nothing in the scrollback. Cells that come into view count as unknown,
 * so nothing depends on the colour that a terminal fills them with.
 */
export class Scroller {
  readonly #cols: number;
  readonly #rows: number;
  readonly #out: ByteBuffer;
  readonly #finder: ShiftFinder;
  /** The gain of each row, or of every `STEP`th column of one. */
  readonly #gains: Int32Array;
  #cursorCol = UNKNOWN;
  #cursorRow = UNKNOWN;

  constructor(cols: number, rows: number, out: ByteBuffer) {
    this.#cols = cols;
    this.#rows = rows;
    this.#out = out;
    this.#finder = new ShiftFinder(cols, rows);
    this.#gains = new Int32Array(Math.max(cols, rows));
  }

  /** Scrolls wherever that spares painting, and says whether it did. */
  scroll(screens: Screens, changes: PaintOrder): boolean {
    const shifts = this.#finder.find(screens.cells, screens.old, changes);
    if (shifts.length === 0) return false;
    const start = this.#out.length;
    this.#cursorRow = UNKNOWN;
    const dy = this.#scrollLines(screens, shifts[0]);
    const sideways = shifts.filter((shift) => shift.dx !== 0 && (shift.dy === dy || shift.dy === 0));
    for (let row = 0; row < this.#rows && sideways.length > 0; row++) this.#scrollCharacters(screens, sideways, row);
    return this.#out.length > start;
  }

  /** Shifts the rows that gain by it up or down. Returns `dy` if it did, and otherwise 0. */
  #scrollLines(screens: Screens, { dx, dy }: Shift): number {
    if (dy === 0) return 0;
    const cols = this.#cols;
    const rows = this.#rows;
    const count = Math.abs(dy);
    const track = { first: 0, unit: cols, length: rows - count, by: dy, skew: dx };
    for (let row = 0; row < track.length; row++) this.#gains[row] = gainOfPlace(screens, track, row);
    const span = bestSpan(this.#gains, track.length);
    tighten(span, screens, track);
    if (span.gain < LEAST_GAIN) return 0;
    const { from } = span;
    const to = span.to + count;
    // Deleting comes first, so that rows below the span are never pushed off the screen.
    if (dy > 0 || to < rows) this.#put(0, dy > 0 ? from : to - count, count, Command.deleteLines);
    if (dy < 0 || to < rows) this.#put(0, dy < 0 ? from : to - count, count, Command.insertLines);
    slide(screens, from * cols, to * cols, dy * cols);
    return dy;
  }

  /** Shifts a row sideways by whichever shift suits it, so that layers of parallax may each have their own. */
  #scrollCharacters(screens: Screens, shifts: Shift[], row: number): void {
    const cols = this.#cols;
    const first = row * cols;
    let best: Span | undefined;
    let dx = 0;
    for (const shift of shifts) {
      const span = this.#spanOfRow(screens, first, shift.dx);
      if (span.gain < (best?.gain ?? LEAST_GAIN - 1) + 1) continue;
      best = span;
      dx = shift.dx;
    }
    // Terminals differ over a character that a shift cuts in half, or that they think wider than we do.
    if (!best || (screens.irregular && hasIrregularText(screens.shown, first, cols))) return;
    const { from, to } = best;
    const count = Math.abs(dx);
    if (dx > 0 || to < cols) this.#put(dx > 0 ? from : to - count, row, count, Command.deleteCharacters);
    if (dx < 0 || to < cols) this.#put(dx < 0 ? from : to - count, row, count, Command.insertCharacters);
    slide(screens, first + from, first + to, dx);
  }

  #spanOfRow(screens: Screens, first: number, dx: number): Span {
    const { cells, old } = screens;
    const gains = this.#gains;
    const count = Math.abs(dx);
    const moved = this.#cols - count;
    const steps = Math.ceil(moved / STEP);
    const start = (first + Math.max(0, -dx)) * CELL_WORDS;
    const offset = dx * CELL_WORDS;
    for (let i = 0; i < steps; i++) gains[i] = gainOfCell(cells, old, start + i * STEP * CELL_WORDS, offset);
    const span = bestSpan(gains, steps);
    span.from *= STEP;
    span.to = Math.min(span.to * STEP, moved);
    span.gain *= STEP;
    if (span.gain >= LEAST_GAIN) tighten(span, screens, { first, unit: 1, length: moved, by: dx, skew: 0 });
    span.to += count;
    return span;
  }

  #put(col: number, row: number, count: number, command: number): void {
    const out = this.#out;
    out.reserve(32);
    const at = putMove(out.view, out.length, this.#cursorCol, this.#cursorRow, col, row, this.#cols);
    out.length = putCommand(out.view, at, count, command);
    this.#cursorCol = col;
    this.#cursorRow = row;
  }
}

/** 1 if only the old cell `offset` words on is right for a cell, -1 if only the old cell in its place is, or 0. */
function gainOfCell(cells: Int32Array, old: Int32Array, at: number, offset: number): number {
  const glyph = cells[at];
  const ink = cells[at + 1];
  const paper = cells[at + 2];
  const inPlace = (glyph ^ old[at]) | (ink ^ old[at + 1]) | (paper ^ old[at + 2]);
  const moved = (glyph ^ old[at + offset]) | (ink ^ old[at + offset + 1]) | (paper ^ old[at + offset + 2]);
  // Only zero has 32 leading zeros. A branch here would be mispredicted half of the time.
  return (Math.clz32(moved) >> 5) - (Math.clz32(inPlace) >> 5);
}

function gainOfRow({ cells, old }: Screens, first: number, count: number, offset: number): number {
  let gain = 0;
  for (let cell = first; cell < first + count; cell += STEP) {
    gain += gainOfCell(cells, old, cell * CELL_WORDS, offset * CELL_WORDS);
  }
  return gain * STEP;
}

/** About how many of `count` cells from `first` are right already, and would have to be painted again. */
function costOfUncovering({ cells, old }: Screens, first: number, count: number): number {
  let cost = 0;
  for (let cell = first; cell < first + count; cell += STEP) {
    if (sameCell(cells, cell * CELL_WORDS, old, cell * CELL_WORDS)) cost += Math.min(STEP, count);
  }
  return cost;
}

/** The stretch of `gains` with the largest sum, which is how a fixed panel at any edge gets left out. */
function bestSpan(gains: Int32Array, length: number): Span {
  let bestFrom = 0;
  let bestTo = 0;
  let bestGain = 0;
  for (let i = 0, from = 0, gain = 0; i < length; i++) {
    gain += gains[i];
    if (gain < 0) {
      from = i + 1;
      gain = 0;
    } else if (gain >= bestGain) {
      bestFrom = from;
      bestTo = i + 1;
      bestGain = gain;
    }
  }
  return { from: bestFrom, to: bestTo, gain: bestGain };
}

/**
 * Pulls a span's ends in to the last places that gain, or a panel beside it would be moved and painted again. It also
 * takes the cost of what is uncovered off the gain.
 */
function tighten(span: Span, screens: Screens, track: Track): void {
  const { length } = track;
  let { from, to } = span;
  while (from > 0 && from < to && gainOfPlace(screens, track, from - 1) > 0) from--;
  while (from < to && gainOfPlace(screens, track, from) <= 0) from++;
  while (from < to && gainOfPlace(screens, track, to - 1) <= 0) to--;
  const cost = costOfSpan(screens, track, from, to);
  span.gain = from < to ? span.gain - cost : 0;
  // A shift that reaches the screen's edge takes fewer bytes.
  if (span.to < length || costOfSpan(screens, track, from, length) > cost) span.to = to;
  if (span.from > 0 || costOfSpan(screens, track, 0, to) > cost) span.from = from;
}

function gainOfPlace(screens: Screens, { first, unit, by, skew }: Track, place: number): number {
  const start = first + (place + Math.max(0, -by)) * unit + Math.max(0, -skew);
  return gainOfRow(screens, start, unit - Math.abs(skew), by * unit + skew);
}

function costOfSpan(screens: Screens, { first, unit, by }: Track, from: number, to: number): number {
  return costOfUncovering(screens, first + (by > 0 ? to : from) * unit, Math.abs(by) * unit);
}

/** Moves cells `from` to `to` back by `by`, or on if it is negative. Those uncovered become unknown. */
function slide({ old, shown }: Screens, from: number, to: number, by: number): void {
  slideWords(shown, from * CELL_WORDS, to * CELL_WORDS, by * CELL_WORDS);
  if (old !== shown) slideWords(old, from * CELL_WORDS, to * CELL_WORDS, by * CELL_WORDS);
}

function slideWords(screen: Int32Array, from: number, to: number, by: number): void {
  if (by > 0) screen.copyWithin(from, from + by, to).fill(UNKNOWN, to - by, to);
  else screen.copyWithin(from - by, from, to + by).fill(UNKNOWN, from, from - by);
}
