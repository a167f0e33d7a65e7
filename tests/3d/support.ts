import { Canvas } from "glyphcade";
import { MeshRenderer } from "glyphcade/3d";

export { check, ink, picture, pixelAt, wild } from "../raster/support.ts";

export const SIZE = 24;

/** With this camera a unit is a pixel, and y runs up from the bottom edge. */
export const FLAT_CAMERA = { orthographic: SIZE, x: SIZE / 2, y: SIZE / 2, z: 50 };

/** A right angle of view, so that at a distance of 1 the view is 2 across. */
export const WIDE = { fov: Math.PI / 2 };

/** A new canvas with some models on it. */
export function render(models, scene = {}) {
  const canvas = new Canvas(SIZE, SIZE);
  new MeshRenderer().draw(canvas, { models, ...scene });
  return canvas;
}

/** How many pixels have been drawn. */
export function covered({ data }) {
  return data.filter((value, at) => at % 4 === 3 && value > 0).length;
}
