/** The loaders import their parsers when first called, so a game pays only for the formats that it reads. */
import type { AssetFile } from "../assets/asset-file.ts";
import { type SheetOptions, type SpriteSheet, spriteSheet } from "../assets/sprite-sheet.ts";
import type { Image } from "../core/image.ts";
import { findFile } from "./files.ts";

export { AssetError } from "../assets/asset-file.ts";
export { type Clip, clip, frameAt, type SpriteSheet, spriteSheet } from "../assets/sprite-sheet.ts";

/** Loads a PNG. A relative path starts from the module that makes the call, as in every loader. */
export async function loadImage(path: string | URL): Promise<Image> {
  return readImage(findFile(path, loadImage));
}

/** Loads a PNG and cuts it into a grid of frames. */
export async function loadSpriteSheet<Name extends string = never>(
  path: string | URL,
  options: SheetOptions<Name>,
): Promise<SpriteSheet<Name>> {
  return spriteSheet(await readImage(findFile(path, loadSpriteSheet)), options);
}

/** Reads and decodes a PNG, for loaders whose files refer to images. */
export async function readImage(file: AssetFile): Promise<Image> {
  const [{ decodePng }, { inflate }] = await Promise.all([import("../assets/png.ts"), import("./inflate.ts")]);
  return decodePng(await file.read(), file.name, inflate);
}
