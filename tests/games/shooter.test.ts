import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "glyphcade";
import { play } from "glyphcade/testing";
import shooter from "../../games/shooter/index.ts";
import { Bolt, Boss, Bullet, Foe, Ship } from "../../games/shooter/state.ts";
import { flyUntil } from "./shooter-bot.ts";

async function begin(options) {
  return (await play(shooter, options)).press(" ").until("WAVE 1/6");
}

test("the shooter can be won with taps alone on a terminal with no key releases, and keeps the best score", async () => {
  const player = await play(shooter, { profile: "xterm" });
  player.step(30).matchSnapshot("fixtures/shooter/title.png").press(" ").until("WAVE 1/6");
  flyUntil(player, (g) => g.state.wave === 5 && g.count(Bullet) > 60).matchSnapshot("fixtures/shooter/wave.png");
  assert.equal(player.state.power, 4);
  flyUntil(player, (g) => g.count(Bullet) + g.count(Bolt) > 200).matchSnapshot("fixtures/shooter/boss.png");
  assert.ok(player.game.first(Boss, Foe));
  flyUntil(player, () => false).step(90);
  assert.equal(player.game.scenes.current, "won");
  const { score } = player.matchSnapshot("fixtures/shooter/won.png").state;
  assert.match(player.text(), new RegExp(`A new best: ${score}`));
  assert.match(player.press("Enter").until("WAVE 1/6").text(), new RegExp(`SCORE 0 +BEST ${score}`));
});

test("a ship that is never steered is lost, and can try again", async () => {
  const player = await begin();
  for (let second = 0; second < 300 && player.game.scenes.current === "play"; second++) player.skip(60);
  assert.deepEqual([player.game.scenes.current, player.state.shields], ["lost", 0]);
  player.matchSnapshot("fixtures/shooter/lost.png").press(" ").until("SHIELD #####");
});

test("pausing stops everything, and quitting loses no best score", async () => {
  const player = flyUntil(await begin(), (g) => g.state.score > 0);
  const things = player.game.query(Position);
  const places = () => things.filter(({ alive }) => alive).map((entity) => ({ ...entity.get(Position) }));
  player.press("p").step(2);
  const before = places();
  player.hold("ArrowDown").step(60).release().matchSnapshot("fixtures/shooter/paused.png");
  assert.deepEqual(places(), before);
  player.press("p").step(3);
  assert.notDeepEqual(places(), before);
  const { score } = player.state;
  assert.ok(player.press("q").step().ended);
  assert.match((await play(shooter, { saves: player.saves })).text(), new RegExp(`Best ${score}\\b`));
});

test("with no key releases a tap moves the ship by about its height, and holding a key goes on", async () => {
  const player = await begin({ profile: "xterm" });
  const ship = player.game.first(Ship).get(Position);
  const { y } = ship;
  player.press("ArrowUp").skip(60);
  assert.ok(y - ship.y > 4 && y - ship.y < 6);
  player.hold("ArrowDown").skip(120);
  assert.equal(ship.y, 43);
});

test("a bomb clears the bullets, until there are no bombs left", async () => {
  const player = await begin();
  player.state.bombs = 1;
  for (const left of [0, 1]) {
    player.game.spawn(Bullet(), Position({ x: 60, y: 5 }));
    player.press(" ").step(2);
    assert.deepEqual([player.game.count(Bullet), player.state.bombs], [left, 0]);
  }
});

const LOOKS = {
  large: { cols: 200, rows: 50 },
  "16-colours": { profile: "16-color" },
  mono: { colors: "mono" },
  ascii: { mode: "ascii" },
};
for (const [name, options] of Object.entries(LOOKS)) {
  test(`the shooter's look: ${name}`, async () => {
    const player = await begin(options);
    // The wave after the first is then the fourth.
    player.state.wave = 3;
    while (player.game.count(Bullet) < 30) player.skip(60);
    player.matchSnapshot(`fixtures/shooter/${name}.png`);
  });
}
