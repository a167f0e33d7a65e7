/** Walls are painted by code, and everything that stands in the maze is typed as strings. */
import { Canvas, type Color, clip, type Image, mix, Random, sprite } from "glyphcade";

/** Blocks in staggered courses, each its own shade, lit from above. */
function masonry(width: number, height: number, light: Color, dark: Color, mortar: Color): Canvas {
  const wall = new Canvas(32, 32);
  const random = new Random(width * height);
  wall.clear(mortar);
  for (let y = 0; y < 32; y += height) {
    for (let x = (y / height) % 2 === 0 ? 0 : width / 2; x < 32; x += width) {
      const shade = mix(light, dark, random.float());
      for (const left of [x, x - 32]) {
        wall.rect(left, y, width - 1, height - 1, shade);
        wall.rect(left, y, width - 1, 1, mix(shade, "white", 0.22));
      }
    }
  }
  return wall;
}

const stones = () => masonry(16, 16, "#88b8e8", "#5880c8", "#141c44");

export const brick = masonry(16, 8, "#ec9458", "#c45c3c", "#481c1c");
export const stone = stones();
export const flagstones = masonry(32, 16, "#605468", "#484058", "#201828");
export const rafters = masonry(32, 32, "#241c30", "#241c30", "#403040");

export const ivy = masonry(16, 8, "#98c878", "#589858", "#103020");
for (const [x, length] of [5, 13, 7, 3, 10, 18, 8, 4].entries()) {
  for (let y = 0; y < length; y += 3) ivy.circle(x * 4 + 1 + (y % 2) * 2, y, 1, y % 2 ? "#30b040" : "#187830");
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
].map((rows) => sprite(rows, FIRE));

export const ember = clip(flames, { fps: 8 });

export const banner = stones();
banner.rect(8, 2, 16, 2, "gold");
banner.rect(10, 4, 12, 15, "#c81848");
banner.triangle(10, 19, 15, 19, 10, 25, "#c81848");
banner.triangle(21, 19, 16, 19, 21, 25, "#c81848");
banner.ellipse(15, 11, 2, 4, "gold");

function archway(fill: (gate: Canvas) => void): Image {
  const gate = new Canvas(32, 32);
  fill(gate);
  const frame = stones();
  frame.circle(15, 14, 13, "white");
  frame.rect(2, 14, 27, 18, "white");
  const opening = new Canvas(32, 32);
  opening.circle(15, 14, 11, "white");
  opening.rect(4, 14, 23, 18, "white");
  for (let at = 3; at < frame.data.length; at += 4) frame.data[at] -= opening.data[at];
  gate.image(frame, 0, 0);
  return gate;
}

export const shutGate = archway((gate) => {
  gate.clear("#080818");
  for (let x = 7; x < 26; x += 4) gate.rect(x, 0, 1, 32, "silver");
  gate.rect(0, 15, 32, 2, "silver");
  gate.circle(15, 16, 4, "gold");
  gate.rect(15, 14, 1, 5, "black");
});

export const openGate = clip(
  [0, 1, 2, 3].map((frame) =>
    archway((gate) => {
      for (let ring = 12; ring >= 0; ring--) {
        gate.circle(15, 22, ring * 2, mix("white", "#ffc020", ((ring + 4 - frame) % 4) / 3));
      }
    }),
  ),
);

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
  HEMS.map((hem) => sprite([...SHROUD, ...hem], PALLOR)),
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
  { l: "#208848", d: "#0c5038", t: "#503020" },
);
