import type { World } from "bitecs";
import type { Random } from "../core/random.ts";
import type { Services } from "../core/services.ts";
import type { ComponentOf, Part } from "../ecs/component.ts";
import type { Entity } from "../ecs/entity.ts";
import type { Term } from "../ecs/query.ts";
import type { ColumnsOf, ValuesOf } from "../ecs/world.ts";
import type { Input } from "../input/input-state.ts";
import type { Display, TerminalControls } from "./display.ts";
import type { Scenes } from "./scenes.ts";
import type { Stage } from "./stage.ts";
import type { Timer } from "./timers.ts";

/** The part of a run that changes under a game's feet. The simulation writes it and the game reads it. */
export interface Moment {
  /** The stage whose systems are running, or else the top one. */
  stage: Pick<Stage<never>, "world" | "timers" | "locals">;
  display: Display;
  input: Input;
  random: Random;
  tick: number;
  isDrawing: boolean;
  isAwake: boolean;
  hasQuit: boolean;
}

/** `g`: the running game, which every system gets. */
export class Game<State = unknown> {
  /** The game's own data, from its definition's `state`. */
  state: State;
  readonly scenes: Scenes;
  /** The terminal, and what the kit's sound and saves use. */
  readonly host: Services & TerminalControls;
  /** The length of a tick in seconds. */
  readonly dt: number;
  readonly #now: Moment;
  readonly #shared = new Map<unknown, unknown>();

  constructor(now: Moment, parts: Pick<Game<State>, "state" | "scenes" | "host" | "dt">) {
    this.#now = now;
    this.state = parts.state;
    this.scenes = parts.scenes;
    this.host = parts.host;
    this.dt = parts.dt;
  }

  /** The keys and the mouse in this tick. */
  get input(): Input {
    return this.#now.input;
  }

  /** The number of this tick: 0 in the game's `start`, 1 in its first `update`. */
  get tick(): number {
    return this.#now.tick;
  }

  /** Game time in seconds. */
  get time(): number {
    return this.#now.tick * this.dt;
  }

  /** The run's seeded random stream. Drawing gets a separate one, so that skipped frames change nothing. */
  get random(): Random {
    return this.#now.random;
  }

  /** The terminal's size, mode and capabilities. */
  get display(): Display {
    return this.#now.display;
  }

  /** The frame's width in pixels. */
  get width(): number {
    return this.#now.display.width;
  }

  /** The frame's height in pixels. */
  get height(): number {
    return this.#now.display.height;
  }

  /** The running scene's bitecs world. */
  get world(): World {
    return this.#now.stage.world.bitecs;
  }

  /** Ends the game when this tick is over. */
  quit(): void {
    this.#now.hasQuit = true;
  }

  /** Asks for one more tick of an `onDemand` game. Call it on every tick of an animation. */
  wake(): void {
    this.#now.isAwake = true;
  }

  /** True on one tick in each period of the scene's time. */
  every(seconds: number): boolean {
    this.wake();
    return this.#now.stage.timers.every(seconds);
  }

  /** Calls a function once, after some of the scene's time, unless the scene ends first. */
  after(seconds: number, callback: () => void): Timer {
    this.#refuseWhileDrawing("start a timer");
    return this.#now.stage.timers.after(seconds, callback);
  }

  /** Makes an entity in the running scene. */
  spawn(...parts: (Part | ComponentOf)[]): Entity {
    this.#refuseWhileDrawing("spawn");
    return this.#now.stage.world.spawn(parts);
  }

  /** Calls `visit` for each match, oldest first, with its components' values. It may spawn and destroy freely. */
  each<const Terms extends readonly Term[]>(
    terms: Terms,
    visit: (...args: [...ValuesOf<Terms>, Entity]) => void,
  ): void {
    this.#now.stage.world.each(listOf(terms), visit as () => void);
  }

  /** The entities that match, oldest first, as a new array. */
  query(...terms: Term[]): Entity[] {
    return this.#now.stage.world.query(terms).matches();
  }

  /** The oldest entity that matches. */
  first(...terms: Term[]): Entity | undefined {
    return this.#now.stage.world.query(terms).first;
  }

  /** How many entities match. */
  count(...terms: Term[]): number {
    return this.#now.stage.world.query(terms).count;
  }

  /** The fastest loop: calls `visit` once, with the matches' ids and each component's columns. It may not spawn. */
  bulk<const Terms extends readonly Term[]>(
    terms: Terms,
    visit: (ids: Int32Array, ...columns: ColumnsOf<Terms>) => void,
  ): void {
    this.#now.stage.world.bulk(listOf(terms), visit as () => void);
  }

  /** The entity that has an id now. */
  entity(id: number): Entity {
    const entity = this.#now.stage.world.entities[id];
    if (!entity) throw new RangeError(`Cannot find entity ${id}: no living entity in this scene has that id`);
    return entity;
  }

  /** One value for the whole run, which `make` makes on first use. Define `make` once: it is the key. */
  shared<Value>(make: (g: Game<State>) => Value): Value {
    return this.#kept(this.#shared, make);
  }

  /** As `shared`, but one value for each scene, which ends with it. */
  local<Value>(make: (g: Game<State>) => Value): Value {
    return this.#kept(this.#now.stage.locals, make);
  }

  #kept<Value>(values: Map<unknown, unknown>, make: (g: Game<State>) => Value): Value {
    return (values.get(make) ?? values.getOrInsertComputed(make, () => make(this))) as Value;
  }

  #refuseWhileDrawing(action: string): void {
    if (this.#now.isDrawing) throw new Error(`Cannot ${action} in draw, which may be skipped: do it in update`);
  }
}

function listOf(terms: readonly Term[]): readonly Term[] {
  if (Array.isArray(terms)) return terms;
  throw new TypeError("Cannot loop over that: expected a list of components, as in g.each([Position], visit)");
}
