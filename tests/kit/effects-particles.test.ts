import assert from "node:assert/strict";
import { test } from "node:test";
import { drawSprites, Position, Sprite, sprite, Velocity } from "glyphcade";
import { burst, drawParticles, particles, trail } from "glyphcade/kit";
import { begin } from "./effects-support.ts";

const still = particles({ count: 1, speed: 0, seconds: 0.5 });
const block = sprite(["###", "###", "###"], { "#": "blue" });

test("particles move, change and die with no system listed, and then let the game sleep", () => {
  const { g, step, marks, pixel, simulation } = begin({ onDemand: true });
  burst(g, particles({ speed: 60, angle: 0, seconds: 10 / 60, colors: ["red", "lime"] }), { x: 2.5, y: 3 });
  assert.equal(pixel(2, 3), 0xff0000);
  step(9);
  assert.deepEqual([marks(), pixel(11, 3), simulation.wantsTick], [["11,3"], 0x19e600, true]);
  step();
  assert.deepEqual([marks(), simulation.wantsTick, simulation.entityCount], [[], false, 0]);
});

test("gravity, drag, radius and size", () => {
  const after = (options, ticks) => {
    const { g, step, marks } = begin();
    burst(g, particles({ count: 1, speed: 0, angle: 0, seconds: 9, ...options }), { x: 0.5, y: 0.5 });
    step(ticks);
    return marks();
  };
  assert.deepEqual(after({ gravity: 20 }, 60), ["0,10"]);
  assert.deepEqual(after({ speed: 30, drag: 3 }, 200), ["10,0"]);
  assert.deepEqual(after({ radius: 4 }, 0), ["4,0"]);
  assert.deepEqual(after({ sizes: [3] }, 0), ["0,0", "1,0", "0,1", "1,1"]);
});

test("particles are drawn over the sprites and through their camera, unless the list places them", () => {
  const start = (g) => burst(g, still, g.spawn(Position({ x: 10, y: 5 }), Sprite(block)));
  const draw = [(_, screen) => screen.camera(10, 5), drawSprites, (_, screen) => screen.camera()];
  assert.equal(begin({ start, draw }).pixel(1, 1), 0xffffff);
  assert.equal(begin({ start, draw: drawParticles }).pixel(11, 6), 0x0000ff);
});

test("a trail follows its entity at its rate, and ends with it or when cancelled", () => {
  for (const stop of [(entity) => entity.destroy(), (_, timer) => timer.cancel()]) {
    const { g, step, marks, simulation } = begin({ onDemand: true });
    const entity = g.spawn(Position({ x: 0.5 }), Velocity({ x: 60 }));
    const timer = trail(g, still, entity, { count: 30, offset: { y: 2 } });
    step(6);
    stop(entity, timer);
    step(6);
    assert.deepEqual(marks(), ["1,2", "3,2", "5,2"]);
    step(30);
    assert.deepEqual([marks(), simulation.wantsTick], [[], false]);
  }
});

test("particles can be characters", () => {
  const { g, step, cell, marks } = begin();
  burst(g, particles({ speed: 8, angle: Math.PI / 2, seconds: 1, characters: "*.", colors: ["red"] }), {
    x: 3.5,
    y: 0.5,
  });
  assert.equal(cell(3, 0).text, "*");
  step(45);
  assert.deepEqual([cell(3, 3).text, cell(3, 3).color, marks()], [".", 0xff0000, []]);
});

test("particles pause and end with their scene", () => {
  const { g, step, marks } = begin({ scenes: { play: { start: (g) => burst(g, still, { x: 1, y: 1 }) }, other: {} } });
  g.scenes.push("other");
  step(99);
  assert.deepEqual(marks(), ["1,1"]);
  g.scenes.go("other");
  step();
  assert.deepEqual(marks(), []);
});

test("particles depend on no frame having been drawn, and leave the game's random stream alone", () => {
  const [drawn, skipped, plain] = [0, 1, 2].map(() => begin({ draw: drawParticles }));
  drawn.marks();
  for (const { g, step } of [drawn, skipped]) {
    burst(g, particles(), { x: 10, y: 10 });
    step(10);
  }
  assert.ok(drawn.marks().length > 10);
  assert.deepEqual(drawn.marks(), skipped.marks());
  assert.equal(drawn.g.random.float(), plain.g.random.float());
});

test("a scene stops making particles at its limit", () => {
  const { g, marks } = begin();
  burst(g, still, { x: 1, y: 1 }, { count: 1e12 });
  burst(g, still, { x: 2, y: 2 });
  assert.deepEqual(marks(), ["1,1"]);
});

test("mistakes are named", () => {
  const { g } = begin();
  const gone = g.spawn(Position());
  gone.destroy();
  assert.throws(() => burst(g, still, gone), /entity that was destroyed/);
  assert.throws(() => trail(g, still, g.spawn()), /no Position/);
  assert.throws(() => burst(g, still, { col: 1, row: 1 }), /expected an entity or { x, y }/);
  assert.throws(() => burst(g, { count: 3 }, { x: 0, y: 0 }), /expected what particles\(\) gives/);
  assert.throws(() => particles({ colors: "red" }), /colors "red": expected a list/);
  assert.throws(() => particles({ seconds: [-1, 2] }), /seconds -1/);
  assert.throws(() => begin({ draw: (g) => burst(g, still, { x: 0, y: 0 }) }).marks(), /in draw/);
});
