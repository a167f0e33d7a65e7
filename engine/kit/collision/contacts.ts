import type { Vector } from "../../core/math.ts";
import type { ComponentOf } from "../../ecs/component.ts";
import type { Entity } from "../../ecs/entity.ts";
import type { Query } from "../../ecs/query.ts";
import type { Game } from "../../game/game.ts";
import { Position } from "../../game/stock.ts";
import { checkGame } from "../check-game.ts";
import { runningStage } from "../effects/schedule.ts";
import { BroadPhase, roomFor } from "./broad-phase.ts";
import { packShapes } from "./collider.ts";
import { type RayHit, rayBetween, rayToPacked, STRIDE } from "./shapes.ts";

type Visit = (a: Entity, b: Entity) => void;

/** What `collide` calls for a pair. */
export interface ContactHandlers {
  /** On the tick when they begin to overlap. */
  enter?: Visit;
  /** On every tick that they overlap, the first included. */
  stay?: Visit;
  /** On the tick when they no longer do. Either may have been destroyed. */
  exit?: Visit;
}

/** The entities of a layer and their shapes, as they were at one moment. */
class Snapshot {
  entities: readonly Entity[] = [];
  shapes = new Float64Array(0);
  count = 0;
  #query: Query | undefined;
  #departures = 0;

  take<State>(g: Game<State>, layer: ComponentOf): this {
    const query = runningStage(g).world.query([Position, layer]);
    this.#query = query;
    this.#departures = query.departures;
    this.entities = query.entities;
    this.count = query.count;
    this.shapes = roomFor(this.shapes, this.count * STRIDE);
    packShapes(g, query.ids, this.shapes);
    return this;
  }

  /** Whether an entity is still in the layer. Until one leaves, this reads none, which would miss the cache. */
  holds(entity: Entity): boolean {
    return this.#query?.departures === this.#departures || this.#query?.includes(entity) === true;
  }
}

const makeWorkspace = () => ({ first: new Snapshot(), second: new Snapshot(), broadPhase: new BroadPhase() });
/** Memory to use again. It is a pool because a handler may itself look for collisions. */
const spareWorkspaces = (): ReturnType<typeof makeWorkspace>[] => [];

/** For each call on two layers in a tick, the pairs that it last found: in order, each as two entities. */
interface History {
  tick: number;
  calls: number;
  pairs: Entity[][];
}

const histories = () => new Map<ComponentOf, Map<ComponentOf, History>>();

/**
 * Calls back for each entity of one layer that overlaps one of another, oldest first. A layer is any component, and a
 * layer against itself gives each pair once. An entity that a call destroys, or takes out of its layer, is in no later
 * pair.
 *
 * ```ts
 * import { component, type Game } from "glyphcade";
 * import { collide } from "glyphcade/kit";
 *
 * const Hero = component();
 * const Coin = component();
 * export const collect = (g: Game) => collide(g, Hero, Coin, (_hero, coin) => coin.destroy());
 * ```
 */
export function collide<State>(g: Game<State>, a: ComponentOf, b: ComponentOf, on: Visit | ContactHandlers): void {
  checkGame(g, "collide(g, A, B, handler)");
  if (typeof on === "function") {
    eachOverlap(g, a, b, on);
    return;
  }
  const history = g
    .local(histories)
    .getOrInsertComputed(a, () => new Map())
    .getOrInsertComputed(b, () => ({ tick: g.tick, calls: 0, pairs: [] }));
  const call = history.tick === g.tick ? history.calls : 0;
  history.tick = g.tick;
  history.calls = call + 1;
  const before: Entity[] = history.pairs[call] ?? [];
  const now: Entity[] = [];
  const parted: Entity[] = [];
  let old = 0;
  eachOverlap(g, a, b, (first, second) => {
    // Both lists are in order of age, so one pass over each tells what is new and what is gone.
    while (old < before.length && (compareAge(before[old], first) || compareAge(before[old + 1], second)) < 0) {
      parted.push(before[old++], before[old++]);
    }
    now.push(first, second);
    if (before[old] === first && before[old + 1] === second) old += 2;
    else on.enter?.(first, second);
    if (on.stay && first.alive && second.alive) on.stay(first, second);
  });
  history.pairs[call] = now;
  const gone = parted.concat(before.slice(old));
  for (let index = 0; index < gone.length; index += 2) on.exit?.(gone[index], gone[index + 1]);
}

/** Most pairs last from tick to tick, and so are compared without reading an entity, which would miss the cache. */
function compareAge(a: Entity, b: Entity): number {
  return a === b ? 0 : a.serial - b.serial;
}

function eachOverlap<State>(g: Game<State>, a: ComponentOf, b: ComponentOf, visit: Visit): void {
  if (g.count(Position, a) * g.count(Position, b) === 0) return;
  const spares = g.local(spareWorkspaces);
  const workspace = spares.pop() ?? makeWorkspace();
  const { broadPhase } = workspace;
  const first = workspace.first.take(g, a);
  const second = a === b ? first : workspace.second.take(g, b);
  broadPhase.match(first, second);
  const { found, starts, ends } = broadPhase;
  for (let index = 0; index < first.count; index++) {
    for (let match = starts[index]; match < ends[index]; match++) {
      const one = first.entities[index];
      const other = second.entities[found[match]];
      if (one !== other && first.holds(one) && second.holds(other)) visit(one, other);
    }
  }
  spares.push(workspace);
}

const raySnapshot = () => new Snapshot();

/** The first entity of a layer on the line between two points, other than `ignore`. */
export function raycast<State>(
  g: Game<State>,
  layer: ComponentOf,
  from: Vector,
  to: Vector,
  ignore?: Entity,
): (RayHit & { entity: Entity }) | undefined {
  const ray = rayBetween(from, to);
  const { entities, shapes } = g.local(raySnapshot).take(g, layer);
  let nearest: (RayHit & { entity: Entity }) | undefined;
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
  for (let index = 0, at = 0; index < entities.length; index++, at += STRIDE) {
    if (shapes[at] > right || shapes[at + 1] > bottom || shapes[at + 2] < left || shapes[at + 3] < top) continue;
    const hit = entities[index] === ignore ? undefined : rayToPacked(ray, shapes, at);
    if (hit && hit.distance < (nearest?.distance ?? Infinity)) nearest = { ...hit, entity: entities[index] };
  }
  return nearest;
}
