import * as grid from "../core/cell-grid.ts";
import { clamp, hypot } from "../core/math.ts";

const { INDEXED } = grid;

/** xterm's own values for the 16 colours that themes replace, as `0xbbggrr`. */
const THEME_COLORS = [
  0x000000, 0x0000cd, 0x00cd00, 0x00cdcd, 0xee0000, 0xcd00cd, 0xcdcd00, 0xe5e5e5, 0x7f7f7f, 0x0000ff, 0x00ff00,
  0x00ffff, 0xff5c5c, 0xff00ff, 0xffff00, 0xffffff,
];
const FIRST_CUBE = 16;
const FIRST_GREY = 232;

/** A slot of the 256-colour palette as `0xbbggrr`. */
export function paletteColor(slot: number): number {
  if (slot < FIRST_CUBE) return THEME_COLORS[slot];
  if (slot >= FIRST_GREY) return (8 + (slot - FIRST_GREY) * 10) * 0x010101;
  const level = (place: number): number => {
    const step = Math.floor((slot - FIRST_CUBE) / place) % 6;
    return step === 0 ? 0 : 55 + step * 40;
  };
  return level(36) | (level(6) << 8) | (level(1) << 16);
}

/** Finds the palette colour that looks nearest to any other. */
export class Palette {
  /** The distance between neighbouring colours in a channel, which is how far dithering has to reach. */
  readonly spacing: number;
  /** The answer for each colour at 6 bits a channel, plus 1. Working all out at once would delay the first frame. */
  readonly #known = new Uint16Array(1 << 18);
  readonly #isTheme: boolean;
  readonly #looks: (Look | undefined)[] = [];

  /** Of 256 colours only the cube and the grey ramp are used, since the rest depend on the theme. */
  constructor(depth: "256" | "16") {
    this.#isTheme = depth === "16";
    this.spacing = this.#isTheme ? 128 : 40;
  }

  /** The nearest to `0xbbggrr`, as `INDEXED | slot`. */
  nearest(color: number): number {
    const key = ((color >> 2) & 0x3f) | ((color >> 4) & 0xfc0) | ((color >> 6) & 0x3f000);
    return INDEXED - 1 + (this.#known[key] || this.#learn(key, color));
  }

  #learn(key: number, color: number): number {
    // Repeating the top bits keeps black and white exact.
    const typical = (color & 0xfcfcfc) | ((color >> 6) & 0x030303);
    const [lightness, a, b] = this.#lookOf(typical);
    let least = Number.POSITIVE_INFINITY;
    for (const slot of this.#isTheme ? THEME_COLORS.keys() : slotsAround(typical)) {
      this.#looks[slot] ??= this.#lookOf(paletteColor(slot));
      const look = this.#looks[slot];
      const error = square(look[0] - lightness) + square(look[1] - a) + square(look[2] - b);
      if (error >= least) continue;
      least = error;
      this.#known[key] = slot + 1;
    }
    return this.#known[key];
  }

  #lookOf(color: number): Look {
    const look = oklab(color);
    return this.#isTheme ? byHue(look) : look;
  }
}

/** The corners of the cube's cell that holds a colour, and the greys of about its brightness. */
function slotsAround(color: number): number[] {
  const below = (level: number): number => (level < 95 ? 0 : Math.min(4, Math.floor((level - 55) / 40)));
  const [red, green, blue] = [color & 255, (color >> 8) & 255, color >> 16];
  const corner = FIRST_CUBE + below(red) * 36 + below(green) * 6 + below(blue);
  const grey = FIRST_GREY + Math.min(20, Math.max(0, Math.floor((red * 0.3 + green * 0.6 + blue * 0.1 - 18) / 10)));
  return [
    corner,
    corner + 1,
    corner + 6,
    corner + 7,
    corner + 36,
    corner + 37,
    corner + 42,
    corner + 43,
    grey,
    grey + 1,
    grey + 2,
    grey + 3,
  ];
}

/**
 * Among 16 colours, plain distance would turn every muted one grey, and games tell things apart by hue. So a colour
 * counts as fully vivid from a low chroma on, unless it is nearly black.
 */
function byHue([lightness, a, b]: Look): Look {
  const vividChroma = 0.085;
  const strength = clamp((lightness - 0.22) * 4, 0, 1) * 0.4;
  const scale = strength / Math.max(vividChroma, hypot(a, b));
  return [lightness, a * scale, b * scale];
}

type Look = readonly [lightness: number, a: number, b: number];

/** Björn Ottosson's Oklab, in which equal distances look about equally different. */
function oklab(color: number): Look {
  const red = linear(color & 255);
  const green = linear((color >> 8) & 255);
  const blue = linear(color >> 16);
  const long = cubeRoot(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  const medium = cubeRoot(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  const short = cubeRoot(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  return [
    0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short,
    1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short,
    0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short,
  ];
}

/** The sRGB curve without its straight foot, which stands in for a screen's glare. Roots are the same everywhere. */
function linear(level: number): number {
  const base = (level / 255 + 0.055) / 1.055;
  return base * base * cubeRoot(base) * Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(base))));
}

function cubeRoot(value: number): number {
  let root = Math.sqrt(Math.sqrt(value) * Math.sqrt(Math.sqrt(value)));
  for (let step = 0; step < 3; step++) root = (2 * root + value / (root * root)) / 3;
  return root;
}

function square(value: number): number {
  return value * value;
}
