import { contentsOf } from "../core/plain-data.ts";
import type { Game } from "./game.ts";
import { Position } from "./stock.ts";

/** How much of a game's state is looked at. It bounds the cost of a tick, and ends the walk of a cycle. */
const MAX_VALUES = 4096;
const MAX_DEPTH = 8;

/**
 * A hash of a run's random stream, plain state, scene, entity count and positions. Replays store it, so what it covers
 * is part of their format. Numbers count as 32-bit floats, so that the last bit of a `Math.sin` is not a divergence.
 */
export function fingerprint<State>(g: Game<State>, entityCount: number): number {
  const float = new Float32Array(1);
  const bits = new Int32Array(float.buffer);
  let hash = g.random.fingerprint;
  let budget = MAX_VALUES;

  const mix = (word: number): void => {
    hash = Math.imul(hash ^ word, 0x9e3779b1);
    hash ^= hash >>> 15;
  };
  const mixNumber = (value: number): void => {
    float[0] = value;
    mix(Number.isNaN(value) ? -1 : value === 0 ? 0 : bits[0]);
  };
  const mixValue = (value: unknown, depth: number): void => {
    budget--;
    if (typeof value === "number" || typeof value === "boolean") mixNumber(Number(value));
    else if (typeof value === "string") {
      for (let index = 0; index < value.length && budget-- > 0; index++) mix(value.charCodeAt(index));
    } else if (typeof value === "object" && value !== null && depth < MAX_DEPTH) {
      for (const item of contentsOf(value) ?? []) {
        if (budget <= 0) break;
        mixValue(item, depth + 1);
      }
    }
  };

  mixValue([entityCount, g.scenes.current, g.state], 0);
  g.bulk([Position], (ids, { x, y }) => {
    for (const id of ids) {
      mixNumber(x[id]);
      mixNumber(y[id]);
    }
  });
  return hash;
}
