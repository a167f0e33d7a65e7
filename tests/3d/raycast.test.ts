import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Canvas, clip, defineGame, Position, sprite } from "glyphcade";
import { Billboard, drawFirstPerson, drawRaycast, Eye, walk } from "glyphcade/3d";
import { tilemap, useMap } from "glyphcade/kit";
import { play } from "glyphcade/testing";
import { Tilemap } from "../../engine/assets/tilemap.ts";
import { check, covered, ink, picture, pixelAt, SIZE, WIDE, wild } from "./support.ts";

const quarters = sprite(["rg", "bw"], { r: "red", g: "lime", b: "blue", w: "white" });
const dot = (color) => sprite(["#"], { "#": color });
const LEGEND = { "#": { image: quarters, solid: true }, f: quarters };
const NO_FOG = { end: Infinity };
const NAMES = { "1,0,0": "r", "0,1,0": "g", "0,0,1": "b", "1,1,1": "w", "0,0,0": "." };

function view(rows, eye, scene = {}) {
  const canvas = new Canvas(SIZE, SIZE);
  const map = rows instanceof Tilemap ? rows : tilemap(rows, LEGEND, { tileWidth: 1 });
  drawRaycast(canvas, map, { eye: { ...WIDE, ...eye }, fog: NO_FOG, ...scene });
  return canvas;
}

const hueAt = (canvas, x, y) => NAMES[pixelAt(canvas, x, y).slice(0, 3).map(Math.sign).join()];

test("a wall is square and reads the same way from all four sides", () => {
  for (const [x, y, turns] of [
    [-1, 0.5, 0],
    [0.5, -1, 1],
    [2, 0.5, 2],
    [0.5, 2, 3],
  ]) {
    const canvas = view(["#"], { x, y, angle: (turns * Math.PI) / 2 });
    assert.deepEqual(
      ink(canvas),
      picture((x, y) => Math.min(x, y) >= 6 && Math.max(x, y) < 18, SIZE, SIZE),
    );
    assert.equal(
      [
        [11, 11],
        [12, 11],
        [11, 12],
        [12, 12],
      ]
        .map(([x, y]) => hueAt(canvas, x, y))
        .join(""),
      "rgbw",
    );
  }
});

test("cells that are not square, and any size of tile, give the same picture", () => {
  const rows = ["####", "#.f#", "#..#", "####"];
  const stretched = tilemap(rows, LEGEND, { tileWidth: 16, tileHeight: 4 });
  assert.deepEqual(
    view(stretched, { x: 20, y: 9, angle: -0.6 }).data,
    view(rows, { x: 1.25, y: 2.25, angle: -0.6 }).data,
  );
});

test("floor tiles lie where they are on the map", () => {
  const canvas = view(["fff", "fff", "fff"], { x: 0.013, y: 1.517, height: 0.5 });
  for (let row = 14; row < SIZE; row++) {
    for (let column = 0; column < SIZE; column++) {
      const depth = 6 / (row - 11.5);
      const [x, y] = [0.013 + depth, 1.517 + (depth * (column - 11.5)) / 12];
      const expected = y < 0 || y >= 3 ? "." : ["rg", "bw"][Math.floor(y * 2) & 1][Math.floor(x * 2) & 1];
      assert.equal(hueAt(canvas, column, row), expected, `at ${column}, ${row}`);
    }
  }
});

test("a floor and a ceiling leave no pixel uncovered, at any size, place or angle", async () => {
  const place = fc.double({ min: -2, max: 6, noNaN: true });
  const side = fc.integer({ min: 1, max: 9 });
  const map = tilemap(["#.##", "#..#", "#f.."], LEGEND, { tileWidth: 1 });
  await check([place, place, place, side, side], (x, y, angle, width, height) => {
    const canvas = new Canvas(width, height);
    drawRaycast(canvas, map, { eye: { x, y, angle }, floor: "gray", ceiling: quarters });
    assert.equal(covered(canvas), width * height);
  });
});

