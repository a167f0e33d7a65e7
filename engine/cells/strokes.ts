/** Finds the line that runs through a cell, and the character that draws it. */

/** The samples looked at: a cell's 2×4, and a border of one all round. */
const WINDOW_WIDTH = 4;
const WINDOW_HEIGHT = 6;
/** In a window's mask, whose bit is `4 * row + column`: the cell's own samples, and one row of the window. */
const OWN = 0x066660;
const ROW = 0xf;

/** The least energy in one direction that makes a line: about that of a straight step of 33 levels. */
const LEAST_ENERGY = 11_000;
/** The least contrast at which a spot or a corner, which has no one direction, is drawn by its shape. */
const SPOT_CONTRAST = 96;

/**
 * The character for the edge in a cell, or `""` if it has none. `corner` is the window's top left in `lumas`, and
 * `dark` and `bright` are the extremes about the cell. An edge is drawn once, by the cell on its bright side.
 */
export function strokeAt(lumas: DataView, corner: number, stride: number, dark: number, bright: number): string {
  const lit = litSamples(lumas, corner, stride, (dark + bright) >> 1);
  const outline = lit & ~((lit << 1) & (lit >> 1) & (lit << WINDOW_WIDTH) & (lit >> WINDOW_WIDTH)) & OWN;
  if (outline === 0) return "";
  // The structure tensor, from the two diagonal differences of each 2×2 block.
  let falling = 0;
  let rising = 0;
  let both = 0;
  for (let row = 1, above = lumas.getInt32(corner, true); row < WINDOW_HEIGHT; row++) {
    const below = lumas.getInt32(corner + row * stride, true);
    const downLeft = ((below >> 8) & 255) - (above & 255);
    const downMiddle = ((below >> 16) & 255) - ((above >> 8) & 255);
    const downRight = (below >>> 24) - ((above >> 16) & 255);
    const upLeft = ((above >> 8) & 255) - (below & 255);
    const upMiddle = ((above >> 16) & 255) - ((below >> 8) & 255);
    const upRight = (above >>> 24) - ((below >> 16) & 255);
    falling = (falling + dot(downLeft, downMiddle, downRight, downLeft, downMiddle, downRight)) | 0;
    rising = (rising + dot(upLeft, upMiddle, upRight, upLeft, upMiddle, upRight)) | 0;
    both = (both + dot(downLeft, downMiddle, downRight, upLeft, upMiddle, upRight)) | 0;
    above = below;
  }
  // The line's direction at twice its angle, so that a thin line's two sides add up and do not cancel.
  const upright = 2 * both;
  const slant = falling - rising;
  const energy = Math.sqrt(upright * upright + slant * slant);
  const isLine = energy >= LEAST_ENERGY && energy * 5 >= (falling + rising) * 2;
  if (isLine) return lineStroke(lit, outline, upright / energy, slant > 0);
  return bright - dark >= SPOT_CONTRAST ? spotStroke(lit, outline) : "";
}

/** The mask of a window's samples that are brighter than `level`. */
function litSamples(lumas: DataView, corner: number, stride: number, level: number): number {
  // Added to two samples at once, this carries into the byte above each that is lit.
  const lift = Math.imul(255 - level, 0x10001);
  let lit = 0;
  for (let row = 0, at = corner; row < WINDOW_HEIGHT; row++, at = (at + stride) | 0) {
    const four = lumas.getInt32(at, true);
    const even = ((four & 0xff00ff) + lift) & 0x1000100;
    const odd = (((four >> 8) & 0xff00ff) + lift) & 0x1000100;
    const carries = even | (odd << 1);
    lit |= (((carries >> 8) | (carries >> 22)) & ROW) << (row << 2);
  }
  return lit;
}

function dot(a: number, b: number, c: number, x: number, y: number, z: number): number {
  return (Math.imul(a, x) + Math.imul(b, y) + Math.imul(c, z)) | 0;
}

/** `upright` runs from 1 for a vertical line to -1 for a level one. */
function lineStroke(lit: number, outline: number, upright: number, leansRight: boolean): string {
  const top = (31 - Math.clz32(outline & -outline)) >> 2;
  const bottom = (31 - Math.clz32(outline)) >> 2;
  if (upright < -0.45) return LEVEL_STROKES[top + bottom - 2];
  if ((outline & (outline - 1)) === 0 && (top === 1 || top === 4)) {
    // A line that only clips a corner is mostly drawn by the next cell.
    if (countOwn(lit) > 4) return "";
    return top === 1 ? (leansRight ? "'" : "`") : leansRight ? "," : ".";
  }
  if (upright < 0.8) return leansRight ? "/" : "\\";
  const bulge = bulgeOf(lit);
  return bulge === 0 ? "|" : bulge < 0 ? "(" : ")";
}

/** By the sum of a level line's first and last rows. */
const LEVEL_STROKES = '""--.__';

/** Negative where an upright edge bows to the left between the window's top and bottom, positive to the right. */
function bulgeOf(lit: number): number {
  const upper = EDGES[(lit >> 8) & ROW];
  const lower = EDGES[(lit >> 12) & ROW];
  if (upper === NO_EDGE || lower === NO_EDGE) return 0;
  const middle = (upper + lower) >> 1;
  // An edge that has left the window has done so on its lit side.
  const outside = 99 * Math.sign(countBits(lit & 0xcccccc) - countBits(lit & 0x333333));
  const top = EDGES[lit & ROW] === NO_EDGE ? outside : EDGES[lit & ROW];
  const bottom = EDGES[(lit >> 20) & ROW] === NO_EDGE ? outside : EDGES[(lit >> 20) & ROW];
  return middle < top && middle < bottom ? -1 : middle > top && middle > bottom ? 1 : 0;
}

const NO_EDGE = -1;
/** Where each possible row of a window changes between dark and lit, on average, in quarters of a sample. */
const EDGES = Int8Array.from({ length: ROW + 1 }, (_, row) => {
  const changes = (row ^ (row >> 1)) & 7;
  return changes === 0 ? NO_EDGE : (4 * (((changes >> 1) & 1) + (changes >> 2) * 2)) / countBits(changes);
});

function spotStroke(lit: number, outline: number): string {
  if (countOwn(lit) > 2) return "";
  return (outline & 0xfff000) === 0 ? "'" : (outline & 0x000fff) === 0 ? "." : "+";
}

function countOwn(lit: number): number {
  return countBits(lit & OWN);
}

/** Adds neighbouring counts in parallel: a loop's end would be mispredicted. */
function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}
