/** The modes that draw two colours a cell with block characters. */
export type BlockMode = "half" | "quadrant" | "sextant" | "octant";

const HALVES = " ▀▄█";
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const FIRST_SEXTANT = 0x1fb00;
const FIRST_OCTANT = 0x1cd00;
const FIRST_BRAILLE = 0x2800;

/** Unicode numbers sextants and octants in mask order, skipping the shapes that it already had. */
const OLDER_SEXTANTS: Readonly<Record<number, string>> = { 0: " ", 21: "▌", 42: "▐", 63: "█" };
const OLDER_OCTANTS: Readonly<Record<number, string>> = {
  1: "\u{1cea8}",
  2: "\u{1ceab}",
  3: "\u{1fb82}",
  20: "\u{1fbe6}",
  40: "\u{1fbe7}",
  63: "\u{1fb85}",
  64: "\u{1cea3}",
  128: "\u{1cea0}",
  192: "▂",
  252: "▆",
};

/** Braille numbers its dots down each column, with the bottom row added last. */
const BRAILLE_DOTS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/** The code point for each mask of inked parts. A mask's bit is `columns * row + column`; `half` has one column. */
export function blockGlyphs(mode: BlockMode): Int32Array {
  if (mode === "half") return codePoints(HALVES);
  if (mode === "quadrant") return codePoints(QUADRANTS);
  if (mode === "sextant") return numberAround(OLDER_SEXTANTS, 64, FIRST_SEXTANT);
  const quadrants = Array.from(QUADRANTS, (glyph, mask) => [(mask & 3) * 0x05 + (mask >> 2) * 0x50, glyph]);
  return numberAround({ ...OLDER_OCTANTS, ...Object.fromEntries(quadrants) }, 256, FIRST_OCTANT);
}

/** The code point for each mask of raised dots, with bits as for octants. No dots is a space. */
export function brailleGlyphs(): Int32Array {
  return Int32Array.from({ length: 256 }, (_, mask) =>
    mask === 0 ? 0x20 : BRAILLE_DOTS.reduce((code, dot, bit) => code + ((mask >> bit) & 1) * dot, FIRST_BRAILLE),
  );
}

/** The code points of a string. */
export function codePoints(text: string): Int32Array {
  return Int32Array.from(text, (character) => character.codePointAt(0) ?? 0);
}

function numberAround(older: Readonly<Record<number, string>>, count: number, first: number): Int32Array {
  let next = first;
  return Int32Array.from({ length: count }, (_, mask) => older[mask]?.codePointAt(0) ?? next++);
}
