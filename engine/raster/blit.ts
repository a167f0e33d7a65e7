import type { Color } from "../core/color.ts";
import type { Image, Rect } from "../core/image.ts";
import { cos, sin, type Vector } from "../core/math.ts";
import { blendRow, multiplyWords, paint } from "./blend.ts";
import { type Surface, within } from "./surface.ts";

/** How an image is drawn. The steps apply in this order. */
export interface ImageOptions {
  /** The part of the image to draw. Default all of it. */
  region?: Rect;
  /** Swaps x and y, as Tiled's diagonal flip does. */
  flipDiagonal?: boolean;
  /** Mirrors left and right. */
  flipX?: boolean;
  /** Mirrors top and bottom. */
  flipY?: boolean;
  /** Grows from the top left, by one factor or one for each axis. A negative factor also mirrors. */
  scale?: number | Vector;
  /** Radians, clockwise about the centre. */
  rotation?: number;
  /** Multiplies every pixel's colour. */
  tint?: Color;
  /** From 0, invisible, to 1. */
  alpha?: number;
}

const UNTINTED = -1;

/** Draws an image with its top left at whole-number coordinates of any size. */
export function blit(surface: Surface, source: Image, x: number, y: number, options: ImageOptions): void {
  const words = surface.read(source);
  const { region, flipDiagonal, scale = 1, rotation = 0, tint, alpha = 1 } = options;
  const tintWord = tint === undefined && alpha === 1 ? UNTINTED : surface.word(tint ?? 0xffffff, alpha);
  let first = 0;
  let across = source.width;
  let down = source.height;
  let isDirect = scale === 1 && rotation === 0;
  if (region !== undefined) {
    const u = region.x | 0;
    const v = region.y | 0;
    across = region.width | 0;
    down = region.height | 0;
    first = v * source.width + u;
    isDirect &&= u === region.x && v === region.y && across === region.width && down === region.height;
    isDirect &&= u >= 0 && v >= 0 && u + across <= source.width && v + down <= source.height;
  }
  if (!isDirect) {
    resample(surface, source, words, x, y, options, tintWord);
    return;
  }

  const width = flipDiagonal ? down : across;
  const height = flipDiagonal ? across : down;
  if (!(x < surface.right && y < surface.bottom && x + width > surface.left && y + height > surface.top)) return;
  // Flips are only a matter of where reading starts and which way it steps.
  let stepX = flipDiagonal ? source.width : 1;
  let stepY = flipDiagonal ? 1 : source.width;
  if (options.flipX) {
    first += (width - 1) * stepX;
    stepX = -stepX;
  }
  if (options.flipY) {
    first += (height - 1) * stepY;
    stepY = -stepY;
  }
  const left = Math.max(x | 0, surface.left);
  const top = Math.max(y | 0, surface.top);
  const columns = Math.min((x | 0) + width, surface.right) - left;
  const rows = Math.min((y | 0) + height, surface.bottom) - top;
  const from = (first + (left - (x | 0)) * stepX + (top - (y | 0)) * stepY) | 0;
  const to = top * surface.width + left;
  if (tintWord === UNTINTED) copy(surface, to, words, from, stepX, stepY, columns, rows);
  else copyTinted(surface, to, words, from, stepX, stepY, columns, rows, tintWord);
}

/**
 * The hottest loop in 2D. Four pixels share one test, since sprites are mostly solid runs and empty runs. It calls
 * nothing, which makes it much faster on V8, and so leaves a row's translucent pixels to a second pass.
 */
function copy(
  { pixels, width }: Surface,
  to: number,
  words: Int32Array,
  from: number,
  stepX: number,
  stepY: number,
  columns: number,
  rows: number,
): void {
  for (let row = 0; row < rows; row++) {
    const first = (from + Math.imul(row, stepY)) | 0;
    const start = (to + Math.imul(row, width)) | 0;
    const end = (start + columns) | 0;
    let read = first;
    let at = start;
    let skipped = 0;
    for (const lastFour = (end - 4) | 0; at <= lastFour; at = (at + 4) | 0) {
      const a = words[read];
      read = (read + stepX) | 0;
      const b = words[read];
      read = (read + stepX) | 0;
      const c = words[read];
      read = (read + stepX) | 0;
      const d = words[read];
      read = (read + stepX) | 0;
      if ((a & b & c & d) >> 24 === -1) {
        pixels[at] = a;
        pixels[(at + 1) | 0] = b;
        pixels[(at + 2) | 0] = c;
        pixels[(at + 3) | 0] = d;
      } else if ((a | b | c | d) >> 24 !== 0) {
        if (a >> 24 === -1) pixels[at] = a;
        else skipped |= a;
        if (b >> 24 === -1) pixels[(at + 1) | 0] = b;
        else skipped |= b;
        if (c >> 24 === -1) pixels[(at + 2) | 0] = c;
        else skipped |= c;
        if (d >> 24 === -1) pixels[(at + 3) | 0] = d;
        else skipped |= d;
      }
    }
    for (; at < end; at++, read = (read + stepX) | 0) {
      const word = words[read];
      if (word >> 24 === -1) pixels[at] = word;
      else skipped |= word;
    }
    if (skipped >> 24 !== 0) blendRow(pixels, start, end, words, first, stepX);
  }
}

