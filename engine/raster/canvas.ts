import type { Color } from "../core/color.ts";
import { createImage, type Image, type Rect } from "../core/image.ts";
import type { Vector } from "../core/math.ts";
import { paint } from "./blend.ts";
import { blit, type ImageOptions } from "./blit.ts";
import { type PrintOptions, printText } from "./font.ts";
import { Shapes } from "./shapes.ts";
import { Surface } from "./surface.ts";

export type { ImageOptions, PrintOptions };

/** How a shape is drawn. */
export interface ShapeOptions {
  /** Draws only the shape's edge, one pixel thick. */
  outline?: boolean;
  /** From 0, invisible, to 1. */
  alpha?: number;
}

const DEFAULTS = {};

/** The key of a canvas's {@link Surface}, for the engine's other rasterisers. */
export const SURFACE = Symbol("surface");

/**
 * An image to draw on, transparent at first. Coordinates are in pixels from the top left and are rounded down. Any
 * number is safe: a call costs only as much as the area that it shows, and NaN draws nothing.
 */
export class Canvas implements Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  readonly [SURFACE]: Surface;
  readonly #shapes: Shapes;
  #cameraX = 0;
  #cameraY = 0;

  constructor(width: number, height: number) {
    const image = createImage(width, height);
    this.width = width;
    this.height = height;
    this.data = image.data;
    this[SURFACE] = new Surface(image);
    this.#shapes = new Shapes(this[SURFACE]);
  }

  /** The x that is drawn at the left edge. */
  get cameraX(): number {
    return this.#cameraX;
  }

  /** The y that is drawn at the top edge. */
  get cameraY(): number {
    return this.#cameraY;
  }

  /** Draws what follows with this point, rounded down, at the top left. */
  camera(x = 0, y = 0): void {
    this.#cameraX = Math.floor(x);
    this.#cameraY = Math.floor(y);
  }

  /** Keeps what follows inside a rectangle, which the camera does not move. With no rectangle, lifts the limit. */
  clip(rect?: Rect): void {
    const { x, y, width, height } = rect ?? { x: 0, y: 0, width: this.width, height: this.height };
    this[SURFACE].clip(Math.floor(x), Math.floor(y), Math.floor(x + width), Math.floor(y + height));
  }

  /** Removes the camera and the clip rectangle. */
  reset(): void {
    this.camera();
    this.clip();
  }

  /** Sets every pixel inside the clip rectangle to a colour, or with no colour to transparent. */
  clear(color?: Color): void {
    const word = color === undefined ? 0 : this[SURFACE].word(color);
    const { pixels, width, left, top, right, bottom } = this[SURFACE];
    if (right - left === width) pixels.fill(word, top * width, bottom * width);
    else for (let row = top; row < bottom; row++) pixels.fill(word, row * width + left, row * width + right);
  }

  /** Draws one pixel. */
  pixel(x: number, y: number, color: Color, { alpha }: ShapeOptions = DEFAULTS): void {
    const word = this[SURFACE].word(color, alpha);
    const column = this.#column(x);
    const row = this.#row(y);
    const { pixels, width, left, top, right, bottom } = this[SURFACE];
    if (column >= left && column < right && row >= top && row < bottom) paint(pixels, (row * width + column) | 0, word);
  }

  /** Draws a line, with both its ends. */
  line(x0: number, y0: number, x1: number, y1: number, color: Color, { alpha }: ShapeOptions = DEFAULTS): void {
    this.#shapes.line(
      this.#column(x0),
      this.#row(y0),
      this.#column(x1),
      this.#row(y1),
      this[SURFACE].word(color, alpha),
    );
  }

  /** Draws a rectangle from its top left. */
  rect(x: number, y: number, width: number, height: number, color: Color, options: ShapeOptions = DEFAULTS): void {
    const word = this[SURFACE].word(color, options.alpha);
    const surface = this[SURFACE];
    const left = this.#column(x);
    const top = this.#row(y);
    const right = this.#column(x + width);
    const bottom = this.#row(y + height);
    if (options.outline && right - left > 2 && bottom - top > 2) {
      surface.box(left, top, right, top + 1, word);
      surface.box(left, top + 1, left + 1, bottom - 1, word);
      surface.box(right - 1, top + 1, right, bottom - 1, word);
      surface.box(left, bottom - 1, right, bottom, word);
    } else {
      surface.box(left, top, right, bottom, word);
    }
  }

  /** Draws a circle about a pixel, `2 * radius + 1` pixels across. */
  circle(x: number, y: number, radius: number, color: Color, options?: ShapeOptions): void {
    this.ellipse(x, y, radius, radius, color, options);
  }

  /** Draws an ellipse about a pixel. */
  ellipse(
    x: number,
    y: number,
    radiusX: number,
    radiusY: number,
    color: Color,
    options: ShapeOptions = DEFAULTS,
  ): void {
    const word = this[SURFACE].word(color, options.alpha);
    this.#shapes.ellipse(
      this.#column(x),
      this.#row(y),
      checked(radiusX),
      checked(radiusY),
      word,
      options.outline ?? false,
    );
  }

  /** Draws a triangle, with its corners and edges. */
  triangle(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    color: Color,
    options: ShapeOptions = DEFAULTS,
  ): void {
    if (options.outline) {
      const corner = (x: number, y: number): Vector => ({ x, y });
      this.polygon([corner(x0, y0), corner(x1, y1), corner(x2, y2)], color, options);
      return;
    }
    this.#shapes.triangle(
      this.#column(x0),
      this.#row(y0),
      this.#column(x1),
      this.#row(y1),
      this.#column(x2),
      this.#row(y2),
      this[SURFACE].word(color, options.alpha),
    );
  }

  /** Draws a polygon, which may be concave. Where it crosses itself, it is filled by the even-odd rule. */
  polygon(points: readonly Vector[], color: Color, { outline = false, alpha }: ShapeOptions = DEFAULTS): void {
    const corners = points.map(({ x, y }) => ({ x: this.#column(x), y: this.#row(y) }));
    this.#shapes.polygon(corners, this[SURFACE].word(color, alpha), outline);
  }

  /** Draws an image, such as a sprite or another canvas, from its top left. */
  image(source: Image, x: number, y: number, options: ImageOptions = DEFAULTS): void {
    blit(this[SURFACE], source, this.#column(x), this.#row(y), options);
  }

  /** Draws text in pixels, with a font whose capitals are 3 × 5. `"\n"` starts a new line. */
  print(x: number, y: number, text: string, color: Color, options: PrintOptions = DEFAULTS): void {
    printText(this[SURFACE], this.#column(x), this.#row(y), text, this[SURFACE].word(color, options.alpha), options);
  }

  // Rounding before the camera is taken off keeps still things from shimmering against each other as it moves.
  #column(x: number): number {
    return Math.floor(checked(x)) - this.#cameraX;
  }

  #row(y: number): number {
    return Math.floor(checked(y)) - this.#cameraY;
  }
}

/** A text in a number's place is nearly always a colour in the wrong one, and would draw nothing. */
function checked(length: number): number {
  if (typeof length !== "string") return length;
  throw new TypeError(
    `Cannot draw with ${JSON.stringify(length)} as a position or size: the numbers come before the colour`,
  );
}
