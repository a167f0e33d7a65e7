/**
 * The renderer keeps a screen in one `Int32Array`, three words a cell: glyph, foreground, background. One array takes
 * one register in a hot loop, and one call to copy or scroll.
 *
 * A colour is `0xbbggrr`, as in a pixel word, or `INDEXED | n`, or `DEFAULT_COLOR`. A glyph below `TEXT` is a place in
 * the mode's glyph table. Cells that look the same are stored the same, so that comparing words finds every change.
 *
 * Files with hot loops take these names as `const { … } = packed`. Compilers fold a module's own constants into the
 * code, but load and check an import at every use, which can double a loop's time.
 */

/** The words in one cell. */
export const CELL_WORDS = 3;

/** The glyph of a cell of one colour, which both of its colour words hold. Every glyph table starts with a space. */
export const BLANK = 0;
/** Marks a glyph as text: a code point, with the attributes above it. */
export const TEXT = 1 << 29;
/** Marks text that takes two cells. */
export const WIDE = 1 << 30;
/** The bits of a text glyph that hold its code point, or `CLUSTER` plus its place in the cluster table. */
export const CODE_BITS = 0x1fffff;
/** Where a text glyph's attributes start. */
export const ATTRIBUTE_SHIFT = 21;
/** The glyph of the right half of wide text. */
export const TAIL = WIDE | TEXT;
/** Fills a cell whose content on the terminal is not known. It equals no real glyph or colour. */
export const UNKNOWN = -1;

/** Sets the cell that starts at word `at`. */
export function setCell(cells: Int32Array, at: number, glyph: number, foreground: number, background: number): void {
  cells[at] = glyph;
  cells[at + 1] = foreground;
  cells[at + 2] = background;
}

/** Whether the cells that start at two words are the same. */
export function sameCell(cells: Int32Array, at: number, others: Int32Array, otherAt: number): boolean {
  return (
    cells[at + 2] === others[otherAt + 2] && cells[at + 1] === others[otherAt + 1] && cells[at] === others[otherAt]
  );
}

/** How bright a `0xbbggrr` colour looks, 0 to 255, by the weights of ITU-R BT.601. */
export function luma(color: number): number {
  return ((color & 255) * 77 + ((color >> 8) & 255) * 150 + ((color >> 16) & 255) * 29) >> 8;
}

/** Selects two channels, which then have room to be summed or scaled side by side. */
export const RED_BLUE = 0xff00ff;

/** 256 times the gain of `asThinInk`, by a colour's strongest channel. */
const THIN_INK_GAINS = Int32Array.from({ length: 256 }, (_, level) => 180 + 19380 / Math.max(level, 58));
/** 65536 / n, to divide by multiplying. */
const RECIPROCALS = Int32Array.of(0, 65536, 32768, 21845, 16384, 13107, 10923, 9362, 8192);

/** Brightens a dim colour, by up to twice. Thin glyphs cover so little of a cell that it would otherwise be lost. */
export function asThinInk(color: number): number {
  const gain = THIN_INK_GAINS[Math.max(color & 255, (color >> 8) & 255, color >> 16)];
  return ((Math.imul(color & RED_BLUE, gain) >> 8) & RED_BLUE) | ((Math.imul(color & 0xff00, gain) >> 8) & 0xff00);
}

/** The colour half-way between two, without alpha. All three channels are averaged at once. */
export function midpoint(a: number, b: number): number {
  return ((a | b) & 0xffffff) - (((a ^ b) & 0xfefefe) >> 1);
}

/** The mean of up to 8 colours, from their plain sum and the sum of their red and blue alone. */
export function mean(sum: number, redBlue: number, count: number): number {
  const scale = RECIPROCALS[count];
  const red = ((redBlue & 0xffff) * scale + 0x8000) >> 16;
  const green = (((sum - redBlue) >> 8) * scale + 0x8000) >> 16;
  const blue = ((redBlue >> 16) * scale + 0x8000) >> 16;
  return red | (green << 8) | (blue << 16);
}

/** Whether the 2×4 samples from `x` are of one colour. */
export function isFlat(samples: Int32Array, x: number, stride: number): boolean {
  const first = samples[x];
  const second = (x + stride) | 0;
  const third = (second + stride) | 0;
  const fourth = (third + stride) | 0;
  const left = (first ^ samples[second]) | (first ^ samples[third]) | (first ^ samples[fourth]);
  const right = (first ^ samples[second + 1]) | (first ^ samples[third + 1]) | (first ^ samples[fourth + 1]);
  return (left | right | (first ^ samples[x + 1])) === 0;
}
