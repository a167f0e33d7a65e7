import type { Rect } from "../../core/image.ts";
import { component } from "../../ecs/component.ts";
import type { Entity } from "../../ecs/entity.ts";
import type { Game } from "../../game/game.ts";
import { Position, Sprite } from "../../game/stock.ts";
import { STRIDE } from "./shapes.ts";

/**
 * The shape with which an entity collides: a box, or with a `radius` a circle. `x` and `y` move its top left from the
 * entity's position. With no size, or no collider, the shape is the box of its sprite, or else a point.
 */
export const Collider = component({ x: 0, y: 0, width: 0, height: 0, radius: 0, enabled: true });

const COLLIDING = [Position, Collider] as const;
const SHOWN = [Position, Sprite] as const;

/** Packs the shape of each entity in `ids` into `shapes`. A disabled one's is NaN, and so meets nothing. */
export function packShapes<State>(g: Game<State>, ids: ArrayLike<number>, shapes: Float64Array): void {
  g.bulk(COLLIDING, (colliding, position, collider) =>
    g.bulk(SHOWN, (_shown, _position, { image, scale }) => {
      const { x, y } = position;
      const { x: offsetX, y: offsetY, width, height, radius, enabled } = collider;
      const hasColliders = colliding.length > 0;
      for (let index = 0, at = 0; index < ids.length; index++, at += STRIDE) {
        const id = ids[index];
        // Only columns that are not numbers are emptied when an entity loses a component.
        const isEnabled = hasColliders && id < enabled.length ? enabled[id] : undefined;
        let left = x[id];
        let top = y[id];
        let across = 0;
        let down = 0;
        let corner = 0;
        if (isEnabled !== undefined) {
          left = isEnabled ? left + offsetX[id] : Number.NaN;
          top += offsetY[id];
          corner = radius[id];
          across = corner > 0 ? 2 * corner : width[id];
          down = corner > 0 ? 2 * corner : height[id];
        }
        if ((across === 0 || down === 0) && id < image.length && image[id] !== undefined) {
          across ||= image[id].width * Math.abs(scale[id]);
          down ||= image[id].height * Math.abs(scale[id]);
        }
        shapes[at] = left;
        shapes[at + 1] = top;
        shapes[at + 2] = left + across;
        shapes[at + 3] = top + down;
        shapes[at + 4] = corner;
      }
    }),
  );
}

/** The box around an entity's shape. */
export function boxOf(entity: Entity): Rect {
  const { x, y } = entity.get(Position);
  const collider = entity.has(Collider) ? entity.get(Collider) : undefined;
  const sprite = entity.has(Sprite) ? entity.get(Sprite) : undefined;
  const size = (side: "width" | "height"): number =>
    2 * (collider?.radius ?? 0) || collider?.[side] || (sprite ? sprite.image[side] * Math.abs(sprite.scale) : 0);
  return { x: x + (collider?.x ?? 0), y: y + (collider?.y ?? 0), width: size("width"), height: size("height") };
}
