import type { ComponentOf, Exclusion } from "./component.ts";
import type { Entity } from "./entity.ts";
import type { Store } from "./store.ts";

/** A component that entities must have, or `not` one that they must lack. */
export type Term = ComponentOf | Exclusion;

/** A query's entities at one moment. A `for … of` over them skips those that have since stopped matching. */
class Matches extends Array<Entity> {
  readonly #query: Query;

  constructor(query: Query) {
    super();
    this.#query = query;
  }

  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }

  override [Symbol.iterator](): ArrayIterator<Entity> {
    return new MatchIterator(this, this.#query);
  }
}

/** Written out, because a generator takes twice as long. */
class MatchIterator extends Iterator<Entity, undefined> {
  readonly #entities: readonly Entity[];
  readonly #query: Query;
  #index = 0;

  constructor(entities: readonly Entity[], query: Query) {
    super();
    this.#entities = entities;
    this.#query = query;
  }

  next(): IteratorResult<Entity, undefined> {
    while (this.#index < this.#entities.length) {
      const value = this.#entities[this.#index++];
      if (this.#query.includes(value)) return { done: false, value };
    }
    return { done: true, value: undefined };
  }
}

/**
 * The entities that match some terms, oldest first. bitecs does the matching, but its own lists change under a loop and
 * have an order that depends on when they were first asked for, so this keeps ordered snapshots of them.
 */
export class Query {
  /** The stores of the components that must be present, in the order given. */
  readonly stores: readonly Store[];
  count = 0;
  /** Grows whenever an entity stops matching, so that a loop can tell cheaply that none has. */
  departures = 0;
  readonly #members: (Entity | undefined)[] = [];
  #entities: readonly Entity[] = [];
  #arrivals: Entity[] = [];
  #settledDepartures = 0;
  /** Every entity before this one in `#entities` has stopped matching. */
  #head = 0;
  #ids: Int32Array | undefined;

  constructor(stores: readonly Store[]) {
    this.stores = stores;
  }

  admit(entity: Entity | undefined): void {
    if (!entity || this.includes(entity)) return;
    while (this.#members.length < entity.id) this.#members.push(undefined);
    this.#members[entity.id] = entity;
    this.count++;
    this.#arrivals.push(entity);
    // A query that is no longer read must not hold on to every entity that has passed through it.
    if (this.#arrivals.length > 2 * this.count + 1024) this.#settle();
  }

  dismiss(id: number): void {
    if (!this.#members[id]) return;
    this.#members[id] = undefined;
    this.count--;
    this.departures++;
  }

  includes(entity: Entity): boolean {
    return this.#members[entity.id] === entity;
  }

  /** A snapshot, which no later change touches. */
  get entities(): readonly Entity[] {
    if (this.#arrivals.length > 0 || this.#settledDepartures !== this.departures) this.#settle();
    return this.#entities;
  }

  get ids(): Int32Array {
    const { entities } = this;
    if (this.#ids) return this.#ids;
    this.#ids = new Int32Array(entities.length);
    for (let index = 0; index < entities.length; index++) this.#ids[index] = entities[index].id;
    return this.#ids;
  }

  /** The snapshot that games get. It is theirs to sort or shorten, so each call makes a new one. */
  matches(): Entity[] {
    const { entities } = this;
    const matches = new Matches(this);
    for (let index = 0; index < entities.length; index++) matches[index] = entities[index];
    return matches;
  }

  /** Takes no snapshot after a departure, so that destroying the first until none is left takes linear time. */
  get first(): Entity | undefined {
    const entities = this.#arrivals.length > 0 ? this.entities : this.#entities;
    while (this.#head < entities.length && !this.includes(entities[this.#head])) this.#head++;
    return entities[this.#head];
  }

  /** Merges the arrivals into the entities that remain. One that left and came back is in both. */
  #settle(): void {
    const arrivals = this.#arrivals.sort((a, b) => a.serial - b.serial);
    const residents = this.#entities;
    const merged: Entity[] = [];
    let last: Entity | undefined;
    for (let old = 0, fresh = 0; old < residents.length || fresh < arrivals.length; ) {
      const isOld =
        fresh === arrivals.length || (old < residents.length && residents[old].serial < arrivals[fresh].serial);
      const entity = isOld ? residents[old++] : arrivals[fresh++];
      if (entity !== last && this.includes(entity)) merged.push(entity);
      last = entity;
    }
    this.#entities = merged;
    this.#arrivals = [];
    this.#settledDepartures = this.departures;
    this.#head = 0;
    this.#ids = undefined;
  }
}
