import { loadImage, loadSpriteSheet, sprite } from "glyphcade";
import { particles, sound, swapPalette, tune } from "glyphcade/kit";

export const logo = await loadImage("../../assets/shooter/logo.png");
export const planet = await loadImage("../../assets/shooter/planet.png");
export const reef = await loadImage("../../assets/shooter/reef.png");
export const { frames: giftIcons } = await loadSpriteSheet("../../assets/shooter/gifts.png", { width: 5, height: 5 });
export const { clips } = await loadSpriteSheet("../../assets/shooter/creatures.png", {
  width: 7,
  height: 5,
  fps: 5,
  clips: { ship: [0, 1], minnow: [2, 3], jelly: [4, 5], urchin: [6, 7], ray: [8, 9] },
});
export const { swim: anglerClip } = (
  await loadSpriteSheet("../../assets/shooter/angler.png", { width: 28, height: 21, fps: 2, clips: { swim: [0, 1] } })
).clips;
export const goldfishClip = {
  ...clips.minnow,
  frames: clips.minnow.frames.map((frame) => swapPalette(frame, { "#50f070": "#ffe040", "#20b060": "#ff9020" })),
};

// Whatever can hurt is pink, and nothing else is. Shots are dashes, so that they differ without colour too.
export const bolt = sprite(["bcw"], { b: "#2080e0", c: "#40e0ff", w: "#c0f8ff" });
export const orb = sprite(["wp", "pp"], { p: "#ff40d0", w: "#ffb0f0" });
export const seed = sprite(["p"], { p: "#ff58e0" });

const FIRE = ["white", "#ffe040", "#ff8020", "#802010", "#200808"];
export const sparks = {
  exhaust: particles({ count: 40, angle: [2.95, 3.35], speed: [15, 35], seconds: [0.1, 0.25], colors: FIRE.slice(1) }),
  hit: particles({ count: 2, angle: [2, 4.3], speed: [15, 40], seconds: 0.15, colors: FIRE.slice(0, 3) }),
  blast: particles({ count: 28, speed: [5, 45], drag: 4, seconds: [0.25, 0.6], colors: FIRE, sizes: [2, 1, 1] }),
  ring: particles({ count: 260, speed: [85, 95], seconds: 0.8, colors: ["white", "#40e0ff", "#102060"] }),
  glitter: particles({ count: 3, speed: [2, 10], gravity: 14, colors: ["white", "#40e0ff", "#102040"] }),
  firework: particles({ count: 70, speed: [8, 32], drag: 2, gravity: 12, seconds: [0.7, 1.3], colors: FIRE }),
};

export const sounds = {
  shot: sound("laser", { duration: 0.06, volume: 0.06 }),
  kill: sound("explosion", { duration: 0.3, volume: 0.5 }),
  bomb: sound("explosion", { duration: 1.4, pitch: 160 }),
  hurt: sound("hurt"),
  gift: sound("powerup"),
  alarm: sound({ wave: "saw", pitch: 220, steps: [0, 6, 0, 6, 0, 6], duration: 1.8, fade: 0.2, volume: 0.3 }),
  win: sound("win"),
  lose: sound("lose"),
};

export const theme = tune(
  [
    "E5 - B4 E5 G - F# D | E - - B4 . D5 E . | C - G4 C5 E - G A | F# - D - B4 - D5 .",
    {
      notes: "E2 E E3 E2 E E E3 D | E2 E E3 E2 E E E3 D | C2 C C3 C2 C C C3 C2 | D D D3 D2 B1 B B2 D",
      wave: "triangle",
    },
    "o ' x ' o o x '",
  ],
  { tempo: 150, volume: 0.1 },
);
export const bossTheme = tune([{ notes: "E2 E F E E3 E2 Bb A", wave: "saw" }, "o o x o"], { tempo: 180, volume: 0.14 });
