import { mat3, mat4 } from "gl-matrix";
import { type Color, toRgb } from "../../core/color.ts";
import type { Image } from "../../core/image.ts";
import type { Surface } from "../surface.ts";
import { drawLine, fillTriangle, type Target } from "./fill.ts";
import { checkGeometry, type Geometry, type GeometryPart } from "./geometry.ts";
import type { Lighting } from "./lighting.ts";
import { type Placement, type Projection, placementMatrix } from "./space.ts";
import { cutEdge, isKept, placeVertices, SPARE, VERTEX } from "./vertices.ts";

const { COLUMN, ROW, X, Y, Z, RED, GREEN, BLUE, U, V, SIZE } = VERTEX;
const { FIRST_CUT, SECOND_CUT, CENTER, END } = SPARE;
const SHADINGS = ["smooth", "flat", "unlit", "wireframe"] as const;
const [SMOOTH, FLAT, , WIREFRAME] = SHADINGS.keys();
const NO_TEXELS = new Int32Array();

/** How a shape looks. */
export interface Material {
  /** Multiplies the texture and the shape's own colours. Default white. */
  color: Color;
  /** Replaces the shape's own textures. It repeats, and is a hole where it is more than half transparent. */
  texture: Image | undefined;
  /** `"smooth"`, the default, lights each vertex by its normal; `"flat"` lights each triangle as one. */
  shading: (typeof SHADINGS)[number];
  /** The strength of highlights, from 0, the default, to 1. */
  shine: number;
  /** Draws faces from behind too. */
  doubleSided: boolean;
}

/** A shape, how it looks and where it is. */
export type Model = { geometry: Geometry } & Partial<Material & Placement>;

/** Culls, lights, clips and draws the triangles of one model after another. It allocates nothing for a triangle. */
export class ModelPainter implements Target {
  readonly surface: Surface;
  readonly depths: Float32Array;
  vertices = new Float64Array(END);
  varies = false;
  texels: Int32Array = NO_TEXELS;
  textureWidth = 0;
  textureHeight = 0;
  /** The side from which each vertex has been lit, 1 or -1. Only those that show are ever lit. */
  #litFrom = new Int8Array();
  #shading = SMOOTH;
  /** -1 for a mirrored model, whose triangles wind the other way. */
  #winding = 1;
  readonly #matrix = new Float64Array(16);
  readonly #normalMatrix = new Float64Array(9);

  constructor(surface: Surface) {
    this.surface = surface;
    this.depths = new Float32Array(surface.pixels.length);
  }

