import type { InputEvent } from "../core/input-event.ts";
import type { Storage } from "../core/services.ts";
import type { Display } from "./display.ts";

/** What a run starts from. */
export interface Opening {
  /** The game's name, or `""`. */
  game: string;
  seed: number;
  tickRate: number;
  display: Display;
}

/** All that reaches a game from outside in one tick. */
export interface Step {
  events: readonly InputEvent[];
  display: Display;
}

/** Stands between a game and all that it cannot predict: a recorder notes what passes, and a playback replaces it. */
export interface Tape {
  /** The last tick of a playback. */
  readonly lastTick?: number;
  open(opening: Opening): Opening;
  storage(real: Storage): Storage;
  beforeTick(tick: number, step: Step): Step;
  afterTick(tick: number, fingerprint: number): void;
}
