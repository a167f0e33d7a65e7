import type { Rect } from "../../core/image.ts";
import { hypot, type Vector } from "../../core/math.ts";

/** A circle about its centre. */
export interface Circle extends Vector {
  radius: number;
}

/** A box from its top left, or a circle. */
export type Shape = Readonly<Rect> | Readonly<Circle>;

/** Where a ray first meets something. */
export interface RayHit extends Vector {
  /** From the ray's start, in pixels. */
  distance: number;
  /** The way that the surface faces there, or 0, 0 if the ray starts inside it. */
  normal: Vector;
}

/**
 * Shapes are packed into `Float64Array`s as left, top, right, bottom and the radius of their corners, which is 0 for a
 * box and half the width for a circle. One test then serves every pair of shapes.
 */
export const STRIDE = 5;

/** Whether two shapes overlap. Shapes that only touch do not. */
export function overlaps(a: Shape, b: Shape): boolean {
  const shapes = Float64Array.of(...pack(a), ...pack(b));
  return packedOverlap(shapes, 0, shapes, STRIDE);
}

function pack(shape: Shape): number[] {
  const { x, y } = shape;
  if (!("radius" in shape)) return [x, y, x + shape.width, y + shape.height, 0];
  return [x - shape.radius, y - shape.radius, x + shape.radius, y + shape.radius, shape.radius];
}

/** Whether the shapes packed at `a` and at `b` overlap. */
export function packedOverlap(as: Float64Array, a: number, bs: Float64Array, b: number): boolean {
  if (!(as[a] < bs[b + 2] && bs[b] < as[a + 2] && as[a + 1] < bs[b + 3] && bs[b + 1] < as[a + 3])) return false;
  const radii = as[a + 4] + bs[b + 4];
  if (radii === 0) return true;
  const gapX = Math.max(0, as[a] - bs[b + 2] + radii, bs[b] - as[a + 2] + radii);
  const gapY = Math.max(0, as[a + 1] - bs[b + 3] + radii, bs[b + 1] - as[a + 3] + radii);
  return gapX * gapX + gapY * gapY < radii * radii;
}

/** A line to cast along: its start, its direction as a unit vector, and its length. */
export interface Ray extends Vector {
  dx: number;
  dy: number;
  length: number;
}

/** The ray between two points. */
export function rayBetween(from: Vector, to: Vector): Ray {
  const length = hypot(to.x - from.x, to.y - from.y);
  if (!Number.isFinite(length)) {
    throw new RangeError(`Cannot cast a ray from ${from.x}, ${from.y} to ${to.x}, ${to.y}: expected finite numbers`);
  }
  return { x: from.x, y: from.y, dx: (to.x - from.x) / (length || 1), dy: (to.y - from.y) / (length || 1), length };
}

/** The hit some way along a ray. */
export function hitAt(ray: Ray, distance: number, normal: Vector): RayHit {
  return { x: ray.x + ray.dx * distance, y: ray.y + ray.dy * distance, distance, normal };
}

/** Where a ray meets the shape packed at `at`. A ray that starts on its edge and leads away does not. */
export function rayToPacked(ray: Ray, shapes: ArrayLike<number>, at: number): RayHit | undefined {
  const radius = shapes[at + 4];
  if (radius > 0) return rayToCircle(ray, shapes[at] + radius, shapes[at + 1] + radius, radius);
  const enterX = crossing(ray.x, ray.dx, shapes[at], shapes[at + 2]);
  const enterY = crossing(ray.y, ray.dy, shapes[at + 1], shapes[at + 3]);
  const enter = Math.max(enterX, enterY);
  const leave = -Math.max(
    crossing(ray.x, -ray.dx, shapes[at], shapes[at + 2]),
    crossing(ray.y, -ray.dy, shapes[at + 1], shapes[at + 3]),
  );
  if (!(enter <= leave && leave > 0 && enter <= ray.length)) return undefined;
  if (enter < 0) return hitAt(ray, 0, { x: 0, y: 0 });
  return hitAt(ray, enter, enterX > enterY ? { x: -Math.sign(ray.dx), y: 0 } : { x: 0, y: -Math.sign(ray.dy) });
}

/** How far along a ray enters a band on one axis. Backwards, the same sum says where it leaves. */
function crossing(start: number, step: number, min: number, max: number): number {
  if (step === 0) return start >= min && start < max ? -Infinity : Infinity;
  return ((step > 0 ? min : max) - start) / step + 0;
}

function rayToCircle(ray: Ray, x: number, y: number, radius: number): RayHit | undefined {
  const toX = x - ray.x;
  const toY = y - ray.y;
  const outside = toX * toX + toY * toY - radius * radius;
  if (outside < 0) return hitAt(ray, 0, { x: 0, y: 0 });
  const nearest = toX * ray.dx + toY * ray.dy;
  const distance = nearest - Math.sqrt(nearest * nearest - outside);
  if (!(nearest > 0 && distance <= ray.length)) return undefined;
  return hitAt(ray, distance, { x: (ray.dx * distance - toX) / radius, y: (ray.dy * distance - toY) / radius });
}