  paint(model: Model, lens: Projection, lighting: Lighting): void {
    const { geometry, shading = "smooth", doubleSided = false } = model;
    checkGeometry(geometry);
    this.#shading = SHADINGS.indexOf(shading);
    if (this.#shading < 0) {
      throw new RangeError(`Cannot use the shading "${shading}": expected one of ${JSON.stringify(SHADINGS)}`);
    }
    const matrix = mat4.multiply(this.#matrix, lens.matrix, placementMatrix(this.#matrix, model));
    this.#winding = mat4.determinant(matrix) < 0 ? -1 : 1;
    // A model that is squashed flat has no normal matrix, but its triangles still have normals.
    if (!mat3.normalFromMat4(this.#normalMatrix, matrix) && this.#shading === SMOOTH) this.#shading = FLAT;

    const count = geometry.positions.length / 3;
    if (count > this.#litFrom.length) {
      this.vertices = new Float64Array(END + count * SIZE);
      this.#litFrom = new Int8Array(count);
    }
    this.#litFrom.fill(0, 0, count);
    placeVertices(this.vertices, geometry, matrix, lens);
    for (const [index, part] of geometry.parts.entries()) {
      this.#useMaterial(model, part, lighting);
      const end = geometry.parts[index + 1]?.start ?? geometry.edges.length;
      this.#paintTriangles(geometry, part.start, end, doubleSided, lens, lighting);
    }
  }

  #useMaterial(model: Model, part: GeometryPart, { material }: Lighting): void {
    const color = toRgb(model.color ?? 0xffffff);
    for (let channel = 0, shift = 16; channel < 3; channel++, shift -= 8) {
      material[channel] = (((color >> shift) & 255) * ((part.color >> shift) & 255)) / 255;
    }
    material[3] = model.shine ?? 0;
    const texture = model.texture ?? part.texture;
    this.texels = texture ? this.surface.read(texture) : NO_TEXELS;
    this.textureWidth = texture?.width ?? 0;
    this.textureHeight = texture?.height ?? 0;
    this.varies = this.#shading === SMOOTH || texture !== undefined;
  }

  #paintTriangles(
    geometry: Geometry,
    start: number,
    end: number,
    doubleSided: boolean,
    lens: Projection,
    lighting: Lighting,
  ): void {
    const { triangles } = geometry;
    const { vertices, surface } = this;
    const shading = this.#shading;
    const winding = this.#winding;
    for (let triangle = start; triangle < end; triangle++) {
      const first = triangles[triangle * 3] | 0;
      const second = triangles[triangle * 3 + 1] | 0;
      const third = triangles[triangle * 3 + 2] | 0;
      const a = (END + Math.imul(first, SIZE)) | 0;
      const b = (END + Math.imul(second, SIZE)) | 0;
      const c = (END + Math.imul(third, SIZE)) | 0;
      const area = screenArea(vertices, a, b, c);
      const isCut = Number.isNaN(area);
      // 1 when the corners are seen anticlockwise, -1 when clockwise, 0 when edge-on or out of sight.
      const turn = isCut ? turnOfCut(vertices, a, b, c, lens, lighting.normal) : area > 0 ? 1 : area < 0 ? -1 : 0;
      const side = Math.imul(turn, winding);
      if (side === 0 || (side < 0 && !doubleSided)) continue;
      if (!isCut && shading !== WIREFRAME && missesPixels(vertices, a, b, c, surface)) continue;

      if (shading === SMOOTH) {
        if (this.#litFrom[first] !== side) this.#lightVertex(geometry, first, side, lighting);
        if (this.#litFrom[second] !== side) this.#lightVertex(geometry, second, side, lighting);
        if (this.#litFrom[third] !== side) this.#lightVertex(geometry, third, side, lighting);
      } else {
        this.#lightFace(a, b, c, turn, lighting);
      }
      if (this.texels.length > 0) {
        copyUv(vertices, a, geometry.uvs, first);
        copyUv(vertices, b, geometry.uvs, second);
        copyUv(vertices, c, geometry.uvs, third);
      }
      if (shading === WIREFRAME) this.#outline(a, b, c, geometry.edges[triangle], lens);
      else if (isCut) this.#fillCut(a, b, c, lens);
      else fillTriangle(this, a, b, c);
    }
  }

  #lightVertex({ normals }: Geometry, vertex: number, side: number, lighting: Lighting): void {
    const matrix = this.#normalMatrix;
    const x = normals[vertex * 3] * side;
    const y = normals[vertex * 3 + 1] * side;
    const z = normals[vertex * 3 + 2] * side;
    lighting.normal[0] = matrix[0] * x + matrix[3] * y + matrix[6] * z;
    lighting.normal[1] = matrix[1] * x + matrix[4] * y + matrix[7] * z;
    lighting.normal[2] = matrix[2] * x + matrix[5] * y + matrix[8] * z;
    lighting.shade(this.vertices, END + vertex * SIZE);
    this.#litFrom[vertex] = side;
  }

  /** Gives a triangle's corners one colour. */
  #lightFace(a: number, b: number, c: number, turn: number, lighting: Lighting): void {
    const { vertices } = this;
    if (this.#shading === FLAT) {
      faceNormal(lighting.normal, vertices, a, turn > 0 ? b : c, turn > 0 ? c : b);
      for (let axis = X; axis <= Z; axis++) {
        vertices[CENTER + axis] = (vertices[a + axis] + vertices[b + axis] + vertices[c + axis]) * (1 / 3);
      }
      lighting.shade(vertices, CENTER);
    } else {
      vertices[CENTER + RED] = lighting.material[0];
      vertices[CENTER + GREEN] = lighting.material[1];
      vertices[CENTER + BLUE] = lighting.material[2];
    }
    for (let channel = RED; channel <= BLUE; channel++) {
      vertices[a + channel] = vertices[b + channel] = vertices[c + channel] = vertices[CENTER + channel];
    }
  }

  /** Fills what is beyond the near plane: a triangle if one corner is, or two if two are. */
  #fillCut(a: number, b: number, c: number, lens: Projection): void {
    const { vertices } = this;
    const keptA = isKept(vertices, a);
    const keptB = isKept(vertices, b);
    const keptC = isKept(vertices, c);
    if (keptA === keptB && keptB === keptC) return;
    const odd = keptB === keptC ? a : keptA === keptC ? b : c;
    const one = odd === a ? b : a;
    const other = odd === c ? b : c;
    if (isKept(vertices, odd)) {
      cutEdge(vertices, odd, one, FIRST_CUT, lens);
      fillTriangle(this, odd, FIRST_CUT, cutEdge(vertices, odd, other, SECOND_CUT, lens));
    } else {
      fillTriangle(this, one, other, cutEdge(vertices, one, odd, FIRST_CUT, lens));
      fillTriangle(this, other, FIRST_CUT, cutEdge(vertices, other, odd, SECOND_CUT, lens));
    }
  }

  #outline(a: number, b: number, c: number, edges: number, lens: Projection): void {
    if (edges & 1) this.#edge(a, b, lens);
    if (edges & 2) this.#edge(b, c, lens);
    if (edges & 4) this.#edge(c, a, lens);
  }

