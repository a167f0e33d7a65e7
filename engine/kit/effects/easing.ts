import { cos, sin } from "../../core/math.ts";

/** Turns the share of a tween's time that has passed, from 0 to 1, into the share of the way that it has come. */
export type Easing = (time: number) => number;

/** How far `back` pulls away: about a tenth of the distance. */
const PULL = 1.7;
/** When each hop of `bounce` begins and ends. The last is half a hop, which ends at its top. */
const HOPS = [0, 1 / 11, 3 / 11, 7 / 11, 15 / 11];

/** Each curve as it starts slowly. */
const CURVES = {
  Quad: (t) => t * t,
  Cubic: (t) => t * t * t,
  Sine: (t) => 1 - cos((t * Math.PI) / 2),
  Back: (t) => t * t * (t + PULL * (t - 1)),
  Elastic: (t) => t * t * t * t * sin(t * 6.5 * Math.PI),
  Bounce(t) {
    const hop = HOPS.findLastIndex((start) => start <= t);
    return (t - HOPS[hop]) * (HOPS[hop + 1] - t) * (121 / 16);
  },
} satisfies Record<string, Easing>;

/** An easing by name: `in` curves the start, `out` the end, and `inOut` both. */
export type EasingName = "linear" | `${"in" | "out" | "inOut"}${keyof typeof CURVES}`;

const EASINGS: ReadonlyMap<string, Easing> = new Map<string, Easing>([
  ["linear", (t) => t],
  ...Object.entries(CURVES).flatMap(([name, curve]): [string, Easing][] => [
    [`in${name}`, curve],
    [`out${name}`, (t) => 1 - curve(1 - t)],
    [`inOut${name}`, (t) => (t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2)],
  ]),
]);

/** The function for an easing's name. */
export function easingOf(easing: EasingName | Easing): Easing {
  const found = typeof easing === "function" ? easing : EASINGS.get(easing);
  if (found) return found;
  const curves = Object.keys(CURVES).join(", ");
  throw new RangeError(`Cannot ease with "${easing}": expected "linear", or in, out or inOut and one of ${curves}`);
}

/** An easing's value at a time, for curves outside a tween. It is 0 up to time 0, and 1 from time 1. */
export function ease(easing: EasingName | Easing, time: number): number {
  const curve = easingOf(easing);
  return time >= 1 ? 1 : time > 0 ? curve(time) : 0;
}
