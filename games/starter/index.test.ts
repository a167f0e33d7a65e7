import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "glyphcade/testing";
import game from "./index.ts";

test("stars fall towards the basket", async () => {
  const player = await play(game, { seed: 1 });
  player.hold("ArrowLeft").step(15).release().step(135);
  player.matchSnapshot("fixtures/falling.png");
});

test("a caught star scores", async () => {
  const player = await play(game, { seed: 1 });
  player.until("Score 10");
  assert.equal(player.state.score, 10);
});
