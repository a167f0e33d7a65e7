import { frameAt } from "../../assets/sprite-sheet.ts";
import type { Tilemap } from "../../assets/tilemap.ts";
import type { Color } from "../../core/color.ts";
import type { Image } from "../../core/image.ts";
import { hypot, type Vector } from "../../core/math.ts";
import { FirstPersonView, type Gaze, PLAIN_STANDEE, type Standee } from "../../raster/3d/first-person.ts";
import type { Fog } from "../../raster/3d/fog.ts";
import { type Canvas, SURFACE } from "../../raster/canvas.ts";
import { sprite } from "../../raster/sprite.ts";
import { raycastMap } from "../collision/tiles.ts";

/** What is seen besides a map's own tiles. */
export interface Scenery {
  /** For cells that have no tile. With none, what the canvas holds shows there. */
  floor?: Image | Color;
  /** For cells that have no tile in a layer called "ceiling". With none, what the canvas holds is the sky. */
  ceiling?: Image | Color;
  /** In cells. Default black, ending at 10. */
  fog?: Fog;
}

/** All that one first-person picture is made from, besides its map. Places are in the map's pixels. */
export interface RaycastScene extends Scenery {
  eye: Vector & Partial<Gaze>;
  billboards?: Iterable<Vector & { image: Image } & Partial<Standee>>;
  /** The seconds for which animated tiles have played. */
  time?: number;
}

/** How an eye looks unless it says otherwise. */
export const PLAIN_GAZE: Readonly<Gaze> = { angle: 0, fov: 1, height: 0.5 };

const DEFAULT_FOG: Fog = { end: 10 };
// Walls that face up or down the map are dimmer than the others, which is what makes corners show.
const LIT = -1;
const DIMMED = 0xffb8b8b8 | 0;
/** For a solid cell with no picture. */
const BARE_WALL = 0x909090;

/**
 * Draws a map from inside, with no entities: solid cells are walls and other tiles are floor. The view fills the
 * canvas's clip rectangle.
 */
export function drawRaycast(canvas: Canvas, map: Tilemap, scene: RaycastScene): void {
  const { eye, billboards = [], fog = DEFAULT_FOG, time = 0 } = scene;
  const { angle = PLAIN_GAZE.angle, fov = PLAIN_GAZE.fov, height = PLAIN_GAZE.height } = eye;
  const inCells = ({ x, y }: Vector): Vector => ({ x: x / map.tileWidth, y: y / map.tileHeight });
  const from = inCells(eye);
  const surface = canvas[SURFACE];
  const view = new FirstPersonView(surface, { ...from, angle, fov, height }, fog);
  const layers = map.layers.filter((layer) => layer.kind === "tiles" && layer.visible).map(({ name }) => name);
  const isCeiling = (name: string): boolean => name.toLowerCase() === "ceiling";
  const ground = layers.filter((name) => !isCeiling(name));

  const wallAt = picturesOf(map, ground, time, BARE_WALL);
  const reach = Math.min(fog.end, hypot(from.x - map.col, from.y - map.row) + map.cols + map.rows);
  for (let column = surface.left; column < surface.right; column++) {
    const ray = view.ray(column);
    const to = { x: eye.x + ray.x * reach * map.tileWidth, y: eye.y + ray.y * reach * map.tileHeight };
    if (!Number.isFinite(hypot(to.x - eye.x, to.y - eye.y))) return;
    const hit = raycastMap(map, eye, to);
    if (!hit) continue;
    const { x, y } = inCells(hit);
    const { normal, col, row } = hit;
    // Every face reads left to right for someone who stands before it.
    const along = normal.y === 0 ? y - row : x - col;
    const across = normal.x > 0 || normal.y < 0 ? 1 - along : along;
    view.wall(column, hypot(x - from.x, y - from.y), wallAt(col, row) as Image, across, normal.y === 0 ? LIT : DIMMED);
  }
  view.level(0, picturesOf(map, ground, time, scene.floor));
  view.level(1, picturesOf(map, layers.filter(isCeiling), time, scene.ceiling));
  view.standees(
    Array.from(billboards, (billboard) => {
      const { image, size = PLAIN_STANDEE.size, elevation = 0, glow = 0, tint, visible = true } = billboard;
      return {
        x: billboard.x / map.tileWidth,
        y: billboard.y / map.tileHeight,
        image,
        size,
        elevation,
        glow,
        tint,
        visible,
      };
    }),
  );
}

/** Finds each cell's frontmost picture in some layers, which are listed back to front. */
function picturesOf(map: Tilemap, layers: string[], time: number, fallback: Image | Color | undefined) {
  const otherwise =
    fallback === undefined || typeof fallback === "object" ? fallback : sprite(["#"], { "#": fallback });
  return (col: number, row: number): Image | undefined => {
    for (let index = layers.length - 1; index >= 0; index--) {
      const tile = map.tileAt(col, row, layers[index]);
      if (tile?.image) return tile.clip ? frameAt(tile.clip, time) : tile.image;
    }
    return otherwise;
  };
}
