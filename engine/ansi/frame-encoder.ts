import { Quantiser } from "../cells/quantiser.ts";
import type { TextLayer } from "../cells/text-layer.ts";
import { isPixelMode } from "../cells/viewport.ts";
import type { Image } from "../core/image.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import { CellScreen } from "./cell-screen.ts";
import {
  checkFrame,
  checkTolerance,
  type EncoderSettings,
  type FrameEncoderOptions,
  settle,
} from "./encoder-options.ts";
import { DELETE_KITTY_IMAGES } from "./kitty-graphics.ts";
import { PixelScreen } from "./pixel-screen.ts";

export type { FrameEncoderOptions };

const BEGIN_UPDATE = "\x1b[?2026h";
const END_UPDATE = "\x1b[?2026l";
/** Graphemes are forgotten, at the cost of a repaint, when this many more than the screen holds have been seen. */
const SPARE_CLUSTERS = 4096;

/**
 * Turns frames into the bytes that take a terminal from each one to the next.
 *
 * ```ts
 * import { FrameEncoder } from "glyphcade/terminal";
 *
 * const encoder = new FrameEncoder({ cols: 80, rows: 24, mode: "half", colors: "truecolor" });
 * process.stdout.write(encoder.encode({ width: 80, height: 48, data: new Uint8Array(80 * 48 * 4).fill(128) }));
 * ```
 */
export class FrameEncoder {
  readonly #settings: EncoderSettings;
  readonly #quantiser: Quantiser;
  readonly #screen: CellScreen;
  readonly #pixels: PixelScreen | undefined;
  readonly #out = new ByteBuffer();
  #tolerance = 0;

  constructor(options: FrameEncoderOptions) {
    this.#settings = settle(options);
    this.tolerance = options.tolerance ?? 0;
    this.#quantiser = new Quantiser(this.#settings);
    this.#screen = new CellScreen(this.#settings, this.#out, this.#quantiser);
    this.#pixels = isPixelMode(options.mode) ? new PixelScreen(this.#settings, this.#out) : undefined;
  }

  /** The largest error allowed in a colour channel of a cell. It saves bytes in truecolour only. */
  get tolerance(): number {
    return this.#tolerance;
  }

  set tolerance(tolerance: number) {
    checkTolerance(tolerance);
    this.#tolerance = tolerance;
  }

  /** False while the screen holds an approximation, which encoding again at tolerance 0 repairs. */
  get exact(): boolean {
    return this.#screen.exact;
  }

  /** The bytes that show a frame with text over it, or none if nothing changed. They last until the next call. */
  encode(frame: Image, text?: TextLayer): Uint8Array {
    checkFrame(frame, text, this.#settings);
    const { cols, rows, capabilities } = this.#settings;
    const out = this.#out;
    const quantiser = this.#quantiser;
    if (quantiser.clusters.texts.length > cols * rows + SPARE_CLUSTERS) {
      quantiser.clusters.clear();
      this.invalidate();
    }
    const viewport = quantiser.quantise(frame, text, out.length === 0);
    out.length = 0;
    if (capabilities.synchronizedOutput) out.text(BEGIN_UPDATE);
    const start = out.length;
    this.#screen.update(this.#tolerance);
    this.#pixels?.update(frame, viewport, quantiser.cells);
    if (out.length === start) out.length = 0;
    else if (capabilities.synchronizedOutput) out.text(END_UPDATE);
    return out.written();
  }

  /** Makes the next frame repaint every cell, assuming nothing about the cursor or the colours. */
  invalidate(): void {
    this.#screen.forget();
    this.#pixels?.forget();
  }

  /** The bytes that remove what a repaint would not. Send them before replacing this encoder, and at exit. */
  release(): Uint8Array {
    this.#pixels?.forget();
    return new TextEncoder().encode(this.#settings.mode === "kitty" ? DELETE_KITTY_IMAGES : "");
  }
}
