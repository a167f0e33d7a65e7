import { mixWords, OPAQUE } from "../blend.ts";
import { type Canvas, SURFACE } from "../canvas.ts";
import { type Fog, fogWeight } from "./fog.ts";
import { DEFAULT_LAMPS, type Lamp, Lighting } from "./lighting.ts";
import { type Model, ModelPainter } from "./model-painter.ts";
import { DEFAULT_VIEW, Projection, type Vector3, type View } from "./space.ts";

/** All that one picture of meshes is made from. */
export interface MeshScene {
  models: Iterable<Model>;
  /** Default 5 units along z, looking at the origin. */
  camera?: View;
  /** Default a sun and a little ambient light. */
  lights?: Iterable<Lamp>;
  fog?: Fog;
}

/**
 * Draws meshes with no entities. Keep one from frame to frame, since it holds the depth buffer.
 *
 * ```ts
 * import { Canvas } from "glyphcade";
 * import { cube, MeshRenderer } from "glyphcade/3d";
 *
 * export const icon = new Canvas(32, 32);
 * new MeshRenderer().draw(icon, { models: [{ geometry: cube(), color: "gold", yaw: 0.6, pitch: 0.4 }] });
 * ```
 */
export class MeshRenderer {
  readonly #painters = new WeakMap<Canvas, ModelPainter>();

  /** Draws a scene over what a canvas holds. The view fills the canvas's clip rectangle, and ignores its 2D camera. */
  draw(canvas: Canvas, { models, camera = DEFAULT_VIEW, lights = DEFAULT_LAMPS, fog }: MeshScene): void {
    const painter = this.#painters.getOrInsertComputed(canvas, () => new ModelPainter(canvas[SURFACE]));
    const lens = projectionOf(canvas, camera);
    const lighting = new Lighting(lights, lens);
    const farthest = Math.fround(lens.isPerspective ? 1 / Math.max(0, lens.far) : -lens.far);
    painter.depths.fill(farthest);
    for (const model of models) painter.paint(model, lens, lighting);
    if (fog) drawFog(painter, fog, farthest, lens.isPerspective);
  }
}

/** The pixel at which a camera sees a point, with its distance as z. Nothing, if it is behind or too far away. */
export function project(canvas: Canvas, point: Vector3, camera: View = DEFAULT_VIEW): Vector3 | undefined {
  return projectionOf(canvas, camera).project(point);
}

function projectionOf(canvas: Canvas, camera: View): Projection {
  const { left, top, right, bottom } = canvas[SURFACE];
  return new Projection(camera, left, top, right, bottom);
}

/** Working from the depth buffer fogs each pixel once, and exactly, however large its triangle. */
function drawFog({ surface, depths }: ModelPainter, fog: Fog, farthest: number, isPerspective: boolean): void {
  const { color = 0, start = 0, end } = fog;
  const { pixels, width, top, bottom } = surface;
  const word = surface.word(color);
  for (let at = top * width; at < bottom * width; at++) {
    const depth = depths[at];
    if (!(depth > farthest)) continue;
    pixels[at] = mixWords(pixels[at], word, fogWeight(isPerspective ? 1 / depth : -depth, start, end)) | OPAQUE;
  }
}
