import { type BlockMode, blockGlyphs } from "./block-glyphs.ts";
import type { CellStyle } from "./cell-style.ts";
import { BLANK, CELL_WORDS, setCell } from "./packed-cells.ts";

const LINES: Readonly<Record<BlockMode, number>> = { half: 2, quadrant: 2, sextant: 3, octant: 4 };
const LOWER_HALF = 2;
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
    fitRow: mode === "half" ? fitHalves : (samples, count, cells, at) => fitTwoColors(samples, count, lines, cells, at),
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
 * Splits each cell of 2 × `lines` samples in two: those nearer to the sample that is furthest from the first, and the
 * rest. Each group gets its mean. The first two lines are unrolled, so quadrants never enter the inner loops.
 */
export function fitTwoColors(
  samples: Int32Array,
  count: number,
  lines: number,
  cells: Int32Array,
  start: number,
): void {
  const stride = count * 2;
  const size = lines * 2;
  for (let x = 0, at = start; x < stride; x += 2, at += CELL_WORDS) {
    const a = samples[x];
    const b = samples[x + 1];
    const c = samples[x + stride];
    const d = samples[x + stride + 1];
    let differences = (a ^ b) | (a ^ c) | (a ^ d);
    for (let i = 4; i < size; i++) differences |= a ^ samples[x + (i >> 1) * stride + (i & 1)];
    if (differences === 0) {
      setCell(cells, at, BLANK, a, a);
      continue;
    }

    const toB = distance(a, b);
    const toC = distance(a, c);
    const toD = distance(a, d);
    let far = d;
    let reach = toD;
    if (toC > reach) {
      far = c;
      reach = toC;
    }
    if (toB > reach) {
      far = b;
      reach = toB;
    }
    for (let i = 4; i < size; i++) {
      const sample = samples[x + (i >> 1) * stride + (i & 1)];
      const to = distance(a, sample);
      if (to > reach) {
        far = sample;
        reach = to;
      }
    }

    // Each of these is all ones for a sample that is inked, to choose without branching.
    const inB = (distance(far, b) - toB) >> 31;
    const inC = (distance(far, c) - toC) >> 31;
    const inD = (distance(far, d) - toD) >> 31;
    let mask = (inB & 2) | (inC & 4) | (inD & 8);
    let inked = -(inB + inC + inD) | 0;
    let inkRedBlue = (b & inB & 0xff00ff) + (c & inC & 0xff00ff) + (d & inD & 0xff00ff);
    let inkSum = (b & inB) + (c & inC) + (d & inD);
    let allRedBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
    let allSum = a + b + c + d;
    for (let i = 4; i < size; i++) {
      const sample = samples[x + (i >> 1) * stride + (i & 1)];
      const isIn = (distance(far, sample) - distance(a, sample)) >> 31;
      mask |= isIn & (1 << i);
      inked -= isIn;
      inkRedBlue += sample & isIn & 0xff00ff;
      inkSum += sample & isIn;
      allRedBlue += sample & 0xff00ff;
      allSum += sample;
    }
    const ink = mean(inkSum, inkRedBlue, inked);
    const paper = mean(allSum - inkSum, allRedBlue - inkRedBlue, size - inked);
    setCell(cells, at, ink === paper ? BLANK : mask, ink, paper);
  }
}

function distance(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a >> 16) - (b >> 16);
  return (Math.imul(red, red) + Math.imul(green, green) + Math.imul(blue, blue)) | 0;
}

/** The mean of `count` colours, from their plain sum and the sum of their red and blue alone. */
function mean(sum: number, redBlue: number, count: number): number {
  const scale = RECIPROCALS[count];
  const red = (Math.imul(redBlue & 0xffff, scale) + 0x8000) >> 16;
  const green = (Math.imul((sum - redBlue) >> 8, scale) + 0x8000) >> 16;
  const blue = (Math.imul(redBlue >> 16, scale) + 0x8000) >> 16;
  return red | (green << 8) | (blue << 16);
}
