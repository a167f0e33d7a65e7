import type { mat4 } from "gl-matrix";
import type { Geometry } from "./geometry.ts";
import type { Projection } from "./space.ts";

/**
 * Where each of a vertex's numbers is. Routines pass offsets into one array, because V8 allocates for each fraction
 * passed to a call. Each file unpacks this into constants of its own, which compilers fold and imports are not.
 */
export const VERTEX = {
  /** On the screen, where pixels' centres are whole numbers. NaN, for a vertex that the near plane cuts away. */
  COLUMN: 0,
  ROW: 1,
  /** Larger when nearer, and linear across the screen: 1 / distance, or with no perspective, -distance. */
  DEPTH: 2,
  /** What corrects for perspective: 1 / distance, or with no perspective, 1. */
  WEIGHT: 3,
  /** As the camera sees it. */
  X: 4,
  Y: 5,
  Z: 6,
  /** From 0 to 255. */
  RED: 7,
  GREEN: 8,
  BLUE: 9,
  U: 10,
  V: 11,
  SIZE: 12,
} as const;

const { COLUMN, ROW, DEPTH, WEIGHT, X, Y, Z, SIZE } = VERTEX;

/** The offsets of the vertices that are made while drawing. A geometry's own follow them. */
export const SPARE = { FIRST_CUT: 0, SECOND_CUT: SIZE, CENTER: 2 * SIZE, END: 3 * SIZE } as const;

const { END } = SPARE;

/** Fills in where each of a geometry's vertices is, for the camera and on the screen. */
export function placeVertices(vertices: Float64Array, { positions }: Geometry, matrix: mat4, lens: Projection): void {
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz, , moveX, moveY, moveZ] = matrix;
  for (let from = 0, at = END; from < positions.length; from += 3, at += SIZE) {
    const x = positions[from];
    const y = positions[from + 1];
    const z = positions[from + 2];
    vertices[at + X] = xx * x + yx * y + zx * z + moveX;
    vertices[at + Y] = xy * x + yy * y + zy * z + moveY;
    vertices[at + Z] = xz * x + yz * y + zz * z + moveZ;
    project(vertices, at, lens);
  }
}

/**
 * Makes the vertex where an edge meets the near plane. Going from the kept end gives the two triangles that share
 * the edge exactly the same point.
 */
export function cutEdge(vertices: Float64Array, kept: number, lost: number, cut: number, lens: Projection): number {
  const share = (-lens.near - vertices[kept + Z]) / (vertices[lost + Z] - vertices[kept + Z]);
  for (let field = X; field < SIZE; field++) {
    vertices[cut + field] = vertices[kept + field] + (vertices[lost + field] - vertices[kept + field]) * share;
  }
  vertices[cut + Z] = -lens.near;
  project(vertices, cut, lens);
  return cut;
}

/** Whether a vertex is beyond the near plane. */
export function isKept(vertices: Float64Array, at: number): boolean {
  return !Number.isNaN(vertices[at + COLUMN]);
}

function project(vertices: Float64Array, at: number, lens: Projection): void {
  const distance = -vertices[at + Z];
  const weight = lens.isPerspective ? 1 / distance : 1;
  const scale = distance >= lens.near ? lens.focal * weight : Number.NaN;
  vertices[at + COLUMN] = lens.centerX - 0.5 + vertices[at + X] * scale;
  vertices[at + ROW] = lens.centerY - 0.5 - vertices[at + Y] * scale;
  vertices[at + DEPTH] = lens.isPerspective ? weight : -distance;
  vertices[at + WEIGHT] = weight;
}
