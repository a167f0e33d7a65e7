import { type BlockMode, blockGlyphs } from "./block-glyphs.ts";
import type { CellStyle } from "./cell-style.ts";
import * as packed from "./packed-cells.ts";

const { BLANK, CELL_WORDS, midpoint, setCell } = packed;

const LINES: Readonly<Record<BlockMode, number>> = { half: 2, quadrant: 2, sextant: 3, octant: 4 };
const LOWER_HALF = 2;
const RED_BLUE = 0xff00ff;
/** 65536 / n, to divide by multiplying. */
const RECIPROCALS = Int32Array.of(0, 65536, 32768, 21845, 16384, 13107, 10923, 9362, 8192);

/** Two colours a cell, with block characters. The top left sample always belongs to the background. */
export function blockStyle(mode: BlockMode): CellStyle {
  const glyphs = blockGlyphs(mode);
  const lines = LINES[mode];
  return {
    grain: { width: mode === "half" ? 1 : 2, height: lines },
    glyphs,
    solid: glyphs.length - 1,
    fitRow:
      mode === "half"
        ? fitHalves
        : lines === 2
          ? fitFour
          : (samples, count, cells, at) => fitTwoColors(samples, count, lines, cells, at),
  };
}

function fitHalves(samples: Int32Array, count: number, cells: Int32Array, start: number): void {
  for (let x = 0, at = start; x < count; x++, at += CELL_WORDS) {
    const top = samples[x];
    const bottom = samples[count + x];
    setCell(cells, at, top === bottom ? BLANK : LOWER_HALF, bottom, top);
  }
}

/**
 * Splits each cell of 2 × `lines` samples in two. The sample furthest from the first is inked, and so is every sample
 * that is nearer to it than to the first. Each group then gets its mean. A glyph is the mask of the inked samples.
 */
export function fitTwoColors(
  samples: Int32Array,
  count: number,
  lines: number,
  cells: Int32Array,
  start: number,
): void {
  const stride = count * 2;
  const end = stride * lines;
  for (let x = 0, at = start; x < stride; x += 2, at += CELL_WORDS) {
    const first = samples[x];
    let far = first;
    let reach = 0;
    for (let i = x; i < end; i += stride) {
      const left = samples[i];
      const right = samples[i + 1];
      const toLeft = left === first || left === far ? 0 : distance(first, left);
      const toRight = right === first || right === far || right === left ? 0 : distance(first, right);
      if (toLeft <= reach && toRight <= reach) continue;
      far = toRight > toLeft ? right : left;
      reach = Math.max(toLeft, toRight);
    }
    if (reach === 0) setCell(cells, at, BLANK, first, first);
    else splitCell(samples, x, stride, lines * 2, far, reach, cells, at);
  }
}

function splitCell(
  samples: Int32Array,
  x: number,
  stride: number,
  size: number,
  far: number,
  reach: number,
  cells: Int32Array,
  at: number,
): void {
  const first = samples[x];
  const red = (far & 255) - (first & 255);
  const green = ((far >> 8) & 255) - ((first >> 8) & 255);
  const blue = (far >> 16) - (first >> 16);
  const halfWay = (along(first, red, green, blue) + (reach >> 1)) | 0;
  let mask = 0;
  let inked = 0;
  let inkSum = 0;
  let inkRedBlue = 0;
  let sum = first;
  let redBlue = first & RED_BLUE;
  for (let part = 1; part < size; part++) {
    const sample = samples[x + (part >> 1) * stride + (part & 1)];
    // All ones for a sample that is inked, to choose without branching.
    const isInk = (halfWay - along(sample, red, green, blue)) >> 31;
    mask |= isInk & (1 << part);
    inked = (inked - isInk) | 0;
    inkSum = (inkSum + (sample & isInk)) | 0;
    inkRedBlue = (inkRedBlue + (sample & isInk & RED_BLUE)) | 0;
    sum = (sum + sample) | 0;
    redBlue = (redBlue + (sample & RED_BLUE)) | 0;
  }
  const ink = mean(inkSum, inkRedBlue, inked);
  const paper = mean(sum - inkSum, redBlue - inkRedBlue, size - inked);
  setCell(cells, at, ink === paper ? BLANK : mask, ink, paper);
}

/** `fitTwoColors` for two lines, unrolled. It gives the same cells in a third of the time. */
export function fitFour(samples: Int32Array, count: number, cells: Int32Array, start: number): void {
  const stride = count * 2;
  for (let x = 0, at = start; x < stride; x += 2, at += CELL_WORDS) {
    const first = samples[x];
    // `far` ends up as the furthest from the first, `p` and `q` as the other two.
    let far = samples[x + 1];
    let p = samples[x + stride];
    let q = samples[x + stride + 1];
    let mask = BLANK;
    let ink = first;
    let paper = first;
    if (((first ^ far) | (first ^ p) | (first ^ q)) !== 0) {
      const reach = distance(first, far);
      let toP = distance(first, p);
      let toQ = distance(first, q);
      let bitP = 4;
      let bitQ = 8;
      const topRight = far;
      if (toQ > reach && toQ > toP) {
        far = q;
        q = topRight;
        toQ = reach;
        bitQ = 2;
      } else if (toP > reach) {
        far = p;
        p = topRight;
        toP = reach;
        bitP = 2;
      }
      const inksP = distance(far, p) < toP;
      const inksQ = distance(far, q) < toQ;
      mask = 14 ^ (inksP ? 0 : bitP) ^ (inksQ ? 0 : bitQ);
      if (inksP === inksQ) {
        const third = inksP ? far : first;
        const three = mean((third + p + q) | 0, (third & RED_BLUE) + (p & RED_BLUE) + (q & RED_BLUE), 3);
        ink = inksP ? three : far;
        paper = inksP ? first : three;
      } else {
        ink = midpoint(far, inksP ? p : q);
        paper = midpoint(first, inksP ? q : p);
      }
    }
    setCell(cells, at, ink === paper ? BLANK : mask, ink, paper);
  }
}

function distance(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a >> 16) - (b >> 16);
  return (Math.imul(red, red) + Math.imul(green, green) + Math.imul(blue, blue)) | 0;
}

/** How far a colour lies along an axis. */
function along(color: number, red: number, green: number, blue: number): number {
  return (Math.imul(color & 255, red) + Math.imul((color >> 8) & 255, green) + Math.imul(color >> 16, blue)) | 0;
}

/** The mean of `count` colours, from their plain sum and the sum of their red and blue alone. */
export function mean(sum: number, redBlue: number, count: number): number {
  const scale = RECIPROCALS[count];
  const red = ((redBlue & 0xffff) * scale + 0x8000) >> 16;
  const green = (((sum - redBlue) >> 8) * scale + 0x8000) >> 16;
  const blue = ((redBlue >> 16) * scale + 0x8000) >> 16;
  return red | (green << 8) | (blue << 16);
}
