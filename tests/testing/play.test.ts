import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { defineGame } from "glyphcade";
import { play } from "glyphcade/testing";
import { scratch, small, walker, withEnv } from "./walker.ts";

const PROFILES = ["kitty", "xterm", "16-color", "silent"];
const keysOf = (player, action) =>
  player.state.events.filter((event) => event.type === "key" && event.action === action).map(({ key }) => key);
const samePixels = (a, b) => Buffer.from(a.data).equals(b.data);

for (const profile of PROFILES) {
  test(`on ${profile}, the first frame is drawn, a step is one tick, and q ends the game`, async () => {
    const player = await play(walker, { ...small, profile });
    assert.match(player.text(), /^Tick 0/);
    assert.match(player.step(1000).text(), /^Tick 1000/);
    assert.equal(player.press("q").step(5).tick, 1001);
    assert.equal(player.ended, true);
    const { terminal } = player.close();
    assert.deepEqual(
      [terminal.isAlternate, terminal.cursor.visible, terminal.modes.mouseTracking],
      [false, true, "off"],
    );
  });

  test(`on ${profile}, keys, typing, pastes and clicks arrive in order`, async () => {
    const player = await play(walker, { ...small, profile });
    player.press("Escape", "a", "Escape", "Escape", "F5", "Ctrl+S", "Space").step(20);
    assert.deepEqual(keysOf(player, "press"), ["Escape", "a", "Escape", "Escape", "F5", "s", " "]);
    player.state.typed = "";
    player.type("Hello, Éa+1!").step(10).paste("q\x1b[A").click(7, 3, { button: "right" }).step(3);
    assert.equal(player.state.typed, "Hello, Éa+1!q[A");
    const { button, col, row, x } = player.state.events.find(({ type }) => type === "mouse");
    assert.deepEqual([button, col, row, x, player.ended], ["right", 7, 3, 7, false]);
  });
}

test("on Kitty, keys are down for exactly as long as they are held", async () => {
  const player = await play(walker, small);
  assert.equal(player.hold("ArrowRight").step(40).state.x, 12);
  assert.equal(player.hold("ArrowLeft").step(40).state.x, 12);
  assert.equal(player.release("ArrowRight").step(8).release().step(40).state.x, 10);
  assert.equal(player.hold("Shift").press("a").release("Shift").step(2).press("a").step(2).state.typed, "Aa");
});

test("without releases, a held key waits, repeats, and stops repeating for a second key", async () => {
  const player = await play(walker, { ...small, profile: "xterm" });
  assert.equal(player.hold("a").step(29).state.typed, "a");
  assert.equal(player.step(10).state.typed, "aaaaaaa");
  assert.equal(player.press("b").step(120).state.typed, "aaaaaaab");
});

test("a game that ticks on demand rests until a key", async () => {
  const player = await play({ ...walker, onDemand: true, update() {} }, small);
  const resting = player.step(50).tick;
  assert.ok(resting <= 1);
  assert.ok(player.press("a").step().tick > resting);
});

test("a resize repaints at once", async () => {
  const player = await play(defineGame({ draw: (_, screen) => screen.text(0, 0, `${screen.cols}×${screen.rows}`) }));
  assert.deepEqual([player.lines()[0], player.resize(30, 5).lines()], ["80×24", ["30×5", "", "", "", ""]]);
});

test("skip ends on the same screen as step, even if the game quits on the way", async () => {
  const [stepped, skipped] = await Promise.all([play(walker, small), play(walker, small)]);
  assert.ok(
    samePixels(stepped.hold("ArrowRight").step(99).screenshot(), skipped.hold("ArrowRight").skip(99).screenshot()),
  );
  const brief = await play({ ...walker, update: (g) => g.tick === 50 && g.quit() }, small);
  assert.match(brief.skip(100).text(), /^Tick 50/);
});

test("until waits for a text or a condition, and shows the screen when it gives up", async () => {
  const player = await play(walker, small);
  assert.equal(player.until("Tick 7").tick, 7);
  assert.equal(player.until(({ tick }) => tick === 9, 2).tick, 9);
  assert.throws(
    () => player.until("You win", 10),
    /Cannot reach "You win": 10 ticks passed. The screen shows:\nTick 19/,
  );
  assert.throws(() => player.press("q").until("You win"), /the game ended at tick 20/);
});

test("the seed decides the run, and the environment does not", async () => {
  const shot = async (seed) => (await play(walker, { ...small, seed })).step(20).screenshot();
  const usual = await shot(7);
  using _ = withEnv({ TERM: "dumb", NO_COLOR: "1", LANG: "C", GLYPHCADE_MODE: "braille", GLYPHCADE_SEED: "3" });
  assert.ok(samePixels(await shot(7), usual));
  assert.ok(!samePixels(await shot(8), usual));
});

test("saves stay in memory, and can be handed to a second run", async () => {
  const game = defineGame({
    start({ host }) {
      host.log(`Found ${host.storage.read("best")}`);
      host.storage.write("best", "9");
    },
  });
  const { saves } = await play(game);
  assert.deepEqual((await play(game)).log, ["Found undefined"]);
  assert.deepEqual((await play(game, { saves })).log, ["Found 9"]);
});

test("mistakes in a test, and the game's own errors, are thrown", async () => {
  const player = await play({ ...walker, update: (g) => assert.notEqual(g.tick, 3, "Bang") }, small);
  assert.throws(() => player.press("up"), /Cannot use "up" as a key: expected a character or a W3C key name/);
  assert.throws(() => player.step(0.5), /Cannot run 0.5 ticks/);
  assert.throws(() => player.click(40, 0), /the terminal has 40×10 cells/);
  assert.throws(() => player.saveReplay("run.replay"), /expected play\(game, { record: true }\)/);
  assert.throws(() => player.finish(), /expected play\(game, { replay }\)/);
  assert.throws(() => player.step(5), /Bang/);
});

for (const profile of PROFILES) {
  test(`a replay saved on ${profile} gives the same frames, through a resize`, async () => {
    using folder = scratch();
    const live = await play(walker, { ...small, profile, seed: 4, record: true });
    const middle = live.hold("ArrowRight").step(50).screenshot();
    live.resize(60, 20).click(3, 3).step(25).resize(30, 24).step(25).saveReplay(folder.file("runs/one.replay"));

    const again = await play(walker, { replay: folder.file("runs/one.replay") });
    assert.ok(samePixels(again.step(50).screenshot(), middle));
    assert.ok(samePixels(again.finish().screenshot(), live.screenshot()));
    assert.deepEqual([again.state, again.ended, again.step(9).tick], [live.state, true, 100]);
  });
}

test("a replay of a changed game says where it diverges, and saving one replaces no other file", async () => {
  using folder = scratch();
  const live = (await play(walker, { record: true })).step(40).saveReplay(folder.file("run"));
  const changed = { ...walker, update: [walker.update, (g) => g.tick === 25 && g.state.x++] };
  const again = await play(changed, { replay: folder.file("run") });
  assert.throws(() => again.finish(), /diverged at tick 25/);

  writeFileSync(folder.file("notes"), "mine");
  assert.throws(() => live.saveReplay(folder.file("notes")), /is not a replay/);
  assert.equal(readFileSync(folder.file("notes"), "utf8"), "mine");
});
