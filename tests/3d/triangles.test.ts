import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Canvas, Random, sprite } from "glyphcade";
import { cube, geometry, MeshRenderer, plane, sphere, torus } from "glyphcade/3d";
import { check, covered, FLAT_CAMERA, ink, picture, pixelAt, render, SIZE, WIDE, wild } from "./support.ts";

const triangle = (points, rest = {}) => ({ geometry: geometry(points, [[0, 1, 2]]), shading: "unlit", ...rest });
const square = (z, rest = {}) => ({ geometry: plane(99), pitch: Math.PI / 2, z, shading: "unlit", ...rest });
const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [0, 1, 2].map((k) => a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);

test("the fill rule takes top and left edges through pixels' centres, and not bottom and right ones", () => {
  const corners = [
    [0.5, 21.5],
    [2.5, 21.5],
    [2.5, 23.5],
    [0.5, 23.5],
  ];
  const canvas = render([{ geometry: geometry(corners, [[0, 1, 2, 3]]) }], { camera: FLAT_CAMERA });
  assert.deepEqual(
    ink(canvas),
    picture((x, y) => x < 2 && y < 2, SIZE, SIZE),
  );
});

test("the triangles of a sheet cover each pixel exactly once, even where the near plane cuts them", async () => {
  await check(
    [fc.nat(), fc.boolean()],
    (seed, isCut) => {
      const random = new Random(seed);
      // On a grid of half pixels, many edges and corners fall exactly on pixels' centres.
      const points = Array.from({ length: 25 }, (_, at) => {
        const [x, y] = [at % 5, Math.floor(at / 5)].map((step) => step * 8 - 4 + random.int(-3, 3) / 2);
        return isCut ? [x - 12, y - 12, -(0.8 * (y - 12) + 1.5)] : [x, y, 0];
      });
      const counts = new Array(SIZE * SIZE).fill(0);
      for (const at of points.keys().filter((at) => at % 5 < 4 && at < 20)) {
        for (const face of [
          [at, at + 1, at + 6],
          [at, at + 6, at + 5],
        ]) {
          const { data } = render([triangle(face.map((corner) => points[corner]))], {
            camera: isCut ? WIDE : FLAT_CAMERA,
          });
          for (const pixel of counts.keys()) counts[pixel] += data[pixel * 4 + 3] / 255;
        }
      }
      assert.deepEqual(new Set(counts), new Set([1]));
    },
    40,
  );
});

test("coverage, culling, clipping and depth agree with a ray tracer", async () => {
  await check(
    [fc.nat(), fc.boolean(), fc.boolean()],
    (seed, isPerspective, doubleSided) => {
      const random = new Random(seed);
      const point = () => [random.float(-4, 4), random.float(-4, 4), random.float(-6, 2)].map(Math.fround);
      const triangles = Array.from({ length: 5 }, () => [point(), point(), point()]);
      const camera = { ...WIDE, near: 0.5, far: 5, orthographic: isPerspective ? 0 : 8 };
      const canvas = render(
        triangles.map((points, at) => triangle(points, { color: at + 1, doubleSided })),
        { camera },
      );
      for (let at = 0; at < SIZE * SIZE; at++) {
        const [x, y] = [at % SIZE, Math.floor(at / SIZE)];
        const [u, v] = [(2 * x + 1) / SIZE - 1, 1 - (2 * y + 1) / SIZE];
        const [origin, ray] = isPerspective
          ? [
              [0, 0, 0],
              [u, v, -1],
            ]
          : [
              [4 * u, 4 * v, 0],
              [0, 0, -1],
            ];
        let [nearest, color] = [camera.far, 0];
        for (const [index, corners] of triangles.entries()) {
          const [a, b, c] = corners.map((corner) => minus(corner, origin));
          const normal = cross(minus(b, a), minus(c, a));
          const distance = dot(normal, a) / dot(normal, ray);
          const hit = ray.map((part) => part * distance);
          const isInside = [
            [a, b],
            [b, c],
            [c, a],
          ].every(([p, q]) => dot(cross(minus(q, p), minus(hit, p)), normal) > 0);
          const shows = doubleSided || dot(normal, ray) < 0;
          if (isInside && shows && distance > camera.near && distance < nearest)
            [nearest, color] = [distance, index + 1];
        }
        assert.equal(pixelAt(canvas, x, y)[2], color, `at ${x}, ${y}`);
      }
    },
    80,
  );
});

test("textures are corrected for perspective, across the near plane too", () => {
  const texture = sprite(["ab", "cd"], { a: 1, b: 2, c: 3, d: 4 });
  const floor = { geometry: plane(64, 16), texture, shading: "unlit", x: 0.013, y: -1, z: 0.017 };
  const canvas = render([floor], { camera: WIDE });
  for (let y = SIZE / 2; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const distance = 1 / ((2 * y + 1) / SIZE - 1);
      const [right, back] = [((2 * x + 1) / SIZE - 1) * distance - floor.x, -distance - floor.z];
      const texel = 1 + (Math.floor(right / 2) & 1) + 2 * (Math.floor(back / 2) & 1);
      assert.equal(pixelAt(canvas, x, y)[2], texel, `at ${x}, ${y}`);
    }
  }
});

test("a transparent texel is a hole that hides nothing", () => {
  const texture = sprite(["r."], { r: "red" });
  const canvas = render([square(1, { texture }), square(0, { color: "blue" })]);
  assert.deepEqual(pixelAt(canvas, 5, 5), [255, 0, 0, 255]);
  assert.deepEqual(pixelAt(canvas, 18, 5), [0, 0, 255, 255]);
});

