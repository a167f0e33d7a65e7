/** Every bundled game under random input. For a long run: `STRESS_TICKS=100000 npm test -- random-play` */
import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Random } from "glyphcade";
import { play } from "glyphcade/testing";
import { root } from "../../scripts/runtimes.ts";
import { scratchFolder } from "../cli/command.ts";

const TICKS = Number(process.env.STRESS_TICKS ?? 1500);
const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const KEYS = [...ARROWS, ...ARROWS, " ", " ", "Enter", "Enter", "Escape", "Tab", "F6", ..."wasdhjklxzprim1234?>."];
const EXTREME_SIZES = [
  [1, 1],
  [500, 200],
  [2, 200],
  [500, 1],
];

function actAtRandom(player, random) {
  const { cols, rows } = player.terminal;
  const roll = random.float();
  if (roll < 0.6) player.press(random.pick(KEYS));
  else if (roll < 0.75) player.hold(random.pick(KEYS));
  else if (roll < 0.9) player.release();
  else if (roll < 0.95) player.click(random.int(0, cols - 1), random.int(0, rows - 1));
  else if (roll < 0.96) player.paste("q日本\x1b[2J\n👩‍🚀");
  else if (roll < 0.97) player.focus(false).focus(true);
  else if (roll < 0.975) {
    for (let left = 3; left > 0; left--) {
      player.resize(...(random.chance(0.3) ? random.pick(EXTREME_SIZES) : [random.int(1, 160), random.int(1, 60)]));
      player.step(1);
    }
    player.resize(random.int(80, 100), random.int(24, 30));
  }
  player.skip(random.int(1, 12));
}

for (const file of globSync(["*/index.ts", "examples/*.ts"], { cwd: join(root, "games") }).sort()) {
  test(`${file} survives random input and resizes, and its replay gives the same picture`, async () => {
    const { default: game } = await import(pathToFileURL(join(root, "games", file)).href);
    using folder = scratchFolder();
    const replay = join(folder.path, "run.replay");
    const random = new Random(7);
    const saves = new Map();
    // A menu's Quit ends a run, and the next one finds its saves.
    for (let ticks = 0, seed = 1; ticks < TICKS; seed++) {
      const profile = seed % 2 ? "xterm" : "kitty";
      const player = await play(game, { seed, saves, profile, record: true });
      const length = Math.min(TICKS / 2, TICKS - ticks);
      while (player.tick < length && !player.ended) actAtRandom(player, random);
      ticks += player.tick;
      player.saveReplay(replay);
      const again = (await play(game, { replay, profile })).skip(player.tick);
      assert.equal(again.tick, player.tick);
      assert.ok(Buffer.from(again.frame().data).equals(player.frame().data), `seed ${seed}`);
      assert.deepEqual(player.log, []);
    }
  });
}
