import { isDeepStrictEqual } from "node:util";
import { Tilemap } from "../../assets/tilemap.ts";
import { type ComponentOf, isComponent, schemaOf } from "../../ecs/component.ts";
import type { World } from "../../ecs/world.ts";
import type { Simulation } from "../../game/simulation.ts";
import type { Version } from "./loader.ts";
import { kindOf, Successors } from "./successors.ts";

type Fields = Record<string, unknown>;

/** Why the game must restart, or else why its scenes did, or neither. */
export interface Outcome {
  obstacle?: string;
  sceneChange?: string;
}

const MAX_DEPTH = 8;

/** Moves a run onto a game's new code. Where that cannot work it changes nothing, and gives the obstacle. */
export function carryOver(simulation: Simulation, old: Version, next: Version): Outcome {
  const successors = new Successors(old.bindings, next.bindings);
  const [before, after] = [old, next].map(({ definition }) => ({ state: definition.state?.() ?? {} }));
  const [root, ...scenes] = simulation.scenes.stages;
  const sceneOf = ({ name = "" }) => next.definition.scenes?.[name];
  const hasNewMap = successors.pairs.entries().some(([a, b]) => a instanceof Tilemap && !isDeepStrictEqual(a, b));

  const obstacle =
    (String(root.start) !== String(next.definition.start) && "start changed") ||
    (old.definition.tickRate !== next.definition.tickRate && "tickRate changed") ||
    (hasNewMap && scenes.length === 0 && "a map changed") ||
    (!scenes.every(sceneOf) && "a running scene is gone") ||
    (!old.definition.scenes && next.definition.scenes && "it has scenes now") ||
    misfit(before, after, "g") ||
    componentMisfit(simulation, old, successors);
  if (obstacle) return { obstacle };

  const hasNewStart = scenes.some((stage) => String(stage.start) !== String(sceneOf(stage)?.start));
  simulation.redefine(next.definition);
  const { stages } = simulation.scenes;
  for (const [a, b] of [...successors.pairs]) {
    if (isComponent(a) && isComponent(b)) for (const { world } of stages) moveComponent(world, a, b, successors);
  }
  for (const { world, locals } of stages) {
    for (const { named } of world.stores.values()) successors.update(Object.values(named));
    successors.update(locals);
  }
  const holder = successors.update({ state: simulation.game.state });
  takeNewDefaults(holder, before, after);
  simulation.game.state = holder.state;
  if (!hasNewMap && !hasNewStart) return {};
  simulation.scenes.go(scenes[0].name ?? "");
  return { sceneChange: hasNewMap ? "a map changed" : "start changed" };
}

function componentMisfit({ scenes }: Simulation, old: Version, { pairs }: Successors): string | undefined {
  for (const [binding, component] of old.bindings) {
    if (!isComponent(component) || scenes.stages.every(({ world }) => world.query([component]).count === 0)) continue;
    const name = binding.split("#").at(-1) ?? "";
    const next = pairs.get(component);
    const cause = isComponent(next)
      ? misfit(schemaOf(component).defaults, schemaOf(next).defaults, name)
      : `${name} is gone`;
    if (cause) return cause;
  }
}

/** Names the first field whose default is now of another type. `undefined` and `null` fit any. */
function misfit(before: object, after: object, path: string, depth = 0): string | undefined {
  for (const [name, was] of Object.entries(before)) {
    const is = (after as Fields)[name];
    if (was == null || is == null) continue;
    if (kindOf(was) !== kindOf(is)) return `${path}.${name} changed type`;
    const inner = isRecord(was) && depth < MAX_DEPTH && misfit(was, is, `${path}.${name}`, depth + 1);
    if (inner) return inner;
  }
}

/** Adds and removes fields as the defaults did. A value that is still the old default becomes the new one. */
function takeNewDefaults(live: Fields, before: Fields, after: Fields, depth = 0): void {
  for (const name of Object.keys(before)) if (!(name in after)) delete live[name];
  for (const [name, is] of Object.entries(after)) {
    const [now, was] = [live[name], before[name]];
    if (!(name in before) || isDeepStrictEqual(now, was)) {
      if (!isDeepStrictEqual(now, is)) live[name] = is;
    } else if (isRecord(now) && isRecord(was) && isRecord(is) && depth < MAX_DEPTH)
      takeNewDefaults(now, was, is, depth + 1);
  }
}

function moveComponent(world: World, old: ComponentOf, next: ComponentOf, successors: Successors): void {
  const before = schemaOf(old).defaults as Fields;
  for (const entity of world.query([old]).entities) {
    const view = entity.get(old);
    const kept = Object.entries(view).filter(([name]) => name in schemaOf(next).defaults);
    const changed = kept.filter(([name, value]) => !isDeepStrictEqual(value, before[name]));
    entity.remove(old).add({ component: next, values: Object.fromEntries(changed) });
    successors.pairs.set(view, entity.get(next));
  }
  world.supersede(old, next);
}

function isRecord(value: unknown): value is Fields {
  return kindOf(value) === "[object Object]";
}
