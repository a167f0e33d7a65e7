import type { Color } from "../core/color.ts";
import { createImage, type Image, pixelWords } from "../core/image.ts";
import { toWord } from "../raster/blend.ts";
import { MAX_MAP_CELLS, type MapObject, ORIGIN, PLAIN_LAYER, type Properties, type Tile } from "./map-parts.ts";
import type { Clip } from "./sprite-sheet.ts";
import { Tilemap } from "./tilemap.ts";

/** What a character or a number stands for. */
export interface LegendEntry {
  /** How it looks: a picture, an animation or a plain colour. With none, it is not drawn. */
  image?: Image;
  clip?: Clip;
  color?: Color;
  solid?: boolean;
  oneWay?: boolean;
  /** Makes it an object of this type, for the game to spawn, and not a tile. */
  object?: string;
  /** The character of the tile that such an object stands on. */
  on?: string;
  properties?: Properties;
}

/** A cell's size in pixels. Default that of the legend's first picture, or else 1. */
export interface TilemapOptions {
  tileWidth?: number;
  /** Default `tileWidth`, if that is given. */
  tileHeight?: number;
}

type Row = string | ArrayLike<string | number>;

/** What is empty unless the legend names it. */
const BLANKS = [".", " ", "0"];

/**
 * Makes a map from rows of characters or numbers, or from one string of lines, less their common indent.
 * `"."`, `" "` and 0 are empty unless the legend names them, and so is the rest of a short row.
 *
 * ```ts
 * import { tilemap } from "glyphcade/kit";
 *
 * const legend = { "#": { color: "gray", solid: true }, "@": { object: "hero" } };
 * export const room = tilemap(["#####", "#.@.#", "#####"], legend, { tileWidth: 4 });
 * ```
 */
export function tilemap(
  rows: string | readonly Row[],
  legend: Readonly<Record<string, LegendEntry | Image | Color>>,
  options: TilemapOptions = {},
): Tilemap {
  const entries = Object.entries(legend).map(([key, entry]): [string, LegendEntry] => [
    key,
    typeof entry !== "object" ? { color: entry } : "data" in entry ? { image: entry } : entry,
  ]);
  const sample = entries.map(([, entry]) => entry.image ?? entry.clip?.frames[0]).find(Boolean);
  const { tileWidth = sample?.width ?? 1, tileHeight = options.tileWidth ?? sample?.height ?? 1 } = options;
  if (![tileWidth, tileHeight].every((size) => Number.isInteger(size) && size > 0)) {
    throw new RangeError(`Cannot make a map with tiles of ${tileWidth}×${tileHeight}: expected whole numbers from 1`);
  }
  const tiles = [undefined, ...entries.map((entry, index) => toTile(index + 1, ...entry, tileWidth, tileHeight))];
  const ids = new Map(BLANKS.map((blank) => [blank, 0]));
  for (const [index, [key]] of entries.entries()) ids.set(key, index + 1);
  const idOf = (key: string, col: number, row: number): number => {
    const id = ids.get(key);
    if (id !== undefined) return id;
    const found = `${JSON.stringify(key)} in row ${row + 1}, column ${col + 1}`;
    throw new RangeError(`Cannot make a map with ${found}: expected one of ${JSON.stringify([...ids.keys()])}`);
  };

  const grid = (typeof rows === "string" ? linesOf(rows) : rows).map((row) =>
    Array.from(typeof row === "string" ? row.replace(/^\ufeff|\r$/g, "") : row),
  );
  const cols = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (cols * grid.length > MAX_MAP_CELLS) {
    throw new RangeError(`Cannot make a map of ${cols}×${grid.length}: the limit is ${MAX_MAP_CELLS} cells`);
  }
  const data = new Uint32Array(cols * grid.length);
  const objects: MapObject[] = [];
  for (const [row, cells] of grid.entries()) {
    for (let col = 0; col < cells.length; col++) {
      const id = idOf(String(cells[col]), col, row);
      const entry = id === 0 ? undefined : entries[id - 1][1];
      if (entry?.object === undefined) {
        data[row * cols + col] = id;
        continue;
      }
      data[row * cols + col] = entry.on === undefined ? 0 : idOf(entry.on, col, row);
      objects.push({
        id: objects.length + 1,
        name: "",
        type: entry.object,
        shape: "tile",
        x: col * tileWidth,
        y: row * tileHeight,
        width: tileWidth,
        height: tileHeight,
        rotation: 0,
        visible: true,
        flipX: false,
        flipY: false,
        tile: tiles[id],
        points: [],
        text: "",
        properties: entry.properties ?? {},
      });
    }
  }
  return new Tilemap({
    tileWidth,
    tileHeight,
    tiles,
    layers: [
      { ...PLAIN_LAYER, kind: "tiles", name: "tiles", col: 0, row: 0, cols, rows: grid.length, data },
      { ...PLAIN_LAYER, kind: "objects", name: "objects", objects, scenery: [] },
    ],
  });
}

function toTile(id: number, type: string, entry: LegendEntry, width: number, height: number): Tile {
  const { clip, color, solid = false, oneWay = false, properties = {} } = entry;
  let image = entry.image ?? clip?.frames[0];
  if (!image && color !== undefined) {
    image = createImage(width, height);
    pixelWords(image).fill(toWord(color));
  }
  return { id, type, image, clip, solid, oneWay, offset: ORIGIN, properties };
}

function linesOf(text: string): string[] {
  const lines = text.replace(/^\ufeff/, "").split("\n");
  const indents = lines.map((line) => line.search(/\S/));
  const indent = indents.reduce((least, each) => (each < 0 ? least : Math.min(least, each)), Infinity);
  const first = indents.findIndex((each) => each >= 0);
  const last = indents.findLastIndex((each) => each >= 0);
  return lines.slice(first, last + 1).map((line) => line.slice(indent));
}
