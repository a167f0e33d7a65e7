import { TextLayer } from "../cells/text-layer.ts";
import { reportsReleases } from "../core/capabilities.ts";
import type { Image } from "../core/image.ts";
import type { InputEvent } from "../core/input-event.ts";
import { Random } from "../core/random.ts";
import type { Services } from "../core/services.ts";
import { InputState } from "../input/input-state.ts";
import { checkDefinition } from "./check-definition.ts";
import type { GameDefinition } from "./definition.ts";
import type { Display, TerminalControls } from "./display.ts";
import { fingerprint } from "./fingerprint.ts";
import { Game, type Moment } from "./game.ts";
import { SceneStack } from "./scenes.ts";
import { Screen } from "./screen.ts";
import type { Stage } from "./stage.ts";
import type { Tape } from "./tape.ts";

/** What a simulation runs with. */
export interface SimulationOptions {
  seed: number;
  display: Display;
  services: Services;
  terminal: TerminalControls;
  tape?: Tape;
}

const DEFAULT_TICK_RATE = 60;

/** One run of a game: a pure function of its seed, its displays and each tick's events. It knows no wall clock. */
export class Simulation<State = unknown> {
  readonly game: Game<State>;
  readonly tickRate: number;
  readonly scenes: SceneStack<State>;
  readonly #now: Moment & { input: InputState };
  readonly #seed: number;
  readonly #tape: Tape | undefined;
  #definition: GameDefinition<State>;
  #display: Display;
  #surface: { display: Display; screen: Screen; text: TextLayer } | undefined;

  constructor(definition: GameDefinition<State>, options: SimulationOptions) {
    checkDefinition(definition);
    const { services, terminal, tape } = options;
    const tickRate = definition.tickRate ?? DEFAULT_TICK_RATE;
    const opening = { game: definition.name ?? "", seed: options.seed, tickRate, display: options.display };
    const { seed, display } = tape?.open(opening) ?? opening;
    this.tickRate = tickRate;
    this.scenes = new SceneStack(definition, tickRate);
    this.#definition = definition;
    this.#seed = seed;
    this.#tape = tape;
    this.#display = options.display;
    const stage = this.scenes.top;
    const [input, random] = [new InputState(definition), new Random(seed)];
    this.#now = { stage, display, input, random, tick: 0, isDrawing: false, isAwake: true, hasQuit: false };
    this.game = new Game(this.#now, {
      state: definition.state ? definition.state() : ({} as State),
      scenes: this.scenes,
      dt: 1 / tickRate,
      host: {
        storage: tape?.storage(services.storage) ?? services.storage,
        speaker: services.speaker,
        log: (message) => services.log(message),
        setTitle: (title) => terminal.setTitle(title),
        copy: (text) => terminal.copy(text),
        invalidate: () => terminal.invalidate(),
        setMode: (mode) => terminal.setMode(mode),
      },
    });

    this.#start(stage);
    const [firstScene] = Object.keys(definition.scenes ?? {});
    if (firstScene !== undefined && !this.scenes.isChanging) this.scenes.go(firstScene);
    this.#settleScenes();
  }

  /** How many ticks have run. */
  get ticks(): number {
    return this.#now.tick;
  }

  /** Whether the game has quit, or its replay has run out. */
  get hasQuit(): boolean {
    return this.#now.hasQuit || this.#now.tick >= (this.#tape?.lastTick ?? Infinity);
  }

  get entityCount(): number {
    return this.scenes.stages.reduce((count, { world }) => count + world.count, 0);
  }

  /** False while an `onDemand` game has nothing to do until the next input. */
  get wantsTick(): boolean {
    const { stages, top, isChanging } = this.scenes;
    if (!this.#definition.onDemand || this.#isPlayback) return true;
    return this.#now.isAwake || isChanging || top.timers.isWaiting || stages[0].timers.isWaiting;
  }

  /** The host's display. */
  get display(): Display {
    return this.#display;
  }

  /** The display that the game sees and draws for: during a replay, the recorded one. */
  get screenDisplay(): Display {
    return this.#now.display;
  }

  get #isPlayback(): boolean {
    return this.#tape?.lastTick !== undefined;
  }

  setDisplay(display: Display): void {
    this.#display = display;
    this.#now.isAwake = true;
    if (!this.#isPlayback) this.#now.display = display;
  }

  /** For live reload: goes on with another definition's systems, scenes and actions. */
  redefine(definition: GameDefinition<State>): void {
    checkDefinition(definition);
    this.#definition = definition;
    this.#now.input.follow(definition);
    this.scenes.redefine(definition);
  }

  /** Runs one tick: the game's own timers and systems, then the top scene's. */
  tick(events: readonly InputEvent[]): void {
    const now = this.#now;
    now.tick++;
    now.isAwake = false;
    const step = this.#tape?.beforeTick(now.tick, { events, display: now.display });
    if (step) now.display = step.display;
    const isTimed = reportsReleases(now.display.capabilities) && !this.#definition.onDemand;
    now.input.exactTickRate = isTimed ? this.tickRate : 0;
    now.input.beginTick(step?.events ?? events);

    const { stages, top } = this.scenes;
    this.#update(stages[0]);
    if (top !== stages[0]) this.#update(top);
    this.#settleScenes();
    this.#tape?.afterTick(now.tick, fingerprint(this.game, this.entityCount));
  }

  /** Draws every stage, bottom first. The next call reuses both buffers. */
  draw(): { frame: Image; text: TextLayer } {
    const now = this.#now;
    const { display, random } = now;
    if (this.#surface?.display !== display) {
      const text = new TextLayer(display.cols, display.rows);
      this.#surface = { display, text, screen: new Screen(display, text) };
    }
    const { screen, text } = this.#surface;
    text.clear();
    screen.reset();
    screen.clear(this.#definition.background ?? 0);

    now.random = new Random(this.#seed ^ ~now.tick);
    now.isDrawing = true;
    try {
      for (const stage of this.scenes.stages) {
        now.stage = stage;
        screen.reset();
        for (const system of stage.draw) system(this.game, screen);
      }
    } finally {
      now.random = random;
      now.isDrawing = false;
      now.stage = this.scenes.top;
    }
    return { frame: screen, text };
  }

  #start(stage: Stage<State>): void {
    this.#now.stage = stage;
    this.#now.isAwake = true;
    stage.start?.call(undefined, this.game);
  }

  #update(stage: Stage<State>): void {
    this.#now.stage = stage;
    stage.timers.advance();
    for (const system of stage.update) system(this.game);
  }

  #settleScenes(): void {
    if (this.scenes.isChanging) this.scenes.settle((stage) => this.#start(stage));
    this.#now.stage = this.scenes.top;
  }
}
