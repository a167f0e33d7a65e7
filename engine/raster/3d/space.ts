/** 3D space is right-handed: x is to the right, y is up, and an unturned camera looks towards negative z. */
import { mat4, quat, vec3 } from "gl-matrix";
import { atan2, cos, hypot, sin } from "../../core/math.ts";

/** A point or a direction in space. */
export interface Vector3 {
  x: number;
  y: number;
  z: number;
}

/** A place and a bearing. Angles are radians, anticlockwise, and apply in the order roll, pitch, yaw. */
export interface Pose extends Vector3 {
  /** About y: turns left. */
  yaw: number;
  /** About x: looks up. */
  pitch: number;
  /** About z. */
  roll: number;
}

/** A pose and a size. */
export interface Placement extends Pose {
  scale: number;
  /** These stretch it along its own axes, on top of `scale`. A negative one mirrors it. */
  scaleX: number;
  scaleY: number;
  scaleZ: number;
}

/** How a camera sees. Both `fov` and `orthographic` span the shorter side of the view. */
export interface Lens {
  /** The angle of view in radians. Default an eighth of a turn. */
  fov: number;
  /** If above 0, there is no perspective, and the view is this many units across. */
  orthographic: number;
  /** What is nearer than this is cut away. Default 0.1. */
  near: number;
  /** What is further than this is cut away. Default Infinity. */
  far: number;
}

/** A lens and where it is. What is left out is 0, or the lens's default. */
export type View = Partial<Pose & Lens>;

/** What a camera sees through unless it says otherwise. */
export const DEFAULT_LENS: Readonly<Lens> = { fov: Math.PI / 4, orthographic: 0, near: 0.1, far: Infinity };

/** The camera of a scene that has none. It shows all of any built-in solid at the origin, however it turns. */
export const DEFAULT_VIEW: Readonly<View> = { z: 5 };

/** Turns a pose to face a point. */
export function lookAt(pose: Pose, target: Vector3): void {
  pose.yaw = atan2(pose.x - target.x, pose.z - target.z);
  pose.pitch = atan2(target.y - pose.y, hypot(target.x - pose.x, target.z - pose.z));
}

/** The pixels that one unit covers at a distance of 1, when an angle of view spans `pixels`. */
export function focalLength(fov: number, pixels: number): number {
  if (fov <= 0 || fov >= Math.PI) {
    throw new RangeError(`Cannot use ${fov} as a field of view: expected radians, above 0 and below π`);
  }
  return ((pixels / 2) * cos(fov / 2)) / sin(fov / 2);
}

/** The matrix that takes a model's points into the world. */
export function placementMatrix(out: mat4, placement: Partial<Placement>): mat4 {
  const {
    x = 0,
    y = 0,
    z = 0,
    yaw = 0,
    pitch = 0,
    roll = 0,
    scale = 1,
    scaleX = 1,
    scaleY = 1,
    scaleZ = 1,
  } = placement;
  // gl-matrix's own rotations call Math.sin, whose last bits differ between runtimes.
  const turn: quat = [0, sin(yaw / 2), 0, cos(yaw / 2)];
  quat.multiply(turn, turn, [sin(pitch / 2), 0, 0, cos(pitch / 2)]);
  quat.multiply(turn, turn, [0, 0, sin(roll / 2), cos(roll / 2)]);
  return mat4.fromRotationTranslationScale(out, turn, [x, y, z], [scale * scaleX, scale * scaleY, scale * scaleZ]);
}

/** A camera, fitted to a rectangle of pixels. */
export class Projection {
  /** Takes the world's points to the camera's. */
  readonly matrix: mat4 = new Float64Array(16);
  readonly isPerspective: boolean;
  readonly near: number;
  readonly far: number;
  /** Pixels to a unit: at a distance of 1, if there is perspective. */
  readonly focal: number;
  readonly centerX: number;
  readonly centerY: number;

  constructor(view: View, left: number, top: number, right: number, bottom: number) {
    const { x, y, z, yaw, pitch, roll, orthographic = 0 } = view;
    const { fov = DEFAULT_LENS.fov, near = DEFAULT_LENS.near, far = DEFAULT_LENS.far } = view;
    this.isPerspective = !(orthographic > 0);
    if (this.isPerspective && near <= 0) {
      throw new RangeError(`Cannot use ${near} as a perspective camera's near distance: expected more than 0`);
    }
    const side = Math.min(right - left, bottom - top);
    this.focal = this.isPerspective ? focalLength(fov, side) : side / orthographic;
    this.near = near;
    this.far = far;
    this.centerX = (left + right) / 2;
    this.centerY = (top + bottom) / 2;
    const placed = placementMatrix(this.matrix, { x, y, z, yaw, pitch, roll });
    if (!mat4.invert(this.matrix, placed)) mat4.multiplyScalar(this.matrix, placed, Number.NaN);
  }

  /** The pixel at which a point of the world is seen, with its distance as z. Nothing, if the lens cuts it away. */
  project(point: Vector3): Vector3 | undefined {
    const [x, y, z] = vec3.transformMat4([0, 0, 0], [point.x, point.y, point.z], this.matrix);
    if (!(-z >= this.near && -z <= this.far)) return undefined;
    const scale = this.isPerspective ? this.focal / -z : this.focal;
    return { x: this.centerX + x * scale, y: this.centerY - y * scale, z: -z };
  }
}
