import assert from "node:assert/strict";
import { test } from "node:test";
import { Random } from "glyphcade";
import { play } from "glyphcade/testing";
import game from "../../games/dungeon/index.ts";
import { findPath, indexOf, isOpen, newLevel } from "../../games/dungeon/level.ts";
import { lookAround } from "../../games/dungeon/rules.ts";
import { nextKey } from "./dungeon-bot.ts";

const SEED = 2;

async function descend(options = {}) {
  const player = await play(game, { seed: SEED, ...options });
  return player.press("Enter").step(2);
}

/** Presses what the bot would, no faster than a hand. */
function playUntil(player, isDone) {
  const { run } = player.state;
  for (let keys = 0; run.outcome === "playing" && !isDone(run); keys++) {
    assert.ok(keys < 3000, "the bot is stuck");
    player.press(nextKey(player.game)).skip(8);
  }
  return player;
}

/** Puts the hero at the left end of the middle row of a small map. */
async function inRoom(rows, things = {}, options = {}) {
  const player = await descend(options);
  const { run } = player.state;
  const tiles = rows.join("");
  const empty = { stairs: null, braziers: [], monsters: [], items: [], seen: Array(tiles.length).fill(0) };
  Object.assign(run.level, { width: rows[0].length, height: rows.length, tiles, ...empty, ...things });
  Object.assign(run.hero, { x: 1, y: rows.length >> 1 });
  lookAround(player.game);
  return player;
}

const HALL = ["#".repeat(30), `#${".".repeat(28)}#`, "#".repeat(30)];

test("the title, the help and the pack look right", async () => {
  const player = await play(game, { seed: SEED });
  player.matchSnapshot("fixtures/dungeon/title.png");
  player.press("Enter").step(2).press("?").step(2).matchSnapshot("fixtures/dungeon/help.png");
  player.press("Escape").step(2).press("i").step(2).matchSnapshot("fixtures/dungeon/pack.png");
  assert.deepEqual(player.press("Enter").step(2).state.run.pack, []);
  assert.match(player.text(), /You use the potion/);
  assert.ok(player.press("q").step(2).ended);
});

test("a run is won on a legacy terminal, which keeps the score and ends the save", async () => {
  const player = await descend({ profile: "xterm" });
  playUntil(player, (run) => run.level.flames.length > 0)
    .skip(20)
    .matchSnapshot("fixtures/dungeon/wyrm.png");
  playUntil(player, () => false)
    .skip(90)
    .matchSnapshot("fixtures/dungeon/won.png");
  assert.match(player.text(), /You win/);
  const next = await play(game, { saves: player.saves });
  assert.match(next.text(), new RegExp(`Best ${player.state.run.score}$`, "m"));
  assert.doesNotMatch(next.text(), /Continue/);
});

test("a resumed run reads well on every kind of terminal", async () => {
  const { saves } = playUntil(await descend(), (run) => run.depth === 2 && run.level.braziers.some((b) => b.isLit));
  const terminals = {
    play: {},
    large: { cols: 140, rows: 40 },
    small: { cols: 60, rows: 20 },
    "16-colors": { profile: "16-color" },
    "mono-ascii": { colors: "mono", capabilities: { glyphs: "ascii" } },
  };
  for (const [name, options] of Object.entries(terminals)) {
    const player = await descend({ saves, ...options });
    player.matchSnapshot(`fixtures/dungeon/${name}.png`);
    if (name === "mono-ascii") assert.match(player.text(), /^[ -~\n]+$/);
  }
});

for (const key of ["q", "Ctrl+c"]) {
  test(`leaving with ${key} loses no turn`, async () => {
    const first = playUntil(await descend(), (run) => run.turn === 40);
    assert.ok(first.press(key).step(2).ended);
    const second = await descend({ saves: first.saves, seed: 99 });
    assert.equal(second.state.run.turn, 40);
    assert.deepEqual(second.state.run, first.state.run);
  });
}

test("the dark kills, and a dead hero cannot be resumed", async () => {
  const player = await inRoom(HALL);
  Object.assign(player.state.run.hero, { oil: 1, health: 1 });
  for (let turn = 0; turn < 10; turn++) player.press(" ").step(2);
  assert.match(player.text(), /You fell on floor 1/);
  assert.doesNotMatch(player.press("Enter").step(2).text(), /Continue/);
});

for (const profile of ["kitty", "xterm"]) {
  test(`a held key walks on, and stops short of a monster (${profile})`, async () => {
    const player = await inRoom(
      HALL,
      { monsters: [{ kind: "ogre", x: 24, y: 1, health: 26, isAwake: false }] },
      { profile },
    );
    player.hold("ArrowRight").skip(180).release();
    const { hero, level } = player.state.run;
    assert.ok(hero.x > 15);
    assert.equal(hero.health, 20);
    assert.equal(level.monsters[0].health, 26);
  });
}

test("a click walks to a known place, and the game then sleeps", async () => {
  const player = await inRoom(HALL);
  player.press(" ").step(2);
  const row = player.lines().findIndex((line) => line.includes("@"));
  player.click(player.lines()[row].indexOf("@") + 8, row).skip(30);
  assert.equal(player.state.run.hero.x, 5);
  const { tick } = player;
  assert.equal(player.skip(600).tick, tick);
});

test("a click does not walk over the stairs by accident", async () => {
  const player = await inRoom(["#######", "#.....#", "#.....#", "#######"], { stairs: { x: 3, y: 2 } });
  const row = player
    .press(" ")
    .step(2)
    .lines()
    .findIndex((line) => line.includes("@"));
  const { depth, hero } = player.click(player.lines()[row].indexOf("@") + 8, row).skip(40).state.run;
  assert.deepEqual([depth, hero.x, hero.y], [1, 5, 2]);
});

test("walls hide what is behind them, and far places show only when lit", async () => {
  const brazier = { x: 14, y: 1, isLit: false };
  const player = await inRoom(HALL, { braziers: [brazier] });
  const sees = (state, place) => state.sight.has(indexOf(state.run.level, place));
  assert.ok(!sees(player.state, brazier));
  brazier.isLit = true;
  assert.ok(sees(player.press(" ").step(2).state, brazier));
  const walled = await inRoom(["######", "#.#..#", "######"]);
  assert.ok(!sees(walled.state, { x: 3, y: 1 }));
});

test("all that is on a floor can be reached, and a seed always gives the same floor", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const depth = 1 + (seed % 5);
    const level = newLevel(new Random(seed), depth);
    const things = [...level.items, ...level.braziers, ...level.monsters, ...(level.stairs ? [level.stairs] : [])];
    for (const thing of things) assert.ok(findPath(level.start, thing, (place) => isOpen(level, place)).length > 0);
    assert.equal(new Set(things.map((thing) => indexOf(level, thing))).size, things.length);
    assert.deepEqual(newLevel(new Random(seed), depth), level);
  }
});
