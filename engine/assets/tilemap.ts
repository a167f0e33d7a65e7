import type { Rect } from "../core/image.ts";
import type { Vector } from "../core/math.ts";
import {
  type MapLayer,
  type MapObject,
  ORIGIN,
  type Properties,
  TILE_ID_BITS,
  type Tile,
  type TileLayer,
} from "./map-parts.ts";

/** How a cell blocks movement. */
export type Blocking = "none" | "oneWay" | "solid";

/** What a tilemap is built from. */
export type TilemapParts = Pick<Tilemap, "tileWidth" | "tileHeight" | "tiles" | "layers"> &
  Partial<Pick<Tilemap, "properties" | "background" | "parallaxOrigin" | "renderOrder">>;

/** Layers of tiles, objects and pictures. Make one with `tilemap` or `loadTiledMap`. */
export class Tilemap {
  /** A cell's size in pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The cells that the tile layers cover. The first is at 0, 0 except in an infinite map. */
  readonly col: number;
  readonly row: number;
  readonly cols: number;
  readonly rows: number;
  /** The same area, in pixels. */
  readonly bounds: Readonly<Rect>;
  /** Each kind of tile, by its id. */
  readonly tiles: readonly (Tile | undefined)[];
  /** Back to front. */
  readonly layers: readonly MapLayer[];
  /** The objects of every layer. */
  readonly objects: readonly MapObject[];
  readonly properties: Properties;
  readonly background: number | undefined;
  /** Where the middle of the view is when parallax moves no layer. */
  readonly parallaxOrigin: Readonly<Vector>;
  /** The order in which cells are drawn, which shows when tiles are larger than cells. */
  readonly renderOrder: "right-down" | "right-up" | "left-down" | "left-up";
  /** The furthest, in pixels, that a tile's picture can reach outside its cell. */
  readonly overhang: number;
  /** The tile layers that scroll with the world, front to back. */
  readonly #ground: TileLayer[];

  /** `size`, in cells, is for a map that may have no tile layer to take it from. */
  constructor(parts: TilemapParts, size?: { cols: number; rows: number }) {
    this.tileWidth = parts.tileWidth;
    this.tileHeight = parts.tileHeight;
    this.tiles = parts.tiles;
    this.layers = parts.layers;
    this.properties = parts.properties ?? {};
    this.background = parts.background;
    this.parallaxOrigin = parts.parallaxOrigin ?? ORIGIN;
    this.renderOrder = parts.renderOrder ?? "right-down";
    this.objects = parts.layers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
    const cell = Math.min(parts.tileWidth, parts.tileHeight);
    this.overhang = parts.tiles.reduce((most, tile) => Math.max(most, tile ? reachOf(tile) - cell : 0), 0);

    const grids = parts.layers.filter((layer): layer is TileLayer => layer.kind === "tiles" && layer.data.length > 0);
    this.#ground = grids.filter(({ parallax }) => parallax.x === 1 && parallax.y === 1).reverse();
    const area = enclose(grids.length > 0 ? grids : [{ col: 0, row: 0, cols: size?.cols ?? 0, rows: size?.rows ?? 0 }]);
    ({ col: this.col, row: this.row, cols: this.cols, rows: this.rows } = area);
    this.bounds = {
      x: area.col * this.tileWidth,
      y: area.row * this.tileHeight,
      width: area.cols * this.tileWidth,
      height: area.rows * this.tileHeight,
    };
  }

  /** The cell that holds a point. */
  cellAt(x: number, y: number): { col: number; row: number } {
    return { col: Math.floor(x / this.tileWidth), row: Math.floor(y / this.tileHeight) };
  }

  /** The tile in a cell of one layer, or the frontmost of those that scroll with the world. */
  tileAt(col: number, row: number, layer?: string): Tile | undefined {
    if (layer !== undefined) return this.#tileIn(this.#tileLayer(layer), col, row);
    for (let index = 0; index < this.#ground.length; index++) {
      const tile = this.#tileIn(this.#ground[index], col, row);
      if (tile) return tile;
    }
    return undefined;
  }

