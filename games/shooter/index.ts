/** Star Reef: five waves of space fish, and then the one that eats them. */
import { defineGame, drawSprites, movement, run } from "glyphcade";
import {
  animate,
  applyCamera,
  burst,
  drawLighting,
  drawParticles,
  fadeIn,
  fadeOut,
  isMuted,
  lighting,
  moveCamera,
  playMusic,
  playSound,
  setMuted,
  stopMusic,
} from "glyphcade/kit";
import { sounds, sparks, theme } from "./assets.ts";
import { nextWave } from "./foes.ts";
import { drawBanner, drawSpace, drawStatus, drawTitle, markBullets, verdict } from "./screens.ts";
import { attractGifts, fly, launchShip, meet, sweepUp } from "./ship.ts";
import { bestScore, HEIGHT, newRun, type Reef, saveScore, WIDTH } from "./state.ts";

function playOnKey(g: Reef) {
  if (g.input.pressed("start")) fadeOut(g, { done: () => g.scenes.go("play") });
}

const game = defineGame({
  name: "shooter",
  size: [WIDTH, HEIGHT],
  minTerminal: [72, 22],
  mode: "auto",
  actions: {
    // Where key releases are not reported, each tap moves the ship by its own height and no further.
    across: { negative: ["ArrowLeft", "a"], positive: ["ArrowRight", "d"], legacy: "tap", tapMs: 120 },
    down: { negative: ["ArrowUp", "w"], positive: ["ArrowDown", "s"], legacy: "tap", tapMs: 120 },
    bomb: [" ", "x"],
    start: [" ", "Enter"],
  },
  state: newRun,
  update(g) {
    if (g.input.pressed("m")) setMuted(g, !isMuted(g));
    if (!g.input.pressed("q")) return;
    saveScore(g);
    g.quit();
  },
  scenes: {
    title: {
      start(g) {
        g.state.best = bestScore(g);
      },
      update: playOnKey,
      draw: [drawSpace, drawTitle],
    },
    play: {
      start(g) {
        g.state = { ...newRun(), best: bestScore(g) };
        lighting(g).ambient = "white";
        playMusic(g, theme);
        fadeIn(g);
        launchShip(g);
        nextWave(g);
      },
      update: [
        fly,
        attractGifts,
        movement,
        meet,
        sweepUp,
        animate,
        moveCamera,
        (g) => g.input.pressed("p") && g.scenes.push("paused"),
      ],
      // Light falls only on the backdrop, and particles go under the sprites, so that neither hides a bullet.
      draw: [applyCamera, drawSpace, drawLighting, drawParticles, drawSprites, markBullets, drawStatus],
    },
    paused: {
      update(g) {
        if (g.input.pressed("p") || g.input.pressed("start")) g.scenes.pop();
      },
      draw: (_, screen) => drawBanner(screen, "PAUSED", "white", "P to go on"),
    },
    lost: {
      start(g) {
        stopMusic(g);
        playSound(g, sounds.lose);
        saveScore(g);
      },
      update: playOnKey,
      draw: (g, screen) => drawBanner(screen, "GAME OVER", "#ff4040", verdict(g), "Space to try again"),
    },
    won: {
      start(g) {
        g.state.score += 2000 * g.state.shields;
        saveScore(g);
        playSound(g, sounds.win);
        fadeIn(g, { color: "white", seconds: 1 });
      },
      update(g) {
        if (g.every(0.35)) burst(g, sparks.firework, { x: g.random.int(8, WIDTH - 8), y: g.random.pick([6, 40]) });
        playOnKey(g);
      },
      draw: [
        drawSpace,
        drawParticles,
        (g, screen) =>
          drawBanner(
            screen,
            "VICTORY",
            "gold",
            "The Angler is sunk, and the reef shines again",
            verdict(g),
            "Space to play again",
          ),
      ],
    },
  },
});

export default game;
if (import.meta.main) await run(game);
