import { loadAseprite, loadImage, loadTiledMap } from "glyphcade";
import { sound, tune } from "glyphcade/kit";

export const logo = await loadImage("../../assets/platformer/logo.png");
export const { clips: poses } = await loadAseprite("../../assets/platformer/fox.json");
export const levels = [
  await loadTiledMap("../../assets/platformer/meadow.tmx"),
  await loadTiledMap("../../assets/platformer/cave.tmx"),
  await loadTiledMap("../../assets/platformer/peak.tmx"),
];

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
