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
 * The character for the edge in a cell, or `""` if it has none. `corner` is the window's top left in `lumas`, and `dark`
 * and `bright` are the extremes about the cell. An edge belongs to the cell on its bright side, so it is drawn once.
 */
export function strokeAt(lumas: Uint8Array, corner: number, stride: number, dark: number, bright: number): string {
  const middle = (dark + bright) >> 1;
  let lit = 0;
  // The structure tensor, from the two diagonal differences of each 2×2 block.
  let falling = 0;
  let rising = 0;
  let both = 0;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let row = 0, at = corner; row < WINDOW_HEIGHT; row++, at += stride) {
    const e = lumas[at];
    const f = lumas[at + 1];
    const g = lumas[at + 2];
    const h = lumas[at + 3];
    const bits =
      (((middle - e) >> 31) & 1) | (((middle - f) >> 31) & 2) | (((middle - g) >> 31) & 4) | (((middle - h) >> 31) & 8);
    lit |= bits << (row * WINDOW_WIDTH);
    if (row > 0) {
      falling = (falling + Math.imul(f - a, f - a) + Math.imul(g - b, g - b) + Math.imul(h - c, h - c)) | 0;
      rising = (rising + Math.imul(b - e, b - e) + Math.imul(c - f, c - f) + Math.imul(d - g, d - g)) | 0;
      both = (both + Math.imul(f - a, b - e) + Math.imul(g - b, c - f) + Math.imul(h - c, d - g)) | 0;
    }
    a = e;
    b = f;
    c = g;
    d = h;
  }
  const outline = lit & ~((lit << 1) & (lit >> 1) & (lit << WINDOW_WIDTH) & (lit >> WINDOW_WIDTH)) & OWN;
  if (outline === 0) return "";
  // The line's direction at twice its angle, so that a thin line's two sides add up and do not cancel.
  const upright = 2 * both;
  const slant = falling - rising;
  const energy = Math.sqrt(upright * upright + slant * slant);
  const isLine = energy >= LEAST_ENERGY && energy * 5 >= (falling + rising) * 2;
  if (isLine) return lineStroke(lit, outline, upright / energy, slant > 0);
  return bright - dark >= SPOT_CONTRAST ? spotStroke(lit, outline) : "";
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
const LEVEL_STROKES = '""--._' + "_";

/** Negative where an upright edge bows to the left between the window's top and bottom, positive to the right. */
function bulgeOf(lit: number): number {
  const top = edgeOf(lit & ROW);
  const bottom = edgeOf((lit >> 20) & ROW);
  const middle = (edgeOf((lit >> 8) & ROW) + edgeOf((lit >> 12) & ROW)) / 2;
  const litSide = Math.sign(countBits(lit & 0xcccccc) - countBits(lit & 0x333333));
  const [above, below] = [top, bottom].map((edge) => (Number.isNaN(edge) ? 9 * litSide : edge));
  return middle < above && middle < below ? -1 : middle > above && middle > below ? 1 : 0;
}

/** Where one row of a window changes between dark and lit, on average. NaN if it does not. */
function edgeOf(row: number): number {
  const changes = (row ^ (row >> 1)) & 7;
  return (((changes >> 1) & 1) + (changes >> 2) * 2) / countBits(changes);
}

function spotStroke(lit: number, outline: number): string {
  if (countOwn(lit) > 2) return "";
  return (outline & 0xfff000) === 0 ? "'" : (outline & 0x000fff) === 0 ? "." : "+";
}

function countOwn(lit: number): number {
  return countBits(lit & OWN);
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
