import { defineGame, run } from "glyphcade";
import { isMuted, playMusic, setMuted } from "glyphcade/kit";
import { animate, begin, explore, meet, movePlayer, moveWraith, steer } from "./round.ts";
import { dawn, lost, record, title } from "./screens.ts";
import { gloom } from "./sounds.ts";
import { type Maze, newRound } from "./state.ts";
import { caption, drawHalls, drawMinimap, drawStatus } from "./view.ts";

function pause(g: Maze): void {
  if (g.input.pressed("pause")) g.scenes.push("paused");
}

const game = defineGame({
  name: "maze",
  // More pixels than most terminals show: averaging them keeps distant walls from shimmering.
  size: [400, 200],
  fit: "overscan",
  mode: "auto",
  minTerminal: [56, 18],
  actions: {
    walk: { keys: ["ArrowUp", "w", "k"], legacy: "tap" },
    back: { keys: ["ArrowDown", "s", "j"], legacy: "tap" },
    left: { keys: ["ArrowLeft", "a", "h"], legacy: "tap" },
    right: { keys: ["ArrowRight", "d", "l"], legacy: "tap" },
    stop: { keys: [" "], legacy: "tap" },
    pause: { keys: ["p", "Escape"], legacy: "tap" },
  },
  state: newRound,
  start(g) {
    // With no colour, only a ramp of characters can show depth.
    if (g.display.capabilities.colors === "mono" && g.display.requestedMode === "auto") g.host.setMode("ascii");
  },
  update(g) {
    if (g.input.pressed("q")) g.quit();
    if (g.input.pressed("m")) setMuted(g, !isMuted(g));
  },
  scenes: {
    title,
    play: {
      start(g) {
        g.state = { ...newRound(), best: record.load(g).seconds };
        begin(g);
        playMusic(g, gloom);
      },
      update: [steer, movePlayer, moveWraith, meet, explore, animate, pause],
      draw: [drawHalls, drawMinimap, drawStatus],
    },
    paused: {
      update(g) {
        if (g.input.pressed("pause")) g.scenes.pop();
      },
      draw: (_, screen) => caption(screen, screen.rows / 2, "Paused   p to go on   m for sound   q to quit"),
    },
    dawn,
    lost,
  },
});

export default game;
if (import.meta.main) await run(game);
