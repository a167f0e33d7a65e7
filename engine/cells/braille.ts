import { brailleGlyphs } from "./block-glyphs.ts";
import { blockStyle } from "./blocks.ts";
import type { CellStyle } from "./cell-style.ts";
import * as packed from "./packed-cells.ts";

const { asThinInk, BLANK, CELL_WORDS, isFlat, luma, mean, RED_BLUE, setCell } = packed;

/** A dot must be this much brighter than the paper to be worth drawing. */
const FAINTEST = 12;

/** 2×4 dots a cell in one colour, on `paper`. Without colour, dots are the parts that octants would ink. */
export function brailleStyle(paper: number, inColor: boolean): CellStyle {
  const style = { ...blockStyle("octant"), glyphs: brailleGlyphs() };
  if (!inColor) return style;
  return { ...style, solid: 0, fitRow: (samples, count, cells, at) => fitDots(samples, count, paper, cells, at) };
}

/** Raises each dot that is at least half as bright as the cell's brightest, in the mean colour of those raised. */
function fitDots(samples: Int32Array, count: number, paper: number, cells: Int32Array, start: number): void {
  const stride = count * 2;
  const end = stride * 4;
  const faintest = luma(paper) + FAINTEST;
  for (let x = 0, at = start; x < stride; x += 2, at += CELL_WORDS) {
    const first = samples[x];
    if (isFlat(samples, x, stride)) {
      if (luma(first) > faintest) setCell(cells, at, 255, asThinInk(first), paper);
      else setCell(cells, at, BLANK, paper, paper);
      continue;
    }
    let threshold = faintest;
    for (let i = x; i < end; i += stride)
      threshold = Math.max(threshold, luma(samples[i]) >> 1, luma(samples[i + 1]) >> 1);
    let mask = 0;
    let dots = 0;
    let sum = 0;
    let redBlue = 0;
    for (let i = x, bit = 1; i < end; i += stride, bit <<= 2) {
      // All ones for a raised dot, to choose without branching.
      const raisesLeft = (threshold - luma(samples[i])) >> 31;
      const raisesRight = (threshold - luma(samples[i + 1])) >> 31;
      const left = samples[i] & raisesLeft;
      const right = samples[i + 1] & raisesRight;
      mask |= (raisesLeft & bit) | (raisesRight & (bit << 1));
      dots = (dots - raisesLeft - raisesRight) | 0;
      sum = (sum + left + right) | 0;
      redBlue = (redBlue + (left & RED_BLUE) + (right & RED_BLUE)) | 0;
    }
    setCell(cells, at, mask, mask === BLANK ? paper : asThinInk(mean(sum, redBlue, dots)), paper);
  }
}
