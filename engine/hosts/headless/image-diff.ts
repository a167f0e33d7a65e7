import { createImage, type Image, pixelWords, type Rect } from "../../core/image.ts";
import { OPAQUE } from "../../raster/blend.ts";

/** How two images of one size differ. */
export interface Difference {
  count: number;
  /** The smallest rectangle around the pixels that differ. */
  bounds: Rect;
  /** The expected image, faded, with each pixel that differs in magenta. */
  picture: Image;
}

const MAGENTA = 0xffff00ff | 0;

/** Compares two images of one size. Pixels differ if any channel is more than `tolerance` apart. */
export function compareImages(expected: Image, actual: Image, tolerance: number): Difference {
  const { width, height } = expected;
  const before = pixelWords(expected);
  const after = pixelWords(actual);
  const picture = createImage(width, height);
  const marks = pixelWords(picture);
  let [count, left, top, right, bottom] = [0, width, height, -1, -1];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const differs = before[at] !== after[at] && distance(before[at], after[at]) > tolerance;
      marks[at] = differs ? MAGENTA : OPAQUE | ((before[at] >> 2) & 0x3f3f3f);
      if (!differs) continue;
      count++;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  return { count, picture, bounds: { x: left, y: top, width: right - left + 1, height: bottom - top + 1 } };
}

function distance(a: number, b: number): number {
  let most = 0;
  for (let shift = 0; shift < 32; shift += 8)
    most = Math.max(most, Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)));
  return most;
}
