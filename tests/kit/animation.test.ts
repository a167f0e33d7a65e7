import assert from "node:assert/strict";
import { test } from "node:test";
import { clip, defineGame, Sprite, sprite } from "../../engine/index.ts";
import { Animated, animate, playClip } from "../../engine/kit.ts";
import { simulate } from "../support/simulate.ts";

const frames = [0, 1, 2].map((blue) => sprite(["#"], { "#": blue }));
const loop = clip(frames, { fps: 30 });
const once = clip(frames.slice(1), { fps: 30, loop: false });

function start(first, settings) {
  const simulation = simulate(defineGame({ ...settings, update: animate }));
  const entity = playClip(simulation.game.spawn(), first);
  /** The frame after each of some ticks. */
  const watch = (ticks, before = () => {}) =>
    Array.from({ length: ticks }, () => {
      before();
      simulation.tick([]);
      return frames.indexOf(entity.get(Sprite).image);
    }).join("");
  return { simulation, entity, watch };
}

test("each frame shows for the same number of ticks, however long a loop runs", () => {
  assert.equal(start(loop).watch(6000), "001122".repeat(1000));
});

test("playing the same clip carries on, and another starts afresh", () => {
  const { entity, watch } = start(loop);
  assert.equal(
    watch(5, () => playClip(entity, loop)),
    "00112",
  );
  assert.equal(
    watch(4, () => playClip(entity, once)),
    "1122",
  );
});

test("a clip that does not loop rests on its last frame, and lets an on-demand game sleep", () => {
  const { simulation, entity, watch } = start(once, { onDemand: true });
  assert.deepEqual([watch(4), entity.get(Animated).finished, simulation.wantsTick], ["1122", false, true]);
  assert.deepEqual([watch(2), entity.get(Animated).finished, simulation.wantsTick], ["22", true, false]);
});

test("speed scales time, and outlasts a change of clip", () => {
  const { entity, watch } = start(once);
  entity.get(Animated).speed = 2;
  playClip(entity, loop);
  assert.equal(watch(4), "0120");
});

test("a misspelt tag is an error", () => {
  assert.throws(() => playClip(start(loop).entity, undefined), /Cannot play undefined: expected a clip/);
});
