import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { component, defineGame, Position, Random, Sprite, sprite } from "../../engine/index.ts";
import { boxOf, Collider, collide, overlaps, raycast } from "../../engine/kit.ts";
import { idle, simulate } from "../support/simulate.ts";

const Red = component();
const Blue = component();
const newGame = () => simulate(defineGame()).game;
const box = (g, layer, x, y = 0) => g.spawn(layer, Position({ x, y }), Collider({ width: 4, height: 4 }));

function pairsOf(g, a, b) {
  const pairs = [];
  collide(g, a, b, (one, other) => pairs.push([one.serial, other.serial]));
  return pairs;
}

test("boxes and circles overlap, but not when they only touch", () => {
  const square = { x: 0, y: 0, width: 4, height: 4 };
  assert.ok(overlaps(square, { ...square, x: 3.9 }) && !overlaps(square, { ...square, x: 4 }));
  assert.ok(overlaps(square, { x: 7, y: 8, radius: 5.1 }) && !overlaps(square, { x: 7, y: 8, radius: 5 }));
  assert.ok(overlaps(square, { x: 2, y: 2, radius: 1 }) && overlaps(square, { x: 1, y: 1, width: 0, height: 0 }));
  const circle = { x: 0, y: 0, radius: 2 };
  assert.ok(overlaps(circle, { x: 3, y: 4, radius: 3.1 }) && !overlaps(circle, { x: 3, y: 4, radius: 3 }));
});

