import { loadAseprite, loadImage, loadTiledMap } from "glyphcade";
import { particles, sound, tune } from "glyphcade/kit";

export const logo = await loadImage("../../assets/platformer/logo.png");
export const { clips: poses } = await loadAseprite("../../assets/platformer/fox.json");
export const levels = [
  await loadTiledMap("../../assets/platformer/meadow.tmx"),
  await loadTiledMap("../../assets/platformer/cave.tmx"),
  await loadTiledMap("../../assets/platformer/peak.tmx"),
];

const UP = -Math.PI / 2;
export const sparks = particles({ count: 8, speed: [10, 28], drag: 4, colors: ["white", "gold", "darkorange"] });
export const dust = particles({ count: 4, speed: 12, seconds: 0.25, angle: [-Math.PI, 0], colors: ["silver", "gray"] });
export const embers = particles({
  count: 14,
  seconds: [0.6, 1.4],
  speed: [8, 18],
  angle: [UP - 0.5, UP + 0.5],
  colors: ["gold", "orangered"],
});

export const sounds = {
  jump: sound("jump"),
  spring: sound("jump", { slide: 24, duration: 0.35 }),
  coin: sound("coin"),
  stomp: sound("hit"),
  lantern: sound("powerup"),
  beacon: sound("win"),
  hurt: sound("lose", { duration: 0.6 }),
};

export const theme = tune(
  [
    "A4 . C5 E - D C . | G4 . B D5 - C B4 . | F4 . A C5 - D E . | D5 - B4 - G - . .",
    {
      notes: "A2 . E3 . A2 . E3 . | G2 . D3 . G2 . D3 . | F2 . C3 . F2 . C3 . | G2 . D3 . G2 . B2 .",
      wave: "triangle",
    },
  ],
  { tempo: 132, volume: 0.1 },
);
