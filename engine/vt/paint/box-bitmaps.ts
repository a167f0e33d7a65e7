import { CELL_HEIGHT, CELL_WIDTH } from "../input-modes.ts";
import { type Bitmap, bitmapOf } from "./bitmap.ts";

const FIRST_BOX = 0x2500;
/**
 * For U+2500 to U+257F, the weights of the arms that go up, right, down and left: 1 light, 2 heavy, 3 double.
 * A weight is also half of the arm's width in pixels.
 */
const ARMS = `0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220
0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120
2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212
0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212
2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020
0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130
3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001
1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010`.split(/\s/);
const DOUBLE = 3;
const ARC_RADIUS = 4;
/** The characters with two, three and four dashes, and where along the cell each kind has its gaps. */
const DASHES = [
  { glyphs: "╌╍╎╏", across: [3, 7], down: [6, 7, 14, 15] },
  { glyphs: "┄┅┆┇", across: [2, 5, 7], down: [3, 4, 9, 10, 14, 15] },
  { glyphs: "┈┉┊┋", across: [1, 3, 5, 7], down: [2, 3, 6, 7, 10, 11, 14, 15] },
];

/** The bitmap of a box-drawing character, whose lines meet those of its neighbours exactly. */
export function boxBitmap(code: number): Bitmap | undefined {
  if (!ARMS[code - FIRST_BOX]) return undefined;
  const arms = Array.from(ARMS[code - FIRST_BOX], Number);
  const glyph = String.fromCodePoint(code);
  const dashes = DASHES.find(({ glyphs }) => glyphs.includes(glyph));
  return bitmapOf((x, y) => {
    const dx = x + 0.5 - CELL_WIDTH / 2;
    const dy = y + 0.5 - CELL_HEIGHT / 2;
    if ("╱╲╳".includes(glyph)) return isOnDiagonal(glyph, dx, dy);
    if ("╭╮╯╰".includes(glyph)) return isOnArc(arms[1] ? dx : -dx, arms[2] ? dy : -dy);
    if (arms[0] ? dashes?.down.includes(y) : dashes?.across.includes(x)) return false;
    return isOnArms(arms, dx, dy);
  });
}

function isOnDiagonal(glyph: string, dx: number, dy: number): boolean {
  return (glyph !== "╲" && Math.abs(dx + dy / 2) < 1) || (glyph !== "╱" && Math.abs(dx - dy / 2) < 1);
}

/** For the corner that joins right to down. */
function isOnArc(dx: number, dy: number): boolean {
  const [a, b] = [Math.min(dx - ARC_RADIUS, 0), Math.min(dy - ARC_RADIUS, 0)];
  return Math.abs(Math.sqrt(a * a + b * b) - ARC_RADIUS) < 1;
}

/** Each arm is a band that reaches to the far side of those that it meets. A double one is hollowed out. */
function isOnArms(arms: number[], dx: number, dy: number): boolean {
  let isInk = false;
  for (const [side, weight] of arms.entries()) {
    const along = [-dy, dx, dy, -dx][side];
    const across = Math.abs(side % 2 === 0 ? dx : dy);
    const [next, opposite, previous] = [1, 2, 3].map((turn) => arms[(side + turn) % 4]);
    const crossing = Math.max(next, previous);
    const isCapped = crossing > 0 && (!opposite || (next > 0 && previous > 0));
    const hollowFrom = crossing === DOUBLE ? -1 : isCapped ? 1 : 0;
    if (weight === DOUBLE && across < 1 && along > hollowFrom) return false;
    isInk ||= across < weight && along > -crossing;
  }
  return isInk;
}
