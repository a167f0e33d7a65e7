/** The loaders import their parsers when first called, so a game pays only for the formats that it reads. */
import type { AssetFile } from "../assets/asset-file.ts";
import { type SheetOptions, type SpriteSheet, spriteSheet } from "../assets/sprite-sheet.ts";
import type { Tilemap } from "../assets/tilemap.ts";
import type { Image } from "../core/image.ts";
import { findFile } from "./files.ts";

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

/** Loads a sheet that Aseprite exported, by the path of its JSON. Each tag becomes a clip. */
export async function loadAseprite(path: string | URL): Promise<SpriteSheet> {
  const file = findFile(path, loadAseprite);
  const { readAseprite } = await import("../assets/aseprite.ts");
  return readAseprite(file, readImage);
}

/** Loads an orthogonal Tiled map, XML or JSON, with its tilesets, templates and images. */
export async function loadTiledMap(path: string | URL): Promise<Tilemap> {
  const file = findFile(path, loadTiledMap);
  const [{ readTiledMap }, { inflate }] = await Promise.all([import("../assets/tiled/map.ts"), import("./inflate.ts")]);
  return readTiledMap(file, { readImage, inflate });
}

/** Reads and decodes a PNG, for loaders whose files refer to images. */
export async function readImage(file: AssetFile): Promise<Image> {
  const [{ decodePng }, { inflate }] = await Promise.all([import("../assets/png.ts"), import("./inflate.ts")]);
  return decodePng(await file.read(), file.name, inflate);
}
