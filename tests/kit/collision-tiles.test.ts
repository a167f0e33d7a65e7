import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { defineGame, Position, Random, Velocity } from "../../engine/index.ts";
import { Body, Collider, moveBodies, raycastMap, sweep, tilemap, tilesUnder, useMap } from "../../engine/kit.ts";
import { idle, simulate } from "../support/simulate.ts";

const mapOf = (rows) => tilemap(rows, { "#": { solid: true }, "=": { oneWay: true }, "~": {} }, { tileWidth: 8 });
const room = mapOf(["#####", "#...#", "#.=.#", "#~..#", "#####"]);
const at = (x, y) => ({ x, y, width: 4, height: 6 });

/** A walled room with scattered blocks, and an empty cell at 1, 1. */
function maze(random) {
  const isWall = (col, row) => col % 9 === 0 || row % 9 === 0 || (col + row > 2 && random.chance(0.25));
  return mapOf(
    Array.from({ length: 10 }, (_, row) => Array.from({ length: 10 }, (_, col) => (isWall(col, row) ? "#" : "."))),
  );
}

test("a box stops flush against a wall, and slides along a floor without snagging", () => {
  assert.deepEqual(sweep(room, at(10, 9), 1e12, 0), { x: 28, y: 9, hitX: 1, hitY: 0 });
  assert.deepEqual(sweep(room, at(10, 9), -3, -3), { x: 8, y: 8, hitX: -1, hitY: -1 });
  assert.deepEqual(sweep(room, at(9, 26), 15, 5), { x: 24, y: 26, hitX: 0, hitY: 1 });
  assert.deepEqual(sweep(room, at(-1e9, 9), 2e9, 0), { x: -4, y: 9, hitX: 1, hitY: 0 });
  assert.throws(() => sweep(room, at(9, 9), Number.NaN, 0), /expected finite numbers/);
});

test("a one-way tile stops only what comes down onto it", () => {
  assert.equal(sweep(room, at(18, 8), 0, 99).y, 10);
  assert.equal(sweep(room, at(18, 8), 0, 99, true).y, 26);
  assert.equal(sweep(room, at(18, 11), 0, 99).y, 26);
  assert.equal(sweep(room, at(18, 26), 0, -99).y, 8);
  assert.equal(sweep(room, at(8, 17), 99, 0).x, 28);
});

test("a fast diagonal meets a block on its line, and not one beside it", () => {
  assert.equal(sweep(mapOf([".....", ".....", "..#..", ".....", "....."]), at(1, 0), 34, 34).hitY, 1);
  assert.deepEqual(sweep(mapOf(["...#.", ".....", ".....", "#....", "....."]), at(0, 0), 32, 32), {
    x: 32,
    y: 32,
    hitX: 0,
    hitY: 0,
  });
});

test("a box that starts inside a wall can leave it", () => {
  assert.equal(sweep(room, at(5, 9), 6, 0).x, 11);
});

test("no box, at any speed, ever ends in a wall or outside a closed room", async () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = new Random(seed);
    const map = maze(random);
    const size = () => random.pick([0, 0.1, 3.3, 8]);
    const box = { x: 8, y: 8, width: size(), height: size() };
    for (let move = 0; move < 60; move++) {
      const speed = () => random.float(-1, 1) * random.pick([0, 1e-7, 1, 10, 1e3, 1e9]);
      Object.assign(box, sweep(map, box, speed(), speed()));
      assert.deepEqual(tilesUnder(map, box), []);
      assert.ok(box.x > 7 && box.y > 7 && box.x < 73 && box.y < 73);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("tilesUnder lists the cells that a box overlaps, and not those that it touches", () => {
  const types = (box) => tilesUnder(room, box).map(({ col, row, tile }) => `${col}${row}${tile.type}`);
  assert.deepEqual(types({ x: 8, y: 24, width: 8, height: 8 }), ["13~"]);
  assert.deepEqual(types({ x: 15, y: 23, width: 2, height: 2 }), ["22=", "13~"]);
  assert.equal(types({ x: -1e9, y: -1e9, width: 2e9, height: 2e9 }).length, 18);
});

test("a ray meets walls from any side, and one-way tiles from above", () => {
  const cast = (x, y, toX, toY) => raycastMap(room, { x, y }, { x: toX, y: toY });
  assert.deepEqual(cast(12, 12, 99, 12), { x: 32, y: 12, distance: 20, normal: { x: -1, y: 0 }, col: 4, row: 1 });
  assert.deepEqual(cast(12, -50, 12, 12), { x: 12, y: 0, distance: 50, normal: { x: 0, y: -1 }, col: 1, row: 0 });
  assert.deepEqual([cast(20, 12, 20, 99).y, cast(20, 16, 20, 99).y, cast(20, 28, 20, 0).y], [16, 16, 8]);
  assert.deepEqual([cast(32, 12, 0, 12).x, cast(2, 2, 2, 2).distance], [8, 0]);
  assert.deepEqual(
    [cast(12, 12, 31, 12), cast(-5, -5, 99, -5), cast(12, 12, 12, 12)],
    [undefined, undefined, undefined],
  );
});

test("a ray stops where walking along it first enters a wall", async () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = new Random(seed);
    const map = maze(random);
    const from = { x: random.float(8, 16), y: random.float(8, 16) };
    const to = { x: random.float(80, 99), y: random.float(-20, 99) };
    const { distance } = raycastMap(map, from, to);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const along = (way, axis) => (from[axis] + ((to[axis] - from[axis]) * way) / length) / 8;
    const isWall = (way) => map.blockingAt(along(way, "x"), along(way, "y")) === "solid";
    for (let way = 0; way < distance; way += 0.05) assert.ok(!isWall(way));
    assert.ok(isWall(distance + 1e-7));
  });
  await fc.assert(property, { seed: 1 });
});

test("a body falls, lands on a whole pixel, and reports what stops it", () => {
  const simulation = simulate(defineGame({ start: (g) => useMap(g, room), update: moveBodies }));
  const collider = Collider({ x: 1, y: 0.1, width: 4, height: 5.9 });
  const hero = simulation.game.spawn(Position({ x: 17, y: 8 }), collider, Body({ gravity: 300, maxFall: 20 }));
  const body = hero.get(Body);
  idle(simulation, 30);
  assert.deepEqual([hero.get(Position).y, body.onGround, body.vy], [10, true, 0]);
  body.dropThrough = true;
  idle(simulation, 10);
  assert.deepEqual([body.onGround, body.vy], [false, 20]);
  body.vx = 6000;
  idle(simulation);
  assert.deepEqual([hero.get(Position).x, body.hitX, body.vx], [27, 1, 0]);
  hero.add(Velocity);
  assert.throws(() => idle(simulation), /also has a Velocity/);
});
