/** How long tests and exports take. */
import { mkdtempDisposableSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineGame } from "../../engine/index.ts";
import { exportReplay, matchSnapshot, play } from "../../engine/testing.ts";
import snake from "../../games/snake/index.ts";
import { scenes } from "../../tests/support/scenes.ts";
import { printTable } from "./measure.ts";

using folder = mkdtempDisposableSync(join(tmpdir(), "glyphcade-bench-"));
const inFolder = (name: string): string => join(folder.path, name);
const rows: Record<string, string | number>[] = [];

async function time(work: string, run: () => unknown, output?: string): Promise<void> {
  const start = performance.now();
  await run();
  rows.push({ work, ms: performance.now() - start, "file kB": output ? statSync(output).size / 1000 : "" });
}

/** Drives the snake in a square, and starts again whenever it dies. */
async function playSnake(ticks: number, way: "step" | "skip", record = false) {
  const player = await play(snake, { record });
  const turns = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
  for (let turn = 0; turn < ticks / 40; turn++) player.press("Enter", turns[turn % 4])[way](40);
  return player;
}

await time("a minute of snake, from cold", () => playSnake(3600, "step"));
await time("100,000 ticks of snake, step", () => playSnake(100_000, "step"));
await time("100,000 ticks of snake, skip", () => playSnake(100_000, "skip"));

const picture = (await playSnake(120, "step")).screenshot();
process.env.UPDATE_SNAPSHOTS = "1";
matchSnapshot(picture, inFolder("snake.png"));
process.env.UPDATE_SNAPSHOTS = "";
await time("match a snapshot of 80×24", () => matchSnapshot(picture, inFolder("snake.png")));

for (const minutes of [1, 4]) {
  (await playSnake(minutes * 3600, "skip", true)).saveReplay(inFolder("snake.replay"));
  for (const format of ["gif", "cast"]) {
    const output = inFolder(`snake.${format}`);
    await time(
      `${minutes} min of snake to .${format}`,
      () => exportReplay(snake, inFolder("snake.replay"), output),
      output,
    );
  }
}

for (const name of ["pan", "corridor", "plasma"] as const) {
  const game = defineGame({
    size: [80, 48],
    mode: "half",
    draw: (g, screen) => screen.data.set(scenes[name](80, 48, g.tick)),
  });
  (await play(game, { record: true })).skip(300).saveReplay(inFolder("scene.replay"));
  const output = inFolder("scene.gif");
  await time(`5 s of the ${name} scene to .gif`, () => exportReplay(game, inFolder("scene.replay"), output), output);
}
printTable(rows);