test("the broad phase finds exactly the pairs that testing all of them does, in order", async () => {
  const scene = fc.record({
    seed: fc.nat(),
    count: fc.integer({ min: 1, max: 120 }),
    spread: fc.constantFrom(0, 30, 300),
    origin: fc.constantFrom(0, -1e4, 1e12),
    unit: fc.constantFrom(1, 1 / 1024),
    least: fc.constantFrom(0, 8),
  });
  const property = fc.property(scene, ({ seed, count, spread, origin, unit, least }) => {
    const [g, random] = [newGame(), new Random(seed)];
    const size = () => unit * (least + random.pick([0, 1, 2.5, 4, 4, 8, 30, 500]));
    const things = Array.from({ length: count }, () => {
      const [x, y] = [origin, 0].map((from) => from + (unit * random.int(-spread, spread)) / 2);
      const [width, height, radius] = [size(), size(), random.chance(0.3) ? size() : 0];
      const entity = g.spawn(random.pick([Red, Blue]), Position({ x, y }), Collider({ width, height, radius }));
      return { entity, shape: radius ? { x: x + radius, y: y + radius, radius } : { x, y, width, height } };
    });
    for (const layer of [Red, Blue]) {
      const meets = (a, b) => b.entity.has(layer) && (layer === Blue || a.entity.serial < b.entity.serial);
      const expected = things
        .filter(({ entity }) => entity.has(Red))
        .flatMap((a) => things.filter((b) => meets(a, b) && overlaps(a.shape, b.shape)).map((b) => [a, b]))
        .map((pair) => pair.map(({ entity }) => entity.serial));
      assert.deepEqual(pairsOf(g, Red, layer), expected);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("two large layers pair up correctly", () => {
  const g = newGame();
  const expected = Array.from({ length: 5000 }, (_, index) => {
    const [x, y] = [(index % 70) * 9, Math.floor(index / 70) * 9];
    return [box(g, Red, x, y).serial, box(g, Blue, x + 3, y - 3).serial];
  });
  assert.deepEqual(pairsOf(g, Red, Blue), expected);
});

test("the shape is the collider's, or else the sprite's, and nothing is left of an earlier entity's", () => {
  const g = newGame();
  const image = sprite(["###", "###"], { "#": "red" });
  g.spawn(Position(), Collider({ x: 50, width: 9, height: 9 })).destroy();
  const red = g.spawn(Red, Position({ x: 1, y: 1 }), Sprite(image, { scale: 2 }));
  box(g, Blue, 6.5, 4.5);
  assert.deepEqual([boxOf(red), pairsOf(g, Red, Blue).length], [{ x: 1, y: 1, width: 6, height: 4 }, 1]);
  red.add(Collider({ x: 1, width: 4 }));
  assert.deepEqual([boxOf(red), pairsOf(g, Red, Blue).length], [{ x: 2, y: 1, width: 4, height: 4 }, 0]);
  red.add(Collider({ radius: 9 }));
  assert.equal(pairsOf(g, Red, Blue).length, 1);
  red.get(Collider).enabled = false;
  assert.equal(pairsOf(g, Red, Blue).length, 0);
});

test("a destroyed entity is in no later pair, nor is the one that gets its id", () => {
  const g = newGame();
  const [first, second] = [box(g, Red, 0), box(g, Red, 0)];
  const targets = [box(g, Blue, 0), box(g, Blue, 0), box(g, Blue, 0)];
  const hits = [];
  collide(g, Red, Blue, (bullet, target) => {
    hits.push([bullet.serial, target.serial]);
    bullet.destroy();
    target.destroy();
    box(g, Blue, 0);
    pairsOf(g, Blue, Blue);
  });
  assert.deepEqual(hits, [
    [first.serial, targets[0].serial],
    [second.serial, targets[1].serial],
  ]);
});

test("an entity that leaves its layer is in no later pair", () => {
  const g = newGame();
  const hero = box(g, Red, 0);
  for (const x of [1, 2]) box(g, Blue, x);
  let hits = 0;
  collide(g, Red, Blue, () => {
    hits++;
    hero.remove(Red);
  });
  assert.equal(hits, 1);
});

test("enter, stay and exit each come on their tick, to every call that asks", () => {
  const logs = [[], []];
  const listen = (log) => (g) => {
    const note = (name) => (_, blue) => log.push(`${g.tick} ${name} ${blue.serial}`);
    collide(g, Red, Blue, { enter: note("enter"), stay: note("stay"), exit: note("exit") });
  };
  const simulation = simulate(defineGame({ update: logs.map(listen) }));
  const g = simulation.game;
  const hero = box(g, Red, 0);
  const [, right] = [box(g, Blue, -2), box(g, Blue, 5)];
  for (const change of [
    () => {},
    () => hero.add(Position({ x: 1.5 })),
    () => hero.add(Position({ x: 4 })),
    () => right.destroy(),
  ]) {
    change();
    idle(simulation);
  }
  idle(simulation);
  const expected = ["1 enter 1", "1 stay 1", "2 stay 1", "2 enter 2", "2 stay 2", "3 stay 2", "3 exit 1", "4 exit 2"];
  assert.deepEqual(logs, [expected, expected]);
});

test("a ray finds the nearest entity, its surface and the distance", () => {
  const g = newGame();
  const [far, near] = [box(g, Red, 20), box(g, Red, 10)];
  const ball = g.spawn(Blue, Position({ x: 0, y: 10 }), Collider({ radius: 5 }));
  const cast = (layer, x, y, toX, toY, ignore) => raycast(g, layer, { x, y }, { x: toX, y: toY }, ignore);
  assert.deepEqual(cast(Red, 0, 1, 99, 1), { x: 10, y: 1, distance: 10, normal: { x: -1, y: 0 }, entity: near });
  assert.equal(cast(Red, 0, 1, 99, 1, near).entity, far);
  assert.equal(cast(Red, 99, 1, 0, 1).x, 24);
  assert.equal(cast(Red, 11, 1, 11, 1).distance, 0);
  assert.deepEqual(cast(Blue, 8, 0, 8, 99), { x: 8, y: 11, distance: 11, normal: { x: 0.6, y: -0.8 }, entity: ball });
  for (const miss of [
    cast(Red, 0, 1, 9, 1),
    cast(Red, 0, 5, 99, 5),
    cast(Red, 10, 1, 0, 1),
    cast(Blue, 5, 0, 5, -99),
  ]) {
    assert.equal(miss, undefined);
  }
  assert.throws(() => cast(Red, 0, 0, Infinity, 0), /expected finite numbers/);
});