  /** How a cell blocks movement, by its tiles and their layers' `solid` and `oneWay` properties. */
  blockingAt(col: number, row: number): Blocking {
    let blocking: Blocking = "none";
    for (let index = 0; index < this.#ground.length; index++) {
      const layer = this.#ground[index];
      const tile = this.#tileIn(layer, col, row);
      if (!tile) continue;
      if (tile.oneWay || layer.properties.oneWay === true) blocking = "oneWay";
      else if (tile.solid || layer.properties.solid === true) return "solid";
    }
    return blocking;
  }

  /**
   * Puts a tile, given as itself, its id or its type, in a cell; `undefined` or 0 empties the cell.
   * With no layer, it replaces the tile that `tileAt` gives, or else goes on the backmost layer.
   */
  set(col: number, row: number, tile: Tile | number | string | undefined, layer?: string): void {
    const grid =
      layer === undefined
        ? (this.#ground.find((each) => this.#tileIn(each, col, row)) ?? this.#ground.at(-1))
        : this.#tileLayer(layer);
    const index = grid ? indexOf(grid, col, row) : -1;
    if (!grid || index < 0) {
      const wanted = grid ? `${grid.cols}×${grid.rows} cells from ${grid.col}, ${grid.row}` : "a tile layer";
      throw new RangeError(`Cannot set the tile at ${col}, ${row}: expected a cell of ${wanted}`);
    }
    grid.data[index] = tile === undefined || tile === 0 ? 0 : this.#idOf(tile);
  }

  /** A map whose cells can be set without changing this one. */
  copy(): Tilemap {
    const layers = this.layers.map((layer) =>
      layer.kind === "tiles" ? { ...layer, data: layer.data.slice() } : layer,
    );
    return new Tilemap({ ...this, layers }, this);
  }

  #idOf(wanted: Tile | number | string): number {
    const key = typeof wanted === "object" ? wanted.id : wanted;
    const tile = typeof key === "number" ? this.tiles[key] : this.tiles.find((each) => each?.type === key);
    if (tile) return tile.id;
    throw new RangeError(`Cannot set the tile ${JSON.stringify(key)}: expected the id or type of one of the map's`);
  }

  #tileIn(layer: TileLayer, col: number, row: number): Tile | undefined {
    const index = indexOf(layer, col, row);
    return index < 0 ? undefined : this.tiles[layer.data[index] & TILE_ID_BITS];
  }

  #tileLayer(name: string): TileLayer {
    for (const layer of this.layers) if (layer.kind === "tiles" && layer.name === name) return layer;
    const names = this.layers.filter((layer) => layer.kind === "tiles").map((layer) => layer.name);
    throw new RangeError(
      `Cannot find the tile layer ${JSON.stringify(name)}: expected one of ${JSON.stringify(names)}`,
    );
  }
}

type Area = Pick<TileLayer, "col" | "row" | "cols" | "rows">;

/** The smallest area of cells that holds some others, of which there is at least one. */
export function enclose(areas: readonly Area[]): Area {
  let [col, row, endCol, endRow] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const area of areas) {
    col = Math.min(col, area.col);
    row = Math.min(row, area.row);
    endCol = Math.max(endCol, area.col + area.cols);
    endRow = Math.max(endRow, area.row + area.rows);
  }
  return { col, row, cols: endCol - col, rows: endRow - row };
}

function reachOf({ image, clip, offset }: Tile): number {
  const pictures = clip?.frames ?? (image ? [image] : []);
  const size = pictures.reduce((most, { width, height }) => Math.max(most, width, height), 0);
  return size + Math.max(Math.abs(offset.x), Math.abs(offset.y));
}

/** Where a cell is in a layer's data, or -1. A fraction counts as the cell that it falls in. */
function indexOf(layer: TileLayer, col: number, row: number): number {
  const across = col - layer.col;
  const down = row - layer.row;
  return across >= 0 && across < layer.cols && down >= 0 && down < layer.rows
    ? (down | 0) * layer.cols + (across | 0)
    : -1;
}
