/** How effects run and draw without a game listing any system for them. */
import type { Vector } from "../../core/math.ts";
import { Entity } from "../../ecs/entity.ts";
import type { DrawSystem } from "../../game/definition.ts";
import type { Game } from "../../game/game.ts";
import { SceneStack } from "../../game/scenes.ts";
import type { Stage } from "../../game/stage.ts";
import { drawSprites, Position } from "../../game/stock.ts";
import { boxOf } from "../collision/collider.ts";

/** What an effect keeps of the game. It does not depend on the game's state. */
export type Clock = Pick<Game, "after" | "dt" | "tick">;

/**
 * Makes a function that has `step` called on each coming tick until it returns false. It runs on the scene's timers,
 * and so pauses and ends with the scene, keeps an on-demand game awake, and cannot be started while drawing.
 */
export function ticker(g: Clock, step: () => boolean): () => void {
  let lastTick = -1;
  const run = (): void => {
    if (lastTick === g.tick) return;
    lastTick = g.tick;
    if (step()) g.after(0, run);
  };
  return () => void g.after(0, run);
}

/** The stages of a run, bottom first. */
export function stagesOf<State>(g: Game<State>): readonly Stage<State>[] {
  if (g.scenes instanceof SceneStack) return g.scenes.stages;
  throw new TypeError("Cannot start an effect: expected the running game, g, as the first argument");
}

/** The stage whose systems are running. */
export function runningStage<State>(g: Game<State>): Stage<State> {
  const stages = stagesOf(g);
  return stages.findLast(({ world }) => world.bitecs === g.world) ?? stages[0];
}

/** The place of each effect among those that are drawn straight after the sprites. */
export const Layer = { lighting: 0, spriteFlashes: 1, particles: 2 } as const;

const layers = () => new Map<unknown, number>();

/** Has a system drawn after the running scene's sprites, unless the scene's own list places it. */
export function drawAfterSprites<State>(g: Game<State>, system: DrawSystem<State>, layer: number): void {
  const stage = runningStage(g);
  if (stage.draw.includes(system)) return;
  const added = g.local(layers).set(system, layer);
  let place = stage.draw.indexOf(drawSprites) + 1;
  while ((added.get(stage.draw[place]) ?? Infinity) < layer) place++;
  stage.draw = stage.draw.toSpliced(place, 0, system);
}

/** Where an effect is: at a point, or at the centre of an entity. */
export type Place = Vector | Entity;

/** The point that a place is at now. An entity that has been destroyed has none. */
export function pointOf(place: Place): Vector | undefined {
  if (!(place instanceof Entity)) return place;
  if (!place.has(Position)) return undefined;
  const { x, y, width, height } = boxOf(place);
  return { x: x + width / 2, y: y + height / 2 };
}

/** As `pointOf`, for the start of an effect, when a place with no point is a mistake. */
export function checkedPoint(action: string, place: Place): Vector {
  const point = pointOf(place);
  if (point && Number.isFinite(point.x + point.y)) return point;
  if (!(place instanceof Entity)) throw new TypeError(`Cannot ${action} there: expected an entity or { x, y }`);
  const cause = place.alive ? "with no Position: give it one" : "that was destroyed: destroy it afterwards";
  throw new Error(`Cannot ${action} at an entity ${cause}`);
}

/** Gives back a setting, which must be a finite number, `least` or more. */
export function checkedNumber(action: string, name: string, value: number, least = -Infinity): number {
  if (Number.isFinite(value) && value >= least) return value;
  const expected = least > -Infinity ? `a number, ${least} or more` : "a number";
  throw new RangeError(`Cannot ${action} with ${name} ${value}: expected ${expected}`);
}

/** The whole ticks, at least one, nearest to some seconds. */
export function ticksIn(g: Clock, seconds: number): number {
  return Math.max(1, Math.round(seconds / g.dt));
}
