/** What effects cost as they grow, and whether the shooter's heap grows with time. */
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { defineGame, type Game, type GameDefinition, Position } from "../../engine/index.ts";
import { burst, fadeOut, lighting, particles, tween } from "../../engine/kit.ts";
import { play } from "../../engine/testing.ts";
import shooter from "../../games/shooter/index.ts";
import { chooseKey, TICKS_PER_TAP } from "../../tests/games/shooter-bot.ts";
import { displayOf, simulate } from "../../tests/support/simulate.ts";
import { measure, printTable } from "./measure.ts";

const [WIDTH, HEIGHT] = [200, 100];
const CENTRE = { x: WIDTH / 2, y: HEIGHT / 2 };
const dust = particles({ speed: [10, 90], seconds: 0.5, gravity: 20, drag: 1, colors: ["white", "gold", "maroon"] });

/** The microseconds that a tick and its drawing take, with no terminal. */
function frameTime(definition: GameDefinition): number {
  const simulation = simulate(definition, { display: displayOf(WIDTH, HEIGHT / 2) });
  const frames = () => {
    for (let frame = 0; frame < 30; frame++) {
      simulation.tick([]);
      simulation.draw();
    }
  };
  return (1000 * measure(frames)) / 30;
}

function wander(g: Game, point: { x: number; y: number }) {
  const goal = { x: g.random.int(0, WIDTH), y: g.random.int(0, HEIGHT) };
  tween(g, point, goal, { seconds: g.random.float(0.3, 0.7), done: () => wander(g, point) });
}

function addLights(g: Game, count: number) {
  for (let light = 0; light < count; light++) {
    lighting(g).add({ x: g.random.int(0, WIDTH), y: g.random.int(0, HEIGHT) }, { radius: 20, flicker: 0.2 });
  }
}

const LOADS: Record<string, [counts: number[], game: (count: number) => GameDefinition]> = {
  "particles, living half a second": [
    [1000, 10_000, 100_000],
    (count) => ({ update: (g) => burst(g, dust, CENTRE, { count: count / 30 }) }),
  ],
  "tweens of positions, lasting half a second": [
    [100, 1000, 10_000],
    (count) => ({
      start(g) {
        for (let made = 0; made < count; made++) wander(g, g.spawn(Position()).get(Position));
      },
    }),
  ],
  "lights of radius 20": [[1, 10, 100], (count) => ({ start: (g) => addLights(g, count) })],
  "lights with shadows": [
    [1, 10, 100],
    (count) => ({
      start(g) {
        Object.assign(lighting(g), { tileSize: 4, walls: (col: number, row: number) => (col * row) % 7 === 3 });
        addLights(g, count);
      },
    }),
  ],
  "faded lines of text": [
    [5, 50],
    (count) => ({
      start: (g) => void fadeOut(g, { amount: 0.5 }),
      draw(_, screen) {
        for (let row = 0; row < count; row++) screen.text(0, row, "text ".repeat(40), { color: "gold" });
      },
    }),
  ],
};

printTable(
  Object.entries(LOADS).flatMap(([effect, [counts, game]]) => {
    const times = counts.map((count) => frameTime(defineGame(game(count))));
    return counts.map((count, index) => ({
      [`effect, at ${WIDTH}×${HEIGHT}`]: effect,
      count,
      "µs a frame": times[index],
      "times the last": index > 0 ? times[index] / times[index - 1] : "",
    }));
  }),
);

/** The heap and the array buffers, in kilobytes, after a full collection. */
function liveKilobytes(): number {
  if (typeof Bun === "undefined") {
    setFlagsFromString("--expose-gc");
    runInNewContext("gc")();
  } else Bun.gc(true);
  const heap = getHeapStatistics();
  return (heap.used_heap_size + heap.external_memory) / 1024;
}

const player = await play(shooter, { profile: "xterm" });
const rows = [];
let rounds = 0;
// Each sample is taken as a round starts, when the game holds the same things.
for (let due = 15_000; due <= 115_000; ) {
  const wasPlaying = player.game.scenes.current === "play";
  const key = chooseKey(player.game);
  if (key) player.press(key);
  player.skip(TICKS_PER_TAP);
  if (wasPlaying || player.game.scenes.current !== "play") continue;
  rounds++;
  if (player.tick < due) continue;
  rows.push({ "ticks of the shooter": player.tick, round: rounds, "live heap, KB": liveKilobytes() });
  due += 25_000;
}
printTable(rows);
