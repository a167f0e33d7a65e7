import type { Rect } from "../core/image.ts";
import * as packed from "./packed-cells.ts";
import type { Size, Viewport } from "./viewport.ts";

const { midpoint, RED_BLUE } = packed;

/** The weights of one sample add up to this, so that two weighted channels fit side by side in a word. */
const WHOLE = 256;
const GREEN = 0xff00;

/** For each sample along one axis, the pixels under it and the share that each has. */
interface Taps {
  /** Each sample's first pixel. */
  first: Int32Array;
  /** Where each sample's weights start, and at the end, where they stop. */
  starts: Int32Array;
  weights: Int32Array;
  /** The weight of each sample's second pixel, when none has a third. */
  seconds: Int32Array | undefined;
  /** The pixels under every sample, when all take equal parts of the same number of them; otherwise 0. */
  even: number;
}

/** Box-averages a frame into a few samples a cell, one row of cells at a time so that they stay in the CPU's cache. */
export class Sampler {
  /** The cells that show some of the frame. */
  readonly area: Readonly<Rect>;
  /** The samples of the latest row of cells as `0xbbggrr`, line by line. */
  readonly samples: Int32Array;
  readonly #grain: Size;
  readonly #frameWidth: number;
  readonly #across: Taps;
  readonly #down: Taps;
  readonly #margin: number;
  /** One line of samples at the frame's own width, and the running sums that make it. */
  readonly #line: Int32Array;
  readonly #sums: Int32Array;

  /** `grain` is the samples in a cell. `margin` is the colour of those that lie past the picture's edge. */
  constructor(viewport: Viewport, grid: Size, grain: Size, margin: number) {
    const { picture, width, height } = viewport;
    this.area = viewport.visibleCells(grid);
    const { area } = this;
    const axis = (pixels: number, cells: number, skipped: number, shown: number, perCell: number): Taps =>
      boxTaps(pixels, cells * perCell, skipped * perCell, shown * perCell);
    this.#across = axis(width, picture.width, area.x - picture.x, area.width, grain.width);
    this.#down = axis(height, picture.height, area.y - picture.y, area.height, grain.height);
    this.#grain = grain;
    this.#frameWidth = width;
    this.#margin = margin;
    this.samples = new Int32Array(area.width * grain.width * grain.height).fill(margin);
    this.#line = new Int32Array(width);
    this.#sums = new Int32Array(width * 2);
  }

