import { type Color, toRgb } from "../../core/color.ts";
import { Entity } from "../../ecs/entity.ts";
import type { Game } from "../../game/game.ts";
import type { Timer } from "../../game/timers.ts";
import { checkGame } from "../check-game.ts";
import { type Easing, type EasingName, easingOf } from "./easing.ts";
import { type Clock, checkedNumber, ticksIn } from "./schedule.ts";
import { type Fields, type Goal, type Plan, TweenTable } from "./tween-table.ts";

/** How a tween runs. */
export interface TweenOptions {
  /** The time of one pass. Default 0.3. */
  seconds?: number;
  /** Default `"outQuad"`. */
  ease?: EasingName | Easing;
  /** Seconds to wait first. The tween starts from the values that it finds then. */
  delay?: number;
  /** How many times it plays, which may be `Infinity`. Default 1. */
  plays?: number;
  /** Makes each play go there and back. */
  yoyo?: boolean;
  /** The tween is cancelled when this entity is destroyed. */
  owner?: Entity;
  /** Called at the end, unless the tween was cancelled or later ones took over all its fields. */
  done?: () => void;
}

/** The fields of an object that can be tweened: its numbers and its colours. */
export type TweenGoals<Target> = {
  [Name in keyof Target as NonNullable<Target[Name]> extends Color ? Name : never]?: NonNullable<Target[Name]>;
};

/** A colour can be a number too, and must not be tweened as one. */
const COLOR_FIELD = /(colou?r|tint|background|ambient)$/i;

const makeTable = (g: Clock): TweenTable => new TweenTable(g);

function goalOf(target: Fields, name: string, goal: Color): Goal {
  const start = target[name];
  const isColor = typeof start === "string" || typeof goal === "string" || COLOR_FIELD.test(name);
  if (isColor ? !(name in target) : !Number.isFinite(start)) {
    throw new TypeError(`Cannot tween ${name}, which is ${start}: expected a number or a colour`);
  }
  if (isColor) toRgb(start ?? "white");
  return { name, isColor, to: isColor ? toRgb(goal) : checkedNumber("tween", name, Number(goal)) };
}

function planOf(g: Clock, options: TweenOptions): Plan {
  if (typeof options !== "object") {
    throw new TypeError(`Cannot tween with ${options}: expected { seconds: ${options} }`);
  }
  const { seconds = 0.3, ease = "outQuad", delay = 0, plays = 1, yoyo = false, owner, done } = options;
  if (!(plays === Infinity || (Number.isInteger(plays) && plays > 0))) {
    throw new RangeError(`Cannot tween with plays ${plays}: expected a whole number, 1 or more, or Infinity`);
  }
  const wait = checkedNumber("tween", "delay", delay, 0) > 0 ? ticksIn(g, delay) : 0;
  const pass = ticksIn(g, checkedNumber("tween", "seconds", seconds, 0));
  return { delay: wait, pass, plays, yoyo, easing: easingOf(ease), owner, done };
}

/**
 * Moves some of an object's numbers or colours smoothly to new values. It takes over any field that an earlier tween
 * of the scene is moving.
 *
 * ```ts
 * import { type Entity, type Game, Position } from "glyphcade";
 * import { tween } from "glyphcade/kit";
 *
 * export const drop = (g: Game, crate: Entity) => tween(g, crate.get(Position), { y: 40 }, { ease: "outBounce" });
 * ```
 */
export function tween<State, Target extends object>(
  g: Game<State>,
  target: Target,
  goals: NoInfer<TweenGoals<Target>>,
  options: TweenOptions = {},
): Timer {
  checkGame(g, "tween(g, object, goals)");
  if (typeof target !== "object" || target === null || target instanceof Entity) {
    const found = target instanceof Entity ? "an entity" : target;
    throw new TypeError(`Cannot tween ${found}: expected an object with numbers, such as entity.get(Position)`);
  }
  const moves: Goal[] = [];
  for (const [name, goal] of Object.entries(goals as Fields)) {
    if (goal !== undefined) moves.push(goalOf(target as Fields, name, goal));
  }
  if (moves.length === 0) throw new TypeError("Cannot tween nothing: expected new values, such as { x: 10 }");
  return g.local(makeTable).add(target as Fields, moves, planOf(g, options));
}
