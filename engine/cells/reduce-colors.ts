import { Attribute, DEFAULT_COLOR, INDEXED } from "../core/cell-grid.ts";
import * as packed from "./packed-cells.ts";
import type { Palette } from "./palette.ts";

const { ATTRIBUTE_SHIFT, BLANK, CELL_WORDS, luma, setCell, TAIL, TEXT } = packed;

/** The 4×4 Bayer matrix. It is tied to the screen, so a still picture never shimmers. */
const BAYER = Uint8Array.of(0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);
/** In monochrome, two colours of a cell that are this far apart in brightness show as an edge. */
const EDGE_CONTRAST = 48;
const HALVES_SOLID = 3;
const OCTANTS_SOLID = 255;

/** A threshold from 0 to 15 for a point of the screen. */
function ditherAt(x: number, y: number): number {
  return BAYER[((y & 3) << 2) | (x & 3)];
}

/** Each channel's level after dithering, by `256 * threshold + level`, where `threshold` is the Bayer matrix's. */
export function ditheredLevels(spacing: number): Uint8ClampedArray {
  return new Uint8ClampedArray(16 * 256).map((_, at) => {
    const level = at & 255;
    // Black and full channels stay, so that plain backgrounds are not speckled.
    return level === 0 || level === 255 ? level : level + ((((at >> 8) * 2 - 15) * spacing) >> 5);
  });
}

function nudge(color: number, levels: Uint8ClampedArray, threshold: number): number {
  const start = threshold << 8;
  return (
    levels[start | (color & 255)] | (levels[start | ((color >> 8) & 255)] << 8) | (levels[start | (color >> 16)] << 16)
  );
}

/** Replaces each colour with the palette's nearest. `solid` is as in `CellStyle`, and `levels` dithers. */
export function reduceToPalette(
  cells: Int32Array,
  cols: number,
  palette: Palette,
  solid: number,
  levels: Uint8ClampedArray | undefined,
): void {
  const lowerPart = solid & (solid === HALVES_SOLID ? 2 : solid === OCTANTS_SOLID ? 0xf0 : ~3);
  for (let row = 0, at = 0; at < cells.length; row++) {
    for (let col = 0; col < cols; col++, at += CELL_WORDS) {
      let glyph = cells[at];
      let ink = cells[at + 1];
      let paper = cells[at + 2];
      if (levels && glyph < TEXT && paper !== DEFAULT_COLOR) {
        if (solid === 0) ink = nudge(ink, levels, ditherAt(col, row));
        else {
          // A plain cell is dithered as two squares. As one, it would meet only every other row of the matrix.
          if (glyph === BLANK) glyph = lowerPart;
          ink = nudge(ink, levels, ditherAt(col, row * 2 + 1));
          paper = nudge(paper, levels, ditherAt(col, row * 2));
        }
      }
      const background = paper === DEFAULT_COLOR ? paper : palette.nearest(paper);
      const foreground = glyph === BLANK ? background : palette.nearest(ink);
      if (foreground !== background || glyph === BLANK || glyph === TAIL)
        setCell(cells, at, glyph, foreground, background);
      else if (solid !== 0 && glyph < TEXT) setCell(cells, at, BLANK, background, background);
      else setCell(cells, at, glyph, ink === paper ? foreground : standOut(palette, ink, paper), background);
    }
  }
}

/** The nearest colour to `ink` that does not vanish into `paper`. */
function standOut(palette: Palette, ink: number, paper: number): number {
  const background = palette.nearest(paper);
  const limit = luma(paper) < 128 ? 0xffffff : 0;
  for (let color = ink, step = 0; step < 16; step++) {
    color += ((limit & 0xf0f0f0) >> 4) - ((color & 0xf0f0f0) >> 4);
    const found = palette.nearest(color);
    if (found !== background) return found;
  }
  return INDEXED | (limit === 0 ? 0 : 15);
}

/** Leaves only the terminal's own two colours. Blocks are inked where the picture is brighter than most of it. */
export function reduceToMono(cells: Int32Array, cols: number, solid: number, dither: boolean): void {
  const threshold = solid === 0 || dither ? 128 : inkThreshold(cells);
  for (let row = 0, at = 0; at < cells.length; row++) {
    for (let col = 0; col < cols; col++, at += CELL_WORDS) {
      let glyph = cells[at];
      if (glyph >= TEXT) {
        // A highlight, such as a menu's chosen line, would otherwise be lost.
        if (glyph !== TAIL && luma(cells[at + 2]) > luma(cells[at + 1])) glyph ^= Attribute.inverse << ATTRIBUTE_SHIFT;
      } else if (solid !== 0) {
        const ink = brightness(cells[at + 1]);
        const paper = brightness(cells[at + 2]);
        if (dither) glyph = (glyph & ditherMask(ink, col, row, solid)) | (~glyph & ditherMask(paper, col, row, solid));
        else if (ink - paper >= EDGE_CONTRAST || (ink >= threshold && paper < threshold)) glyph &= solid;
        else if (paper - ink >= EDGE_CONTRAST || (paper >= threshold && ink < threshold)) glyph ^= solid;
        else glyph = paper >= threshold ? solid : BLANK;
      }
      setCell(cells, at, glyph, DEFAULT_COLOR, DEFAULT_COLOR);
    }
  }
}

/** The parts of a cell to ink for an even tone. */
function ditherMask(level: number, col: number, row: number, solid: number): number {
  const parts = 32 - Math.clz32(solid);
  const shift = parts > 2 ? 1 : 0;
  let mask = 0;
  for (let part = 0; part < parts; part++) {
    const threshold = 8 + 16 * ditherAt((col << shift) + (part & shift), row * (parts >> shift) + (part >> shift));
    mask |= ((threshold - level) >>> 31) << part;
  }
  return mask;
}

/** The mean brightness, moved towards mid grey so that a plain background falls clearly on one side. */
function inkThreshold(cells: Int32Array): number {
  let total = 0;
  for (let at = 0; at < cells.length; at += CELL_WORDS) total += brightness(cells[at + 2]);
  return Math.round(((total * CELL_WORDS) / cells.length) * 0.75 + 32);
}

/** Luma, raised for strong colours: pure blue is dark, but a game that draws with it means it to be seen. */
export function brightness(color: number): number {
  return (luma(color) + Math.max(color & 255, (color >> 8) & 255, (color >> 16) & 255)) >> 1;
}
