import earcut from "earcut";
import type { Image } from "../../core/image.ts";

/** A run of triangles with one material. It ends where the next begins. */
export interface GeometryPart {
  /** The number of its first triangle. */
  readonly start: number;
  readonly color: number;
  readonly texture?: Image;
}

/** A shape made of triangles, which any number of meshes can share. */
export interface Geometry {
  /** x, y and z for each vertex. */
  readonly positions: Float32Array;
  /** x, y and z for each vertex. */
  readonly normals: Float32Array;
  /** u and v for each vertex, from a texture's bottom left, 0, 0, to its top right, 1, 1. */
  readonly uvs: Float32Array;
  /** Three vertices for each triangle, anticlockwise as seen from the front. */
  readonly triangles: Uint32Array;
  /** For each triangle, a bit for each side that is an edge of its face, and not a cut across it. */
  readonly edges: Uint8Array;
  readonly parts: readonly GeometryPart[];
}

/** What `geometry` can add to a shape. */
export interface GeometryOptions {
  /** A point of the texture for each vertex. */
  uvs?: readonly (readonly number[])[];
  /** Shades across edges as if the surface were curved. */
  smooth?: boolean;
}

/** The most triangles in one geometry. */
export const MAX_TRIANGLES = 2_000_000;
/** The most corners of one face. */
export const MAX_CORNERS = 4096;

/**
 * Makes a shape from points, each `[x, y, z]`, and faces, each a list of points' numbers from 0, anticlockwise.
 *
 * ```ts
 * import { geometry } from "glyphcade/3d";
 *
 * export const sail = geometry([[0, 0, 0], [1, 0, 0], [0, 2, 0]], [[0, 1, 2]]);
 * ```
 */
export function geometry(
  points: readonly (readonly number[])[],
  faces: readonly (readonly number[])[],
  { uvs, smooth = false }: GeometryOptions = {},
): Geometry {
  const builder = new GeometryBuilder();
  const vertex = (index: number, normal: number): number => {
    const [x, y, z = 0] = points[index];
    return builder.vertex(x, y, z, uvs?.[index]?.[0] ?? 0, uvs?.[index]?.[1] ?? 0, normal);
  };
  const shared = smooth ? points.map((_, index) => vertex(index, builder.normalOfFaces())) : undefined;
  for (const [number, face] of faces.entries()) {
    const stray = face.findIndex((index) => !(points[index]?.length >= 2));
    if (stray >= 0) {
      const wanted = `the number, from 0 to ${points.length - 1}, of an [x, y, z]`;
      throw new RangeError(`Cannot use point ${face[stray]} in face ${number}: expected ${wanted}`);
    }
    const normal = shared ? 0 : builder.normalOfFaces();
    builder.face(face.map((index) => shared?.[index] ?? vertex(index, normal)));
  }
  return builder.finish();
}

/** Gives a geometry back, or throws an error that says what was found in its place. */
export function checkGeometry(found: Geometry): Geometry {
  if (found?.positions instanceof Float32Array) return found;
  if (found instanceof Promise) throw new TypeError("Cannot draw a promise: expected a geometry, so await it first");
  const name = typeof found === "function" ? "a function" : found;
  throw new TypeError(`Cannot draw ${name} as a mesh: expected a geometry, such as cube() gives`);
}

/** Collects vertices and faces, cuts faces into triangles, and works out missing normals. */
export class GeometryBuilder {
  readonly #positions: number[] = [];
  readonly #uvs: number[] = [];
  readonly #normalOfVertex: number[] = [];
  readonly #normals: number[] = [];
  readonly #followsFaces: boolean[] = [];
  readonly #triangles: number[] = [];
  readonly #edges: number[] = [];
  readonly #parts: GeometryPart[] = [{ start: 0, color: 0xffffff }];

  /** Adds a normal of any length, and gives its number. */
  normal(x: number, y: number, z: number): number {
    this.#normals.push(x, y, z);
    return this.#followsFaces.push(false) - 1;
  }

  /** Adds a normal that is the average, by area, of the faces that use it. */
  normalOfFaces(): number {
    this.#normals.push(0, 0, 0);
    return this.#followsFaces.push(true) - 1;
  }