function copyTinted(
  { pixels, width }: Surface,
  to: number,
  words: Int32Array,
  from: number,
  stepX: number,
  stepY: number,
  columns: number,
  rows: number,
  tint: number,
): void {
  for (let row = 0; row < rows; row++) {
    let read = (from + Math.imul(row, stepY)) | 0;
    const start = (to + Math.imul(row, width)) | 0;
    for (let at = start; at < start + columns; at++, read = (read + stepX) | 0) {
      const word = words[read];
      if (word >> 24 !== 0) paint(pixels, at, multiplyWords(word, tint));
    }
  }
}

/** The general case: maps the centre of each visible pixel back into the image, and takes the nearest pixel. */
function resample(
  surface: Surface,
  source: Image,
  words: Int32Array,
  x: number,
  y: number,
  { region, flipDiagonal, flipX, flipY, scale = 1, rotation = 0 }: ImageOptions,
  tint: number,
): void {
  const regionX = region ? Math.floor(region.x) : 0;
  const regionY = region ? Math.floor(region.y) : 0;
  const across = region ? Math.floor(region.width) : source.width;
  const down = region ? Math.floor(region.height) : source.height;
  const minU = within(regionX, 0, source.width);
  const minV = within(regionY, 0, source.height);
  const endU = within(regionX + across, 0, source.width);
  const endV = within(regionY + down, 0, source.height);

  const scaleX = (typeof scale === "number" ? scale : scale.x) * (flipX ? -1 : 1);
  const scaleY = (typeof scale === "number" ? scale : scale.y) * (flipY ? -1 : 1);
  const halfWidth = ((flipDiagonal ? down : across) * Math.abs(scaleX)) / 2;
  const halfHeight = ((flipDiagonal ? across : down) * Math.abs(scaleY)) / 2;
  const cosine = cos(rotation);
  const sine = sin(rotation);
  const reachX = Math.abs(cosine) * halfWidth + Math.abs(sine) * halfHeight;
  const reachY = Math.abs(sine) * halfWidth + Math.abs(cosine) * halfHeight;
  const left = within(Math.floor(x + halfWidth - reachX), surface.left, surface.right);
  const top = within(Math.floor(y + halfHeight - reachY), surface.top, surface.bottom);
  const right = within(Math.ceil(x + halfWidth + reachX), surface.left, surface.right);
  const bottom = within(Math.ceil(y + halfHeight + reachY), surface.top, surface.bottom);

  const uPerX = flipDiagonal ? -sine / scaleY : cosine / scaleX;
  const vPerX = flipDiagonal ? cosine / scaleX : -sine / scaleY;
  const uPerY = flipDiagonal ? cosine / scaleY : sine / scaleX;
  const vPerY = flipDiagonal ? sine / scaleX : cosine / scaleY;
  const stride = source.width;
  const offsetX = 0.5 - halfWidth - x;
  const line = surface.spareRow;
  const middleU = regionX + across / 2;
  const middleV = regionY + down / 2;
  const offsetY = 0.5 - halfHeight - y;
  if (rotation !== 0 || flipDiagonal) {
    for (let row = top; row < bottom; row++) {
      const rowU = middleU + (row + offsetY) * uPerY;
      const rowV = middleV + (row + offsetY) * vPerY;
      for (let column = left; column < right; column++) {
        const u = rowU + (column + offsetX) * uPerX;
        const v = rowV + (column + offsetX) * vPerX;
        const isInside = u >= minU && u < endU && v >= minV && v < endV;
        line[column] = isInside ? words[(Math.imul(v | 0, stride) + (u | 0)) | 0] : 0;
      }
      copyLine(surface, left, right, row, 1, tint);
    }
    return;
  }

  // Upright, every row reads the same columns of the image, and an enlarged line is sampled once for all its rows.
  const sources = surface.spareColumns;
  for (let column = left; column < right; column++) {
    const u = middleU + (column + offsetX) * uPerX;
    sources[column] = u >= minU && u < endU ? u : -1;
  }
  for (let row = top, next = top + 1; row < bottom; row = next++) {
    const v = Math.floor(middleV + (row + offsetY) * vPerY);
    while (next < bottom && Math.floor(middleV + (next + offsetY) * vPerY) === v) next++;
    if (!(v >= minV && v < endV)) continue;
    const first = Math.imul(v, stride);
    for (let column = left; column < right; column++) {
      const u = sources[column];
      line[column] = u < 0 ? 0 : words[(first + u) | 0];
    }
    copyLine(surface, left, right, row, next - row, tint);
  }
}

/** Tints part of the surface's spare row, and draws it on some rows. */
function copyLine(surface: Surface, left: number, right: number, row: number, rows: number, tint: number): void {
  const line = surface.spareRow;
  if (tint !== UNTINTED) for (let at = left; at < right; at++) line[at] = multiplyWords(line[at], tint);
  copy(surface, row * surface.width + left, line, left, 1, 0, right - left, rows);
}
