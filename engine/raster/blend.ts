import { type Color, swapRedBlue, toRgb } from "../core/color.ts";

/** The alpha bits of a pixel word, 0xaabbggrr. */
export const OPAQUE = 0xff000000 | 0;

/** A colour and an opacity from 0 to 1, as a pixel word. */
export function toWord(color: Color, alpha = 1): number {
  const opacity = alpha >= 1 ? 255 : alpha > 0 ? (alpha * 255 + 0.5) | 0 : 0;
  return swapRedBlue(toRgb(color)) | (opacity << 24);
}

/** The colour `weight` 256ths of the way from one word to another, without alpha. Red and blue share a multiply. */
export function mixWords(from: number, to: number, weight: number): number {
  const keep = 256 - weight;
  const redBlue = (Math.imul(from & 0xff00ff, keep) + Math.imul(to & 0xff00ff, weight) + 0x800080) >> 8;
  const green = (Math.imul(from & 0xff00, keep) + Math.imul(to & 0xff00, weight) + 0x8000) >> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00);
}

/** One word laid over another. Alpha is straight, not premultiplied, as in a PNG. */
export function over(above: number, below: number): number {
  const alpha = above >>> 24;
  let weight = alpha + (alpha >> 7);
  let opacity = OPAQUE;
  if (below >> 24 !== -1) {
    if (alpha === 0) return below;
    const total = alpha + ((below >>> 24) * (255 - alpha)) / 255;
    weight = ((alpha * 256) / total + 0.5) | 0;
    opacity = (total + 0.5) << 24;
  }
  return mixWords(below, above, weight) | opacity;
}

/** Multiplies two words channel by channel, so that opaque white changes nothing. */
export function multiplyWords(word: number, by: number): number {
  const red = ((word & 255) * ((by & 255) + 1)) >> 8;
  const green = (((word >> 8) & 255) * (((by >> 8) & 255) + 1)) >> 8;
  const blue = (((word >> 16) & 255) * (((by >> 16) & 255) + 1)) >> 8;
  const alpha = ((word >>> 24) * ((by >>> 24) + 1)) >> 8;
  return red | (green << 8) | (blue << 16) | (alpha << 24);
}

/** Lays a word of any opacity over one pixel. */
export function paint(pixels: Int32Array, at: number, word: number): void {
  const alpha = word >>> 24;
  if (alpha === 255) pixels[at] = word;
  else if (alpha !== 0) pixels[at] = over(word, pixels[at]);
}

/** Lays one translucent word over a run of pixels, exactly as `over` would, with its own share worked out once. */
export function veil(pixels: Int32Array, start: number, end: number, word: number): void {
  const weight = (word >>> 24) + (word >>> 31);
  const keep = 256 - weight;
  const redBlue = (Math.imul(word & 0xff00ff, weight) + 0x800080) | 0;
  const green = (Math.imul(word & 0xff00, weight) + 0x8000) | 0;
  for (let at = start; at < end; at++) {
    // The inner loop calls nothing, which lets V8 keep the array and these numbers in registers.
    for (; at < end; at = (at + 1) | 0) {
      const below = pixels[at];
      if (below >> 24 !== -1) break;
      pixels[at] =
        (((Math.imul(below & 0xff00ff, keep) + redBlue) >> 8) & 0xff00ff) |
        (((Math.imul(below & 0xff00, keep) + green) >> 8) & 0xff00) |
        OPAQUE;
    }
    if (at < end) pixels[at] = over(word, pixels[at]);
  }
}

/** Lays only the translucent ones among some words over a run of pixels. Its loops are shaped as those of `veil`. */
export function blendRow(
  pixels: Int32Array,
  start: number,
  end: number,
  words: Int32Array,
  first: number,
  step: number,
): void {
  for (let at = start, read = first; at < end; at++, read += step) {
    for (; at < end; at = (at + 1) | 0, read = (read + step) | 0) {
      const word = words[read];
      const alpha = word >>> 24;
      if (alpha === 0 || alpha === 255) continue;
      const below = pixels[at];
      if (below >> 24 !== -1) break;
      pixels[at] = mixWords(below, word, alpha + (alpha >> 7)) | OPAQUE;
    }
    if (at < end) pixels[at] = over(words[read], pixels[at]);
  }
}
