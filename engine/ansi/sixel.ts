import type { Rect } from "../core/image.ts";
import type { ByteBuffer } from "./byte-buffer.ts";
import { type PixelPicture, UNCOVERED } from "./pixel-picture.ts";
import { putNumber } from "./sequences.ts";
import { SixelPalette } from "./sixel-palette.ts";

const BAND_LINES = 6;
/** xterm crops an image to this many pixels each way, unless it is told otherwise. */
const LONGEST_SIDE = 1000;
const NONE = -1;
const EMPTY_SIXEL = 0x3f;
const REPEAT = 0x21;
const SELECT_COLOR = 0x23;
const BAND_START = 0x24;
/** A stroke is a stretch of one sixel in one colour. Its words are its left, right, sixel, and the next stroke. */
const STROKE_WORDS = 4;
/** A colour's number, then a gap and a stretch of four digits each. */
const MOST_BYTES_A_STROKE = 18;

/** Sends pictures as sixels. Cells that hold text are left transparent, since a sixel would paint over them. */
export class SixelWriter {
  readonly #out: ByteBuffer;
  readonly #palette = new SixelPalette();
  #strokes = new Int32Array(0);
  #strokesEnd = 0;
  /** For each colour: its first and last stroke in the band, and whether this image has defined it. */
  readonly #firstStrokes = new Int32Array(256);
  readonly #lastStrokes = new Int32Array(256).fill(NONE);
  readonly #isDefined = new Uint8Array(256);
  /** The stretches of a band's lines that are alike: where the line starts, its row of cells, and its bits. */
  readonly #layers = new Int32Array(BAND_LINES * 3);

  constructor(out: ByteBuffer) {
    this.#out = out;
  }

  /** Sends rectangles that cover the stale cells. */
  write(picture: PixelPicture): void {
    const rects = staleRects(picture);
    if (rects.length === 0) return;
    this.#palette.fit(picture.pixels);
    const words = picture.sliceColumns.length * BAND_LINES * STROKE_WORDS;
    if (this.#strokes.length < words) this.#strokes = new Int32Array(words);
    for (const rect of rects) this.#writeRect(picture, rect);
  }

  #writeRect(picture: PixelPicture, rect: Rect): void {
    const out = this.#out;
    const { area, cell } = picture;
    const top = rect.y * cell.height;
    const bottom = top + rect.height * cell.height;
    out.text(`\x1b[${area.y + rect.y + 1};${area.x + rect.x + 1}H`);
    out.text(`\x1bP0;1q"1;1;${rect.width * cell.width};${bottom - top}`);
    this.#isDefined.fill(0);
    for (let y = top, written = top; y < bottom; y += BAND_LINES) {
      this.#traceBand(picture, rect, this.#findLayers(picture, y, Math.min(y + BAND_LINES, bottom)));
      // Text may cover a whole band, and an image that ends by moving down can scroll the screen.
      if (this.#strokesEnd === 0) continue;
      for (; written < y; written += BAND_LINES) out.text("-");
      this.#writeBand();
    }
    out.text("\x1b\\");
  }

  /** Fills `#layers` for lines `top` to `bottom`, and returns where they end. */
  #findLayers({ lines, cell, area }: PixelPicture, top: number, bottom: number): number {
    const layers = this.#layers;
    let end = 0;
    for (let y = top; y < bottom; y++) {
      if (y === top || lines[y] !== lines[y - 1] || y % cell.height === 0) {
        layers[end++] = lines[y];
        layers[end++] = Math.floor(y / cell.height) * area.width;
        layers[end++] = 0;
      }
      layers[end - 1] |= 1 << (y - top);
    }
    return end;
  }

