import { World } from "../ecs/world.ts";
import type { DrawSystem, Scene, System } from "./definition.ts";
import { drawSprites, movement } from "./stock.ts";
import { Timers } from "./timers.ts";

/** A scene while it runs, with everything that ends when it does. The game's own systems have one too. */
export class Stage<State> {
  readonly name: string | undefined;
  readonly world = new World();
  readonly timers: Timers;
  /** What `g.local` has made, by factory. */
  readonly locals = new Map<unknown, unknown>();
  start: System<State> | undefined;
  update: readonly System<State>[] = [];
  draw: readonly DrawSystem<State>[] = [];
  /** The draw systems that the scene listed, as against those that effects have put after the sprites. */
  #listed: readonly DrawSystem<State>[] = [];

  constructor(name: string | undefined, scene: Scene<State>, tickRate: number) {
    this.name = name;
    this.timers = new Timers(tickRate);
    this.follow(scene);
  }

  /** Takes its systems from a scene. */
  follow(scene: Scene<State>): void {
    this.start = scene.start;
    this.update = withStock(scene.update, movement);
    const added = this.draw.filter((system) => !this.#listed.includes(system));
    const listed = withStock(scene.draw, drawSprites);
    this.#listed = listed;
    this.draw = listed.toSpliced(listed.indexOf(drawSprites) + 1, 0, ...added.filter((each) => !listed.includes(each)));
  }
}

function withStock<Step>(steps: Step | readonly Step[] | undefined, stock: Step): readonly Step[] {
  const list = [steps ?? []].flat() as Step[];
  return list.includes(stock) ? list : [...list, stock];
}
