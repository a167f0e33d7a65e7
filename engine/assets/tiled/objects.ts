import { cos, sin, type Vector } from "../../core/math.ts";
import { type MapObject, type ObjectLayer, ORIGIN, setFlips, TILE_ID_BITS } from "../map-parts.ts";
import { type RawLayer, type RawObject, TemplateSchema } from "./schema.ts";
import { Source } from "./source.ts";
import type { Tilesets } from "./tilesets.ts";

const SHAPES = ["ellipse", "capsule", "point", "polygon", "polyline", "text"] as const;

/** Reads the object layers of one map. Each template is read once. */
export class ObjectReader {
  readonly #tilesets: Tilesets;
  readonly #templates = new Map<string, RawObject>();

  constructor(tilesets: Tilesets) {
    this.#tilesets = tilesets;
  }

  /** A layer's objects, moved by its `offset`. */
  async read(layer: RawLayer, offset: Vector, source: Source): Promise<Pick<ObjectLayer, "objects" | "scenery">> {
    const objects: MapObject[] = [];
    const scenery: { object: MapObject; depth: number }[] = [];
    for (const own of layer.objects) {
      const base = own.template ? await this.#template(own.template, source) : undefined;
      const raw = base ? { ...base, ...own, properties: [base.properties ?? [], own.properties ?? []].flat() } : own;
      const object = this.#toObject(raw, offset, source);
      objects.push(object);
      const depth = layer.draworder === "topdown" ? (raw.y ?? 0) : 0;
      if (object.tile && object.visible && !object.type) scenery.push({ object, depth });
    }
    return { objects, scenery: scenery.sort((a, b) => a.depth - b.depth).map(({ object }) => object) };
  }

  /** A template's object, with its tile renumbered for this map. */
  async #template(path: string, from: Source): Promise<RawObject> {
    const known = this.#templates.get(path);
    if (known) return known;
    const source = new Source(from.file.beside(path));
    const { tileset, object } = await source.read("template", TemplateSchema);
    if (object.gid) {
      if (!tileset || (object.gid & TILE_ID_BITS) < tileset.firstgid) throw source.error("its tile is in no tileset");
      object.gid += (await this.#tilesets.firstIdOf(tileset, source)) - tileset.firstgid;
    }
    this.#templates.set(path, object);
    return object;
  }

  #toObject(raw: RawObject, offset: Vector, source: Source): MapObject {
    const tile = raw.gid ? this.#tilesets.tileOf(raw.gid, source) : undefined;
    const width = raw.width || (tile?.image?.width ?? 0);
    const height = raw.height || (tile?.image?.height ?? 0);
    const rotation = ((raw.rotation ?? 0) * Math.PI) / 180;
    // Tiled places and turns an object by its anchor. Sprites are placed by their top left and turn about their centre.
    const anchor = tile ? this.#tilesets.anchors[tile.id] : ORIGIN;
    const toCentreX = (0.5 - anchor.x) * width;
    const toCentreY = (0.5 - anchor.y) * height;
    const { flipX = false, flipY = false } = setFlips({}, raw.gid ?? 0);
    return {
      id: raw.id ?? 0,
      name: raw.name ?? "",
      type: raw.type || raw.class || (tile?.type ?? ""),
      shape: tile ? "tile" : (SHAPES.find((shape) => raw[shape]) ?? "rectangle"),
      x: (raw.x ?? 0) + offset.x + (toCentreX * cos(rotation) - toCentreY * sin(rotation) - width / 2),
      y: (raw.y ?? 0) + offset.y + (toCentreX * sin(rotation) + toCentreY * cos(rotation) - height / 2),
      width,
      height,
      rotation,
      visible: raw.visible ?? true,
      flipX,
      flipY,
      tile,
      points: raw.polygon ?? raw.polyline ?? [],
      text: raw.text?.text ?? "",
      properties: { ...tile?.properties, ...source.properties(raw.properties) },
    };
  }
}
