import { graphemes } from "../../cells/text-width.ts";
import { type Color, mix } from "../../core/color.ts";
import { checkedNumber } from "./schedule.ts";

/** A number, or the least and the most between which each particle picks its own. */
export type Range = number | readonly [least: number, most: number];

/** How one kind of particle moves and looks. Lengths are in pixels, or with `characters` in cells. */
export interface ParticleOptions {
  /** How many a burst makes, or a trail in each second. Default 20. */
  count?: number;
  /** Default `[0.3, 0.6]`. */
  seconds?: Range;
  /** Default `[10, 40]` a second. */
  speed?: Range;
  /** The direction in radians, clockwise from the right. Default: all round. */
  angle?: Range;
  /** How far out along its direction each starts. Default 0. */
  radius?: Range;
  /** Added to the downward speed in each second. */
  gravity?: number;
  /** How quickly they slow: 3 takes about 95% of their speed in a second. */
  drag?: number;
  /** The colours that each passes through in its life. Default white. */
  colors?: readonly Color[];
  /** The sides of the squares that each passes through. Default `[1]`. */
  sizes?: readonly number[];
  /** Draws on the text layer instead, passing through these characters, as in `"*+."`. */
  characters?: string;
}

/** How many looks a life is cut into. */
export const AGES = 32;

/** A kind of particle, from `particles`. It is constant, so any number of games can share it. */
export class ParticleStyle {
  readonly count: number;
  readonly seconds: readonly [number, number];
  readonly speed: readonly [number, number];
  readonly angle: readonly [number, number];
  readonly radius: readonly [number, number];
  readonly gravity: number;
  readonly drag: number;
  /** The look at each age. */
  readonly colors: Int32Array;
  readonly sizes: Int32Array;
  readonly characters: readonly string[] | undefined;

  constructor(options: ParticleOptions) {
    const { count = 20, gravity = 0, drag = 0, colors = ["white"], sizes = [1], characters } = options;
    this.count = checkedNumber(ACTION, "count", count, 0);
    this.seconds = rangeOf("seconds", options.seconds ?? [0.3, 0.6], 0);
    this.speed = rangeOf("speed", options.speed ?? [10, 40]);
    this.angle = rangeOf("angle", options.angle ?? [0, 2 * Math.PI]);
    this.radius = rangeOf("radius", options.radius ?? 0);
    this.gravity = checkedNumber(ACTION, "gravity", gravity);
    this.drag = checkedNumber(ACTION, "drag", drag, 0);
    this.colors = Int32Array.from(blendByAge("colors", colors, mix));
    this.sizes = Int32Array.from(blendByAge("sizes", sizes, blendSizes));
    if (characters === undefined) return;
    const list = listOf("characters", [...graphemes(characters)]);
    this.characters = Array.from({ length: AGES }, (_, age) => list[Math.floor((age * list.length) / AGES)]);
  }
}

const ACTION = "make particles";

/** A range as its two ends. */
export function rangeOf(name: string, range: Range, least?: number): [number, number] {
  const [low, high] = typeof range === "object" ? range : [range, range];
  return [checkedNumber(ACTION, name, low, least), checkedNumber(ACTION, name, high, least)];
}

function listOf<Item>(name: string, items: readonly Item[]): readonly Item[] {
  if (Array.isArray(items) && items.length > 0) return items;
  throw new TypeError(`Cannot ${ACTION} with ${name} ${JSON.stringify(items)}: expected a list of one or more`);
}

function blendSizes(from: number, to: number, amount: number): number {
  return Math.round(
    checkedNumber(ACTION, "size", from, 0) * (1 - amount) + checkedNumber(ACTION, "size", to, 0) * amount,
  );
}

function blendByAge<Item>(
  name: string,
  items: readonly Item[],
  blend: (from: Item, to: Item, amount: number) => number,
): number[] {
  const last = listOf(name, items).length - 1;
  return Array.from({ length: AGES }, (_, age) => {
    const place = (age * last) / (AGES - 1);
    return blend(items[Math.floor(place)], items[Math.ceil(place)], place % 1);
  });
}

/**
 * Defines a kind of particle, for `burst` and `trail`.
 *
 * ```ts
 * import { particles } from "glyphcade/kit";
 *
 * export const sparks = particles({ count: 30, speed: [20, 60], drag: 3, colors: ["white", "gold", "maroon"] });
 * ```
 */
export function particles(options: ParticleOptions = {}): ParticleStyle {
  return new ParticleStyle(options);
}