test("fog follows each pixel's distance, and leaves the background alone", () => {
  const fog = { color: "blue", start: 2, end: 6 };
  for (const orthographic of [0, 4]) {
    const at = (z) => pixelAt(render([square(z, { color: "red" })], { camera: { orthographic }, fog }), 3, 3);
    assert.deepEqual(
      [at(-1), at(-4), at(-7)],
      [
        [255, 0, 0, 255],
        [128, 0, 128, 255],
        [0, 0, 255, 255],
      ],
    );
    assert.equal(covered(render([], { camera: { orthographic }, fog })), 0);
  }
});

test("a wireframe shows the edges of faces, and not the cuts across them", () => {
  const canvas = render([{ geometry: cube(9), shading: "wireframe", x: 12, y: 12 }], { camera: FLAT_CAMERA });
  const inside = (x, y, inset) => Math.min(x, y) >= 7 + inset && Math.max(x, y) <= 16 - inset;
  assert.deepEqual(
    ink(canvas),
    picture((x, y) => inside(x, y, 0) && !inside(x, y, 1), SIZE, SIZE),
  );
});

test("a wireframe's lines are cut at the near plane", () => {
  const canvas = render([{ geometry: plane(2), shading: "wireframe", y: -0.25, z: -0.5 }], { camera: WIDE });
  const rows = ink(canvas);
  assert.ok(rows.slice(0, 13).every((row) => !row.includes("#")));
  assert.ok(rows.some((row) => row.startsWith("#") && row.endsWith("#")));
});

test("every solid is closed and faces outwards, mirrored or not", () => {
  for (const solid of [cube(), sphere(), torus()]) {
    for (const scaleX of [1, -1]) {
      const model = { geometry: solid, yaw: 0.5, pitch: 0.8, scaleX };
      assert.ok(covered(render([model])) > 100);
      assert.deepEqual(render([model]).data, render([{ ...model, doubleSided: true }]).data);
    }
  }
});

test("the view fills the clip rectangle, over what the canvas holds", () => {
  const canvas = new Canvas(SIZE * 2, SIZE + 3);
  const expected = new Canvas(SIZE * 2, SIZE + 3);
  const models = [{ geometry: cube(3), yaw: 1 }];
  for (const each of [canvas, expected]) each.clear("navy");
  expected.image(render(models), 20, 2);
  canvas.clip({ x: 20, y: 2, width: SIZE, height: SIZE });
  new MeshRenderer().draw(canvas, { models });
  assert.deepEqual(canvas.data, expected.data);
});

test("degenerate, huge and NaN geometry stays inside the clip rectangle and spoils nothing after it", async () => {
  const number = fc.oneof({ arbitrary: fc.integer({ min: -6, max: 6 }), weight: 6 }, wild);
  const points = fc.array(fc.tuple(number, number, number), { minLength: 4, maxLength: 4 });
  const pose = fc.record({ x: number, z: number, yaw: number, scale: number }, { requiredKeys: [] });
  const shading = fc.constantFrom("smooth", "flat", "unlit", "wireframe");
  const texture = fc.constantFrom(undefined, sprite(["ab"], { a: "red", b: "blue" }));
  const [renderer, canvas] = [new MeshRenderer(), new Canvas(SIZE, SIZE)];
  const clean = render([{ geometry: cube() }]).data;
  await check(
    [points, pose, pose, shading, texture, fc.boolean()],
    (points, pose, eye, shading, texture, isFlat) => {
      const shape = geometry(
        points,
        [
          [0, 1, 2, 3],
          [0, 0, 1],
          [1, 3, 2],
        ],
        { uvs: points },
      );
      canvas.clear();
      canvas.clip({ x: 4, y: 4, width: 16, height: 16 });
      renderer.draw(canvas, {
        models: [{ geometry: shape, shading, texture, doubleSided: true, ...pose }],
        camera: { z: 5, orthographic: isFlat ? 9 : 0, ...eye },
        fog: { end: 20 },
      });
      canvas.clear();
      assert.equal(covered(canvas), 0);
      canvas.clip();
      renderer.draw(canvas, { models: [{ geometry: cube() }] });
      assert.deepEqual(canvas.data, clean);
    },
    1000,
  );
});

test("what is behind the camera, or nowhere, draws nothing", () => {
  for (const place of [{ z: 7 }, { x: Number.NaN }, { scale: 0 }, { yaw: Infinity }]) {
    assert.equal(covered(render([{ geometry: cube(), doubleSided: true, ...place }])), 0);
  }
});

test("mistakes are named", () => {
  assert.throws(() => render([{ geometry: cube }]), /a function as a mesh: expected a geometry/);
  assert.throws(() => render([{ geometry: Promise.resolve() }]), /await it/);
  assert.throws(() => render([{ geometry: cube(), shading: "phong" }]), /"phong": expected one of/);
  assert.throws(() => render([], { camera: { fov: 60 } }), /60 as a field of view: expected radians/);
  assert.throws(() => render([], { camera: { near: 0 } }), /near distance/);
  assert.throws(() => render([], { lights: [{ kind: "spot" }] }), /kind "spot"/);
  assert.throws(() => geometry([[0, 0, 0]], [[0, 0, 1]]), /point 1 in face 0/);
  assert.throws(() => sphere(1, 1e6), /1000000 segments/);
});
