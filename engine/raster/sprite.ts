import type { Color } from "../core/color.ts";
import { createImage, type Image, pixelWords } from "../core/image.ts";
import { toWord } from "./blend.ts";

/**
 * Makes an image from rows of characters, one to a pixel. `"."` and `" "` are transparent unless the palette names
 * them, and so is the rest of a short row.
 *
 * ```ts
 * import { sprite } from "glyphcade";
 *
 * export const heart = sprite(["r.r", "rrr", ".r."], { r: "crimson" });
 * ```
 */
export function sprite(rows: readonly string[], palette: Readonly<Record<string, Color>>): Image {
  const words = new Map<string, number>().set(".", 0).set(" ", 0);
  for (const [character, color] of Object.entries(palette)) words.set(character, toWord(color));
  const grid = rows.map((row) => [...row]);
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  const image = createImage(width, grid.length);
  const pixels = pixelWords(image);
  for (const [y, row] of grid.entries()) {
    for (const [x, character] of row.entries()) {
      const word = words.get(character);
      if (word === undefined) {
        const found = `${JSON.stringify(character)} in row ${y + 1}, column ${x + 1}`;
        const wanted = JSON.stringify([...words.keys()].join(""));
        throw new RangeError(`Cannot make a sprite with ${found}: expected one of the palette's ${wanted}`);
      }
      pixels[y * width + x] = word;
    }
  }
  return image;
}
