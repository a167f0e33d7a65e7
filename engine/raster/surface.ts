import { type Color, toRgb } from "../core/color.ts";
import { type Image, pixelWords } from "../core/image.ts";
import { toWord, veil } from "./blend.ts";

/** Below this many pixels, a loop is quicker than a call to `fill`. */
const SHORT_RUN = 24;
const MOST_REMEMBERED_COLORS = 1024;

/** What the drawing routines write to: pixel words, and the clip rectangle, which always lies inside them. */
export class Surface {
  readonly pixels: Int32Array;
  readonly width: number;
  readonly height: number;
  left = 0;
  top = 0;
  /** One past the last column that may be drawn. */
  right = 0;
  /** One past the last row that may be drawn. */
  bottom = 0;
  // Views share their image's memory, so keeping them never shows stale pixels.
  readonly #views = new WeakMap<Uint8Array, Int32Array>();
  #lastData: Uint8Array | undefined;
  #lastView: Int32Array;
  readonly #colors = new Map<string, number>();
  #spareRow: Int32Array | undefined;
  #spareColumns: Int32Array | undefined;

  constructor(image: Image) {
    this.pixels = this.#lastView = pixelWords(image);
    this.width = this.right = image.width;
    this.height = this.bottom = image.height;
  }

  /** Room for one row of pixels, for a routine to use while it runs. */
  get spareRow(): Int32Array {
    this.#spareRow ??= new Int32Array(this.width);
    return this.#spareRow;
  }

  /** Room for a number about each column, likewise. */
  get spareColumns(): Int32Array {
    this.#spareColumns ??= new Int32Array(this.width);
    return this.#spareColumns;
  }

  /** A colour as a pixel word. Strings are remembered, since parsing one takes longer than drawing a small shape. */
  word(color: Color, alpha?: number): number {
    return toWord(typeof color === "string" ? (this.#colors.get(color) ?? this.#remember(color)) : color, alpha);
  }

  #remember(color: string): number {
    const rgb = toRgb(color);
    if (this.#colors.size === MOST_REMEMBERED_COLORS) this.#colors.clear();
    this.#colors.set(color, rgb);
    return rgb;
  }

  /** Limits drawing to the pixels from `left` and `top` up to `right` and `bottom`. NaN leaves nothing. */
  clip(left: number, top: number, right: number, bottom: number): void {
    const isEmpty = !(left < right && top < bottom);
    this.left = isEmpty ? 0 : within(left, 0, this.width);
    this.top = isEmpty ? 0 : within(top, 0, this.height);
    this.right = isEmpty ? 0 : within(right, 0, this.width);
    this.bottom = isEmpty ? 0 : within(bottom, 0, this.height);
  }

  /** Paints a run of pixels by index, unclipped. */
  run(start: number, end: number, word: number): void {
    const pixels = this.pixels;
    if (word >> 24 !== -1) veil(pixels, start, end, word);
    else if (end - start < SHORT_RUN) for (let at = start; at < end; at++) pixels[at] = word;
    else pixels.fill(word, start, end);
  }

  /** Paints what is visible of the pixels from `left` and `top` up to `right` and `bottom`, all whole numbers. */
  box(left: number, top: number, right: number, bottom: number, word: number): void {
    if (!(left < right && top < bottom)) return;
    const from = within(left, this.left, this.right);
    const to = within(right, this.left, this.right);
    const endRow = within(bottom, this.top, this.bottom);
    for (let row = within(top, this.top, this.bottom); row < endRow; row++) {
      this.run(row * this.width + from, row * this.width + to, word);
    }
  }

  /** An image's pixels as words that are safe to read while drawing here. */
  read(source: Image): Int32Array {
    const data = source?.data;
    if (data === undefined || data.length !== source.width * source.height * 4) throw notAnImage(source);
    return data === this.#lastData ? this.#lastView : this.#view(source);
  }

  #view(source: Image): Int32Array {
    const { data } = source;
    let view = this.#views.get(data);
    if (view === undefined) {
      view = pixelWords(source);
      if (view.buffer === this.pixels.buffer) return view.slice();
      if (view.buffer !== data.buffer) return view;
      this.#views.set(data, view);
    }
    this.#lastData = data;
    this.#lastView = view;
    return view;
  }
}

/** Clamps a whole number of any size to a range of pixels, as a 32-bit integer. NaN gives `min`. */
export function within(value: number, min: number, max: number): number {
  return value > min ? (value < max ? value | 0 : max) : min;
}

function notAnImage(source: Image): TypeError {
  if (source instanceof Promise) return new TypeError("Cannot draw a promise: expected an image, so await it first");
  const found = source?.data ? `${source.data.length} bytes as ${source.width}×${source.height} pixels` : source;
  return new TypeError(`Cannot draw ${found}: expected an image, { width, height, data }, with 4 bytes a pixel`);
}