test("a layer called Ceiling is overhead, and a hidden layer blocks with the picture of a shown one", () => {
  const base = tilemap(["rr"], { r: dot("red"), b: dot("blue"), x: dot("lime") }, { tileWidth: 1 });
  const layer = (name, data, rest = {}) => ({ ...base.layers[0], name, data: Uint32Array.from(data), ...rest });
  const hidden = { visible: false, properties: { solid: true } };
  const map = new Tilemap({
    ...base,
    layers: [base.layers[0], layer("Ceiling", [2, 2]), layer("walls", [0, 3], hidden)],
  });
  const canvas = view(map, { x: 0, y: 0.5 });
  assert.equal([0, 12, 23].map((row) => hueAt(canvas, 12, row)).join(""), "brr");
});

test("animated tiles follow the time", () => {
  const map = tilemap(["#"], { "#": { clip: clip([dot("red"), dot("blue")], { fps: 1 }), solid: true } });
  assert.deepEqual(
    [0, 1.5].map((time) => hueAt(view(map, { x: -1, y: 0.5 }, { time }), 12, 12)),
    ["r", "b"],
  );
});

test("distance fades walls and billboards, unless they glow", () => {
  const at = (scene) => pixelAt(view(["#"], { x: -2, y: 0.5 }, { fog: { end: 4 }, ...scene }), 12, 12)[0];
  const billboard = { x: -1, y: 0.5, image: dot("white"), size: 1 };
  assert.deepEqual(
    [at({}), at({ billboards: [billboard] }), at({ billboards: [{ ...billboard, glow: 1 }] })],
    [128, 191, 255],
  );
});

test("billboards stand on the floor, nearest in front, hidden by walls and never seen behind the eye", () => {
  const stand = (x, color, rest = {}) => ({ x, y: 0.5, image: dot(color), size: 1, ...rest });
  const [near, far] = [stand(1, "red", { size: 0.5 }), stand(2, "blue")];
  for (const billboards of [
    [near, far],
    [far, near],
  ]) {
    const canvas = view(["."], { x: 0, y: 0.5 }, { billboards: [...billboards, stand(-1, "lime")] });
    const column = Array.from({ length: SIZE }, (_, row) => hueAt(canvas, 12, row)).join("");
    assert.equal(column, ".........bbbrrrrrr......");
  }
  const eye = { x: 0, y: 0.5 };
  assert.deepEqual(view([".#."], eye, { billboards: [stand(2.5, "red")] }).data, view([".#."], eye).data);
});

test("any numbers stay inside the clip rectangle", async () => {
  const number = fc.oneof({ arbitrary: fc.double({ min: 0, max: 4, noNaN: true }), weight: 4 }, wild);
  const eye = fc.record({ x: number, y: number, angle: number, height: number });
  const billboard = fc.record({ x: number, y: number, size: number, elevation: number, glow: number });
  const map = tilemap(["#.##", "#..#", "#f.."], LEGEND, { tileWidth: 1 });
  await check(
    [eye, billboard, number],
    (eye, billboard, end) => {
      const canvas = new Canvas(SIZE, SIZE);
      canvas.clip({ x: 4, y: 4, width: 16, height: 15 });
      drawRaycast(canvas, map, {
        eye,
        billboards: [{ ...billboard, image: quarters }],
        floor: quarters,
        ceiling: 0,
        fog: { end },
      });
      canvas.clear();
      assert.equal(covered(canvas), 0);
    },
    1000,
  );
});

test("a first-person game is a few lines: it walks, turns, slides along walls and shows billboards", async () => {
  const map = tilemap(["#####", "#...#", "#...#", "#####"], LEGEND, { tileWidth: 10 });
  const start = (g) => {
    useMap(g, map);
    g.spawn(Position({ x: 15, y: 15 }), Eye());
    g.spawn(Position({ x: 25, y: 15 }), Billboard(dot("yellow"), { glow: 1 }));
  };
  const player = await play(defineGame({ size: [SIZE, SIZE], start, update: walk, draw: drawFirstPerson }));
  assert.deepEqual(pixelAt(player.frame(), 12, 14), [255, 255, 0, 255]);
  const place = () => Object.values(player.game.first(Eye).get(Position)).map(Math.round);
  player.hold("ArrowUp").step(20);
  assert.deepEqual(place(), [25, 15]);
  player.hold("d").step(15).release("d").step(120);
  assert.deepEqual(place(), [38, 28]);
});
