import type { Fit, RequestedMode } from "../core/capabilities.ts";
import type { Color } from "../core/color.ts";
import type { Actions } from "../input/actions.ts";
import { checkDefinition } from "./check-definition.ts";
import type { Game } from "./game.ts";
import type { Screen } from "./screen.ts";

/** One step of a tick. */
export type System<State = unknown> = (g: Game<State>) => void;
/** One step of drawing a frame. It must not change the game: frames are skipped when the terminal is slow. */
export type DrawSystem<State = unknown> = (g: Game<State>, screen: Screen) => void;

/** A part of a game with its own entities and timers, which end when it does. */
export interface Scene<State = unknown> {
  /** Runs once, before the first tick. */
  start?: System<State>;
  /** Runs every tick, in order. The stock `movement` system follows, unless the list places it. */
  update?: System<State> | readonly System<State>[];
  /** Runs every frame, in order. The stock `drawSprites` system follows, unless the list places it. */
  draw?: DrawSystem<State> | readonly DrawSystem<State>[];
}

/** How a game meets the terminal. */
export interface GameSettings {
  /** Names the game's saves, replays and screenshots. */
  name?: string;
  /** The frame's width and height in pixels. Without it, the frame follows the terminal. */
  size?: readonly [width: number, height: number];
  /** On a smaller terminal the game pauses under a notice. */
  minTerminal?: readonly [cols: number, rows: number];
  /** How pixels become characters. Default `"ascii"`. */
  mode?: RequestedMode;
  /** How a frame of fixed size is placed. Default `"letterbox"`. */
  fit?: Fit;
  /** The characters of `"ascii"` mode, darkest first. */
  ramp?: string;
  /** Whether to dither on terminals with few colours. */
  dither?: boolean;
  /** The colour that each frame starts as. Default black. */
  background?: Color;
  /** Ticks a second. Default 60. */
  tickRate?: number;
  /** Ticks only on input, while a timer runs, or after `g.wake()`, and so uses no CPU while idle. */
  onDemand?: boolean;
  /** Turns on mouse reports, which takes text selection away from the player. */
  mouse?: boolean;
  /** Names for groups of keys, which `g.input` takes wherever it takes a key. */
  actions?: Actions;
}

/** A whole game. Its own `update` and `draw` always run, before those of its scenes. */
export interface GameDefinition<State = unknown> extends GameSettings, Scene<NoInfer<State>> {
  /** Makes `g.state`, afresh for each run. */
  state?: () => State;
  /** The first one starts the game, unless `start` goes to another. */
  scenes?: Readonly<Record<string, Scene<NoInfer<State>>>>;
}

/**
 * Checks a game's definition and gives it back, typed. Nothing starts until a host runs it.
 *
 * ```ts
 * import { defineGame } from "glyphcade";
 *
 * export default defineGame({ draw: (_g, screen) => screen.text(0, 0, "Hello") });
 * ```
 */
export function defineGame<State = object>(definition: GameDefinition<State> = {}): GameDefinition<State> {
  checkDefinition(definition);
  return definition;
}
