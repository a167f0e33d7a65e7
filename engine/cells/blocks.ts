import { type BlockMode, blockGlyphs } from "./block-glyphs.ts";
import type { CellStyle } from "./cell-style.ts";
import * as packed from "./packed-cells.ts";

const { BLANK, CELL_WORDS, mean, midpoint, RED_BLUE, setCell } = packed;

const LINES: Readonly<Record<BlockMode, number>> = { half: 2, quadrant: 2, sextant: 3, octant: 4 };
const LOWER_HALF = 2;
const RIGHT_QUADRANTS = 0b1010;
const LOWER_QUADRANTS = 0b1100;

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

/** Fits cells of 2 × 3 or 2 × 4 samples. A glyph is the mask of the inked samples. */
function fitTwoColors(samples: Int32Array, count: number, lines: number, cells: Int32Array, start: number): void {
  const stride = count * 2;
  const lastLine = stride * (lines - 1);
  const solid = (1 << (lines * 2)) - 1;
  for (let x = 0, at = start; x < stride; x += 2, at += CELL_WORDS) {
    // Pixel art mostly has one or two colours in a cell, which these differences from the first show at once.
    const first = samples[x];
    const b = first ^ samples[x + 1];
    const c = first ^ samples[x + stride];
    const d = first ^ samples[x + stride + 1];
    const e = first ^ samples[x + 2 * stride];
    const f = first ^ samples[x + 2 * stride + 1];
    const g = first ^ samples[x + lastLine];
    const h = first ^ samples[x + lastLine + 1];
    const any = b | c | d | e | f | g | h;
    if (any === 0) {
      setCell(cells, at, BLANK, first, first);
      continue;
    }
    const inkB = (0 - b) >> 31;
    const inkC = (0 - c) >> 31;
    const inkD = (0 - d) >> 31;
    const inkE = (0 - e) >> 31;
    const inkF = (0 - f) >> 31;
    const inkG = (0 - g) >> 31;
    const inkH = (0 - h) >> 31;
    const shared = (b | ~inkB) & (c | ~inkC) & (d | ~inkD) & (e | ~inkE) & (f | ~inkF) & (g | ~inkG) & (h | ~inkH);
    if (shared === any) {
      const mask = (inkB & 2) | (inkC & 4) | (inkD & 8) | (inkE & 16) | (inkF & 32) | (inkG & 64) | (inkH & 128);
      setCell(cells, at, mask & solid, first ^ any, first);
    } else splitCell(samples, x, stride, lines, cells, at);
  }
}

/**
 * Splits a cell in two. The sample furthest from the first is inked, and so is every sample that is nearer to it than
 * to the first. Each group then gets its mean.
 */
export function splitCell(
  samples: Int32Array,
  x: number,
  stride: number,
  lines: number,
  cells: Int32Array,
  at: number,
): void {
  const first = samples[x];
  const end = x + lines * stride;
  // A distance with its place in the low bits, so that one maximum finds both.
  let furthest = 0;
  for (let i = x, rank = 7; i < end; i += stride, rank -= 2) {
    furthest = Math.max(
      furthest,
      (distance(first, samples[i]) << 3) | rank,
      (distance(first, samples[i + 1]) << 3) | (rank - 1),
    );
  }
  const far = samples[x + ((~furthest & 7) >> 1) * stride + (~furthest & 1)];
  const red = (far & 255) - (first & 255);
  const green = ((far >> 8) & 255) - ((first >> 8) & 255);
  const blue = (far >> 16) - (first >> 16);
  const halfWay = (along(first, red, green, blue) + (furthest >> 4)) | 0;
  let mask = 0;
  let inked = 0;
  let inkSum = 0;
  let inkRedBlue = 0;
  let sum = 0;
  let redBlue = 0;
  for (let i = x, bit = 1; i < end; i += stride, bit <<= 2) {
    const left = samples[i];
    const right = samples[i + 1];
    // All ones for a sample that is inked, to choose without branching.
    const inksLeft = (halfWay - along(left, red, green, blue)) >> 31;
    const inksRight = (halfWay - along(right, red, green, blue)) >> 31;
    mask |= (inksLeft & bit) | (inksRight & (bit << 1));
    inked = (inked - inksLeft - inksRight) | 0;
    inkSum = (inkSum + (left & inksLeft) + (right & inksRight)) | 0;
    inkRedBlue = (inkRedBlue + (left & RED_BLUE & inksLeft) + (right & RED_BLUE & inksRight)) | 0;
    sum = (sum + left + right) | 0;
    redBlue = (redBlue + (left & RED_BLUE) + (right & RED_BLUE)) | 0;
  }
  const ink = mean(inkSum, inkRedBlue, inked);
  const paper = mean(sum - inkSum, redBlue - inkRedBlue, lines * 2 - inked);
  setCell(cells, at, ink === paper ? BLANK : mask, ink, paper);
}

/** `splitCell` for a row of quadrants, unrolled. It gives the same cells in a third of the time. */
function fitFour(samples: Int32Array, count: number, cells: Int32Array, start: number): void {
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
    // Most cells of a game are plain or have one straight edge.
    if (((first ^ p) | (far ^ q)) === 0) {
      mask = RIGHT_QUADRANTS;
      ink = far;
    } else if (((first ^ far) | (p ^ q)) === 0) {
      mask = LOWER_QUADRANTS;
      ink = p;
    } else {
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
    setCell(cells, at, mask & ((0 - (ink ^ paper)) >> 31), ink, paper); // Blank if they are equal.
  }
}

/** The square of the distance between two colours. `Math.imul` would make it too long for Bun always to inline. */
function distance(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a >> 16) - (b >> 16);
  return (red * red + green * green + blue * blue) | 0;
}

/** How far a colour lies along an axis. */
function along(color: number, red: number, green: number, blue: number): number {
  return (Math.imul(color & 255, red) + Math.imul((color >> 8) & 255, green) + Math.imul(color >> 16, blue)) | 0;
}
