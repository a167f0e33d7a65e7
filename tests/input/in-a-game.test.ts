import assert from "node:assert/strict";
import { test } from "node:test";
import { defineGame } from "glyphcade";
import { play } from "glyphcade/testing";

/** Plays a game that notes what `read` gives in each tick, unless that is false. */
function watching(read, options, settings) {
  const game = defineGame({
    actions: { move: { negative: ["a"], positive: ["d"] } },
    mouse: true,
    state: () => [],
    update(g) {
      const value = read(g.input, g.tick);
      if (value !== false) g.state.push(value);
    },
    ...settings,
  });
  return play(game, options);
}

const quickly = (input, tick) => input.repeated("move", { delay: 0.1, interval: 0.05 }) && tick * input.axis("move");

test("a held key repeats by the game's rhythm, which starts again with each press", async () => {
  const player = await watching(quickly);
  player.hold("d").step(14).release().hold("a").step(7).release().step(60);
  assert.deepEqual(player.state, [1, 7, 10, 13, -15, -21]);
});

test("where a hold is a guess, a tap never repeats", async () => {
  const player = await watching(quickly, { profile: "xterm" });
  assert.deepEqual(player.press("d").step(90).state, [1]);
  assert.ok(player.hold("d").step(60).state.length > 10);
});

test("with no rhythm, or on demand, repeats are the keyboard's own", async () => {
  const plain = await watching((input, tick) => input.repeated("d") && tick);
  assert.deepEqual(plain.hold("d").step(33).state, [1, 30, 32]);
  const idle = await watching(quickly, {}, { onDemand: true });
  assert.equal(idle.hold("d").step(33).state.length, 3);
});

test("a rhythm that makes no sense is refused", async () => {
  const player = await watching((input) => input.repeated("d", { delay: 0.1 }));
  assert.throws(() => player.step(), /expected seconds/);
});

test("the tick of a click finds the mouse where the click was", async () => {
  const isClick = (input) => input.pressed("MouseLeft") || input.pressed("MouseRight");
  const player = await watching((input) => isClick(input) && input.mouse.col);
  player.step(3).click(10, 5).hover(50, 20).click(30, 5, { button: "right" }).hover(2, 2).step(3);
  assert.deepEqual([player.state, player.game.input.mouse.col], [[10, 30], 2]);
  assert.throws(() => player.click(1, 1, { button: "MouseLeft" }), /expected one of left, middle/);
});
