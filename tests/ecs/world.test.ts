import assert from "node:assert/strict";
import { test } from "node:test";
import * as bitecs from "bitecs";
import * as fc from "fast-check";
import { component, defineGame, not, Position, sprite, Velocity } from "glyphcade";
import { simulate } from "../support/simulate.ts";

const Health = component({ points: 3, name: "someone", hurt: false });
const Frozen = component();
const start = () => simulate(defineGame()).game;
const spawnRow = (g, count) => Array.from({ length: count }, (_, x) => g.spawn(Position({ x })));
const xs = (g, ...terms) => g.query(Position, ...terms).map((entity) => entity.get(Position).x);

test("a component takes its defaults, and numbers live in typed arrays", () => {
  const g = start();
  const entity = g.spawn(Health({ name: "Ada", points: undefined }), Frozen);
  assert.deepEqual({ ...entity.get(Health) }, { points: 3, name: "Ada", hurt: false });
  entity.get(Health).points -= 0.5;
  let seen;
  g.bulk([Health], (ids, { points, name }) => {
    seen = [points.constructor, points[ids[0]], name[ids[0]]];
  });
  assert.deepEqual(seen, [Float64Array, 2.5, "Ada"]);
  assert.equal(JSON.stringify(entity.get(Health)), '{"points":2.5,"name":"Ada","hurt":false}');
});

test("a default list is each entity's own, and a default image is shared", () => {
  const image = sprite(["#"], { "#": "red" });
  const Bag = component({ items: [], image, "odd\"name'": 1 });
  const g = start();
  const [a, b] = [g.spawn(Bag()), g.spawn(Bag())];
  a.get(Bag).items.push("key");
  assert.deepEqual(b.get(Bag).items, []);
  assert.equal(b.get(Bag).image, image);
  assert.equal(b.get(Bag)["odd\"name'"], 1);
});

test("two worlds that both issue id 1 keep their data apart", () => {
  const [a, b] = [start().spawn(Position({ x: 1 })), start().spawn(Position({ x: 2 }))];
  assert.equal(a.id, b.id);
  assert.deepEqual([a.get(Position).x, b.get(Position).x], [1, 2]);
});

test("a recycled id revives neither the old entity nor its values", () => {
  const g = start();
  const a = g.spawn(Position({ x: 5, y: 6 }), Frozen);
  const kept = a.get(Position);
  a.destroy();
  const b = g.spawn(Position());
  assert.equal(b.id, a.id);
  assert.deepEqual([a.alive, a.has(Position), b.alive, b.has(Frozen)], [false, false, true, false]);
  assert.deepEqual({ ...kept }, { x: 5, y: 6 });
  kept.x = 9;
  a.add(Frozen).remove(Position).destroy();
  assert.deepEqual([b.alive, b.has(Frozen), { ...b.get(Position) }], [true, false, { x: 0, y: 0 }]);
  assert.ok(g.query(Position).every((entity) => entity === b));
  assert.throws(() => a.get(Position), /\{ x, y \} from an entity that was destroyed/);
});