  /** Fills `samples` for one row of `area`, counted from its top. */
  sampleRow(pixels: Int32Array, row: number): void {
    const lines = this.#grain.height;
    const stride = this.area.width * this.#grain.width;
    const { first, starts } = this.#down;
    for (let line = 0; line < lines; line++) {
      const y = row * lines + line;
      const to = line * stride;
      if (y >= first.length) this.samples.fill(this.#margin, to, to + stride);
      else if (line > 0 && first[y] === first[y - 1] && starts[y + 1] - starts[y - 1] === 2) {
        this.samples.copyWithin(to, to - stride, to);
      } else this.#sampleLine(pixels, y, to);
    }
  }

  #sampleLine(pixels: Int32Array, y: number, to: number): void {
    const { samples } = this;
    const across = this.#across;
    const { first, starts, weights, even } = this.#down;
    const width = this.#frameWidth;
    const count = across.first.length;
    const top = first[y] * width;
    if (starts[y + 1] - starts[y] === 1) {
      blendAcross(pixels, top, across, samples, to);
    } else if (even === 2 && across.even === 1) {
      halveDown(pixels, top + across.first[0], width, samples, to, count);
    } else if (even === 2 && across.even === 2) {
      halveBothWays(pixels, top + across.first[0], width, samples, to, count);
    } else if (even === 4 && across.even === 2) {
      halveBothWays(pixels, top + across.first[0], width, this.#line, 0, count);
      halveBothWays(pixels, top + across.first[0] + 2 * width, width, this.#line, count, count);
      halveDown(this.#line, 0, count, samples, to, count);
    } else if (starts[y + 1] - starts[y] === 2 && across.even === 1) {
      blendTwoRows(pixels, top + across.first[0], width, weights[starts[y] + 1], samples, to, count);
    } else {
      if (starts[y + 1] - starts[y] === 2)
        blendTwoRows(pixels, top, width, weights[starts[y] + 1], this.#line, 0, width);
      else blendDown(pixels, top, weights, starts[y], starts[y + 1], this.#sums, this.#line);
      blendAcross(this.#line, 0, across, samples, to);
    }
  }
}

/** The taps of `count` samples, after `skipped`, when `pixels` span `span` samples. Those past the end are left out. */
function boxTaps(pixels: number, span: number, skipped: number, count: number): Taps {
  const step = pixels / span;
  const inside = Math.min(count, Math.max(1, Math.round(span - skipped)));
  const first = new Int32Array(inside);
  const starts = new Int32Array(inside + 1);
  const weights: number[] = [];
  for (let sample = 0; sample < inside; sample++) {
    const from = (skipped + sample) * step;
    const length = Math.min(step, pixels - from);
    // Rounding the running total, not each weight, makes the weights add up exactly.
    for (let pixel = Math.floor(from), given = 0; given < WHOLE; pixel++) {
      const total = Math.min(WHOLE, Math.round(((pixel + 1 - from) / length) * WHOLE));
      if (total === 0) continue;
      if (given === 0) first[sample] = pixel;
      weights.push(total - given);
      given = total;
    }
    starts[sample + 1] = weights.length;
  }
  const hasThirds = first.some((_, sample) => starts[sample + 1] - starts[sample] > 2);
  return {
    first,
    starts,
    weights: Int32Array.from(weights),
    seconds: hasThirds ? undefined : first.map((_, sample) => WHOLE - weights[starts[sample]]),
    even: Number.isInteger(step) && pixels % step === 0 ? step : 0,
  };
}

function halveDown(pixels: Int32Array, from: number, width: number, out: Int32Array, to: number, count: number): void {
  for (let at = from, i = to, end = to + count; i < end; at++, i++)
    out[i] = midpoint(pixels[at], pixels[(at + width) | 0]);
}

function halveBothWays(pixels: Int32Array, from: number, width: number, out: Int32Array, to: number, count: number) {
  for (let i = 0, at = from; i < count; i++, at += 2) {
    out[to + i] = lowMidpoint(
      midpoint(pixels[at], pixels[at + width]),
      midpoint(pixels[at + 1], pixels[at + width + 1]),
    );
  }
}

/** Rounds down where `midpoint` rounds up, so that an average of averages does not drift. */
function lowMidpoint(a: number, b: number): number {
  return (a & b) + (((a ^ b) & 0xfefefe) >> 1);
}

/** Blends a row with the one below, which has `weight`. */
function blendTwoRows(
  pixels: Int32Array,
  from: number,
  width: number,
  weight: number,
  out: Int32Array,
  to: number,
  count: number,
): void {
  for (let at = from, i = to, end = to + count; i < end; at++, i++)
    out[i] = blend(pixels[at], pixels[(at + width) | 0], weight);
}

/** `weight` is the share of `b`. Scaling the difference takes half the multiplications. */
function blend(a: number, b: number, weight: number): number {
  const redBlue = ((a & RED_BLUE) << 8) + Math.imul((b & RED_BLUE) - (a & RED_BLUE), weight);
  const green = ((a & GREEN) << 8) + Math.imul((b & GREEN) - (a & GREEN), weight);
  return fromSums(redBlue | 0, green | 0);
}

/** Blends rows of pixels into `line`. It takes four rows a pass, as most of a pass's cost is in the running sums. */
function blendDown(
  pixels: Int32Array,
  top: number,
  weights: Int32Array,
  start: number,
  end: number,
  sums: Int32Array,
  line: Int32Array,
): void {
  const width = line.length;
  for (let tap = start, rowA = top; tap < end; tap += 4, rowA += 4 * width) {
    const left = end - tap;
    const weightA = weights[tap];
    const weightB = left > 1 ? weights[tap + 1] : 0;
    const weightC = left > 2 ? weights[tap + 2] : 0;
    const weightD = left > 3 ? weights[tap + 3] : 0;
    const rowB = left > 1 ? rowA + width : rowA;
    const rowC = left > 2 ? rowB + width : rowA;
    const rowD = left > 3 ? rowC + width : rowA;
    for (let x = 0; x < width; x++) {
      const a = pixels[rowA + x];
      const b = pixels[rowB + x];
      const c = pixels[rowC + x];
      const d = pixels[rowD + x];
      let redBlue = (weigh(a, b, RED_BLUE, weightA, weightB) + weigh(c, d, RED_BLUE, weightC, weightD)) | 0;
      let green = (weigh(a, b, GREEN, weightA, weightB) + weigh(c, d, GREEN, weightC, weightD)) | 0;
      if (tap > start) {
        redBlue = (redBlue + sums[2 * x]) | 0;
        green = (green + sums[2 * x + 1]) | 0;
      }
      if (left <= 4) line[x] = fromSums(redBlue, green);
      else {
        sums[2 * x] = redBlue;
        sums[2 * x + 1] = green;
      }
    }
  }
}

function weigh(a: number, b: number, channels: number, weightA: number, weightB: number): number {
  return (Math.imul(a & channels, weightA) + Math.imul(b & channels, weightB)) | 0;
}

function fromSums(redBlue: number, green: number): number {
  return (((redBlue + 0x800080) >> 8) & RED_BLUE) | (((green + 0x8000) >> 8) & GREEN);
}

function blendAcross(line: Int32Array, from: number, taps: Taps, out: Int32Array, to: number): void {
  const { first, weights } = taps;
  const count = first.length;
  if (taps.even === 1) {
    for (let at = from + first[0], i = to; i < to + count; at++, i++) out[i] = line[at] & 0xffffff;
  } else if (weights.length === count) {
    for (let i = 0; i < count; i++) out[to + i] = line[from + first[i]] & 0xffffff;
  } else if (taps.seconds) {
    const { seconds } = taps;
    for (let i = 0; i < count; i++) {
      const at = from + first[i];
      out[to + i] = blend(line[at], line[at + Math.min(seconds[i], 1)], seconds[i]);
    }
  } else blendMany(line, from, taps, out, to);
}

function blendMany(
  line: Int32Array,
  from: number,
  { first, starts, weights }: Taps,
  out: Int32Array,
  to: number,
): void {
  const count = first.length;
  for (let i = 0, tap = 0; i < count; i++) {
    let redBlue = 0;
    let green = 0;
    for (let at = from + first[i], end = starts[i + 1]; tap < end; tap++, at++) {
      redBlue = (redBlue + Math.imul(line[at] & RED_BLUE, weights[tap])) | 0;
      green = (green + Math.imul(line[at] & GREEN, weights[tap])) | 0;
    }
    out[to + i] = fromSums(redBlue, green);
  }
}
