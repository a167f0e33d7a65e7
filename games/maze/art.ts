/** Everything that stands in the maze. */
import { Canvas, clip, type Image, sprite } from "glyphcade";

/** A black edge keeps a figure apart from the wall behind it, even with no colour. */
function outlined(image: Image): Image {
  const canvas = new Canvas(image.width + 2, image.height + 2);
  for (let step = 1; step < 9; step += 2) canvas.image(image, step % 3, Math.floor(step / 3), { tint: "black" });
  canvas.image(image, 1, 1);
  return canvas;
}

const FIRE = { w: "#ffffe8", y: "#ffe040", o: "#ff9820", r: "#f04818" };
const flames = [
  [
    "...r....",
    "...or...",
    "..roo...",
    "..oyor.r",
    ".royyo..",
    "royyyyor",
    "roywwyor",
    "roywwyor",
    ".roywor.",
    "..roor..",
  ],
  [
    "....r...",
    "r..ro...",
    "...oor..",
    "..royo..",
    ".royyor.",
    "royywyor",
    "roywwyor",
    "roywwyor",
    ".rowyor.",
    "..roor..",
  ],
  [
    ".....r..",
    "..r.....",
    "..or....",
    ".royor..",
    ".oyyyor.",
    "roywyyor",
    "roywwyor",
    "roywwyor",
    ".rowwor.",
    "..roor..",
  ],
].map((rows) => outlined(sprite(rows, FIRE)));

export const ember = clip(flames, { fps: 8 });

const SHROUD = [
  "......####......",
  "....########....",
  "...#########+...",
  "..##########++..",
  "..#kk#####kk#+..",
  "..#kkkk#kkkk#+..",
  "..#krrk#krrk#+..",
  ".##krrk#krrk#++.",
  ".###kk###kk##++.",
  ".#####kkk####++.",
  "####+kkkkk+###++",
  "###++kkkkk++##++",
  "##+.#kkkkk#+.#++",
  "#+..##kkk##+..#+",
  "#..########++..+",
  "...#######+++...",
];
const HEMS = [
  ["..###+###++++...", "..##+.##+.+++...", "..#+..#+...++...", "..+...+.....+..."],
  ["...###+###++++..", "...##+.##+.+++..", "....#+..#+..++..", ".....+...+...+.."],
];
const PALLOR = { "#": "#f0f8ff", "+": "#98a8e0", k: "#100820", r: "#ff2030" };

export const wraith = clip(
  HEMS.map((hem) => outlined(sprite([...SHROUD, ...hem], PALLOR))),
  { fps: 4 },
);

export const tree = sprite(
  [
    ".....l.....",
    "....lld....",
    "...llldd...",
    "....lld....",
    "...llldd...",
    "..llllddd..",
    ".llllldddd.",
    "...llldd...",
    "..llllddd..",
    ".llllldddd.",
    "llllllddddd",
    ".....t.....",
    ".....t.....",
  ],
  { l: "#30c050", d: "#107838", t: "#503020" },
);
