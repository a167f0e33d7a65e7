import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "glyphcade/testing";
import snake from "../../games/snake/index.ts";
import { eatUntil, nextMove } from "./snake-bot.ts";

async function begin(options) {
  return (await play(snake, { seed: 3, ...options })).press(" ").step(2);
}

test("snake goes from its title through a round to its end, and keeps the best score", async () => {
  const player = await play(snake, { seed: 3 });
  player.step(30).matchSnapshot("fixtures/snake/title.png").press(" ").step(2);
  eatUntil(player, 100);
  player.matchSnapshot("fixtures/snake/playing.png");
  const { head, score } = player.state;
  player.press("p").step(120).matchSnapshot("fixtures/snake/paused.png");
  assert.equal(player.state.head, head);
  player.press("p").until(`A new best: ${score}`).matchSnapshot("fixtures/snake/over.png");
  assert.match(player.press("r").step(2).text(), new RegExp(`SCORE 0 .* BEST ${score} `));
  assert.ok(player.press("q").step().ended);
});

test("quitting in the middle of a round loses no best score", async () => {
  const player = await begin();
  eatUntil(player, 10);
  assert.match((await begin({ saves: player.press("q").step().saves })).text(), /BEST 10 /);
});

test("snake is sharp on a large terminal", async () => {
  const player = await begin({ cols: 200, rows: 50 });
  eatUntil(player, 50);
  player.matchSnapshot("fixtures/snake/large.png");
});

for (const profile of ["kitty", "xterm"]) {
  for (const keys of ["ArrowUp ArrowLeft", "w a", "k h"]) {
    const [up, left] = keys.split(" ");
    test(`on ${profile}, ${left} alone never reverses, and ${up} then ${left} in one tick are both taken`, async () => {
      const player = await begin({ profile });
      assert.equal(nextMove(player.press(left)), "1,0");
      player.step(20).press(up, left);
      assert.deepEqual([nextMove(player), nextMove(player)], ["0,-1", "-1,0"]);
    });
  }
}

test("the snake may chase its tail, speeds up as it grows, and dies on its own body", async () => {
  const player = await begin();
  const ticksOf = (keys) => {
    const { tick } = player;
    for (const key of keys) nextMove(player.press(key));
    return player.tick - tick;
  };
  const slow = ticksOf("wasdwasd");
  player.state.length = 40;
  assert.ok(ticksOf("dddddddd") < slow * 0.7);
  player.press("w", "a").step().press("s").step(20);
  assert.equal(player.game.scenes.current, "over");
});
