import { swapRedBlue } from "../../core/color.ts";
import { type Image, MAX_IMAGE_PIXELS, pixelWords, type Rect } from "../../core/image.ts";
import type { Vector } from "../../core/math.ts";
import { Canvas } from "../../raster/canvas.ts";
import type { AssetFile } from "../asset-file.ts";
import { TILE_ID_BITS, type Tile } from "../map-parts.ts";
import { type Clip, crop, fits } from "../sprite-sheet.ts";
import { type RawMap, type RawPicture, type RawTileset, TilesetSchema } from "./schema.ts";
import { Source } from "./source.ts";

/** The highest tile id in one map. */
const MAX_TILE_ID = 2 ** 20;
/** In all of a map's images, and again in the tiles cut from them: 512 MiB each. */
const MAX_PIXELS = 2 * MAX_IMAGE_PIXELS;

/** The tiles and images of one map, as it loads. Each file is read once. */
export class Tilesets {
  /** Each tile, by its id in the map. */
  readonly tiles: (Tile | undefined)[] = [undefined];
  /** For each tile, the point that places an object made of it: 0, 0 is its top left and 1, 1 its bottom right. */
  readonly anchors: Vector[] = [];
  readonly #map: RawMap;
  readonly #readImage: (file: AssetFile) => Promise<Image>;
  readonly #images = new Map<string, Image>();
  readonly #firstIds = new Map<string, number>();
  readonly #spent = { images: 0, tiles: 0 };

  constructor(map: RawMap, readImage: (file: AssetFile) => Promise<Image>) {
    this.#map = map;
    this.#readImage = readImage;
  }

  /** Adds a tileset that `source` holds or refers to. Add them in the order of their first ids. */
  async add(reference: RawMap["tilesets"][number], source: Source): Promise<void> {
    const home = reference.source ? new Source(source.file.beside(reference.source)) : undefined;
    const tileset = home
      ? await home.read("tileset", TilesetSchema)
      : source.part("tileset", reference.name).check(TilesetSchema, reference);
    if (home) this.#firstIds.set(home.file.name, reference.firstgid);
    await this.#addTiles(tileset, reference.firstgid, (home ?? source).part("tileset", tileset.name));
  }

  /** The id in this map of the first tile of a template's tileset, which is added if the map lacks it. */
  async firstIdOf(reference: RawMap["tilesets"][number], source: Source): Promise<number> {
    const known = reference.source && this.#firstIds.get(source.file.beside(reference.source).name);
    const firstgid = known || this.tiles.length;
    if (!known) await this.add({ ...reference, firstgid }, source);
    return firstgid;
  }

  /** The tile in a cell or an object, or an error. */
  tileOf(cell: number, source: Source): Tile {
    const tile = this.tiles[cell & TILE_ID_BITS];
    if (tile) return tile;
    throw source.error(
      `tile ${cell & TILE_ID_BITS} is in no tileset`,
      "Restore its tileset's image, or erase the tile",
    );
  }

  /** The image of a tileset, a tile or a layer, if it has one. */
  async image({ image: path, transparentcolor }: RawPicture, source: Source): Promise<Image | undefined> {
    if (!path) return undefined;
    if (path.startsWith("data:")) throw source.error("an image is embedded", "Save it as a PNG beside the map");
    const file = source.file.beside(path);
    const key = `${transparentcolor} ${file.name}`;
    let image = this.#images.get(key);
    if (!image) {
      image = await this.#readImage(file);
      this.#spend("images", image, source);
      if (transparentcolor !== undefined) image = withoutColor(image, transparentcolor);
      this.#images.set(key, image);
    }
    return image;
  }

