/** The components and systems that every game has. */
import type { Color } from "../core/color.ts";
import type { Image } from "../core/image.ts";
import { type Component, component } from "../ecs/component.ts";
import type { ImageOptions } from "../raster/canvas.ts";
import type { Game } from "./game.ts";
import type { Screen } from "./screen.ts";

/** Where an entity is, in pixels. It is the top left of its sprite. */
export const Position = component({ x: 0, y: 0 });

/** How fast an entity moves, in pixels a second. */
export const Velocity = component({ x: 0, y: 0 });

/** How an entity looks. */
export interface SpriteValues {
  image: Image;
  /** Higher is nearer. Among equals, the entity spawned last is nearest. */
  z: number;
  visible: boolean;
  flipX: boolean;
  flipY: boolean;
  scale: number;
  /** Radians, clockwise about the centre. */
  rotation: number;
  /** Multiplies every pixel's colour. */
  tint: Color | undefined;
  alpha: number;
}

const PLAIN_SPRITE: SpriteValues = {
  image: { width: 1, height: 1, data: new Uint8Array(4) },
  z: 0,
  visible: true,
  flipX: false,
  flipY: false,
  scale: 1,
  rotation: 0,
  tint: undefined,
  alpha: 1,
};

/** Shows an image at an entity's position. With no image it shows nothing until one is set. */
export const Sprite: Component<SpriteValues, [image?: Image, options?: Partial<Omit<SpriteValues, "image">>]> =
  component(PLAIN_SPRITE, (image, options) => {
    if (image === undefined || ArrayBuffer.isView(image?.data)) return { ...options, image };
    const hint = image instanceof Promise ? "a promise: await the loader" : "this: expected an image first";
    throw new TypeError(`Cannot make a sprite of ${hint}, as in Sprite(image, { z: 1 })`);
  });

const MOVING = [Position, Velocity] as const;
const SHOWN = [Position, Sprite] as const;

/** Adds each entity's velocity to its position. */
export function movement<State>(g: Game<State>): void {
  g.bulk(MOVING, (ids, position, velocity) => {
    const { x, y } = position;
    const { x: speedX, y: speedY } = velocity;
    const { dt } = g;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      x[id] += speedX[id] * dt;
      y[id] += speedY[id] * dt;
    }
  });
}

/** Draws each entity's sprite, furthest first. */
export function drawSprites<State>(g: Game<State>, screen: Screen): void {
  g.bulk(SHOWN, (ids, { x, y }, { image, z, visible, flipX, flipY, scale, rotation, tint, alpha }) => {
    const order = furthestFirst(ids, z);
    const options: ImageOptions = { flipX: false, flipY: false, scale: 1, rotation: 0, tint: undefined, alpha: 1 };
    for (let index = 0; index < order.length; index++) {
      const id = order[index];
      if (!visible[id]) continue;
      options.flipX = flipX[id];
      options.flipY = flipY[id];
      options.scale = scale[id];
      options.rotation = rotation[id];
      options.tint = tint[id];
      options.alpha = alpha[id];
      screen.image(image[id], x[id], y[id], options);
    }
  });
}

/** A stable counting sort over the distinct depths, of which most games have only a few. */
function furthestFirst(ids: Int32Array, z: Float64Array): Int32Array {
  let sorted = 1;
  while (sorted < ids.length && z[ids[sorted - 1]] <= z[ids[sorted]]) sorted++;
  if (sorted >= ids.length) return ids;

  const slots = new Map<number, number>();
  for (const id of ids) slots.set(z[id], (slots.get(z[id]) ?? 0) + 1);
  let start = 0;
  for (const depth of Float64Array.from(slots.keys()).sort()) {
    const count = slots.get(depth) ?? 0;
    slots.set(depth, start);
    start += count;
  }
  const order = new Int32Array(ids.length);
  for (const id of ids) {
    const slot = slots.get(z[id]) ?? 0;
    order[slot] = id;
    slots.set(z[id], slot + 1);
  }
  return order;
}
