/** What a tilemap is made of, whether it came from Tiled or from strings. */
import type { Image, Rect } from "../core/image.ts";
import type { Vector } from "../core/math.ts";
import type { Clip } from "./sprite-sheet.ts";

/** The value of a custom property. */
export type Property = string | number | boolean | readonly Property[] | Properties;

/** Custom properties by name. */
export interface Properties {
  readonly [name: string]: Property | undefined;
}

/** A kind of tile. */
export interface Tile {
  /** Its number in a layer's data and in `map.tiles`, from 1. */
  readonly id: number;
  /** Its class in Tiled, or its character in a map of strings. */
  readonly type: string;
  readonly image?: Image;
  readonly clip?: Clip;
  /** Blocks movement and rays. */
  readonly solid: boolean;
  /** Blocks only what comes down onto it. */
  readonly oneWay: boolean;
  /** How far its picture is moved from the bottom left of its cell. */
  readonly offset: Readonly<Vector>;
  readonly properties: Properties;
}

/** Which ways a tile is mirrored. */
interface Flips {
  flipX: boolean;
  flipY: boolean;
  flipDiagonal: boolean;
}

/** A thing placed on a map. `x` and `y` are its top left, in the map's pixels, before it is rotated. */
export interface MapObject extends Readonly<Rect> {
  readonly id: number;
  readonly name: string;
  /** Its class, or else its tile's. */
  readonly type: string;
  readonly shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text" | "tile";
  /** Radians, clockwise about its centre. */
  readonly rotation: number;
  readonly visible: boolean;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly tile?: Tile;
  /** The corners of a polygon or a polyline, from `x` and `y`. */
  readonly points: readonly Vector[];
  readonly text: string;
  readonly properties: Properties;
}

/** What every layer has. Its groups' visibility, opacity, tint, offset and parallax are already applied. */
export interface LayerBase {
  readonly name: string;
  /** The names of the groups around it, outermost first. */
  readonly groups: readonly string[];
  readonly visible: boolean;
  readonly opacity: number;
  readonly tint: number;
  readonly offset: Readonly<Vector>;
  /** How fast it scrolls: 1 with the world, 0 not at all. */
  readonly parallax: Readonly<Vector>;
  /** Its own properties, over those of its groups. */
  readonly properties: Properties;
}

/** A grid of tiles. */
export interface TileLayer extends LayerBase {
  readonly kind: "tiles";
  /** Its top left cell, which in an infinite map may be negative. */
  readonly col: number;
  readonly row: number;
  readonly cols: number;
  readonly rows: number;
  /** A tile's id for each cell, row by row, with flips in the top four bits. 0 is empty. */
  readonly data: Uint32Array;
}

/** A list of objects. */
export interface ObjectLayer extends LayerBase {
  readonly kind: "objects";
  readonly objects: readonly MapObject[];
  /** Those drawn with the map, back to front: the visible tile objects that have no type. */
  readonly scenery: readonly MapObject[];
}

/** One picture, perhaps repeated. */
export interface ImageLayer extends LayerBase {
  readonly kind: "image";
  readonly image?: Image;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
}

/** One layer of a map. */
export type MapLayer = TileLayer | ObjectLayer | ImageLayer;

/** The bits of a cell that hold its tile's id. */
export const TILE_ID_BITS = 0x0fffffff;

/** The most cells in all of a map's layers: 8192 × 8192, or 256 MiB. */
export const MAX_MAP_CELLS = 8192 * 8192;

/** No offset. */
export const ORIGIN: Readonly<Vector> = Object.freeze({ x: 0, y: 0 });

/** A layer that is in no group and has nothing set. */
export const PLAIN_LAYER: LayerBase = Object.freeze({
  name: "",
  groups: [],
  visible: true,
  opacity: 1,
  tint: 0xffffff,
  offset: ORIGIN,
  parallax: { x: 1, y: 1 },
  properties: {},
});

/** Copies the flips in a cell's top bits (Tiled's manual, "Global Tile IDs") into `flips`, and gives it back. */
export function setFlips(flips: Partial<Flips>, cell: number): Partial<Flips> {
  flips.flipX = cell >>> 31 === 1;
  flips.flipY = (cell & (1 << 30)) !== 0;
  flips.flipDiagonal = (cell & (1 << 29)) !== 0;
  return flips;
}
