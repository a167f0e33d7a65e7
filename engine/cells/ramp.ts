import { SPACE } from "../core/cell-grid.ts";
import { codePoints } from "./block-glyphs.ts";
import type { CellStyle } from "./cell-style.ts";
import * as packed from "./packed-cells.ts";
import { codePointWidth } from "./text-width.ts";

const { BLANK, CELL_WORDS, luma, setCell } = packed;

const USUAL_RAMP = " .:-=+*#%@";
const MAX_RAMP_LENGTH = 255;

/** One character a cell, chosen by brightness from a ramp and drawn in the cell's average colour on `paper`. */
export function rampStyle(paper: number, ramp = USUAL_RAMP): CellStyle {
  const steps = codePoints(String(ramp).toWellFormed());
  if (steps.length === 0 || steps.length > MAX_RAMP_LENGTH || steps.some((code) => codePointWidth(code) !== 1)) {
    const expected = `1 to ${MAX_RAMP_LENGTH} characters, each one cell wide`;
    throw new RangeError(`Cannot use the ramp ${JSON.stringify(ramp)}: expected ${expected}`);
  }
  const glyphs = Int32Array.of(SPACE, ...steps);
  const glyphByLuma = new Uint8Array(256).map((_, level) => glyphs.indexOf(steps[(level * steps.length) >> 8]));
  return {
    grain: { width: 1, height: 1 },
    glyphs,
    solid: 0,
    fitRow: (samples, count, cells, at) => fitRamp(samples, count, glyphByLuma, paper, cells, at),
  };
}

function fitRamp(
  samples: Int32Array,
  count: number,
  glyphByLuma: Uint8Array,
  paper: number,
  cells: Int32Array,
  start: number,
): void {
  for (let x = 0, at = start; x < count; x++, at += CELL_WORDS) {
    const color = samples[x];
    const glyph = glyphByLuma[luma(color)];
    setCell(cells, at, glyph, glyph === BLANK ? paper : color, paper);
  }
}
