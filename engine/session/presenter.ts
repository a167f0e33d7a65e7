import { FrameEncoder } from "../ansi/frame-encoder.ts";
import { chooseMode } from "../cells/choose-mode.ts";
import { isPixelMode } from "../cells/viewport.ts";
import type { GameSettings } from "../game/definition.ts";
import type { Display } from "../game/display.ts";
import { joinBytes, NO_BYTES } from "./bytes.ts";
import type { Picture } from "./view.ts";

/** Keeps an encoder that fits the game and the terminal, and replaces it when either changes. */
export class Presenter {
  #current: { encoder: FrameEncoder; settings: GameSettings; drawnFor: Display; terminal: Display } | undefined;

  /** Whether the screen shows the last frame with no approximation. */
  get exact(): boolean {
    return this.#current?.encoder.exact ?? true;
  }

  /** The bytes that take the screen to this picture, valid until the next call. */
  encode(picture: Picture, terminal: Display, tolerance: number): Uint8Array {
    const { settings, display: drawnFor } = picture;
    let current = this.#current;
    let before = NO_BYTES;
    if (current?.settings !== settings || current.drawnFor !== drawnFor || current.terminal !== terminal) {
      before = this.release();
      if (!coversTerminal(drawnFor, terminal)) before = joinBytes(before, "\x1b[0m\x1b[H\x1b[J");
      current = { encoder: this.#encoderFor(settings, drawnFor, terminal), settings, drawnFor, terminal };
      this.#current = current;
    }
    current.encoder.tolerance = tolerance;
    return joinBytes(before, current.encoder.encode(picture.frame, picture.text));
  }

  /** A repaint of the whole picture in characters, which leaves the screen's own state alone. */
  repaint({ frame, text, settings, display }: Picture): Uint8Array {
    const mode = isPixelMode(display.mode) ? chooseMode("auto", display.capabilities) : display.mode;
    return this.#encoderFor(settings, { ...display, mode }, display).encode(frame, text);
  }

  /** Makes the next frame repaint every cell. */
  invalidate(): void {
    this.#current?.encoder.invalidate();
  }

  /** Lets go of the screen, and gives the bytes that remove what a repaint would not. */
  release(): Uint8Array {
    const bytes = this.#current?.encoder.release() ?? NO_BYTES;
    this.#current = undefined;
    return bytes;
  }

  #encoderFor({ fit, ramp, dither, background }: GameSettings, drawnFor: Display, terminal: Display): FrameEncoder {
    const { cols, rows } = drawnFor;
    const capabilities = { ...terminal.capabilities };
    const mode = chooseMode(drawnFor.mode, capabilities);
    if (!isPixelMode(mode)) {
      // A replay's text was placed for the recorded shape of cell.
      capabilities.cellWidth = drawnFor.capabilities.cellWidth;
      capabilities.cellHeight = drawnFor.capabilities.cellHeight;
    }
    // Erasing and scrolling reach to the terminal's edge, which is then not the picture's.
    if (!coversTerminal(drawnFor, terminal)) Object.assign(capabilities, { backgroundErase: false, scrolling: false });
    const { colors } = capabilities;
    return new FrameEncoder({ cols, rows, mode, colors, fit, ramp, dither, background, capabilities });
  }
}

function coversTerminal(drawnFor: Display, terminal: Display): boolean {
  return drawnFor.cols === terminal.cols && drawnFor.rows === terminal.rows;
}
