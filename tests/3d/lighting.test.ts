import assert from "node:assert/strict";
import { test } from "node:test";
import { defineGame } from "glyphcade";
import {
  Camera3D,
  cube,
  drawMeshes,
  geometry,
  Light,
  lookAt,
  Mesh,
  plane,
  sphere,
  Transform,
  toScreen,
} from "glyphcade/3d";
import { play } from "glyphcade/testing";
import { FLAT_CAMERA, pixelAt, render, SIZE, WIDE } from "./support.ts";

const wall = { geometry: plane(2), pitch: Math.PI / 2 };
const middle = (model, lights, camera?) => pixelAt(render([model], { lights, camera }), 12, 11).slice(0, 3);

test("light falls by the cosine of its angle, and lights add up in their colours", () => {
  for (const shading of ["smooth", "flat"]) {
    const model = { ...wall, shading, color: 0xc8c8c8 };
    assert.deepEqual(middle(model, [{ z: 9 }]), [200, 200, 200]);
    assert.deepEqual(middle(model, [{ x: 4, z: 3 }]), [120, 120, 120]);
    assert.deepEqual(middle(model, [{ z: -1 }]), [0, 0, 0]);
    assert.deepEqual(
      middle(model, [
        { x: 4, z: 3, color: "red" },
        { kind: "ambient", intensity: 0.25 },
      ]),
      [170, 50, 50],
    );
    assert.deepEqual(middle(model, [{ z: 1, intensity: 9 }]), [255, 255, 255]);
  }
});

test("light stays in the world when the camera moves", () => {
  const camera = { x: -3, y: 1, z: 3, yaw: 0, pitch: 0, roll: 0 };
  lookAt(camera, { x: 0, y: 0, z: 0 });
  assert.deepEqual(middle(wall, [{ x: 4, z: 3 }], camera), [153, 153, 153]);
});

test("the back of a double-sided face is lit as a front", () => {
  for (const shading of ["smooth", "flat"]) {
    const model = { ...wall, yaw: Math.PI, shading, doubleSided: true };
    assert.deepEqual(middle(model, [{ x: 4, z: 3 }]), [153, 153, 153]);
  }
});

test("a point light fades over its range", () => {
  const model = { ...wall, geometry: plane(2, 40) };
  const [near, far, beyond] = [1.5, 3, 7].map((z) => middle(model, [{ kind: "point", z, range: 6 }])[0]);
  assert.ok(Math.abs(near - 191) <= 3 && Math.abs(far - 127) <= 3 && beyond === 0, `${near}, ${far}, ${beyond}`);
});

test("a smooth sphere is shaded as a true one, and a flat one in facets", () => {
  const scene = { camera: FLAT_CAMERA, lights: [{ z: 1 }] };
  const smooth = render([{ geometry: sphere(11), x: 12, y: 12 }], scene);
  for (let x = 3; x < 21; x++) {
    const exact = 255 * Math.sqrt(1 - ((x - 11.5) ** 2 + 0.25) / 121);
    assert.ok(Math.abs(pixelAt(smooth, x, 11)[0] - exact) < 5);
  }
  const flat = render([{ geometry: sphere(11, 4), shading: "flat", x: 12, y: 12 }], scene);
  assert.equal(new Set(flat.data.filter((value, at) => at % 4 === 0 && value > 0)).size, 1);
});

test("normals survive uneven scaling", () => {
  const slope = {
    geometry: geometry(
      [
        [-1, -1, 1],
        [1, -1, -1],
        [1, 1, -1],
        [-1, 1, 1],
      ],
      [[0, 1, 2, 3]],
    ),
    scaleX: 4,
    scaleZ: 3,
  };
  assert.deepEqual(middle(slope, [{ z: 1 }]), [204, 204, 204]);
});

test("shine adds a highlight in the light's colour", () => {
  assert.deepEqual(middle({ ...wall, color: "red", shine: 0.4 }, [{ z: 1 }]), [255, 102, 102]);
  assert.deepEqual(middle({ ...wall, color: "red", shine: 0.4 }, [{ x: 4, z: 0.1 }]).slice(1), [0, 0]);
});

test("entities draw what the renderer draws", async () => {
  const [box, pose, look] = [cube(), { x: 0.5, yaw: 1, roll: 0.3, scaleY: 0.5 }, { color: "gold", shine: 1 }];
  const [lamp, fog] = [{ kind: "point", color: "pink", range: 20 }, { end: 9 }];
  const start = (g) => {
    g.spawn(Mesh(box, look), Transform(pose));
    g.spawn(Mesh(sphere(9), { visible: false, doubleSided: true }));
    g.spawn(Light(lamp), Transform({ y: 3, z: 3 }));
    g.spawn(Camera3D({ ...WIDE, fog }), Transform({ z: 3 }));
  };
  const player = await play(
    defineGame({ size: [SIZE, SIZE], start, draw: [(_, screen) => screen.clear(), drawMeshes] }),
  );
  const scene = { camera: { ...WIDE, z: 3 }, lights: [{ ...lamp, y: 3, z: 3 }], fog };
  assert.deepEqual(player.frame().data, render([{ geometry: box, ...pose, ...look }], scene).data);

  const screen = render([]);
  const { x, y } = toScreen(player.game, screen, { x: 1, y: 0.5, z: 1 });
  assert.deepEqual([Math.round(x), Math.round(y)], [18, 9]);
  assert.equal(toScreen(player.game, screen, { x: 0, y: 0, z: 4 }), undefined);
});

test("one mesh needs no camera, light or transform", async () => {
  const player = await play(defineGame({ start: (g) => g.spawn(Mesh(sphere())), draw: drawMeshes }));
  assert.match(player.lines()[12], /^ {25,}[.:=+*#%@-]{20,}$/);
});
