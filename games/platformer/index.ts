/** Ember: a fox runs through three Tiled maps to light a beacon at the end of each. */
import { defineGame, run } from "glyphcade";
import { animate, camera, fadeIn, isMuted, moveBodies, moveCamera, playMusic, setMuted, useMap } from "glyphcade/kit";
import { levels, theme } from "./assets.ts";
import { aimCamera, checkFooting, runAndJump } from "./fox.ts";
import { drawBanner, drawEnding, drawLevel, drawStatus, drawTitle } from "./screens.ts";
import { type Ember, newRun, record } from "./state.ts";
import { meetThings, moveEnemies, spawnThing } from "./things.ts";

const LEFT = ["ArrowLeft", "a"];
const RIGHT = ["ArrowRight", "d"];

function startOnKey(g: Ember) {
  if (!g.input.pressed("start")) return;
  g.state = { ...newRun(), best: record.load(g).score };
  g.scenes.go("play");
  playMusic(g, theme);
}

const game = defineGame({
  name: "platformer",
  size: [80, 48],
  minTerminal: [60, 18],
  mode: "half",
  actions: {
    run: { negative: LEFT, positive: RIGHT },
    steer: [...LEFT, ...RIGHT],
    stop: ["ArrowDown", "s"],
    jump: { keys: [" ", "ArrowUp", "w", "z"], legacy: "tap" },
    start: [" ", "Enter"],
  },
  state: newRun,
  update(g) {
    if (g.input.pressed("q")) g.quit();
    if (g.input.pressed("m")) setMuted(g, !isMuted(g));
  },
  scenes: {
    title: {
      start(g) {
        g.state.best = record.load(g).score;
        camera(g).lookAt({ x: 0, y: useMap(g, levels[0]).bounds.height });
      },
      update: startOnKey,
      draw: [drawLevel, drawTitle],
    },
    play: {
      start(g) {
        for (const object of useMap(g, levels[g.state.level]).objects) spawnThing(g, object);
        fadeIn(g);
      },
      update: [
        runAndJump,
        moveEnemies,
        moveBodies,
        checkFooting,
        meetThings,
        animate,
        aimCamera,
        moveCamera,
        (g) => g.input.pressed("p") && g.scenes.push("paused"),
      ],
      draw: [drawLevel, drawStatus],
    },
    paused: {
      update(g) {
        if (g.input.pressed("p") || g.input.pressed("start")) g.scenes.pop();
      },
      draw: (_, screen) => drawBanner(screen, "PAUSED", "white", "P to go on"),
    },
    ending: { update: startOnKey, draw: drawEnding },
  },
});

export default game;
if (import.meta.main) await run(game);
