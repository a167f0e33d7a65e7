import type { GameDefinition } from "./definition.ts";
import { Stage } from "./stage.ts";

/** The stack of scenes. The top one updates, and all are drawn. A change takes effect when the tick ends. */
export interface Scenes {
  /** The name of the scene on top. */
  readonly current: string | undefined;
  /** Ends every scene and starts this one afresh. */
  go(name: string): void;
  /** Starts a scene over the current one, which pauses. */
  push(name: string): void;
  /** Ends the scene on top. The one beneath goes on. */
  pop(): void;
}

const MAX_DEPTH = 64;
const MAX_CHANGES_IN_A_TICK = 1000;

/** Keeps the stages of a run: the game's own at the bottom, and its scenes above. */
export class SceneStack<State> implements Scenes {
  readonly stages: Stage<State>[];
  #definition: GameDefinition<State>;
  readonly #tickRate: number;
  readonly #changes: { kind: "go" | "push" | "pop"; name?: string }[] = [];

  constructor(definition: GameDefinition<State>, tickRate: number) {
    this.#definition = definition;
    this.#tickRate = tickRate;
    this.stages = [new Stage(undefined, definition, tickRate)];
  }

  get top(): Stage<State> {
    return this.stages[this.stages.length - 1];
  }

  get current(): string | undefined {
    return this.top.name;
  }

  get isChanging(): boolean {
    return this.#changes.length > 0;
  }

  go(name: string): void {
    this.#changes.push({ kind: "go", name: this.#known(name) });
  }

  push(name: string): void {
    this.#changes.push({ kind: "push", name: this.#known(name) });
  }

  pop(): void {
    this.#changes.push({ kind: "pop" });
  }

  /** For live reload: gives each stage its systems from another definition. */
  redefine(definition: GameDefinition<State>): void {
    this.#definition = definition;
    for (const stage of this.stages) {
      stage.follow(stage.name === undefined ? definition : (definition.scenes?.[stage.name] ?? {}));
    }
  }

  /** Makes the changes that were asked for, and those that the scenes so started ask for in turn. */
  settle(start: (stage: Stage<State>) => void): void {
    for (let count = 0; this.isChanging; count++) {
      const [{ kind, name }] = this.#changes.splice(0, 1);
      if (kind === "go") this.#endAbove(1);
      if (kind === "pop") this.#endAbove(Math.max(1, this.stages.length - 1));
      if (name === undefined) continue;
      if (count >= MAX_CHANGES_IN_A_TICK)
        throw new RangeError(`Cannot start "${name}": scenes keep starting each other`);
      if (this.stages.length > MAX_DEPTH) {
        throw new RangeError(`Cannot push "${name}": the limit is ${MAX_DEPTH} scenes. Use go() to leave a scene`);
      }
      this.stages.push(new Stage(name, this.#definition.scenes?.[name] ?? {}, this.#tickRate));
      start(this.top);
    }
  }

  #endAbove(kept: number): void {
    for (const { world } of this.stages.splice(kept)) world.end();
  }

  #known(name: string): string {
    const names = Object.keys(this.#definition.scenes ?? {});
    if (names.includes(name)) return name;
    const expected = names.length > 0 ? `expected one of ${names.join(", ")}` : "the game defines no scenes";
    throw new RangeError(`Cannot start the scene ${JSON.stringify(name)}: ${expected}`);
  }
}
