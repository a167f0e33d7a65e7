/** Entities in a raycast world. They keep their places in `Position`, in the map's pixels, as in 2D. */
import type { Image } from "../../core/image.ts";
import { cos, hypot, sin } from "../../core/math.ts";
import { type Component, component } from "../../ecs/component.ts";
import type { Game } from "../../game/game.ts";
import { Position } from "../../game/stock.ts";
import { PLAIN_STANDEE, type Standee } from "../../raster/3d/first-person.ts";
import type { Canvas } from "../../raster/canvas.ts";
import { sweep } from "../collision/tiles.ts";
import { sceneMap } from "../tilemap/scene-map.ts";
import { drawRaycast, PLAIN_GAZE, type Scenery } from "./raycast.ts";

/** What the player sees from. `speed` is in cells a second and `turnSpeed` in radians a second, for `walk`. */
export const Eye = component({ ...PLAIN_GAZE, speed: 3, turnSpeed: 2.5 });

/** Shows an image that stands at an entity's position and always faces the eye. */
export const Billboard: Component<Standee, [image: Image, options?: Partial<Omit<Standee, "image">>]> = component(
  { ...PLAIN_STANDEE, image: undefined as unknown as Image } as Standee,
  (image, options) => ({ ...options, image }),
);

/** How hard a walker is pushed, each from -1 to 1. */
export interface Steering {
  forward?: number;
  /** To the right. */
  sideways?: number;
  /** To the right. */
  turn?: number;
}

/** A walker's width, in cells. */
const GIRTH = 0.4;

/** Moves each eye, sliding along the scene's walls. With no steering given, the arrows or WASD walk and turn. */
export function walk<State>(g: Game<State>, steering: Steering = keysOf(g)): void {
  const map = sceneMap(g);
  const { forward = 0, sideways = 0, turn = 0 } = steering;
  const [width, height] = [GIRTH * map.tileWidth, GIRTH * map.tileHeight];
  g.each([Position, Eye], (position, eye) => {
    eye.angle += turn * eye.turnSpeed * g.dt;
    if (forward === 0 && sideways === 0) return;
    const stride = (eye.speed * g.dt) / Math.max(1, hypot(forward, sideways));
    const dx = (forward * cos(eye.angle) - sideways * sin(eye.angle)) * stride * map.tileWidth;
    const dy = (forward * sin(eye.angle) + sideways * cos(eye.angle)) * stride * map.tileHeight;
    const end = sweep(map, { x: position.x - width / 2, y: position.y - height / 2, width, height }, dx, dy);
    position.x = end.x + width / 2;
    position.y = end.y + height / 2;
  });
}

function keysOf<State>({ input }: Game<State>): Steering {
  return {
    forward: Math.sign(input.axis("ArrowDown", "ArrowUp") + input.axis("s", "w")),
    turn: Math.sign(input.axis("ArrowLeft", "ArrowRight") + input.axis("a", "d")),
  };
}

/** Draws the scene's map and every billboard as the oldest entity with a `Position` and an `Eye` sees them. */
export function drawFirstPerson<State>(g: Game<State>, canvas: Canvas, scenery?: Scenery): void {
  const viewer = g.first(Position, Eye);
  if (!viewer) throw new Error("Cannot draw in the first person with no eye: expected g.spawn(Position(), Eye())");
  const billboards: (Standee & { x: number; y: number })[] = [];
  g.each([Position, Billboard], ({ x, y }, { image, size, elevation, glow, tint, visible }) => {
    billboards.push({ x, y, image, size, elevation, glow, tint, visible });
  });
  const eye = { ...viewer.get(Position), ...viewer.get(Eye) };
  drawRaycast(canvas, sceneMap(g), { ...scenery, eye, billboards, time: g.time });
}
