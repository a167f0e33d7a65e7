import { type Color, mix, toRgb } from "../../core/color.ts";
import { lerp } from "../../core/math.ts";
import { Entity } from "../../ecs/entity.ts";
import type { Game } from "../../game/game.ts";
import type { Timer } from "../../game/timers.ts";
import { type Easing, type EasingName, easingOf } from "./easing.ts";
import { type Clock, checkedNumber, ticker, ticksIn } from "./schedule.ts";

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

type Fields = Record<string, Color | undefined>;

interface Track {
  readonly name: string;
  readonly isColor: boolean;
  readonly to: number;
  from: number;
  /** False once it has been cancelled or taken over. */
  isLive: boolean;
}

class Tween implements Timer {
  readonly target: Fields;
  readonly tracks: Track[];
  readonly bornAt: number;
  /** Ticks since it began, or before it does. */
  age: number;
  readonly #passTicks: number;
  readonly #ticks: number;
  readonly #easing: Easing;
  readonly #yoyo: boolean;
  readonly #owner: Entity | undefined;
  readonly #done: (() => void) | undefined;

  constructor(g: Clock, target: Fields, tracks: Track[], options: TweenOptions) {
    const { seconds = 0.3, ease = "outQuad", delay = 0, plays = 1, yoyo = false } = options;
    if (!(plays === Infinity || (Number.isInteger(plays) && plays > 0))) {
      throw new RangeError(`Cannot tween with plays ${plays}: expected a whole number, 1 or more, or Infinity`);
    }
    this.target = target;
    this.tracks = tracks;
    this.bornAt = g.tick;
    this.age = checkedNumber("tween", "delay", delay, 0) > 0 ? -ticksIn(g, delay) : 0;
    this.#passTicks = ticksIn(g, checkedNumber("tween", "seconds", seconds, 0));
    this.#ticks = this.#passTicks * plays * (yoyo ? 2 : 1);
    this.#easing = easingOf(ease);
    this.#yoyo = yoyo;
    this.#owner = options.owner;
    this.#done = options.done;
  }

  cancel(): void {
    for (const track of this.tracks) track.isLive = false;
  }

  /** Moves on a tick, and says whether there is more to do. */
  step(): boolean {
    if (this.#owner?.alive === false || !this.tracks.some(isLive)) return false;
    if (++this.age <= 0) return true;
    const pass = Math.ceil(this.age / this.#passTicks) - 1;
    const share = (this.age - pass * this.#passTicks) / this.#passTicks;
    const time = this.#yoyo && pass % 2 === 1 ? 1 - share : share;
    const amount = time === 0 || time === 1 ? time : this.#easing(time);
    for (const { name, isLive, isColor, from, to } of this.tracks) {
      if (isLive) this.target[name] = isColor ? mix(from, to, amount) : amount === 1 ? to : lerp(from, to, amount);
    }
    if (this.age < this.#ticks) return true;
    this.#done?.();
    return false;
  }
}

const isLive = (track: Track): boolean => track.isLive;

/** A scene's tweens. */
class Tweens {
  readonly #all: Tween[] = [];
  /** The track that moves each field, by the field's name and then its object. */
  readonly #holders = new Map<string, Map<Fields, Track>>();
  readonly #run: () => void;

  constructor(g: Clock) {
    this.#run = ticker(g, () => this.#step(g.tick));
  }

  add(tween: Tween): void {
    this.#run();
    this.#all.push(tween);
    if (tween.age === 0) this.#begin(tween);
  }

  #begin({ target, tracks }: Tween): void {
    for (const track of tracks) {
      const start = target[track.name];
      track.from = track.isColor ? toRgb(start ?? "white") : Number(start);
      const holders = this.#holders.getOrInsertComputed(track.name, () => new Map());
      const rival = holders.get(target);
      if (rival) rival.isLive = false;
      holders.set(target, track);
    }
  }

  #forget({ target, tracks }: Tween): void {
    for (const track of tracks) {
      const holders = this.#holders.get(track.name);
      if (holders?.get(target) === track) holders.delete(target);
      if (holders?.size === 0) this.#holders.delete(track.name);
    }
  }

  #step(tick: number): boolean {
    const all = this.#all;
    let kept = 0;
    // `done` may add tweens, so the length is read each time.
    for (let index = 0; index < all.length; index++) {
      const tween = all[index];
      const isNew = tween.bornAt === tick;
      if (isNew || tween.step()) {
        if (!isNew && tween.age === 0) this.#begin(tween);
        all[kept++] = tween;
      } else this.#forget(tween);
    }
    all.length = kept;
    return kept > 0;
  }
}

const makeTweens = (g: Clock): Tweens => new Tweens(g);

function trackOf(target: Fields, name: string, goal: Color): Track {
  const start = target[name];
  const isColor = typeof start === "string" || typeof goal === "string" || COLOR_FIELD.test(name);
  if (!(name in target) || !(isColor || Number.isFinite(start))) {
    throw new TypeError(`Cannot tween ${name}, which is ${start}: expected a number or a colour`);
  }
  if (isColor) return { name, isColor, isLive: true, from: toRgb(start ?? "white"), to: toRgb(goal) };
  return { name, isColor, isLive: true, from: 0, to: checkedNumber("tween", name, Number(goal)) };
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
  if (typeof target !== "object" || target === null || target instanceof Entity) {
    const found = target instanceof Entity ? "an entity" : target;
    throw new TypeError(`Cannot tween ${found}: expected an object with numbers, such as entity.get(Position)`);
  }
  if (typeof options !== "object")
    throw new TypeError(`Cannot tween with ${options}: expected { seconds: ${options} }`);
  const fields = target as Fields;
  const tracks = Object.entries(goals as Fields).flatMap(([name, goal]) =>
    goal === undefined ? [] : trackOf(fields, name, goal),
  );
  if (tracks.length === 0) throw new TypeError("Cannot tween nothing: expected new values, such as { x: 10 }");
  const made = new Tween(g, fields, tracks, options);
  g.local(makeTweens).add(made);
  return made;
}
