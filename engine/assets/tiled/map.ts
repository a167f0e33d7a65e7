import type { Image } from "../../core/image.ts";
import { multiplyWords } from "../../raster/blend.ts";
import type { AssetFile, Inflate } from "../asset-file.ts";
import { type LayerBase, MAX_MAP_CELLS, type MapLayer, PLAIN_LAYER, type TileLayer } from "../map-parts.ts";
import { enclose, Tilemap } from "../tilemap.ts";
import { decodeCells } from "./cells.ts";
import { ObjectReader } from "./objects.ts";
import { LayerSchema, MapSchema, type RawLayer, type RawMap } from "./schema.ts";
import { MAX_NESTING, Source } from "./source.ts";
import { Tilesets } from "./tilesets.ts";

/** What reading a map needs from its host. */
export interface Decoders {
  readImage(file: AssetFile): Promise<Image>;
  inflate: Inflate;
}

/** Reads a Tiled map and all that it refers to. */
export async function readTiledMap(file: AssetFile, { readImage, inflate }: Decoders): Promise<Tilemap> {
  const source = new Source(file);
  const map = await source.read("map", MapSchema);
  if (map.orientation !== "orthogonal") {
    const problem = `its orientation is ${JSON.stringify(map.orientation)}, and only orthogonal maps are supported`;
    throw source.error(problem, "In Tiled, set Map > Map Properties > Orientation to Orthogonal");
  }
  const tilesets = new Tilesets(map, readImage);
  for (const tileset of map.tilesets.toSorted((a, b) => a.firstgid - b.firstgid)) await tilesets.add(tileset, source);

  const objects = new ObjectReader(tilesets);
  const layers: MapLayer[] = [];
  let cellsLeft = MAX_MAP_CELLS;
  for (const [layer, base, part] of flatten(map.layers, PLAIN_LAYER, [], source)) {
    if (layer.type === "objectgroup") {
      layers.push({ ...base, kind: "objects", ...(await objects.read(layer, base.offset, part)) });
    } else if (layer.type === "imagelayer") {
      const image = await tilesets.image(layer, part);
      layers.push({ ...base, kind: "image", image, repeatX: layer.repeatx, repeatY: layer.repeaty });
    } else {
      const grid = readGrid(layer, map, cellsLeft, part, inflate);
      cellsLeft -= grid.data.length;
      checkTiles(grid.data, tilesets, part);
      layers.push({ ...base, kind: "tiles", ...grid });
    }
  }
  const parts = {
    tileWidth: map.tilewidth,
    tileHeight: map.tileheight,
    tiles: tilesets.tiles,
    layers,
    properties: source.properties(map.properties),
    background: map.backgroundcolor === undefined ? undefined : map.backgroundcolor & 0xffffff,
    parallaxOrigin: { x: map.parallaxoriginx, y: map.parallaxoriginy },
    renderOrder: map.renderorder,
  };
  return new Tilemap(parts, { cols: map.width, rows: map.height });
}

/** Each layer that is not a group, back to front, with what its groups pass down to it. */
function* flatten(
  list: unknown[],
  parent: LayerBase,
  groups: string[],
  source: Source,
): Generator<[RawLayer, LayerBase, Source]> {
  if (groups.length > MAX_NESTING) throw source.error(`groups nest more than ${MAX_NESTING} deep`, "Flatten them");
  for (const entry of list) {
    const part = source.part("layer", (entry as { name?: unknown } | null)?.name);
    const layer = part.check(LayerSchema, entry);
    const { tintcolor = 0xffffffff } = layer;
    const base: LayerBase = {
      name: layer.name,
      groups,
      visible: parent.visible && layer.visible,
      opacity: parent.opacity * layer.opacity * ((tintcolor >>> 24) / 255),
      tint: multiplyWords(parent.tint, tintcolor) & 0xffffff,
      offset: { x: parent.offset.x + layer.offsetx, y: parent.offset.y + layer.offsety },
      parallax: { x: parent.parallax.x * layer.parallaxx, y: parent.parallax.y * layer.parallaxy },
      properties: { ...parent.properties, ...part.properties(layer.properties) },
    };
    if (layer.type === "group") yield* flatten(layer.layers, base, [...groups, layer.name], source);
    else yield [layer, base, part];
  }
}

type Grid = Pick<TileLayer, "col" | "row" | "cols" | "rows" | "data">;

/** A finite layer's cells, or an infinite one's chunks laid out in one grid. */
function readGrid(layer: RawLayer, map: RawMap, cellsLeft: number, source: Source, inflate: Inflate): Grid {
  const whole = { x: 0, y: 0, width: layer.width ?? map.width, height: layer.height ?? map.height, data: layer.data };
  const chunks = (map.infinite || layer.chunks.length > 0 ? layer.chunks : [whole]).map(
    ({ x, y, width, height, data }) => ({ col: x, row: y, cols: width, rows: height, data }),
  );
  const area = enclose(chunks.length > 0 ? chunks : [{ col: 0, row: 0, cols: 0, rows: 0 }]);
  const size = area.cols * area.rows;
  if (size > cellsLeft) {
    const problem = `${area.cols}×${area.rows} cells take the map past the limit of ${MAX_MAP_CELLS} in all its layers`;
    throw source.error(problem, "Split the map, or erase stray tiles far from the rest");
  }
  if (chunks.reduce((sum, { cols, rows }) => sum + cols * rows, 0) > size) throw source.error("chunks overlap");
  if (chunks.length === 1) return { ...area, data: decodeCells(chunks[0].data, size, layer, source, inflate) };

  const data = new Uint32Array(size);
  for (const chunk of chunks) {
    const cells = decodeCells(chunk.data, chunk.cols * chunk.rows, layer, source, inflate);
    for (let row = 0; row < chunk.rows; row++) {
      const start = (chunk.row - area.row + row) * area.cols + chunk.col - area.col;
      data.set(cells.subarray(row * chunk.cols, (row + 1) * chunk.cols), start);
    }
  }
  return { ...area, data };
}

function checkTiles(cells: Uint32Array, tilesets: Tilesets, source: Source): void {
  for (let index = 0; index < cells.length; index++) {
    // Flip bits on no tile at all are harmless, and some exporters leave them.
    if (cells[index] << 4 !== 0) tilesets.tileOf(cells[index], source);
  }
}
