import type { TextLayer } from "../cells/text-layer.ts";
import type { Capabilities, ColorDepth, RequestedMode } from "../core/capabilities.ts";
import type { KeyEvent } from "../core/input-event.ts";
import type { Services } from "../core/services.ts";
import type { Tape } from "../game/tape.ts";
import type { EngineKeys } from "./engine-keys.ts";
import type { Environment } from "./environment.ts";
import type { Log } from "./log.ts";

/** What a player or an author can decide in place of the engine. */
export interface Overrides {
  /** Replaces the game's mode. */
  mode?: RequestedMode;
  /** Replaces the detected colour depth. */
  colors?: ColorDepth;
  /** Replaces any of the detected capabilities. */
  capabilities?: Partial<Capabilities>;
  /** Leaves the Kitty keyboard protocol off, to feel the game as players without key releases do. */
  legacyInput?: boolean;
  /** Moves the engine's keys (F6 to F9), or turns them off. */
  keys?: Partial<EngineKeys>;
}

/** What a host tells a session. All times are milliseconds on one clock of the host's choosing. */
export interface SessionOptions extends Overrides {
  cols: number;
  rows: number;
  now: number;
  /** The seed of `g.random`, unless the tape has one. */
  seed: number;
  services: Pick<Services, "storage" | "speaker">;
  /** Without it, the terminal is taken to be like xterm, in 24-bit colour. */
  env?: Environment;
  tape?: Tape;
  /** A log that the host already writes to. */
  log?: Log;
  /** `false` keeps the engine's overlays and messages off the screen. */
  overlays?: boolean;
  /** `false` keeps every frame exact, and drops frames only when the host cannot write. */
  adaptive?: boolean;
  /** Reads the clock, to time frames for the debug overlay. */
  stopwatch?(): number;
  /** Gets a repaint of the whole screen, without overlays, when the screenshot key is pressed. */
  onScreenshot?(bytes: Uint8Array, cols: number, rows: number): void;
  /** Called for Ctrl+Z. Without it, that key goes to the game. */
  onSuspend?(): void;
}

/** Where a tool that lives outside the session, such as a debugger, takes part in it. */
export interface SessionHooks {
  /** Sees each key before the engine and the game do, Ctrl+C and Ctrl+Z apart. `true` keeps it from both. */
  key?(event: KeyEvent): boolean;
  /** Draws over each frame. */
  overlay?(text: TextLayer): void;
  /** Gets what the game throws in a tick or a draw. The session pauses, where it would have thrown. */
  error?(error: unknown): void;
}
