/** Entities in 3D space. */
import type { Vector } from "../../core/math.ts";
import { type Component, component } from "../../ecs/component.ts";
import type { Entity } from "../../ecs/entity.ts";
import type { Game } from "../../game/game.ts";
import type { Fog } from "../../raster/3d/fog.ts";
import { checkGeometry, type Geometry } from "../../raster/3d/geometry.ts";
import type { Glow, Lamp } from "../../raster/3d/lighting.ts";
import { MeshRenderer, project } from "../../raster/3d/mesh-renderer.ts";
import type { Material, Model } from "../../raster/3d/model-painter.ts";
import {
  DEFAULT_LENS,
  DEFAULT_VIEW,
  type Lens,
  type Placement,
  type Vector3,
  type View,
} from "../../raster/3d/space.ts";
import type { Canvas } from "../../raster/canvas.ts";

/** Where a mesh, a light or a camera is, how it is turned, and its size. Without one, it is at the origin. */
export const Transform = component<Placement>({
  x: 0,
  y: 0,
  z: 0,
  yaw: 0,
  pitch: 0,
  roll: 0,
  scale: 1,
  scaleX: 1,
  scaleY: 1,
  scaleZ: 1,
});

/** A shape and how it looks. */
export interface MeshValues extends Material {
  geometry: Geometry;
  visible: boolean;
}

const PLAIN_MESH: MeshValues = {
  geometry: undefined as unknown as Geometry,
  color: "white",
  texture: undefined,
  shading: "smooth",
  shine: 0,
  doubleSided: false,
  visible: true,
};

/** Shows a shape. */
export const Mesh: Component<MeshValues, [geometry: Geometry, options?: Partial<Omit<MeshValues, "geometry">>]> =
  component(PLAIN_MESH, (geometry, options) => ({ ...options, geometry: checkGeometry(geometry) }));

/** Lights meshes. A scene with no light gets a sun and a little ambient light. */
export const Light = component<Glow>({ kind: "directional", color: "white", intensity: 1, range: Infinity });

/** What meshes are seen from. With no such entity, or no `Transform` on it, the camera is 5 units along z. */
export const Camera3D = component<Lens & { fog: Fog | undefined }>({ ...DEFAULT_LENS, fog: undefined });

const renderer = (): MeshRenderer => new MeshRenderer();

/** Draws every mesh, over what has been drawn so far, as the oldest camera sees them. */
export function drawMeshes<State>(g: Game<State>, canvas: Canvas): void {
  const models: Model[] = [];
  g.each([Mesh], ({ geometry, color, texture, shading, shine, doubleSided, visible }, entity) => {
    if (!visible) return;
    // Named one by one, because spreading a component's accessors is many times slower.
    const { x, y, z, yaw, pitch, roll, scale, scaleX, scaleY, scaleZ } = placementOf(entity);
    models.push({
      geometry,
      color,
      texture,
      shading,
      shine,
      doubleSided,
      x,
      y,
      z,
      yaw,
      pitch,
      roll,
      scale,
      scaleX,
      scaleY,
      scaleZ,
    });
  });
  const lights = g.query(Light).map((entity): Lamp => ({ ...entity.get(Light), ...placementOf(entity) }));
  const camera = cameraOf(g);
  g.shared(renderer).draw(canvas, { models, camera, lights: lights.length > 0 ? lights : undefined, fog: camera.fog });
}

/** The pixel at which `drawMeshes` shows a point, for labels and sprites. Nothing, if it is behind the camera. */
export function toScreen<State>(g: Game<State>, canvas: Canvas, point: Vector3): Vector | undefined {
  return project(canvas, point, cameraOf(g));
}

function placementOf(entity: Entity): Partial<Placement> {
  return entity.has(Transform) ? entity.get(Transform) : {};
}

function cameraOf<State>(g: Game<State>): View & { fog?: Fog } {
  const entity = g.first(Camera3D);
  return { ...entity?.get(Camera3D), ...(entity?.has(Transform) ? entity.get(Transform) : DEFAULT_VIEW) };
}
