import type { Capabilities, Mode, RequestedMode } from "../core/capabilities.ts";
import type { Rect } from "../core/image.ts";

/** All that a game can know about its screen. It is plain data, so that a replay can record it. */
export interface Display {
  /** The terminal's size in cells. */
  readonly cols: number;
  readonly rows: number;
  /** The frame's size in pixels. */
  readonly width: number;
  readonly height: number;
  /** The cells that the frame covers. Under overscan it reaches past the terminal's edges. */
  readonly picture: Readonly<Rect>;
  readonly mode: Mode;
  readonly requestedMode: RequestedMode;
  readonly capabilities: Readonly<Capabilities>;
}

/** What a game can ask of its terminal. */
export interface TerminalControls {
  /** Sets the window's title until the game ends. */
  setTitle(title: string): void;
  /** Puts text on the clipboard, where the terminal allows that. */
  copy(text: string): void;
  /** Repaints every cell with the next frame. */
  invalidate(): void;
  /** Asks for another mode. One that the terminal lacks steps down. */
  setMode(mode: RequestedMode): void;
}
