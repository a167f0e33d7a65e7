import type { Vector } from "../../core/math.ts";
import type { ComponentOf } from "../../ecs/component.ts";
import type { Entity } from "../../ecs/entity.ts";
import type { Game } from "../../game/game.ts";
import { Position } from "../../game/stock.ts";
import { BroadPhase, roomFor } from "./broad-phase.ts";
import { packShapes } from "./collider.ts";
import { type RayHit, rayBetween, rayToPacked, STRIDE } from "./shapes.ts";

type Visit = (a: Entity, b: Entity) => void;
type Pairs = Map<Entity, Set<Entity>>;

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
  readonly entities: Entity[] = [];
  shapes = new Float64Array(0);

  take<State>(g: Game<State>, layer: ComponentOf): this {
    g.bulk([Position, layer], (ids) => {
      const { entities } = this;
      entities.length = Math.min(entities.length, ids.length);
      for (let index = 0; index < ids.length; index++) entities[index] = g.entity(ids[index]);
      this.shapes = roomFor(this.shapes, ids.length * STRIDE);
      packShapes(g, ids, this.shapes);
    });
    return this;
  }
}

const makeWorkspace = () => ({ first: new Snapshot(), second: new Snapshot(), broadPhase: new BroadPhase() });
/** Memory to use again. It is a pool because a handler may itself look for collisions. */
const spareWorkspaces = (): ReturnType<typeof makeWorkspace>[] => [];
const histories = () => new Map<ComponentOf, Map<ComponentOf, { tick: number; before: Pairs; now: Pairs }>>();

/**
 * Calls back for each entity of one layer that overlaps one of another, oldest first. A layer is any component, and a
 * layer against itself gives each pair once. An entity that a call destroys is in no later pair.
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
  if (typeof on === "function") {
    eachOverlap(g, a, b, on);
    return;
  }
  const history = g
    .local(histories)
    .getOrInsertComputed(a, () => new Map())
    .getOrInsertComputed(b, () => ({ tick: g.tick, before: new Map(), now: new Map() }));
  if (history.tick !== g.tick) Object.assign(history, { tick: g.tick, before: history.now, now: new Map() });
  const { before, now } = history;
  eachOverlap(g, a, b, (first, second) => {
    now.getOrInsertComputed(first, () => new Set()).add(second);
    if (!before.get(first)?.has(second)) on.enter?.(first, second);
    if (first.alive && second.alive) on.stay?.(first, second);
  });
  if (!on.exit) return;
  for (const [first, others] of before) {
    for (const second of others) if (!now.get(first)?.has(second)) on.exit(first, second);
  }
}

function eachOverlap<State>(g: Game<State>, a: ComponentOf, b: ComponentOf, visit: Visit): void {
  if (g.count(Position, a) * g.count(Position, b) === 0) return;
  const spares = g.shared(spareWorkspaces);
  const workspace = spares.pop() ?? makeWorkspace();
  const { broadPhase } = workspace;
  const first = workspace.first.take(g, a);
  const second = a === b ? first : workspace.second.take(g, b);
  broadPhase.fill(second.shapes, second.entities.length);
  for (let index = 0; index < first.entities.length; index++) {
    const count = broadPhase.search(first.shapes, index * STRIDE, a === b ? index + 1 : 0);
    for (let match = 0; match < count; match++) {
      const one = first.entities[index];
      const other = second.entities[broadPhase.found[match]];
      if (one !== other && one.alive && other.alive) visit(one, other);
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
  const { entities, shapes } = g.shared(raySnapshot).take(g, layer);
  let nearest: (RayHit & { entity: Entity }) | undefined;
  for (let index = 0; index < entities.length; index++) {
    const hit = entities[index] === ignore ? undefined : rayToPacked(ray, shapes, index * STRIDE);
    if (hit && hit.distance < (nearest?.distance ?? Infinity)) nearest = { ...hit, entity: entities[index] };
  }
  return nearest;
}
