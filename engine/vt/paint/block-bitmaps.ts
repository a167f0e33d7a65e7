import { blockGlyphs, brailleGlyphs } from "../../cells/block-glyphs.ts";
import { type Bitmap, bitmapOf } from "./bitmap.ts";

const SEXTANTS = blockGlyphs("sextant");
const OCTANTS = blockGlyphs("octant");
const BRAILLE = brailleGlyphs();
const BLANK_BRAILLE = 0x2800;

/** The blocks that fill one to seven eighths of a cell from each edge. */
const FROM_BOTTOM = [..."▁▂▃▄▅▆▇"];
const FROM_LEFT = [..."▏▎▍▌▋▊▉"];
const FROM_TOP = [..."▔\u{1fb82}\u{1fb83}▀\u{1fb84}\u{1fb85}\u{1fb86}"];
const FROM_RIGHT = [..."▕\u{1fb87}\u{1fb88}▐\u{1fb89}\u{1fb8a}\u{1fb8b}"];

/** The bitmap of a block, shade, quadrant, sextant, octant or braille character. */
export function blockBitmap(code: number): Bitmap | undefined {
  const glyph = String.fromCodePoint(code);
  const has = (mask: number, x: number, row: number): boolean => ((mask >> (2 * row + (x >> 2))) & 1) === 1;

  const octant = OCTANTS.indexOf(code);
  if (octant >= 0) return bitmapOf((x, y) => has(octant, x, y >> 2));
  const sextant = SEXTANTS.indexOf(code);
  if (sextant >= 0) return bitmapOf((x, y) => has(sextant, x, y < 5 ? 0 : y < 11 ? 1 : 2));
  const dots = code === BLANK_BRAILLE ? 0 : BRAILLE.indexOf(code);
  const isMiddle = (place: number): boolean => place % 4 === 1 || place % 4 === 2;
  if (dots >= 0) return bitmapOf((x, y) => has(dots, x, y >> 2) && isMiddle(x) && isMiddle(y));

  if (FROM_BOTTOM.includes(glyph)) return bitmapOf((_, y) => 7 - (y >> 1) <= FROM_BOTTOM.indexOf(glyph));
  if (FROM_TOP.includes(glyph)) return bitmapOf((_, y) => y >> 1 <= FROM_TOP.indexOf(glyph));
  if (FROM_LEFT.includes(glyph)) return bitmapOf((x) => x <= FROM_LEFT.indexOf(glyph));
  if (FROM_RIGHT.includes(glyph)) return bitmapOf((x) => 7 - x <= FROM_RIGHT.indexOf(glyph));

  if (glyph === "▒") return bitmapOf((x, y) => (x + y) % 2 === 0);
  if (glyph === "░" || glyph === "▓") return bitmapOf((x, y) => ((x + 2 * y) % 4 === 0) === (glyph === "░"));
  return undefined;
}
