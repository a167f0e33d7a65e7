import * as bitecs from "bitecs";
import type { ComponentOf, Part } from "./component.ts";
import { Entity, type Home } from "./entity.ts";
import { Query, type Term } from "./query.ts";
import { Store } from "./store.ts";

/** The values of each component among some terms. Exclusions have none. */
export type ValuesOf<Terms> = Terms extends readonly [infer First, ...infer Rest]
  ? First extends ComponentOf<infer Values>
    ? [Values, ...ValuesOf<Rest>]
    : ValuesOf<Rest>
  : [];

/** A component's data as one array a field, indexed by entity id. */
export type Columns<Values> = {
  readonly [Name in keyof Values]: Values[Name] extends number ? Float64Array : Values[Name][];
};

/** The columns of each component among some terms. */
export type ColumnsOf<Terms> = Terms extends readonly [infer First, ...infer Rest]
  ? First extends ComponentOf<infer Values>
    ? [Columns<Values>, ...ColumnsOf<Rest>]
    : ColumnsOf<Rest>
  : [];

/** The most entities alive in one scene. A game that passes it is spawning without end. */
const MAX_ENTITIES = 2_000_000;

/** Marks the entities made here, as against those that a game adds to the bitecs world itself. */
const SPAWNED = Object.freeze({});

/** Queries by their terms, one level a term, so that finding one builds no key. */
interface QueryTree {
  query?: Query;
  readonly branches: Map<Term, QueryTree>;
}

/** A bitecs world with its own storage, safe handles and stable queries. */
export class World implements Home {
  readonly bitecs = bitecs.createWorld();
  readonly entities: (Entity | undefined)[] = [undefined];
  readonly stores = new Map<ComponentOf, Store>();
  /** How many entities are alive. */
  count = 0;
  readonly #subscriptions: (() => void)[] = [];
  #queries: QueryTree = { branches: new Map() };
  #spawned = 0;
  #bulkDepth = 0;

  constructor() {
    // Observing, and not acting in `destroy`, also catches what bitecs removes through a relation.
    bitecs.observe(this.bitecs, bitecs.onRemove(SPAWNED), (id: number) => this.#forget(id));
  }

  spawn(parts: readonly (Part | ComponentOf)[]): Entity {
    this.#check(parts);
    if (this.count >= MAX_ENTITIES) {
      throw new RangeError(
        `Cannot spawn: the limit is ${MAX_ENTITIES} entities. Destroy those that have left the game`,
      );
    }
    const entity = new Entity(this, bitecs.addEntity(this.bitecs), this.#spawned++);
    this.entities[entity.id] = entity;
    this.count++;
    bitecs.addComponent(this.bitecs, entity.id, SPAWNED);
    this.#attach(entity.id, parts);
    return entity;
  }

  add(entity: Entity, parts: readonly (Part | ComponentOf)[]): void {
    this.#check(parts);
    this.#attach(entity.id, parts);
  }

  remove({ id }: Entity, component: ComponentOf): void {
    // Otherwise bitecs lets an entity back into a query that it has just left without telling the observers.
    bitecs.commitRemovals(this.bitecs);
    const store = this.#store(component);
    bitecs.removeComponent(this.bitecs, id, store.component);
    store.delete(id);
  }

  destroy({ id }: Entity): void {
    bitecs.removeEntity(this.bitecs, id);
  }

  /** Makes every entity dead, when the scene ends. Nothing is queried after that. */
  end(): void {
    this.entities.length = 0;
  }

  /** For live reload: makes `old` another name for `next`, because a timer that is waiting still runs the old code. */
  supersede(old: ComponentOf, next: ComponentOf): void {
    const outdated = this.#store(old);
    for (const [name, store] of this.stores) if (store === outdated) this.stores.set(name, this.#store(next));
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    this.#queries = { branches: new Map() };
  }

  query(terms: readonly Term[]): Query {
    let tree = this.#queries;
    for (let index = 0; index < terms.length; index++) {
      tree = tree.branches.get(terms[index]) ?? tree.branches.getOrInsert(terms[index], { branches: new Map() });
    }
    tree.query ??= this.#makeQuery(terms);
    return tree.query;
  }

  /** Calls `visit` with each match's values and then the entity. The usual lengths are spelt out to allocate nothing. */
  each(terms: readonly Term[], visit: (...args: unknown[]) => void): void {
    const query = this.query(terms);
    const { entities, ids, stores, departures } = query;
    const [a, b, c] = stores;
    for (let index = 0; index < ids.length; index++) {
      const entity = entities[index];
      if (query.departures !== departures && !query.includes(entity)) continue;
      const id = ids[index];
      if (stores.length === 1) visit(a.view(id), entity);
      else if (stores.length === 2) visit(a.view(id), b.view(id), entity);
      else if (stores.length === 3) visit(a.view(id), b.view(id), c.view(id), entity);
      else visit(...viewsOf(stores, id), entity);
    }
  }

  bulk(terms: readonly Term[], visit: (ids: Int32Array, ...columns: unknown[]) => void): void {
    const { ids, stores } = this.query(terms);
    this.#bulkDepth++;
    try {
      visit(ids, ...stores.map((store) => store.named));
    } finally {
      this.#bulkDepth--;
    }
  }

  /** Refuses before anything changes, so that a failed call leaves no half-made entity. */
  #check(parts: readonly (Part | ComponentOf)[]): void {
    if (this.#bulkDepth > 0) {
      throw new Error("Cannot spawn or add a component inside bulk(), whose columns could move: use each()");
    }
    for (const part of parts) this.#store(componentOf(part)).check((part as Part).values);
  }

  #attach(id: number, parts: readonly (Part | ComponentOf)[]): void {
    for (const part of parts) {
      const store = this.#store(componentOf(part));
      store.set(id, (part as Part).values);
      bitecs.addComponent(this.bitecs, id, store.component);
    }
  }

  #forget(id: number): void {
    this.entities[id] = undefined;
    this.count--;
    for (const store of this.stores.values()) if (store.has(id)) store.delete(id);
  }

  #store(component: ComponentOf): Store {
    return this.stores.get(component) ?? this.stores.getOrInsert(component, new Store(component));
  }

  #makeQuery(terms: readonly Term[]): Query {
    const isExclusion = (term: Term) => typeof term === "object" && term !== null && "excludes" in term;
    const wanted = terms.filter((term) => !isExclusion(term)) as ComponentOf[];
    const query = new Query(wanted.map((component) => this.#store(component)));
    const bitecsTerms: object[] = terms.map((term) =>
      "excludes" in term ? bitecs.Not(this.#store(term.excludes).component) : this.#store(term).component,
    );
    if (wanted.length === 0) bitecsTerms.push(SPAWNED);
    for (const id of bitecs.query(this.bitecs, bitecsTerms)) query.admit(this.entities[id]);
    this.#subscriptions.push(
      bitecs.observe(this.bitecs, bitecs.onAdd(...bitecsTerms), (id: number) => query.admit(this.entities[id])),
      bitecs.observe(this.bitecs, bitecs.onRemove(...bitecsTerms), (id: number) => query.dismiss(id)),
    );
    return query;
  }
}

function componentOf(part: Part | ComponentOf): ComponentOf {
  return (part as Part | undefined)?.component ?? (part as ComponentOf);
}

function viewsOf(stores: readonly Store[], id: number): object[] {
  return stores.map((store) => store.view(id));
}
