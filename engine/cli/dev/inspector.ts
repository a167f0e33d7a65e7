import type { TextLayer } from "../../cells/text-layer.ts";
import { clamp } from "../../core/math.ts";
import { type ComponentOf, describeComponent, isComponent } from "../../ecs/component.ts";
import { Entity } from "../../ecs/entity.ts";
import type { World } from "../../ecs/world.ts";
import type { Simulation } from "../../game/simulation.ts";
import { Position, Sprite, Velocity } from "../../game/stock.ts";
import { Animated } from "../../kit/animation.ts";
import { Body } from "../../kit/collision/bodies.ts";
import { Collider } from "../../kit/collision/collider.ts";
import { wrapText } from "../../kit/ui/wrap.ts";
import type { Bindings } from "./bindings.ts";

const WIDTH = 38;
const MAX_FIELDS = 24;
const MAX_TEXT = 30;

/** A panel with the game's state, and the components of one entity at a time. */
export class Inspector {
  isOpen = false;
  #names = new Map<ComponentOf, string>();
  #selected: Entity | undefined;
  #index = 0;

  /** Components are called what the game's modules call them. */
  learnNames(bindings: Bindings): void {
    const named = [...Object.entries({ Position, Velocity, Sprite, Animated, Body, Collider }), ...bindings];
    this.#names = new Map(
      named.flatMap(([key, value]) => (isComponent(value) ? [[value, key.replace(/.*#/, "")]] : [])),
    );
  }

  /** Selects a later or an earlier entity. */
  move(step: number): void {
    this.#index += step;
    this.#selected = undefined;
  }

  draw(text: TextLayer, { game, scenes }: Simulation): void {
    const entities = scenes.stages.flatMap(({ world }) => world.query([]).entities);
    if (this.#selected?.alive) this.#index = entities.indexOf(this.#selected);
    this.#index = clamp(this.#index, 0, Math.max(0, entities.length - 1));
    const entity = entities.at(this.#index);
    this.#selected = entity;

    const world = scenes.stages.find((stage) => entity && stage.world.entities[entity.id] === entity)?.world;
    const sections = [
      [`Tick ${game.tick}${scenes.current ? `, scene ${scenes.current}` : ""}`, fieldsOf(game.state)],
      [entity ? `Entity ${this.#index + 1} of ${entities.length} (PgUp, PgDn)` : "No entities", ""],
      ...(entity && world ? this.#componentsOf(entity, world) : []),
    ];
    const left = Math.max(0, text.cols - WIDTH);
    text.fill(left, 0, WIDTH, text.rows, " ", { background: "#182030" });
    let row = 0;
    for (const [title, body] of sections) {
      text.write(left + 1, row++, title, { color: "gold" });
      if (body) for (const line of wrapText(body, WIDTH - 4)) text.write(left + 3, row++, line, { color: "white" });
    }
  }

  #componentsOf(entity: Entity, world: World): string[][] {
    const stores = [...new Set(world.stores.values())].filter((store) => store.has(entity.id));
    return stores.map(({ component }) => [
      this.#names.get(component) ?? describeComponent(component),
      fieldsOf(entity.get(component)),
    ]);
  }
}

function fieldsOf(value: unknown): string {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return brief(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return fields
    .slice(0, MAX_FIELDS)
    .map(([name, field]) => `${name}=${brief(field)}`)
    .join("  ");
}

function brief(value: unknown): string {
  if (typeof value === "number") return String(Math.round(value * 100) / 100);
  if (typeof value === "string") return JSON.stringify(value.slice(0, MAX_TEXT));
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Entity) return value.alive ? "entity" : "dead-entity";
  if ("length" in value) return `[${value.length}]`;
  if ("width" in value && "height" in value) return `${value.width}x${value.height}`;
  return "x" in value && "y" in value ? `(${brief(value.x)},${brief(value.y)})` : "{...}";
}
