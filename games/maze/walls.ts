/** Walls, floors and ceilings, painted by code in three ways: for all colours, for a few, and for none. */
import { Canvas, type Color, clip, type Game, type Image, mix, Random } from "glyphcade";

const SIZE = 32;

/** Blocks in staggered courses, each its own shade. */
function masonry(width: number, height: number, light: Color, dark: Color, mortar: Color, joint = 1): Canvas {
  const wall = new Canvas(SIZE, SIZE);
  const random = new Random(width * height);
  wall.clear(mortar);
  for (let y = 0; y < SIZE; y += height) {
    for (let x = (y / height) % 2 === 0 ? 0 : width / 2; x < SIZE; x += width) {
      const shade = mix(light, dark, random.float());
      for (const left of [x, x - SIZE]) {
        wall.rect(left, y, width - joint, height - joint, shade);
        if (light !== dark) wall.rect(left, y, width - joint, 1, mix(shade, "white", 0.22));
      }
    }
  }
  return wall;
}

function withIvy(wall: Canvas): Canvas {
  for (const [x, length] of [5, 13, 7, 3, 10, 18, 8, 4].entries()) {
    for (let y = 0; y < length; y += 3) wall.circle(x * 4 + 1 + (y % 2) * 2, y, 1, y % 2 ? "#30b040" : "#187830");
  }
  return wall;
}

function withBanner(stone: Image): Canvas {
  const wall = new Canvas(SIZE, SIZE);
  wall.image(stone, 0, 0);
  wall.rect(8, 2, 16, 2, "gold");
  wall.rect(10, 4, 12, 15, "#d81030");
  wall.triangle(10, 19, 15, 19, 10, 25, "#d81030");
  wall.triangle(21, 19, 16, 19, 21, 25, "#d81030");
  wall.ellipse(15, 11, 2, 4, "gold");
  return wall;
}

/** An arch in a wall, with something painted inside it. */
function archway(stone: Image, fill: (inside: Canvas) => void): Canvas {
  const wall = new Canvas(SIZE, SIZE);
  wall.image(stone, 0, 0);
  wall.circle(15, 14, 13, "white");
  wall.rect(2, 14, 27, 18, "white");
  for (let y = 3; y < SIZE; y++) {
    const rise = Math.max(0, 14 - y);
    const half = Math.floor(Math.sqrt(130 - rise * rise));
    wall.clip({ x: 15 - half, y, width: 2 * half + 1, height: 1 });
    fill(wall);
  }
  return wall;
}

function bars(gate: Canvas): void {
  gate.clear("black");
  for (let x = 7; x < 26; x += 4) gate.rect(x, 0, 1, SIZE, "silver");
  gate.rect(0, 15, SIZE, 2, "silver");
  gate.circle(15, 16, 4, "gold");
  gate.rect(15, 14, 1, 5, "black");
}

const daylight = (frame: number) => (gate: Canvas) => {
  for (let ring = 12; ring >= 0; ring--)
    gate.circle(15, 22, ring * 2, mix("white", "gold", ((ring + 4 - frame) % 4) / 3));
};

function legendOf(stone: Image, brick: Image, ivy: Image, banner: Image = withBanner(stone)) {
  return {
    s: { image: stone, solid: true },
    b: { image: brick, solid: true },
    i: { image: ivy, solid: true },
    B: { image: banner, solid: true },
    G: { image: archway(stone, bars), solid: true },
    O: { clip: clip([0, 1, 2, 3].map((frame) => archway(stone, daylight(frame)))), solid: true },
  };
}

function paintLook(colors: string) {
  if (colors === "mono") {
    // Each character must stand for distance, so nothing else may vary.
    const panel = masonry(SIZE, SIZE, "#d8d8d8", "#d8d8d8", "#d8d8d8");
    panel.rect(0, 0, 2, SIZE, "black");
    return { legend: legendOf(panel, panel, panel, panel), floor: "black", ceiling: "black", reach: 0.85 };
  }
  if (colors !== "truecolor") {
    // Only pure hues keep their hue as they fade through a small palette.
    const flat = (height: number, color: Color) => masonry(16, height, color, color, "black", 2);
    const [stone, brick, ivy] = colors === "16" ? ["#3030ff", "#ff0000", "#00f000"] : ["#0098d8", "#d00000", "#00b800"];
    const legend = legendOf(flat(16, stone), flat(8, brick), flat(8, ivy));
    const floor = new Canvas(SIZE, SIZE);
    floor.clear("black");
    floor.rect(10, 10, 12, 12, "gray");
    return { legend, floor, ceiling: "black", reach: colors === "16" ? 1.7 : 1.2 };
  }
  return {
    legend: legendOf(
      masonry(16, 16, "#88b8e8", "#5880c8", "#141c44"),
      masonry(16, 8, "#ec9458", "#c45c3c", "#481c1c"),
      withIvy(masonry(16, 8, "#a0b890", "#608868", "#142820")),
    ),
    floor: masonry(SIZE, 16, "#605468", "#484058", "#201828"),
    ceiling: masonry(SIZE, SIZE, "#241c30", "#241c30", "#403040"),
    reach: 1,
  };
}

const looks = () => new Map<string, ReturnType<typeof paintLook>>();

/** The look that suits the terminal. `reach` multiplies how far the lantern shines. */
export const lookOf = (g: Game) => g.shared(looks).getOrInsertComputed(g.display.capabilities.colors, paintLook);
