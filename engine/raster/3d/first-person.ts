import type { Color } from "../../core/color.ts";
import type { Image } from "../../core/image.ts";
import { cos, hypot, sin, type Vector } from "../../core/math.ts";
import { mixWords, multiplyWords, OPAQUE, paint } from "../blend.ts";
import { type Surface, within } from "../surface.ts";
import { type Fog, fogWeight } from "./fog.ts";
import { focalLength } from "./space.ts";

/** How someone on a map looks at it. */
export interface Gaze {
  /** Radians, clockwise on the map from its right. */
  angle: number;
  /** The angle of view across the shorter side of the picture, in radians. */
  fov: number;
  /** From 0, the floor, to 1, the top of the walls. */
  height: number;
}

/** A picture that stands on a map and always faces the eye. */
export interface Standee {
  image: Image;
  /** Its height, where walls are 1. */
  size: number;
  /** The height of its bottom edge. */
  elevation: number;
  /** How much of the fog it shines through, from 0 to 1. */
  glow: number;
  /** Multiplies every pixel's colour. */
  tint: Color | undefined;
  visible: boolean;
}

/** What a standee has unless it says otherwise. */
export const PLAIN_STANDEE = { size: 0.6, elevation: 0, glow: 0, tint: undefined, visible: true } as const;

/** Nothing is drawn as if nearer than this many cells, where it would be infinitely tall. */
const NEAREST = 1e-3;
const FULL_FOG = 256;

/** One picture from among walls, in cells. Draw its walls, then its floor and ceiling, then its standees. */
export class FirstPersonView {
  readonly #surface: Surface;
  readonly #eye: Vector & Gaze;
  readonly #forward: Vector;
  readonly #focal: number;
  readonly #horizon: number;
  readonly #middle: number;
  readonly #fog: { word: number; start: number; end: number };
  // For each column: its wall's depth and rows, and the length of its ray at a depth of 1.
  readonly #depths: Float64Array;
  readonly #tops: Int32Array;
  readonly #bottoms: Int32Array;
  readonly #stretches: Float64Array;

  constructor(surface: Surface, eye: Vector & Gaze, { color = 0, start = 0, end }: Fog) {
    const { left, top, right, bottom, width } = surface;
    this.#surface = surface;
    this.#eye = eye;
    this.#forward = { x: cos(eye.angle), y: sin(eye.angle) };
    this.#focal = focalLength(eye.fov, Math.min(right - left, bottom - top));
    // Less half a pixel, so that pixels' centres are whole numbers.
    this.#horizon = (top + bottom - 1) / 2;
    this.#middle = (left + right - 1) / 2;
    this.#fog = { word: surface.word(color), start, end };
    this.#depths = new Float64Array(width).fill(Infinity);
    this.#tops = new Int32Array(width);
    this.#bottoms = new Int32Array(width);
    this.#stretches = new Float64Array(width);
    for (let column = left; column < right; column++) {
      this.#stretches[column] = hypot(1, (column - this.#middle) / this.#focal);
    }
  }