  async #addTiles(tileset: RawTileset, firstId: number, source: Source): Promise<void> {
    const pictures = await this.#cut(tileset, firstId, source);
    const details = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
    const alignment = tileset.objectalignment === "unspecified" ? "bottomleft" : tileset.objectalignment;
    const side = (near: string, far: string): number =>
      alignment.includes(near) ? 0 : alignment.includes(far) ? 1 : 0.5;
    const anchor = { x: side("left", "right"), y: side("top", "bottom") };
    // An earlier tileset whose image has since grown must not show through this one's gaps.
    this.tiles.length = Math.min(this.tiles.length, firstId);
    for (const [index, image] of pictures) {
      const detail = details.get(index);
      const id = firstId + index;
      const type = detail?.type || detail?.class || "";
      const properties = source.properties(detail?.properties);
      const is = (flag: string): boolean => (properties[flag] ?? type.toLowerCase() === flag.toLowerCase()) === true;
      const clip = detail?.animation.length ? toClip(detail.animation, pictures, source) : undefined;
      const offset = tileset.tileoffset;
      this.tiles[id] = { id, type, image, clip, solid: is("solid"), oneWay: is("oneWay"), offset, properties };
      this.anchors[id] = anchor;
    }
  }

  /** Each tile's picture, by its number in the tileset. */
  async #cut(tileset: RawTileset, firstId: number, source: Source): Promise<Map<number, Image>> {
    const pictures = new Map<number, Image>();
    const take = (index: number, image: Image, part: Rect): void => {
      if (firstId + index > MAX_TILE_ID) throw source.error(`tile ids pass the limit of ${MAX_TILE_ID}`, "Use fewer");
      const { tilewidth: width, tileheight: height } = this.#map;
      const fillsCell = tileset.tilerendersize === "grid";
      this.#spend("tiles", part, source);
      if (fillsCell) this.#spend("tiles", { width, height }, source);
      const picture = crop(image, part);
      pictures.set(index, fillsCell ? resized(picture, width, height, tileset.fillmode === "stretch") : picture);
    };

    const sheet = await this.image(tileset, source);
    if (sheet) {
      const { tilewidth: width, tileheight: height, margin, spacing } = tileset;
      if (width * height === 0) throw source.error(`tiles are ${width}×${height}, expected at least 1×1`);
      const count = (length: number, size: number): number =>
        Math.floor((length - margin + spacing) / (size + spacing));
      // The saved number of columns keeps a map right after its image has been widened.
      const columns = tileset.columns || count(sheet.width, width);
      for (let row = 0; row < count(sheet.height, height); row++) {
        for (let col = 0; col < Math.min(columns, count(sheet.width, width)); col++) {
          const corner = { x: margin + col * (width + spacing), y: margin + row * (height + spacing) };
          take(row * columns + col, sheet, { ...corner, width, height });
        }
      }
    }
    for (const tile of tileset.tiles) {
      const image = await this.image(tile, source);
      if (!image) continue;
      const part = { x: tile.x, y: tile.y, width: tile.width ?? image.width, height: tile.height ?? image.height };
      if (!fits(part, image)) throw source.error(`tile ${tile.id} reaches outside its image`);
      take(tile.id, image, part);
    }
    return pictures;
  }

  #spend(kind: "images" | "tiles", { width, height }: { width: number; height: number }, source: Source): void {
    this.#spent[kind] += width * height;
    if (this.#spent[kind] > MAX_PIXELS || width * height > MAX_IMAGE_PIXELS) {
      throw source.error(
        `the map's ${kind} pass the limit of ${MAX_PIXELS} pixels`,
        "Scale them down or split the map",
      );
    }
  }
}

function toClip(frames: RawTileset["tiles"][number]["animation"], pictures: Map<number, Image>, source: Source): Clip {
  return {
    frames: frames.map(({ tileid }) => {
      const picture = pictures.get(tileid);
      if (picture) return picture;
      throw source.error(`an animation shows tile ${tileid}, which does not exist`, "Remove that frame in Tiled");
    }),
    durations: frames.map(({ duration }) => duration / 1000),
    plays: Infinity,
  };
}

function withoutColor(image: Image, color: number): Image {
  const key = swapRedBlue(color);
  const words = pixelWords(image).map((word) => ((word & 0xffffff) === key ? 0 : word));
  return { ...image, data: new Uint8Array(words.buffer) };
}

function resized(image: Image, width: number, height: number, stretch: boolean): Image {
  const scale = { x: width / image.width, y: height / image.height };
  if (!stretch) scale.x = scale.y = Math.min(scale.x, scale.y);
  const canvas = new Canvas(width, height);
  canvas.image(image, (width - image.width * scale.x) / 2, (height - image.height * scale.y) / 2, { scale });
  return { width, height, data: canvas.data };
}
