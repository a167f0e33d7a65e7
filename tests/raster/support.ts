import * as fc from "fast-check";
import { Canvas } from "../../engine/raster/canvas.ts";

export const WIDTH = 23;
export const HEIGHT = 17;

/** Runs a seeded property. */
export async function check(arbitraries, predicate, numRuns = 400) {
  await fc.assert(fc.property(...arbitraries, predicate), { seed: 2, numRuns });
}

/** A whole number on or near the canvas. */
export const near = fc.integer({ min: -12, max: 35 });

/** Any number that a game with a bug might pass. */
export const wild = fc.oneof(
  near,
  fc.double({ min: -40, max: 60, noNaN: true }),
  fc.double(),
  fc.constantFrom(Number.NaN, Infinity, -Infinity, 2 ** 31, -(2 ** 31), 2 ** 32 + 5, 1e15, -1e15, 1e308, -1e308),
);

/** A new canvas after some drawing. */
export function drawn(draw, width = WIDTH, height = HEIGHT) {
  const canvas = new Canvas(width, height);
  draw(canvas);
  return canvas;
}

/** One pixel's red, green, blue and alpha. */
export function pixelAt({ data, width }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

/** Rows of `#` where a test holds, and `.` elsewhere. */
export function picture(isInk, width = WIDTH, height = HEIGHT) {
  const row = (y) => Array.from({ length: width }, (_, x) => (isInk(x, y) ? "#" : ".")).join("");
  return Array.from({ length: height }, (_, y) => row(y));
}

/** The pixels that are not transparent. */
export function ink(image) {
  return picture((x, y) => pixelAt(image, x, y)[3] > 0, image.width, image.height);
}
