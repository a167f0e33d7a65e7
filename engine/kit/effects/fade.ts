import { type Color, toRgb } from "../../core/color.ts";
import type { Game } from "../../game/game.ts";
import type { Timer } from "../../game/timers.ts";
import { checkedNumber } from "./schedule.ts";
import { tween } from "./tween.ts";
import { type Veil, veils } from "./veil.ts";

/** How a fade or a flash looks. */
export interface FadeOptions {
  /** Default: black for a fade, white for a flash. */
  color?: Color;
  /** Default 0.3. */
  seconds?: number;
  /** How much of the scene the colour covers at its deepest, from 0 to 1. Default: 1 for a fade, 0.6 for a flash. */
  amount?: number;
  /** Called at the end, unless another fade or flash has taken over. */
  done?: () => void;
}

function depthOf(amount: number): number {
  return Math.min(1, checkedNumber("fade", "amount", amount, 0));
}

function clear<State>(g: Game<State>, veil: Veil, color: Color, amount: number, { seconds, done }: FadeOptions): Timer {
  veil.color = toRgb(color);
  veil.amount = depthOf(amount);
  return tween(g, veil, { amount: 0 }, { seconds, done, ease: "linear" });
}

/** The fade out that a scene has asked for, until it is cancelled or the scene fades in. */
const makeLeaving = (): { now?: { color: number; amount: number; timer: Timer } } => ({});

/**
 * Fades the scene into a colour, where it stays until `fadeIn` or the scene's end. Asking for the same fade again does
 * nothing, so it is safe to call on every tick.
 */
export function fadeOut<State>(g: Game<State>, options: FadeOptions = {}): Timer {
  const { seconds, done } = options;
  const color = toRgb(options.color ?? 0);
  const amount = depthOf(options.amount ?? 1);
  const leaving = g.local(makeLeaving);
  if (leaving.now?.color === color && leaving.now.amount === amount) return leaving.now.timer;
  const { fade } = veils(g);
  const fading = tween(g, fade, { amount }, { seconds, done, ease: "linear" });
  const timer = {
    cancel() {
      fading.cancel();
      if (leaving.now?.timer === timer) leaving.now = undefined;
    },
  };
  fade.color = color;
  leaving.now = { color, amount, timer };
  return timer;
}

/** Fades the scene in: from as far as `fadeOut` has taken it, or else from a colour. */
export function fadeIn<State>(g: Game<State>, options: FadeOptions = {}): Timer {
  const { fade } = veils(g);
  g.local(makeLeaving).now = undefined;
  const from = fade.amount > 0 ? fade : { color: 0, amount: 1 };
  return clear(g, fade, options.color ?? from.color, options.amount ?? from.amount, options);
}

/** Covers the scene with a colour at once, which then clears. */
export function flash<State>(g: Game<State>, options: FadeOptions = {}): Timer {
  return clear(g, veils(g).flash, options.color ?? "white", options.amount ?? 0.6, options);
}
