import { Attribute, CLUSTER, SPACE } from "../../core/cell-grid.ts";
import { swapRedBlue } from "../../core/color.ts";
import { createImage, type Image, pixelWords } from "../../core/image.ts";
import { OPAQUE } from "../../raster/blend.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "../input-modes.ts";
import { ATTRIBUTE_SHIFT, CELL_WORDS, type Line, TAIL } from "../line.ts";
import { BACKGROUND, FOREGROUND, resolveColor } from "../palette.ts";
import type { VirtualTerminal } from "../terminal.ts";
import type { Bitmap } from "./bitmap.ts";
import { glyphBitmap } from "./glyph-bitmaps.ts";

/** Bounds the cache, for output that runs through all of Unicode. */
const MAX_CACHED = 65536;

/** How one cell looks. The colours are `0xrrggbb`. */
export interface CellLook {
  bitmap: Bitmap;
  ink: number;
  paper: number;
}

/** Works out how cells look, and remembers the bitmaps that it has made. */
export class CellLooks {
  readonly #bitmaps = new Map<number | string, Bitmap>();
  readonly #look: CellLook = { bitmap: new Uint8Array(0), ink: 0, paper: 0 };

  /** The result is reused by the next call. */
  at(line: Line, col: number): CellLook {
    const word = col * CELL_WORDS;
    const attributes = line.cells[word] >> ATTRIBUTE_SHIFT;
    const foreground = resolveColor(line.cells[word + 1], FOREGROUND);
    const background = resolveColor(line.cells[word + 2], BACKGROUND);
    const look = this.#look;
    look.bitmap = this.#bitmap(line, col, attributes);
    look.ink = attributes & Attribute.inverse ? background : foreground;
    look.paper = attributes & Attribute.inverse ? foreground : background;
    if (attributes & Attribute.dim) look.ink = ((look.ink & 0xfefefe) + (look.paper & 0xfefefe)) >> 1;
    // A blank shows no ink, so that it counts as unchanged in a film whatever pen wrote it.
    if (line.cells[word] === SPACE) look.ink = look.paper;
    return look;
  }

  #bitmap(line: Line, col: number, attributes: number): Bitmap {
    const glyph = line.glyphAt(col);
    const part = glyph === TAIL ? "right" : line.isWide(col) ? "left" : "whole";
    const start = glyph === TAIL ? col - 1 : col;
    const isSimple = part === "whole" && glyph !== CLUSTER;
    const key = isSimple ? line.cells[col * CELL_WORDS] : `${part} ${attributes} ${line.textAt(start)}`;
    let bitmap = this.#bitmaps.get(key);
    if (!bitmap) {
      if (this.#bitmaps.size >= MAX_CACHED) this.#bitmaps.clear();
      bitmap = glyphBitmap(line.textAt(start), part, attributes);
      this.#bitmaps.set(key, bitmap);
    }
    return bitmap;
  }
}

/** A picture of a terminal's cells, 8×16 pixels each, that is the same on every machine. It shows no cursor. */
export function paint(terminal: VirtualTerminal): Image {
  const image = createImage(terminal.cols * CELL_WIDTH, terminal.rows * CELL_HEIGHT);
  const pixels = pixelWords(image);
  const looks = new CellLooks();
  for (let row = 0; row < terminal.rows; row++) {
    const line = terminal.storedLine(row);
    for (let col = 0; line && col < line.cols; col++) {
      stamp(pixels, row * CELL_HEIGHT * image.width + col * CELL_WIDTH, image.width, looks.at(line, col));
    }
  }
  return image;
}

function stamp(pixels: Int32Array, corner: number, stride: number, look: CellLook): void {
  const ink = swapRedBlue(look.ink) | OPAQUE;
  const paper = swapRedBlue(look.paper) | OPAQUE;
  for (let y = 0, at = corner; y < CELL_HEIGHT; y++, at += stride) {
    const row = look.bitmap[y];
    for (let x = 0; x < CELL_WIDTH; x++) pixels[at + x] = row & (0x80 >> x) ? ink : paper;
  }
}
