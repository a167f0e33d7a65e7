import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "glyphcade";
import { Eye } from "glyphcade/3d";
import { sceneMap } from "glyphcade/kit";
import { play } from "glyphcade/testing";
import maze from "../../games/maze/index.ts";
import { ahead, HEADINGS, indexOf, isOpen, ROOMS, START, stepsFrom } from "../../games/maze/level.ts";
import { playRound } from "./maze-bot.ts";

async function begin(options) {
  return (await play(maze, options)).press("Enter").skip(2);
}

for (const [name, options] of Object.entries({
  truecolor: {},
  "256-colors": { profile: "xterm" },
  "16-colors": { profile: "16-color" },
  mono: { profile: "xterm", colors: "mono" },
})) {
  test(`the title and a corridor look right in ${name}`, async () => {
    const player = await play(maze, { seed: 3, ...options });
    player.skip(30).matchSnapshot(`fixtures/maze/title-${name}.png`);
    player.press("Enter").skip(2);
    playRound(player, { until: () => player.state.seconds > 5.5 });
    player.matchSnapshot(`fixtures/maze/corridor-${name}.png`);
  });
}

test("it can be won on a terminal that reports no releases, and the best time is kept", async () => {
  const player = await begin({ seed: 3, profile: "xterm" });
  playRound(player);
  assert.equal(player.state.embers, 5);
  const [, time] = player
    .skip(200)
    .text()
    .match(/You escaped in (\d:\d\d\.\d)/);
  assert.match(player.text(), /A new best/);
  player.matchSnapshot("fixtures/maze/ending.png");

  const again = await play(maze, { seed: 3, saves: player.saves });
  assert.ok(again.text().includes(`Best ${time}`));
  const saved = [...player.saves];
  again.press("Enter").skip(2).state.seconds = 600;
  playRound(again);
  assert.match(again.text(), /You escaped in 1\d:/);
  assert.deepEqual([...again.saves], saved);
});

test("the gate stays shut without the embers", async () => {
  const player = await begin();
  player.press("ArrowDown", "ArrowUp").skip(60);
  assert.equal(player.game.scenes.current, "play");
  assert.deepEqual(player.state.player.cell, START);
});

test("the wraith finds a player who stands still, three times, and Enter starts afresh", async () => {
  const player = await begin({ seed: 3 });
  for (let seconds = 0; seconds < 900 && player.state.lives > 0; seconds += 10) player.skip(600);
  assert.match(player.text(), /The wraith keeps you/);
  assert.equal(player.saves.size, 0);
  assert.match(player.press("Enter").skip(2).text(), /LIFE \+\+\+/);
});

test("a turn asked for early waits for its opening", async () => {
  const player = await begin({ seed: 3, profile: "xterm" });
  const { state, game } = player;
  player.press("ArrowUp").until(() => state.player.progress > 0.5);
  assert.match(player.press("ArrowLeft").step(2).text(), /<< next left/);
  player.until(() => state.player.heading === -1, 600);
  assert.ok(state.player.cell.x > START.x && state.player.cell.y === START.y);
  assert.ok(
    isOpen(sceneMap(game), ahead(state.player.cell, -1)) || !isOpen(sceneMap(game), ahead(state.player.cell, 0)),
  );
});

test("every maze is joined up with no dead end, and random keys never put the eye in a wall", async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const player = await begin({ seed });
    const { game } = player;
    const map = sceneMap(game);
    const steps = stepsFrom(map, START);
    for (const room of ROOMS) {
      assert.ok(steps[indexOf(room)] < Infinity);
      assert.ok(HEADINGS.filter((heading) => isOpen(map, ahead(room, heading))).length >= 2);
    }
    for (let turn = 0; turn < 30; turn++) {
      player.press(game.random.pick([..."wwadsad "])).skip(game.random.int(1, 20));
      assert.ok(isOpen(map, game.first(Eye).get(Position)));
    }
  }
});

test("p stops the clock, and q quits from any scene", async () => {
  const player = await begin();
  const { seconds } = player.press("p").step(2).state;
  assert.match(player.skip(60).text(), /Paused/);
  assert.equal(player.state.seconds, seconds);
  assert.ok(player.press("q").step().ended);
  assert.ok((await play(maze)).press("q").step().ended);
});
