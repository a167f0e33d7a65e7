import type { Surface } from "./surface.ts";

/** How text is printed in pixels. */
export interface PrintOptions {
  /** Which part of each line lies at x. Default `"left"`. */
  align?: "left" | "center" | "right";
  /** The size of each of the font's pixels. Default 1. */
  scale?: number;
  /** From 0, invisible, to 1. */
  alpha?: number;
}

const GLYPH_WIDTH = 3;
const GLYPH_HEIGHT = 6;
const ADVANCE = GLYPH_WIDTH + 1;
const LINE_HEIGHT = GLYPH_HEIGHT + 1;
const GLYPHS_PER_BAND = 24;
const FIRST_CODE = 32;
const INK = 0x23;

/** Printable ASCII in order, then a block that stands for every other character. The sixth row is for descenders. */
const SHEET = [
  //    !   "   #   $   %   &   '   (   )   *   +   ,   -   .   /   0   1   2   3   4   5   6   7
  "... .#. #.# #.# .## #.# .#. .#. ..# #.. #.# ... ... ... ... ..# ### .#. ### ### #.# ### ### ###",
  "... .#. #.# ### ##. ..# #.# .#. .#. .#. .#. .#. ... ... ... ..# #.# ##. ..# ..# #.# #.. #.. ..#",
  "... .#. ... #.# .#. .#. .#. ... .#. .#. #.# ### ... ### ... .#. #.# .#. ### .## ### ### ### ..#",
  "... ... ... ### .## #.. #.# ... .#. .#. ... .#. ... ... ... #.. #.# .#. #.. ..# ..# ..# #.# .#.",
  "... .#. ... #.# ##. #.# .## ... ..# #.. ... ... .#. ... .#. #.. ### ### ### ### ..# ### ### .#.",
  "... ... ... ... .#. ... ... ... ... ... ... ... #.. ... ... ... ... ... ... ... ... ... ... ...",
  //8   9   :   ;   <   =   >   ?   @   A   B   C   D   E   F   G   H   I   J   K   L   M   N   O
  "### ### ... ... ..# ... #.. ##. .## .#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #.# ### .#.",
  "#.# #.# .#. .#. .#. ### .#. ..# #.# #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.#",
  "### ### ... ... #.. ... ..# .#. #.# ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. ### #.# #.#",
  "#.# ..# .#. .#. .#. ### .#. ... #.. #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.# #.# #.#",
  "### ### ... #.. ..# ... #.. .#. .## #.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.# #.# .#.",
  "... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ...",
  //P   Q   R   S   T   U   V   W   X   Y   Z   [   \   ]   ^   _   `   a   b   c   d   e   f   g
  "##. .#. ##. .## ### #.# #.# #.# #.# #.# ### .## #.. ##. .#. ... #.. ... #.. ... ..# ... ..# ...",
  "#.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..# .#. #.. .#. #.# ... .#. .## ##. .## .## .#. .#. .##",
  "##. #.# ##. .#. .#. #.# #.# ### .#. .#. .#. .#. .#. .#. ... ... ... #.# #.# #.. #.# ### ### #.#",
  "#.. #.# #.# ..# .#. #.# #.# ### #.# .#. #.. .#. ..# .#. ... ... ... #.# #.# #.. #.# #.. .#. .##",
  "#.. .#. #.# ##. .#. ### .#. #.# #.# .#. ### .## ..# ##. ... ... ... .## ##. .## .## .## .#. ..#",
  "... ..# ... ... ... ... ... ... ... ... ... ... ... ... ... ### ... ... ... ... ... ... ... ##.",
  //h   i   j   k   l   m   n   o   p   q   r   s   t   u   v   w   x   y   z   {   |   }   ~   other
  "#.. .#. .#. #.. ##. ... ... ... ... ... ... ... .#. ... ... ... ... ... ... .## .#. ##. ... ###",
  "##. ... ... #.# .#. ### ##. .#. ##. .## #.# .## ### #.# #.# #.# #.# #.# ### .#. .#. .#. ..# ###",
  "#.# .#. .#. ##. .#. ### #.# #.# #.# #.# ##. ##. .#. #.# #.# #.# .#. #.# .#. #.. .#. ..# ### ###",
  "#.# .#. .#. ##. .#. #.# #.# #.# #.# #.# #.. ..# .#. #.# #.# ### .#. .## #.. .#. .#. .#. #.. ###",
  "#.# .#. .#. #.# .## #.# #.# .#. ##. .## #.. ##. ..# .## .#. ### #.# ..# ### .## .#. ##. ... ###",
  "... ... #.. ... ... ... ... ... #.. ..# ... ... ... ... ... ... ... ##. ... ... .#. ... ... ...",
];

/** The lines of a text, one glyph to a code unit. Accents are dropped, since 3 × 5 pixels have no room for them. */
function glyphLines(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return [String(text)];
  return text
    .normalize("NFD")
    .replace(/[\p{M}\r]/gu, "")
    .replace(/[^ -~\n]/gu, (other) => (/\s/.test(other) ? " " : "\x7f"))
    .split("\n");
}

function lineWidth(line: string): number {
  return Math.max(0, line.length * ADVANCE - 1);
}

/** The size in pixels of what `print` draws, with room for descenders. */
export function printSize(text: string, scale = 1): { width: number; height: number } {
  const lines = glyphLines(text);
  const widest = lines.reduce((width, line) => Math.max(width, lineWidth(line)), 0);
  return { width: widest * scale, height: (lines.length * LINE_HEIGHT - 1) * scale };
}

/** Prints text in the small font, visiting only the glyphs that can be seen. */
export function printText(
  surface: Surface,
  x: number,
  y: number,
  text: string,
  word: number,
  { align = "left", scale = 1 }: PrintOptions,
): void {
  if (!(scale > 0)) return;
  const advance = ADVANCE * scale;
  let top = y;
  for (const line of glyphLines(text)) {
    if (top < surface.bottom && top + GLYPH_HEIGHT * scale > surface.top) {
      const width = lineWidth(line) * scale;
      const left = x - Math.floor(align === "right" ? width : align === "center" ? width / 2 : 0);
      const end = Math.min(line.length, (surface.right - left) / advance);
      for (let index = Math.max(0, Math.floor((surface.left - left) / advance)); index < end; index++) {
        printGlyph(surface, left + index * advance, top, line.charCodeAt(index) - FIRST_CODE, word, scale);
      }
    }
    top += LINE_HEIGHT * scale;
  }
}

function printGlyph(surface: Surface, x: number, y: number, glyph: number, word: number, scale: number): void {
  const band = Math.floor(glyph / GLYPHS_PER_BAND) * GLYPH_HEIGHT;
  const offset = (glyph % GLYPHS_PER_BAND) * ADVANCE;
  for (let row = 0; row < GLYPH_HEIGHT; row++) {
    const art = SHEET[band + row];
    const top = Math.floor(y + row * scale);
    const bottom = Math.floor(y + (row + 1) * scale);
    for (let column = 0; column < GLYPH_WIDTH; column++) {
      if (art.charCodeAt(offset + column) !== INK) continue;
      surface.box(Math.floor(x + column * scale), top, Math.floor(x + (column + 1) * scale), bottom, word);
    }
  }
}
