import assert from "node:assert/strict";
import { test } from "node:test";
import { PLAIN_LAYER } from "../../engine/assets/map-parts.ts";
import { Tilemap } from "../../engine/assets/tilemap.ts";
import { Canvas, clip, defineGame, sprite } from "../../engine/index.ts";
import { camera, drawMap, drawTilemap, sceneMap, tilemap, useMap } from "../../engine/kit.ts";
import { idle, simulate } from "../support/simulate.ts";

const DIGITS = { 1: 0x010000, 2: 0x020000, 3: 0x030000 };
const LEGEND = { "#": { color: DIGITS[1], solid: true }, "~": DIGITS[2], "@": { object: "hero", on: "~" } };

/** Each pixel's red, as rows of digits. */
function rowsOf({ width, height, data }) {
  const row = (y) => Array.from({ length: width }, (_, x) => data[4 * (y * width + x)] || ".").join("");
  return Array.from({ length: height }, (_, y) => row(y));
}

function view(map, x, y, width, height, options) {
  const canvas = new Canvas(width, height);
  canvas.camera(x, y);
  drawTilemap(canvas, map, options);
  assert.deepEqual([canvas.cameraX, canvas.cameraY], [x, y]);
  return rowsOf(canvas);
}

test("strings make tiles and objects", () => {
  const map = tilemap(["###", "#@", " .#"], LEGEND, { tileWidth: 2 });
  assert.deepEqual([map.cols, map.rows, map.bounds], [3, 3, { x: 0, y: 0, width: 6, height: 6 }]);
  assert.deepEqual(
    map.objects.map(({ type, x, y }) => [type, x, y]),
    [["hero", 2, 2]],
  );
  assert.deepEqual(
    [0, 1, 2, 3, -1].map((col) => map.tileAt(col, 1)?.type),
    ["#", "~", undefined, undefined, undefined],
  );
  assert.deepEqual(map.cellAt(-0.5, 5), { col: -1, row: 2 });
  assert.deepEqual(view(map, -1, 1, 8, 4), [".111111.", ".1122...", ".1122...", ".....11."]);
});

test("an indented string, CRLF, emoji and arrays of numbers all make the same map", () => {
  const wall = sprite(["1"], DIGITS);
  for (const rows of [
    "\ufeff#.\n.#",
    "#.\r\n.#\r".split("\n"),
    "\r\n    #.\r\n     #\r\n  ",
    ["🧱.", ".🧱"],
    [[1, 0], Uint8Array.of(0, 1)],
  ]) {
    assert.deepEqual(view(tilemap(rows, { "#": wall, "🧱": wall, 1: wall }), 0, 0, 2, 3), ["1.", ".1", ".."]);
  }
});

test("mistakes are named", () => {
  assert.throws(() => tilemap(["##", "#x"], LEGEND), /"x" in row 2, column 2/);
  assert.throws(() => tilemap(["#"], LEGEND, { tileWidth: 0 }), /tiles of 0×0/);
  const map = tilemap(["#"], LEGEND);
  assert.throws(() => map.set(1, 0, "#"), /at 1, 0: expected a cell of 1×1/);
  assert.throws(() => map.set(0, 0, "?"), /the tile "\?"/);
  assert.throws(() => map.tileAt(0, 0, "walls"), /"walls": expected one of \["tiles"\]/);
  assert.throws(() => view(map, 0, 0, 1, 1, { layers: ["sky"] }), /the layer "sky"/);
  assert.throws(() => simulate(defineGame({ start: sceneMap })), /call useMap/);
  assert.throws(() => simulate(defineGame({ start: (g) => useMap(g, Promise.resolve(map)) })), /await loadTiledMap/);
});

test("a tile larger than its cell shows while its cell is out of view", () => {
  const map = tilemap(["..", "..", "t."], { t: sprite(["12", "33", "33"], DIGITS) }, { tileWidth: 1 });
  assert.deepEqual(view(map, 1, 0, 1, 1), ["2"]);
});

test("only the cells in view are drawn", () => {
  const map = tilemap(Array(300).fill("#".repeat(300)), LEGEND, { tileWidth: 4 });
  const canvas = new Canvas(16, 8);
  let calls = 0;
  canvas.image = () => calls++;
  canvas.camera(601, 601);
  drawTilemap(canvas, map);
  assert.equal(calls, 5 * 3);
});

test("a picture repeats in both directions from any camera", () => {
  const picture = { ...PLAIN_LAYER, kind: "image", image: sprite(["123"], DIGITS), repeatX: true, repeatY: false };
  const map = new Tilemap({ tileWidth: 1, tileHeight: 1, tiles: [], layers: [picture] });
  assert.deepEqual(view(map, -3e9 - 1, -1, 5, 3), [".....", "31231", "....."]);
});

test("a layer can make its tiles block, and the front tile does not hide a wall behind it", () => {
  const { tiles, layers } = tilemap(["~."], LEGEND);
  const [walls, paint] = [{ ...layers[0], visible: false, properties: { solid: true } }, layers[0]];
  const map = new Tilemap({ tileWidth: 1, tileHeight: 1, tiles, layers: [walls, paint] });
  assert.deepEqual([map.blockingAt(0, 0), map.blockingAt(1, 0)], ["solid", "none"]);
});

test("a scene draws its map through its camera, with animated tiles", () => {
  const water = clip([sprite(["2"], DIGITS), sprite(["3"], DIGITS)], { fps: 10 });
  const map = tilemap(["#####w#"], { ...LEGEND, w: { clip: water } });
  const simulation = simulate(defineGame({ start: (g) => useMap(g, map), draw: drawMap }), {
    display: { ...simulate(defineGame()).display, width: 3, height: 1 },
  });
  camera(simulation.game).x = 99;
  assert.deepEqual(rowsOf(simulation.draw().frame), ["121"]);
  idle(simulation, 6);
  assert.deepEqual(rowsOf(simulation.draw().frame), ["131"]);
});

test("changing a scene's map leaves the original, and so the next run, alone", () => {
  const map = tilemap(["#."], LEGEND);
  const { game } = simulate(defineGame({ start: (g) => useMap(g, map) }));
  sceneMap(game).set(0, 0, undefined);
  sceneMap(game).set(1, 0, "#");
  assert.deepEqual([view(sceneMap(game), 0, 0, 2, 1), view(map, 0, 0, 2, 1)], [[".1"], ["1."]]);
});