for (const [name, loop] of Object.entries({
  each: (g, visit) => g.each([Position], (_, entity) => visit(entity)),
  query: (g, visit) => {
    for (const entity of g.query(Position)) visit(entity);
  },
})) {
  test(`${name}: destroying in a loop that queries skips nothing`, () => {
    const g = start();
    spawnRow(g, 10);
    const left = [];
    loop(g, (entity) => {
      entity.destroy();
      left.push(g.query(Position).length);
    });
    assert.deepEqual(left, [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  });

  test(`${name}: a loop visits neither what it spawns nor what it has destroyed`, () => {
    const g = start();
    const row = spawnRow(g, 4);
    const visited = [];
    loop(g, (entity) => {
      visited.push(entity.get(Position).x);
      row[2].destroy();
      g.spawn(Position({ x: 99 }));
    });
    assert.deepEqual(visited, [0, 1, 3]);
  });
}

test("order does not depend on when a query was first made, or on sorting its result", () => {
  const [early, late] = [start(), start()];
  early.query(Position);
  for (const g of [early, late]) {
    const row = spawnRow(g, 5);
    row[0].destroy();
    row[1].remove(Position).add(Position({ x: 1 }));
    g.spawn(Position({ x: 5 }));
    g.query(Position).reverse();
    assert.deepEqual(xs(g), [1, 2, 3, 4, 5]);
  }
});

test("storage grows, under values that were taken before", () => {
  const g = start();
  const first = g.spawn(Position()).get(Position);
  const last = spawnRow(g, 20_000).at(-1);
  first.x = 7;
  assert.deepEqual([xs(g)[0], last.get(Position).x, last.id], [7, 19_999, 20_001]);
});

test("bulk may destroy, but refuses to spawn over the columns that it has lent", () => {
  const g = start();
  spawnRow(g, 3);
  assert.throws(() => g.bulk([Position], () => g.spawn(Position())), /inside bulk/);
  g.bulk([Position], (ids) => g.entity(ids[1]).destroy());
  g.spawn(Position({ x: 3 }));
  assert.deepEqual(xs(g), [0, 2, 3]);
});

test("g.world is a real bitecs world", () => {
  const g = start();
  const [parent, child] = spawnRow(g, 2);
  const ChildOf = bitecs.createRelation(bitecs.withAutoRemoveSubject);
  bitecs.addComponent(g.world, child.id, ChildOf(parent.id));
  bitecs.addEntity(g.world);
  assert.deepEqual([...bitecs.query(g.world, [Position])], [parent.id, child.id]);
  assert.equal(g.count(not(Frozen)), 2);
  parent.destroy();
  assert.deepEqual([child.alive, g.count(Position), g.count()], [false, 0, 0]);
});

test("mistakes get errors that name them, and leave nothing half made", () => {
  const g = start();
  assert.throws(() => g.spawn(Position(), Velocity({ x: "3" })), /Cannot set x to "3": expected a number/);
  assert.throws(() => g.spawn(Position(3, 4)), /Cannot make \{ x, y \} from 3/);
  assert.throws(() => g.spawn(undefined), /Cannot use undefined here: expected a component/);
  assert.throws(() => g.query(Position()), /a component that has been called/);
  assert.throws(() => g.each(Position, () => {}), /expected a list of components/);
  assert.equal(g.count(), 0);
  assert.throws(() => g.spawn().get(Health), /\{ points, name, hurt \} from an entity that lacks it/);
});

test("queries agree with a plain list under any changes", () => {
  // More than 31 components, so that bitecs spreads them over two masks.
  const padding = Array.from({ length: 30 }, () => component());
  const kinds = [Position, Health, Frozen];
  const queries = [[], [0], [0, 1], [1, ~2], [~0], [2, 0, ~1], [0, 1, 2]];
  const step = fc.tuple(fc.constantFrom("spawn", "spawn", "destroy", "add", "remove", "ask"), fc.nat(), fc.nat());
  const property = fc.property(fc.array(step, { maxLength: 120, size: "max" }), (steps) => {
    const g = start();
    g.spawn(Position, ...padding).destroy();
    const model = [];
    for (const [action, a, b] of steps) {
      const chosen = model[a % model.length];
      const kind = kinds[b % kinds.length];
      if (action === "spawn") {
        const has = kinds.filter((_, bit) => (a >> bit) & 1);
        model.push({ entity: g.spawn(...has), has: new Set(has) });
      } else if (action === "ask") {
        const indexes = queries[a % queries.length];
        const terms = indexes.map((index) => (index < 0 ? not(kinds[~index]) : kinds[index]));
        const matches = ({ has }) =>
          indexes.every((index) => (index < 0 ? !has.has(kinds[~index]) : has.has(kinds[index])));
        const expected = model.filter(matches).map(({ entity }) => entity.serial);
        assert.equal(g.first(...terms)?.serial, expected[0]);
        assert.equal(g.count(...terms), expected.length);
        const visited = [];
        if (b % 2) g.each(terms, (...args) => visited.push(args.at(-1).serial));
        assert.deepEqual(visited, b % 2 ? expected : []);
      } else if (chosen && action === "destroy") model.splice(a % model.length, 1)[0].entity.destroy();
      else if (chosen) {
        chosen.entity[action](kind);
        chosen.has[action === "add" ? "add" : "delete"](kind);
      }
    }
  });
  return fc.assert(property, { seed: 1, numRuns: 300 });
});
