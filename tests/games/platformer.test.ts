import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "glyphcade";
import { Body } from "glyphcade/kit";
import { play } from "glyphcade/testing";
import { Fox } from "../../games/platformer/fox.ts";
import game from "../../games/platformer/index.ts";
import { Enemy } from "../../games/platformer/things.ts";
import { runRight } from "./platformer-bot.ts";

/** The fox's y on the first level's low ground, and the x where that first ends in a pit. */
const [GROUND, PIT] = [53, 196];

async function start(options) {
  const player = (await play(game, { cols: 80, rows: 24, profile: "kitty", ...options })).press(" ").skip(30);
  const fox = player.game.first(Fox);
  return { player, position: fox.get(Position), body: fox.get(Body) };
}

function heightOfJump({ player, position }, heldTicks) {
  const heights = Array.from({ length: 50 }, (_, tick) => {
    if (tick === 0) player.hold(" ");
    if (tick === heldTicks) player.release(" ");
    player.step();
    return GROUND - position.y;
  });
  return Math.round(Math.max(...heights));
}

test("the title shows, and q quits", async () => {
  const player = await play(game, { cols: 80, rows: 24, profile: "kitty" });
  player.matchSnapshot("fixtures/platformer/title.png");
  assert.ok(player.press("q").step().ended);
});

test("it can be won on a legacy terminal, and the best score is kept", async () => {
  const { player } = await start({ profile: "xterm", colors: "truecolor" });
  for (const [level, name] of ["meadow", "cave", "peak"].entries()) {
    runRight(player, () => player.state.level === level && player.game.first(Fox)?.get(Position).x > 100);
    player.matchSnapshot(`fixtures/platformer/${name}.png`);
    runRight(player, () => player.state.level > level).skip(30);
  }
  player.until("Three beacons burn", 10).matchSnapshot("fixtures/platformer/ending.png");
  assert.match((await play(game, { saves: player.saves })).text(), new RegExp(`Best ${player.state.score}`));
  assert.deepEqual([player.press(" ").step(2).state.level, player.state.lives], [0, 5]);
});

for (const colors of ["16", "mono"]) {
  test(`with ${colors} colours only the course is drawn`, async () => {
    const { player } = await start({ profile: "16-color", colors });
    runRight(player, () => player.tick > 160).matchSnapshot(`fixtures/platformer/${colors}.png`);
  });
}

test("a short press makes a low jump, except where releases are unknown", async () => {
  assert.deepEqual([heightOfJump(await start(), 2), heightOfJump(await start(), 40)], [7, 16]);
  assert.equal(heightOfJump(await start({ profile: "xterm" }), 2), 16);
});

test("a jump works just after a ledge and just before landing, but not in mid-air", async () => {
  for (const [lateTicks, jumps] of [
    [4, true],
    [9, false],
  ]) {
    const { player, position, body } = await start();
    position.x = PIT - 5;
    player
      .hold("ArrowRight")
      .until(() => !body.onGround)
      .step(lateTicks)
      .hold(" ")
      .step();
    assert.equal(body.vy < 0, jumps);
  }
  for (const [height, jumps] of [
    [2, true],
    [12, false],
  ]) {
    const { player, position, body } = await start();
    position.y -= height;
    body.onGround = false;
    player.game.first(Fox).get(Fox).sinceGround = 1;
    player.hold(" ").step(12);
    assert.equal(body.vy < 0, jumps);
  }
});

test("on a legacy terminal the fox stops at a pit, and when told to", async () => {
  const { player, position } = await start({ profile: "xterm" });
  player.press("ArrowRight").step(5).press("ArrowDown").step();
  const { x } = position;
  player.step(60);
  assert.equal(position.x, x);
  position.x = PIT - 12;
  player.hold("ArrowRight").step(60);
  assert.deepEqual([Math.round(position.x + 8 - PIT), position.y], [0, GROUND]);
});

test("landing on an enemy beats it, and walking into one costs a life", async () => {
  for (const [above, outcome] of [
    [8, [5, false]],
    [3, [4, true]],
  ]) {
    const { player, position } = await start();
    const enemy = player.game.first(Enemy);
    const beetle = enemy.get(Position);
    Object.assign(position, { x: beetle.x - (above > 3 ? 3 : 9), y: beetle.y - above });
    player.step(20);
    assert.deepEqual([player.state.lives, enemy.alive], outcome);
  }
});

test("pausing stops the game, and the last life ends it", async () => {
  const { player, position } = await start();
  Object.assign(position, { x: PIT, y: GROUND });
  player.state.lives = 1;
  assert.match(player.press("p").step(120).text(), /P to go on/);
  assert.equal(player.state.lives, 1);
  player.press("p").until("The beacons stay dark", 120);
});