  #edge(a: number, b: number, lens: Projection): void {
    const { vertices } = this;
    if (isKept(vertices, a)) drawLine(this, a, isKept(vertices, b) ? b : cutEdge(vertices, a, b, FIRST_CUT, lens));
    else if (isKept(vertices, b)) drawLine(this, b, cutEdge(vertices, b, a, FIRST_CUT, lens));
  }
}

/** Twice a triangle's area, positive if it is seen anticlockwise. */
function screenArea(vertices: Float64Array, a: number, b: number, c: number): number {
  const x = vertices[a + COLUMN];
  const y = vertices[a + ROW];
  return (vertices[c + COLUMN] - x) * (vertices[b + ROW] - y) - (vertices[b + COLUMN] - x) * (vertices[c + ROW] - y);
}

/** Whether a triangle lies outside the clip rectangle, or between two rows or two columns of pixels' centres. */
function missesPixels(vertices: Float64Array, a: number, b: number, c: number, surface: Surface): boolean {
  const top = Math.ceil(Math.min(vertices[a + ROW], vertices[b + ROW], vertices[c + ROW]));
  const bottom = Math.max(vertices[a + ROW], vertices[b + ROW], vertices[c + ROW]);
  if (top > bottom || top >= surface.bottom || bottom < surface.top) return true;
  const left = Math.ceil(Math.min(vertices[a + COLUMN], vertices[b + COLUMN], vertices[c + COLUMN]));
  const right = Math.max(vertices[a + COLUMN], vertices[b + COLUMN], vertices[c + COLUMN]);
  return left > right || left >= surface.right || right < surface.left;
}

/** Which way a triangle turns when a corner has no place on the screen. */
function turnOfCut(
  vertices: Float64Array,
  a: number,
  b: number,
  c: number,
  lens: Projection,
  normal: Float64Array,
): number {
  if (!(isKept(vertices, a) || isKept(vertices, b) || isKept(vertices, c))) return 0;
  faceNormal(normal, vertices, a, b, c);
  const away = lens.isPerspective
    ? normal[0] * vertices[a + X] + normal[1] * vertices[a + Y] + normal[2] * vertices[a + Z]
    : -normal[2];
  return away < 0 ? 1 : away > 0 ? -1 : 0;
}

function faceNormal(out: Float64Array, vertices: Float64Array, a: number, b: number, c: number): void {
  const bx = vertices[b + X] - vertices[a + X];
  const by = vertices[b + Y] - vertices[a + Y];
  const bz = vertices[b + Z] - vertices[a + Z];
  const cx = vertices[c + X] - vertices[a + X];
  const cy = vertices[c + Y] - vertices[a + Y];
  const cz = vertices[c + Z] - vertices[a + Z];
  out[0] = by * cz - bz * cy;
  out[1] = bz * cx - bx * cz;
  out[2] = bx * cy - by * cx;
}

function copyUv(vertices: Float64Array, at: number, uvs: Float32Array, vertex: number): void {
  vertices[at + U] = uvs[vertex * 2];
  vertices[at + V] = uvs[vertex * 2 + 1];
}
