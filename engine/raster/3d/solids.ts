/** Built-in shapes, centred on the origin. */
import { cos, sin } from "../../core/math.ts";
import { type Geometry, GeometryBuilder, MAX_TRIANGLES } from "./geometry.ts";

/** For each side of a cube: the way it faces, then its texture's right and up. */
const CUBE_SIDES = [
  [0, 0, 1, 1, 0, 0, 0, 1, 0],
  [0, 0, -1, -1, 0, 0, 0, 1, 0],
  [1, 0, 0, 0, 0, -1, 0, 1, 0],
  [-1, 0, 0, 0, 0, 1, 0, 1, 0],
  [0, 1, 0, 1, 0, 0, 0, 0, -1],
  [0, -1, 0, 1, 0, 0, 0, 0, 1],
];

/** A position, then a normal. */
type SurfacePoint = readonly number[];

/** A cube, with the whole texture on each side. */
export function cube(size = 2): Geometry {
  const builder = new GeometryBuilder();
  for (const side of CUBE_SIDES) {
    addGrid(builder, 1, 1, (u, v) => [
      ...[0, 1, 2].map((axis) => size * (side[axis] / 2 + side[axis + 3] * (u - 0.5) + side[axis + 6] * (v - 0.5))),
      ...side.slice(0, 3),
    ]);
  }
  return builder.finish();
}

/** A sphere of `segments` slices, wrapped in its texture as a globe is in a map. */
export function sphere(radius = 1, segments = 32): Geometry {
  return grid(segments, Math.ceil(segments / 2), (u, v) => {
    const ring = v === 0 || v === 1 ? 0 : sin(v * Math.PI);
    const normal = [-sin(turns(u)) * ring, -cos(v * Math.PI), -cos(turns(u)) * ring];
    return [...normal.map((part) => part * radius), ...normal];
  });
}

/** A ring about the z axis: a tube of radius `tube`, whose middle is `radius` from the centre. */
export function torus(radius = 1, tube = 0.4, segments = 48): Geometry {
  return grid(segments, Math.max(3, Math.ceil(segments / 2)), (u, v) => {
    const [x, y, outward, z] = [cos(turns(u)), sin(turns(u)), cos(turns(v)), sin(turns(v))];
    const reach = radius + tube * outward;
    return [x * reach, y * reach, z * tube, x * outward, y * outward, z];
  });
}

/** A level square that faces up, cut into `tiles` × `tiles` smaller ones, each with the whole texture. */
export function plane(size = 2, tiles = 1): Geometry {
  return grid(tiles, tiles, (u, v) => [(u - 0.5) * size, 0, (0.5 - v) * size, 0, 1, 0], tiles);
}

/** A whole turn is exactly no turn, so that a seam's two sides meet with no crack. */
function turns(fraction: number): number {
  return (fraction % 1) * 2 * Math.PI;
}

function grid(across: number, up: number, pointAt: (u: number, v: number) => SurfacePoint, repeats = 1): Geometry {
  if (!(Number.isInteger(across) && across >= 1 && 2 * across * up <= MAX_TRIANGLES)) {
    const wanted = `a whole number from 1 that makes at most ${MAX_TRIANGLES} triangles`;
    throw new RangeError(`Cannot cut a shape into ${across} segments: expected ${wanted}`);
  }
  const builder = new GeometryBuilder();
  addGrid(builder, across, up, pointAt, repeats);
  return builder.finish();
}

function addGrid(
  builder: GeometryBuilder,
  across: number,
  up: number,
  pointAt: (u: number, v: number) => SurfacePoint,
  repeats = 1,
): void {
  for (let row = 0; row <= up; row++) {
    for (let column = 0; column <= across; column++) {
      const [u, v] = [column / across, row / up];
      const [x, y, z, normalX, normalY, normalZ] = pointAt(u, v);
      const vertex = builder.vertex(x, y, z, u * repeats, v * repeats, builder.normal(normalX, normalY, normalZ));
      if (row > 0 && column > 0) builder.face([vertex - across - 2, vertex - across - 1, vertex, vertex - 1]);
    }
  }
}
