import { swapRedBlue } from "../../../core/color.ts";
import { OPAQUE } from "../../../raster/blend.ts";
import { ATLAS_COLUMNS, type Atlas } from "./atlas.ts";
import { type Painter, TILE_WORDS, type Tiles } from "./tiles.ts";

const SOLID = 0xffffffff;

/** Paints the cells that have changed into an image, for browsers without WebGL. */
export function canvasPainter(): Painter {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  let last: { tiles: Tiles; shown: Uint32Array; image: ImageData } | undefined;

  return {
    name: "canvas",
    canvas,
    paint(tiles) {
      const { cols, rows, words, atlas } = tiles;
      if (last?.tiles !== tiles) {
        last = {
          tiles,
          shown: new Uint32Array(words.length).fill(SOLID),
          image: new ImageData(canvas.width, canvas.height),
        };
      }
      const { shown, image } = last;
      const pixels = new Int32Array(image.data.buffer);
      let [top, bottom] = [rows, 0];
      for (let row = 0, at = 0; row < rows; row++) {
        for (let col = 0; col < cols; col++, at += TILE_WORDS) {
          if (words[at] === shown[at] && words[at + 1] === shown[at + 1] && words[at + 2] === shown[at + 2]) continue;
          const corner = row * atlas.cellHeight * image.width + col * atlas.cellWidth;
          paintCell(pixels, corner, image.width, atlas, words, at);
          top = Math.min(top, row);
          bottom = row + 1;
        }
      }
      shown.set(words);
      if (top >= bottom) return;
      context.putImageData(image, 0, 0, 0, top * atlas.cellHeight, image.width, (bottom - top) * atlas.cellHeight);
    },
    dispose() {
      last = undefined;
      canvas.width = 0;
    },
  };
}

function paintCell(pixels: Int32Array, corner: number, width: number, atlas: Atlas, words: Uint32Array, at: number) {
  const { cellWidth, cellHeight, pixels: glyphs } = atlas;
  const ink = swapRedBlue(words[at + 1]) | OPAQUE;
  const paper = swapRedBlue(words[at + 2]) | OPAQUE;
  let from = atlas.startOf(words[at]);
  for (let y = 0, to = corner; y < cellHeight; y++, to += width, from += ATLAS_COLUMNS * cellWidth) {
    for (let x = 0; x < cellWidth; x++) {
      const glyph = glyphs[from + x] | 0;
      pixels[to + x] = glyph === 0 ? paper : glyph === ~0 ? ink : blend(glyph, ink, paper);
    }
  }
}

/** The same sum as in the WebGL painter's shader. */
function blend(glyph: number, ink: number, paper: number): number {
  const alpha = (glyph >>> 24) / 255;
  let word = OPAQUE;
  for (let shift = 0; shift < 24; shift += 8) {
    const over = (((glyph >> shift) & 255) * ((ink >> shift) & 255)) / 255;
    const under = (paper >> shift) & 255;
    word |= (under + (over - under) * alpha + 0.5) << shift;
  }
  return word;
}
