import { type ComponentOf, describeComponent, type Part, schemaOf } from "./component.ts";
import type { Store } from "./store.ts";

/** What an entity asks of its world. */
export interface Home {
  /** The living entities, by id. */
  readonly entities: readonly (Entity | undefined)[];
  readonly stores: ReadonlyMap<ComponentOf, Store>;
  add(entity: Entity, parts: readonly (Part | ComponentOf)[]): void;
  remove(entity: Entity, component: ComponentOf): void;
  destroy(entity: Entity): void;
}

/** A thing in a game. It is safe to keep: once destroyed it stays dead, and never stands for another. */
export class Entity {
  /** Its id in the bitecs world, and its row in `bulk` columns. Ids are used again after `destroy`. */
  readonly id: number;
  /** How many entities its world spawned before it. */
  readonly serial: number;
  readonly #home: Home;

  constructor(home: Home, id: number, serial: number) {
    this.#home = home;
    this.id = id;
    this.serial = serial;
  }

  /** False once it has been destroyed, or its scene has ended. */
  get alive(): boolean {
    return this.#home.entities[this.id] === this;
  }

  /** Whether it is alive and has a component. */
  has(component: ComponentOf): boolean {
    const store = this.#home.stores.get(component);
    if (!store) schemaOf(component);
    return this.alive && (store?.has(this.id) ?? false);
  }

  /** A component's values, to read and to change. */
  get<Values>(component: ComponentOf<Values>): Values {
    const store = this.#home.stores.get(component as ComponentOf);
    if (store?.has(this.id) && this.alive) return store.view(this.id) as Values;
    const cause = this.alive ? "that lacks it: check has()" : "that was destroyed: check alive";
    throw new Error(`Cannot get ${describeComponent(component as ComponentOf)} from an entity ${cause} first`);
  }

  /** Adds components, replacing the values of any that it has. Does nothing to a dead entity. */
  add(...parts: (Part | ComponentOf)[]): this {
    if (this.alive) this.#home.add(this, parts);
    return this;
  }

  /** Removes a component, if it has it. */
  remove(component: ComponentOf): this {
    if (this.has(component)) this.#home.remove(this, component);
    return this;
  }

  /** Removes it from the game at once. Doing so twice is harmless. */
  destroy(): void {
    if (this.alive) this.#home.destroy(this);
  }
}
