import assert from "node:assert/strict";
import { test } from "node:test";
import { Position, Sprite } from "glyphcade";
import { ease, tween } from "glyphcade/kit";
import { begin } from "./effects-support.ts";

const TICK = 1 / 60;
const linear = (ticks, options) => ({ seconds: ticks * TICK, ease: "linear", ...options });

function trace(goal, options, ticks) {
  const { g, step } = begin();
  const box = { x: 0 };
  tween(g, box, { x: goal }, options);
  return Array.from({ length: ticks }, () => {
    step();
    return box.x;
  });
}

test("a tween takes its time, waits, repeats and comes back", () => {
  assert.deepEqual(trace(8, linear(4), 5), [2, 4, 6, 8, 8]);
  assert.deepEqual(trace(8, linear(2, { delay: 2 * TICK }), 5), [0, 0, 4, 8, 8]);
  assert.deepEqual(trace(8, linear(2, { plays: 2 }), 5), [4, 8, 4, 8, 8]);
  assert.deepEqual(trace(8, linear(2, { yoyo: true }), 5), [4, 8, 4, 0, 0]);
  assert.deepEqual(trace(8, linear(1, { yoyo: true, plays: Infinity }), 5), [8, 0, 8, 0, 8]);
  assert.deepEqual(trace(8, { seconds: 0 }, 1), [8]);
  assert.deepEqual(trace(8, { seconds: 2 * TICK }, 2), [6, 8]);
  assert.deepEqual(trace(0.1, { seconds: 2 * TICK, ease: () => 3 }, 2), [0.1 * 3, 0.1]);
});

test("every easing runs from 0 to 1 without a jump", () => {
  for (const curve of ["Quad", "Cubic", "Sine", "Back", "Elastic", "Bounce"]) {
    for (const name of [`in${curve}`, `out${curve}`, `inOut${curve}`]) {
      const values = Array.from({ length: 1001 }, (_, step) => ease(name, step / 1000));
      assert.ok(
        values.every((value, step) => Math.abs(value - (values[step - 1] ?? 0)) < 0.025),
        name,
      );
      assert.equal(Math.max(...values) > 1.01 || Math.min(...values) < -0.01, /Back|Elastic/.test(name), name);
    }
  }
  assert.deepEqual(
    [ease("inCubic", 0.5), ease("outQuad", 0.5), ease("inBack", -1), ease("inBack", 2)],
    [0.125, 0.75, 0, 1],
  );
});

test("colours are blended by channel, however they are written", () => {
  const { g, step } = begin();
  const look = g.spawn(Sprite()).get(Sprite);
  const paint = { color: 0xff0000, ink: "black" };
  tween(g, look, { tint: 0 }, linear(2));
  tween(g, paint, { color: 0x0000ff, ink: "lime" }, linear(2));
  step();
  assert.deepEqual([look.tint, paint.color, paint.ink], [0x808080, 0x800080, 0x008000]);
});

test("a later tween takes over only the fields that it shares", () => {
  const { g, step } = begin();
  const box = { x: 0, y: 0 };
  const ended = [];
  tween(g, box, { x: 40, y: 40 }, linear(4, { done: () => ended.push("both") }));
  step();
  tween(g, box, { x: 100 }, linear(9, { done: () => ended.push("overtaken") }));
  tween(g, box, { x: 0 }, linear(1, { delay: TICK }));
  tween(g, box, { y: -1 }, linear(1, { delay: TICK })).cancel();
  step(20);
  assert.deepEqual([box, ended], [{ x: 0, y: 40 }, ["both"]]);
});

test("a tween lasts as long whether a system, a timer or another tween starts it", () => {
  const { g, step } = begin({ update: (g) => g.tick === 1 && start() });
  const ends = [];
  const start = () => tween(g, { x: 0 }, { x: 1 }, linear(3, { done: () => ends.push(g.tick) }));
  g.after(0, start);
  tween(g, { x: 0 }, { x: 1 }, linear(1, { done: start }));
  step(9);
  assert.deepEqual(ends, [4, 4, 4]);
});

test("a tween ends with its owner, and never moves the entity that gets its id", () => {
  const { g, step, simulation } = begin({ onDemand: true });
  const first = g.spawn(Position());
  tween(g, first.get(Position), { x: 9 }, { plays: Infinity, owner: first });
  tween(g, first.get(Position), { y: 9 }, linear(3));
  step();
  first.destroy();
  const second = g.spawn(Position());
  step();
  assert.ok(simulation.wantsTick);
  step();
  assert.deepEqual([{ ...second.get(Position) }, simulation.wantsTick], [{ x: 0, y: 0 }, false]);
});

test("a tween pauses and ends with its scene", () => {
  const box = { x: 0 };
  const start = (g) => tween(g, box, { x: 8 }, linear(8));
  const { g, step } = begin({ scenes: { play: { start }, other: {} } });
  g.scenes.push("other");
  step(5);
  assert.equal(box.x, 1);
  g.scenes.pop();
  step(2);
  g.scenes.go("other");
  step(9);
  assert.equal(box.x, 3);
});

test("mistakes are named", () => {
  const { g } = begin();
  const box = { x: 0 };
  assert.throws(() => tween(g, g.spawn(), { x: 1 }), /Cannot tween an entity.*entity.get\(Position\)/);
  assert.throws(() => tween(g, box, { z: 1 }), /Cannot tween z, which is undefined/);
  assert.throws(() => tween(g, box, {}), /Cannot tween nothing/);
  assert.throws(() => tween(g, box, { x: Number.NaN }), /with x NaN/);
  assert.throws(() => tween(g, box, { x: 1 }, 2), /expected { seconds: 2 }/);
  assert.throws(() => tween(g, box, { x: 1 }, { seconds: -1 }), /seconds -1/);
  assert.throws(() => tween(g, box, { x: 1 }, { plays: 0 }), /plays 0/);
  assert.throws(() => tween(g, box, { x: 1 }, { ease: "bouncy" }), /"bouncy".*Bounce/);
  assert.throws(() => begin({ draw: (g) => tween(g, box, { x: 1 }) }).marks(), /in draw/);
});
