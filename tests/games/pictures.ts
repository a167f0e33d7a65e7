/** Makes the README's pictures: the tests' bots play each game, and the replays are exported. `npm run pictures` */
import { mkdirSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportReplay, play } from "glyphcade/testing";
import { Bullet } from "../../games/shooter/state.ts";
import { root } from "../../scripts/runtimes.ts";
import { playRound } from "./maze-bot.ts";
import { runRight } from "./platformer-bot.ts";
import { flyUntil } from "./shooter-bot.ts";
import { eatUntil } from "./snake-bot.ts";

const pictures = join(root, "docs", "pictures");
mkdirSync(pictures, { recursive: true });
using scratch = mkdtempDisposableSync(join(tmpdir(), "glyphcade-pictures-"));

/** A GIF shows the last `ticks` of what `perform` plays, and a PNG the last frame. */
async function film(file, perform, { ticks = 0, ...options } = {}) {
  const [name] = file.split(".");
  const { default: game } = await import(`../../games/${name}/index.ts`);
  const player = await play(game, { seed: 3, record: true, ...options });
  perform(player);
  const replay = join(scratch.path, `${name}.replay`);
  player.saveReplay(replay);
  await exportReplay(game, replay, join(pictures, file), { from: Math.max(0, player.tick - ticks), fps: 20 });
}

await film("snake.gif", (player) => eatUntil(player.step(45).press(" ").step(2), 160), { ticks: 600 });
await film("platformer.gif", (player) => runRight(player.press(" ").skip(30), () => player.tick > 420), { ticks: 360 });
await film("donut.png", (player) => player.skip(150));
await film("dungeon.png", (player) => player.press("Enter").step(2).hold("l").step(40));
await film("maze.png", (player) =>
  playRound(player.press("Enter").skip(2), { until: () => player.state.seconds > 5.5 }),
);
await film("shooter.png", (player) => flyUntil(player.press(" ").until("WAVE 1/6"), (g) => g.count(Bullet) > 60), {
  seed: 1,
  profile: "xterm",
  colors: "truecolor",
});
