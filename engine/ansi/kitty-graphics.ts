import type { Size } from "../cells/viewport.ts";
import type { Rect } from "../core/image.ts";
import type { ByteBuffer } from "./byte-buffer.ts";
import { type PixelPicture, UNCOVERED } from "./pixel-picture.ts";
import { RunDeflater } from "./run-deflater.ts";

/** Removes every Kitty image from the screen and frees its data. */
export const DELETE_KITTY_IMAGES = "\x1b_Ga=d,d=A,q=2\x1b\\";

/** The picture goes as separate images of this many cells, so that a small change sends little. */
const TILE: Readonly<Size> = { width: 24, height: 4 };
/** The bytes that make the protocol's longest chunk, 4096 characters of base64. */
const CHUNK_BYTES = 3072;

/**
 * Sends pictures by the Kitty graphics protocol. They lie under glyphs but over cells' backgrounds, so the background
 * of text is painted into them.
 */
export class KittyWriter {
  readonly #out: ByteBuffer;
  readonly #deflater = new RunDeflater();
  /** The image that each tile shows now. */
  readonly #imageIds: number[] = [];

  constructor(out: ByteBuffer) {
    this.#out = out;
  }

  /** Removes every image. */
  clear(): void {
    this.#out.text(DELETE_KITTY_IMAGES);
    this.#imageIds.length = 0;
  }

  /** Sends the tiles that have a stale cell. */
  write(picture: PixelPicture): void {
    const { area, stale } = picture;
    for (let y = 0, index = 0; y < area.height; y += TILE.height) {
      for (let x = 0; x < area.width; x += TILE.width, index++) {
        const tile = {
          x,
          y,
          width: Math.min(TILE.width, area.width - x),
          height: Math.min(TILE.height, area.height - y),
        };
        if (hasAny(stale, area.width, tile)) this.#writeTile(picture, tile, index);
      }
    }
  }

  /** A tile has two ids. The new image is placed before the old one goes, so that there is never a hole. */
  #writeTile(picture: PixelPicture, tile: Rect, index: number): void {
    const out = this.#out;
    const { area, cell } = picture;
    const old = this.#imageIds[index];
    const id = old === 2 * index + 1 ? old + 1 : 2 * index + 1;
    const data = this.#compress(picture, tile);
    const size = `s=${tile.width * cell.width},v=${tile.height * cell.height},c=${tile.width},r=${tile.height}`;
    out.text(`\x1b[${area.y + tile.y + 1};${area.x + tile.x + 1}H`);
    for (let at = 0; at < data.length; at += CHUNK_BYTES) {
      const keys = at === 0 ? `a=T,i=${id},f=24,o=z,${size},z=-1,C=1,` : "";
      const more = at + CHUNK_BYTES < data.length ? 1 : 0;
      out.text(`\x1b_G${keys}q=2,m=${more};${data.subarray(at, at + CHUNK_BYTES).toBase64()}\x1b\\`);
    }
    if (old !== undefined) out.text(`\x1b_Ga=d,d=I,i=${old},q=2\x1b\\`);
    this.#imageIds[index] = id;
  }

  #compress(picture: PixelPicture, tile: Rect): Uint8Array {
    const { pixels, lines, sliceColumns, firstSlices, cell } = picture;
    const deflater = this.#deflater;
    const left = sliceColumns[firstSlices[tile.x]];
    const right = sliceColumns[firstSlices[tile.x + tile.width] - 1];
    deflater.begin(tile.width * cell.width, tile.height * cell.height);
    for (let row = tile.y; row < tile.y + tile.height; row++) {
      const bottom = (row + 1) * cell.height;
      for (let y = row * cell.height, repeats = 1; y < bottom; y += repeats) {
        addRuns(deflater, picture, lines[y], row, tile);
        repeats = 1;
        while (y + repeats < bottom && sameLine(pixels, lines[y], lines[y + repeats], left, right)) repeats++;
        deflater.endLine(repeats);
      }
    }
    return deflater.finish();
  }
}

/** Adds a tile's part of one line of pixels, which lies in a `row` of cells. */
function addRuns(deflater: RunDeflater, picture: PixelPicture, line: number, row: number, tile: Rect): void {
  const { pixels, sliceColumns, sliceWidths, firstSlices, covers, area } = picture;
  let runColor = 0;
  let count = 0;
  for (let col = tile.x, slice = firstSlices[col]; col < tile.x + tile.width; col++) {
    const cover = covers[row * area.width + col];
    for (const end = firstSlices[col + 1]; slice < end; slice++) {
      const color = cover === UNCOVERED ? pixels[line + sliceColumns[slice]] : cover;
      if (color !== runColor && count > 0) {
        deflater.run(runColor, count);
        count = 0;
      }
      runColor = color;
      count += sliceWidths[slice];
    }
  }
  deflater.run(runColor, count);
}

function sameLine(pixels: Int32Array, line: number, other: number, left: number, right: number): boolean {
  for (let x = left; x <= right && line !== other; x++) if (pixels[line + x] !== pixels[other + x]) return false;
  return true;
}

function hasAny(flags: Uint8Array, stride: number, { x, y, width, height }: Rect): boolean {
  for (let row = y; row < y + height; row++) {
    for (let col = x; col < x + width; col++) if (flags[row * stride + col]) return true;
  }
  return false;
}