  /** Adds a vertex, and gives its number. */
  vertex(x: number, y: number, z: number, u: number, v: number, normal: number): number {
    this.#positions.push(x, y, z);
    this.#uvs.push(u, v);
    return this.#normalOfVertex.push(normal) - 1;
  }

  /** Sets the material of the faces that follow. */
  material(color: number, texture?: Image): void {
    if (this.#parts.at(-1)?.start === this.#edges.length) this.#parts.pop();
    this.#parts.push({ start: this.#edges.length, color, texture });
  }

  /** Adds a face, which may be concave. */
  face(corners: readonly number[]): void {
    if (corners.length < 3 || corners.length > MAX_CORNERS) {
      throw new RangeError(`Cannot make a face of ${corners.length} corners: expected 3 to ${MAX_CORNERS}`);
    }
    if (this.#edges.length + corners.length - 2 > MAX_TRIANGLES) {
      throw new RangeError(`Cannot add a face: the limit is ${MAX_TRIANGLES} triangles`);
    }
    const facing = this.#facing(corners);
    for (const corner of corners) {
      const normal = this.#normalOfVertex[corner];
      if (this.#followsFaces[normal])
        for (let axis = 0; axis < 3; axis++) this.#normals[normal * 3 + axis] += facing[axis];
    }
    const cuts = corners.length === 3 ? [0, 1, 2] : this.#cut(corners, facing);
    for (let at = 0; at < cuts.length; at += 3) {
      // Corners in the face's own order wind as the face does.
      const a = Math.min(cuts[at], cuts[at + 1], cuts[at + 2]);
      const c = Math.max(cuts[at], cuts[at + 1], cuts[at + 2]);
      const b = cuts[at] + cuts[at + 1] + cuts[at + 2] - a - c;
      this.#triangles.push(corners[a], corners[b], corners[c]);
      this.#edges.push(+(b - a === 1) | (+(c - b === 1) << 1) | (+(c - a === corners.length - 1) << 2));
    }
  }

  finish(): Geometry {
    const normals = new Float32Array(this.#positions.length);
    for (const [vertex, normal] of this.#normalOfVertex.entries()) {
      const [x, y, z] = [this.#normals[normal * 3], this.#normals[normal * 3 + 1], this.#normals[normal * 3 + 2]];
      const length = Math.sqrt(x * x + y * y + z * z);
      if (length > 0 && length < Infinity) normals.set([x / length, y / length, z / length], vertex * 3);
    }
    return {
      positions: new Float32Array(this.#positions),
      normals,
      uvs: new Float32Array(this.#uvs),
      triangles: new Uint32Array(this.#triangles),
      edges: new Uint8Array(this.#edges),
      parts: this.#parts,
    };
  }

  /** A face's normal, as long as twice its area, by Newell's method, which suits bent and concave faces. */
  #facing(corners: readonly number[]): number[] {
    const positions = this.#positions;
    let [x, y, z] = [0, 0, 0];
    let from = corners[corners.length - 1] * 3;
    for (const corner of corners) {
      const to = corner * 3;
      x += (positions[from + 1] - positions[to + 1]) * (positions[from + 2] + positions[to + 2]);
      y += (positions[from + 2] - positions[to + 2]) * (positions[from] + positions[to]);
      z += (positions[from] - positions[to]) * (positions[from + 1] + positions[to + 1]);
      from = to;
    }
    return Number.isFinite(x + y + z) ? [x, y, z] : [0, 0, 0];
  }

  /** Triangulates a face as seen along the axis that it faces most. */
  #cut(corners: readonly number[], facing: number[]): number[] {
    const sizes = facing.map(Math.abs);
    const axis = sizes.indexOf(Math.max(...sizes));
    if (sizes[axis] === 0) return [];
    const flat: number[] = [];
    for (const corner of corners) {
      flat.push(this.#positions[corner * 3 + ((axis + 1) % 3)], this.#positions[corner * 3 + ((axis + 2) % 3)]);
    }
    return earcut(flat);
  }
}