  /** The way that a column of pixels looks, to a depth of 1. */
  ray(column: number): Vector {
    const aside = (column - this.#middle) / this.#focal;
    return { x: this.#forward.x - this.#forward.y * aside, y: this.#forward.y + this.#forward.x * aside };
  }

  /** Draws a column of a wall, `across` (0 to 1) its image. `light` is a pixel word that multiplies it. */
  wall(column: number, distance: number, image: Image, across: number, light: number): void {
    const { pixels, width, top, bottom } = this.#surface;
    const words = this.#surface.read(image);
    const { word: fog, start, end } = this.#fog;
    const depth = Math.max(distance / this.#stretches[column], NEAREST);
    const height = this.#focal / depth;
    const wallTop = this.#horizon - (1 - this.#eye.height) * height;
    const firstRow = within(Math.ceil(wallTop), top, bottom);
    const endRow = within(Math.ceil(wallTop + height), top, bottom);
    this.#depths[column] = depth;
    this.#tops[column] = firstRow;
    this.#bottoms[column] = endRow;

    const weight = fogWeight(distance, start, end);
    const x = within(across * image.width, 0, image.width - 1);
    const step = image.height / height;
    let [lastY, word] = [-1, 0];
    for (let row = firstRow; row < endRow; row++) {
      const y = within((row - wallTop) * step, 0, image.height - 1);
      if (y !== lastY) word = mixWords(multiplyWords(words[y * image.width + x], light), fog, weight) | OPAQUE;
      lastY = y;
      pixels[row * width + column] = word;
    }
  }

  /** Draws the floor (level 0) or the ceiling (1) where no wall is. A cell with no image is left as it was. */
  level(level: 0 | 1, imageAt: (col: number, row: number) => Image | undefined): void {
    const { top, bottom } = this.#surface;
    for (let row = top; row < bottom; row++) {
      const depth = ((this.#eye.height - level) * this.#focal) / (row - this.#horizon);
      // A picture of odd height has a row on the horizon itself, which is given to the floor.
      if (depth > 0) this.#levelRow(row, Math.min(depth, 1e6), imageAt);
    }
  }

  #levelRow(row: number, depth: number, imageAt: (col: number, row: number) => Image | undefined): void {
    const surface = this.#surface;
    const { pixels, width, left, right } = surface;
    const [tops, bottoms, stretches] = [this.#tops, this.#bottoms, this.#stretches];
    const { word: fog, start, end } = this.#fog;
    const stepX = (-this.#forward.y * depth) / this.#focal;
    const stepY = (this.#forward.x * depth) / this.#focal;
    const firstX = this.#eye.x + this.#forward.x * depth - stepX * this.#middle;
    const firstY = this.#eye.y + this.#forward.y * depth - stepY * this.#middle;
    let [cellX, cellY, imageWidth, imageHeight] = [Number.NaN, Number.NaN, 0, 0];
    let words = pixels;
    for (let column = left, at = row * width + left; column < right; column++, at++) {
      if (row >= tops[column] && row < bottoms[column]) continue;
      const x = firstX + stepX * column;
      const y = firstY + stepY * column;
      if (!(x >= cellX && x < cellX + 1 && y >= cellY && y < cellY + 1)) {
        cellX = Math.floor(x);
        cellY = Math.floor(y);
        const image = imageAt(cellX, cellY);
        if (image) words = surface.read(image);
        imageWidth = image?.width ?? 0;
        imageHeight = image?.height ?? 0;
      }
      if (imageWidth === 0) continue;
      const u = Math.min(((x - cellX) * imageWidth) | 0, imageWidth - 1);
      const v = Math.min(((y - cellY) * imageHeight) | 0, imageHeight - 1);
      const texel = words[(Math.imul(v, imageWidth) + u) | 0];
      if (texel < 0) pixels[at] = mixWords(texel, fog, fogWeight(depth * stretches[column], start, end)) | OPAQUE;
    }
  }

  /** Draws standees, furthest first, behind whatever walls are nearer. */
  standees(standees: readonly (Vector & Standee)[]): void {
    const { x, y } = this.#eye;
    const seen = standees
      .map((standee) => ({ standee, depth: (standee.x - x) * this.#forward.x + (standee.y - y) * this.#forward.y }))
      .filter(({ standee, depth }) => standee.visible && depth > NEAREST)
      .sort((a, b) => b.depth - a.depth);
    for (const { standee, depth } of seen) this.#standee(standee, depth);
  }

  #standee({ x, y, image, size, elevation, glow, tint }: Vector & Standee, depth: number): void {
    const surface = this.#surface;
    const { pixels, width, left, top, right, bottom } = surface;
    const words = surface.read(image);
    const { word: fog, start, end } = this.#fog;
    const aside = (y - this.#eye.y) * this.#forward.x - (x - this.#eye.x) * this.#forward.y;
    const weight = within(fogWeight(hypot(depth, aside), start, end) * (1 - glow), 0, FULL_FOG);
    if (weight === FULL_FOG) return;
    const light = surface.word(tint ?? 0xffffff);
    const scale = this.#focal / depth;
    const texel = (size * scale) / image.height;
    const imageLeft = this.#middle + aside * scale - (texel * image.width) / 2;
    const imageTop = this.#horizon + (this.#eye.height - elevation - size) * scale;
    const firstRow = within(Math.ceil(imageTop), top, bottom);
    const endRow = within(Math.ceil(imageTop + texel * image.height), top, bottom);
    const endColumn = within(Math.ceil(imageLeft + texel * image.width), left, right);
    const step = 1 / texel;
    for (let column = within(Math.ceil(imageLeft), left, right); column < endColumn; column++) {
      if (depth >= this.#depths[column]) continue;
      const u = within((column - imageLeft) * step, 0, image.width - 1);
      let [lastV, word] = [-1, 0];
      for (let row = firstRow; row < endRow; row++) {
        const v = within((row - imageTop) * step, 0, image.height - 1);
        if (v !== lastV) {
          const source = words[v * image.width + u];
          word = mixWords(multiplyWords(source, light), fog, weight) | (source & OPAQUE);
          lastV = v;
        }
        paint(pixels, row * width + column, word);
      }
    }
  }
}
