import { vec3 } from "gl-matrix";
import { type Color, toRgb } from "../../core/color.ts";
import type { Projection, Vector3 } from "./space.ts";
import { VERTEX } from "./vertices.ts";

const { X, Y, Z, RED, GREEN, BLUE } = VERTEX;

/** What a light gives out. */
export interface Glow {
  /** A `"directional"` light, the default, shines as the sun does, from its place towards the origin. */
  kind: "directional" | "point" | "ambient";
  /** Default white. */
  color: Color;
  /** Default 1. */
  intensity: number;
  /** The distance at which a point light has faded to nothing. Default Infinity. */
  range: number;
}

/** A light and where it is. */
export type Lamp = Partial<Glow & Vector3>;

/** Where a directional light is when it has no place: over the default camera's left shoulder. */
const DEFAULT_SUN: vec3 = [-1, 1.4, 1.6];

/** The lights of a scene that has none. */
export const DEFAULT_LAMPS: readonly Lamp[] = [{ kind: "ambient", intensity: 0.2 }, { intensity: 0.85 }];

/** A scene's lights as its camera sees them, falling on one material at a time. */
export class Lighting {
  /** The normal that `shade` uses, of any length. */
  readonly normal = new Float64Array(3);
  /** The material's red, green and blue, from 0 to 255, then its shine. */
  readonly material = new Float64Array(4);
  readonly #ambient = new Float64Array(3);
  /** For each light: x, y, z, 1 for a point or 0 for a direction, red, green, blue, 1 / range. */
  readonly #sources: Float64Array;

  constructor(lamps: Iterable<Lamp>, { matrix }: Projection) {
    const sources: number[] = [];
    const origin = vec3.transformMat4([0, 0, 0], [0, 0, 0], matrix);
    for (const { kind = "directional", color = 0xffffff, intensity = 1, range = Infinity, ...place } of lamps) {
      const rgb = toRgb(color);
      const power = [rgb >> 16, (rgb >> 8) & 255, rgb & 255].map((channel) => (channel / 255) * intensity);
      const at: vec3 = [place.x ?? 0, place.y ?? 0, place.z ?? 0];
      if (kind === "ambient") {
        vec3.add(this.#ambient, this.#ambient, power);
      } else if (kind === "point") {
        sources.push(...vec3.transformMat4(at, at, matrix), 1, ...power, 1 / range);
      } else if (kind === "directional") {
        vec3.transformMat4(at, vec3.squaredLength(at) === 0 ? DEFAULT_SUN : at, matrix);
        sources.push(...vec3.normalize(at, vec3.subtract(at, at, origin)), 0, ...power, 0);
      } else {
        throw new RangeError(`Cannot use a light of kind "${kind}": expected "directional", "point" or "ambient"`);
      }
    }
    this.#sources = new Float64Array(sources);
  }

  /** Sets a vertex's colour: Lambert's diffuse light, and for a material that shines, Blinn's highlight. */
  shade(vertices: Float64Array, at: number): void {
    const { normal, material } = this;
    const sources = this.#sources;
    const scale = 1 / Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    const normalX = normal[0] * scale;
    const normalY = normal[1] * scale;
    const normalZ = normal[2] * scale;
    let red = this.#ambient[0] * material[0];
    let green = this.#ambient[1] * material[1];
    let blue = this.#ambient[2] * material[2];
    for (let source = 0; source < sources.length; source += 8) {
      let x = sources[source];
      let y = sources[source + 1];
      let z = sources[source + 2];
      let strength = 1;
      if (sources[source + 3] === 1) {
        x -= vertices[at + X];
        y -= vertices[at + Y];
        z -= vertices[at + Z];
        const distance = Math.sqrt(x * x + y * y + z * z);
        strength = 1 - distance * sources[source + 7];
        x /= distance;
        y /= distance;
        z /= distance;
      }
      const facing = x * normalX + y * normalY + z * normalZ;
      if (!(facing > 0 && strength > 0)) continue;
      let highlight = 0;
      if (material[3] > 0) {
        // With the eye taken to lie along z, this is the squared cosine to the halfway vector, raised to the 16th.
        let closeness = (Math.max(0, facing + normalZ) * (facing + normalZ)) / (2.000001 + 2 * z);
        for (let squaring = 0; squaring < 4; squaring++) closeness *= closeness;
        highlight = 255 * material[3] * closeness;
      }
      red += sources[source + 4] * strength * (facing * material[0] + highlight);
      green += sources[source + 5] * strength * (facing * material[1] + highlight);
      blue += sources[source + 6] * strength * (facing * material[2] + highlight);
    }
    vertices[at + RED] = red > 0 ? Math.min(red, 255) : 0;
    vertices[at + GREEN] = green > 0 ? Math.min(green, 255) : 0;
    vertices[at + BLUE] = blue > 0 ? Math.min(blue, 255) : 0;
  }
}
