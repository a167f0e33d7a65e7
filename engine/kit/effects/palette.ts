import { type Color, swapRedBlue, toRgb } from "../../core/color.ts";
import { createImage, type Image, pixelWords } from "../../core/image.ts";
import { OPAQUE } from "../../raster/blend.ts";

/** New colours by old, or a function from each old colour, as `0xrrggbb`, to a new one. */
export type Swaps = Readonly<Record<Color, Color>> | ((color: number) => Color);

/**
 * A copy of an image in other colours, with the same transparency. Make it once, and not in every frame.
 *
 * ```ts
 * import { sprite } from "glyphcade";
 * import { swapPalette } from "glyphcade/kit";
 *
 * export const slime = sprite([".g.", "ggg"], { g: "lime" });
 * export const fireSlime = swapPalette(slime, { lime: "orangered" });
 * ```
 */
export function swapPalette(image: Image, swaps: Swaps): Image {
  if (!ArrayBuffer.isView(image?.data)) throw new TypeError(`Cannot swap the palette of ${image}: expected an image`);
  const pairs = typeof swaps === "function" ? [] : Object.entries(swaps);
  // A number that is used as a key has become its decimal digits.
  const table = new Map(pairs.map(([from, to]) => [toRgb(/^\d+$/.test(from) ? Number(from) : from), toRgb(to)]));
  const swap = (color: number): number => (typeof swaps === "function" ? toRgb(swaps(color)) : color);
  const copy = createImage(image.width, image.height);
  const words = pixelWords(copy);
  for (const [at, word] of pixelWords(image).entries()) {
    if (word & OPAQUE) words[at] = (word & OPAQUE) | swapRedBlue(table.getOrInsertComputed(swapRedBlue(word), swap));
  }
  return copy;
}