  /** Gathers a band's strokes by colour. */
  #traceBand(picture: PixelPicture, rect: Rect, layersEnd: number): void {
    const { firstSlices, sliceColumns, sliceWidths, covers } = picture;
    const { indexes } = this.#palette;
    const layers = this.#layers;
    this.#strokesEnd = 0;
    for (let col = rect.x, left = 0; col < rect.x + rect.width; col++) {
      let open = 0;
      for (let layer = 0; layer < layersEnd; layer += 3)
        if (covers[layers[layer + 1] + col] === UNCOVERED) open |= layers[layer + 2];
      for (let slice = firstSlices[col]; slice < firstSlices[col + 1]; slice++) {
        const column = sliceColumns[slice];
        const right = left + sliceWidths[slice];
        for (let layer = 0, rest = open; rest !== 0; layer += 3) {
          if ((rest & layers[layer + 2]) === 0) continue;
          const color = indexes[layers[layer] + column];
          let bits = layers[layer + 2];
          for (let other = layer + 3; other < layersEnd; other += 3) {
            if (indexes[layers[other] + column] === color) bits |= layers[other + 2];
          }
          this.#addStroke(color, left, right, bits & rest);
          rest &= ~bits;
        }
        left = right;
      }
    }
  }

  #addStroke(color: number, left: number, right: number, bits: number): void {
    const strokes = this.#strokes;
    const last = this.#lastStrokes[color];
    if (last !== NONE && strokes[last + 1] === left && strokes[last + 2] === bits) {
      strokes[last + 1] = right;
      return;
    }
    const at = this.#strokesEnd;
    strokes[at] = left;
    strokes[at + 1] = right;
    strokes[at + 2] = bits;
    strokes[at + 3] = NONE;
    if (last === NONE) this.#firstStrokes[color] = at;
    else strokes[last + 3] = at;
    this.#lastStrokes[color] = at;
    this.#strokesEnd = at + STROKE_WORDS;
  }

  #writeBand(): void {
    const out = this.#out;
    const strokes = this.#strokes;
    const { definitions } = this.#palette;
    for (let color = 0; color < definitions.length; color++) {
      if (this.#lastStrokes[color] === NONE || this.#isDefined[color]) continue;
      out.text(definitions[color]);
      this.#isDefined[color] = 1;
    }
    out.reserve((this.#strokesEnd / STROKE_WORDS) * MOST_BYTES_A_STROKE);
    const { view } = out;
    let at = out.length;
    for (let color = 0, x = 0; color < definitions.length; color++) {
      if (this.#lastStrokes[color] === NONE) continue;
      this.#lastStrokes[color] = NONE;
      const first = this.#firstStrokes[color];
      if (x > strokes[first]) {
        view.setUint8(at++, BAND_START);
        x = 0;
      }
      view.setUint8(at, SELECT_COLOR);
      at = putNumber(view, at + 1, color);
      for (let stroke = first; stroke !== NONE; stroke = strokes[stroke + 3]) {
        at = putSixels(view, at, EMPTY_SIXEL, strokes[stroke] - x);
        x = strokes[stroke + 1];
        at = putSixels(view, at, EMPTY_SIXEL + strokes[stroke + 2], x - strokes[stroke]);
      }
    }
    out.length = at;
  }
}

function putSixels(view: DataView, at: number, sixel: number, count: number): number {
  if (count <= 4) {
    view.setInt32(at, Math.imul(sixel, 0x01010101));
    return at + count;
  }
  view.setUint8(at, REPEAT);
  const end = putNumber(view, at + 1, count);
  view.setUint8(end, sixel);
  return end + 1;
}

/** For each stretch of rows with stale cells, the rectangle around them, in pieces that xterm takes whole. */
function staleRects({ area, cell, stale }: PixelPicture): Rect[] {
  const mostCols = Math.max(1, Math.floor(LONGEST_SIDE / cell.width));
  const mostRows = Math.max(1, Math.floor(LONGEST_SIDE / cell.height));
  const rects: Rect[] = [];
  for (let left = 0; left < area.width; left += mostCols) {
    let rect: Rect | undefined;
    for (let y = 0; y < area.height; y++) {
      const flags = stale.subarray(y * area.width + left, y * area.width + Math.min(left + mostCols, area.width));
      const first = left + flags.indexOf(1);
      if (first < left) {
        rect = undefined;
        continue;
      }
      if (!rect || rect.height === mostRows) {
        rect = { x: first, y, width: 0, height: 0 };
        rects.push(rect);
      }
      const right = Math.max(rect.x + rect.width, left + flags.lastIndexOf(1) + 1);
      rect.x = Math.min(rect.x, first);
      rect.width = right - rect.x;
      rect.height++;
    }
  }
  return rects;
}
