/** The parts of Tiled's JSON format that are read, with their defaults. XML is first turned into the same shape. */
import * as v from "valibot";
import { whole } from "../document.ts";

const MAX_COORDINATE = 2 ** 30;

const real = v.pipe(v.number(), v.finite());
const text = v.optional(v.string());
const coordinate = whole(-MAX_COORDINATE, MAX_COORDINATE);
const gid = whole(0, 0xffffffff);
/** `#rrggbb` or `#aarrggbb`, as a number. XML leaves the `#` off a transparent colour. */
const color = v.pipe(
  v.string(),
  v.regex(/^#?([\da-f]{2}){3,4}$/i),
  v.transform((hex) => Number.parseInt(hex.replace("#", "").padStart(8, "f"), 16)),
);
const Point = v.object({ x: v.optional(real, 0), y: v.optional(real, 0) });
const Property = v.object({ name: v.string(), type: text, value: v.optional(v.unknown()) });
/** Before Tiled 1.2, JSON held properties as one object. */
const properties = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((list) => (isHash(list) ? Object.entries(list).map(([name, value]) => ({ name, value })) : list)),
    v.array(Property),
  ),
  [],
);
/** Tiled 1.9 alone calls a type `class`. */
const typed = { type: text, class: text };
const picture = { image: text, transparentcolor: v.optional(color) };
/** Checked as it is decoded, which is many times quicker for a large layer. */
const data = v.optional(v.union([v.string(), v.custom<unknown[]>(Array.isArray)]), "");

function isHash(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object. Nothing has a default, since its template may supply the value. */
const ObjectSchema = v.partial(
  v.object({
    ...typed,
    id: whole(0),
    name: v.string(),
    template: v.string(),
    gid,
    x: real,
    y: real,
    width: real,
    height: real,
    rotation: real,
    visible: v.boolean(),
    ellipse: v.boolean(),
    capsule: v.boolean(),
    point: v.boolean(),
    polygon: v.array(Point),
    polyline: v.array(Point),
    text: v.object({ text }),
    properties,
  }),
);

/** A layer of any kind. A group's own layers are checked as they are reached, so that nesting can be limited. */
export const LayerSchema = v.object({
  ...picture,
  type: v.picklist(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: v.optional(v.string(), ""),
  visible: v.optional(v.boolean(), true),
  opacity: v.optional(real, 1),
  tintcolor: v.optional(color),
  offsetx: v.optional(real, 0),
  offsety: v.optional(real, 0),
  parallaxx: v.optional(real, 1),
  parallaxy: v.optional(real, 1),
  properties,
  width: v.optional(whole(0)),
  height: v.optional(whole(0)),
  encoding: v.optional(v.picklist(["csv", "base64"]), "csv"),
  compression: v.optional(v.picklist(["", "zlib", "gzip", "zstd"]), ""),
  data,
  chunks: v.optional(v.array(v.object({ x: coordinate, y: coordinate, width: whole(1), height: whole(1), data })), []),
  draworder: v.optional(v.picklist(["topdown", "index"]), "topdown"),
  objects: v.optional(v.array(ObjectSchema), []),
  repeatx: v.optional(v.boolean(), false),
  repeaty: v.optional(v.boolean(), false),
  layers: v.optional(v.array(v.unknown()), []),
});

const TileSchema = v.object({
  ...typed,
  ...picture,
  id: whole(0),
  x: v.optional(whole(0), 0),
  y: v.optional(whole(0), 0),
  width: v.optional(whole(1)),
  height: v.optional(whole(1)),
  animation: v.optional(v.array(v.object({ tileid: whole(0), duration: whole(0) })), []),
  properties,
});

/** A tileset, in a map or in a file of its own. */
export const TilesetSchema = v.object({
  ...picture,
  name: v.optional(v.string(), ""),
  tilewidth: whole(0),
  tileheight: whole(0),
  margin: v.optional(whole(0), 0),
  spacing: v.optional(whole(0), 0),
  columns: v.optional(whole(0), 0),
  tileoffset: v.optional(Point, {}),
  objectalignment: v.optional(v.string(), "unspecified"),
  tilerendersize: v.optional(v.picklist(["tile", "grid"]), "tile"),
  fillmode: v.optional(v.picklist(["stretch", "preserve-aspect-fit"]), "stretch"),
  tiles: v.optional(v.array(TileSchema), []),
});

const TilesetReference = v.looseObject({ firstgid: whole(1), source: text });

/** An object template. */
export const TemplateSchema = v.object({ tileset: v.optional(TilesetReference), object: ObjectSchema });

/** A map. */
export const MapSchema = v.object({
  orientation: v.optional(v.string(), "orthogonal"),
  renderorder: v.optional(v.picklist(["right-down", "right-up", "left-down", "left-up"]), "right-down"),
  width: whole(0),
  height: whole(0),
  tilewidth: whole(1),
  tileheight: whole(1),
  infinite: v.optional(v.boolean(), false),
  backgroundcolor: v.optional(color),
  parallaxoriginx: v.optional(real, 0),
  parallaxoriginy: v.optional(real, 0),
  properties,
  tilesets: v.optional(v.array(TilesetReference), []),
  layers: v.array(v.unknown()),
});

/** A map, once checked. */
export type RawMap = v.InferOutput<typeof MapSchema>;
/** A layer, once checked. */
export type RawLayer = v.InferOutput<typeof LayerSchema>;
/** An object, once checked. */
export type RawObject = v.InferOutput<typeof ObjectSchema>;
/** A tileset, once checked. */
export type RawTileset = v.InferOutput<typeof TilesetSchema>;
/** A custom property, once checked. */
export type RawProperty = v.InferOutput<typeof Property>;
/** The fields with which a tileset, a tile or a layer names its image. */
export type RawPicture = Pick<RawTileset, keyof typeof picture>;
