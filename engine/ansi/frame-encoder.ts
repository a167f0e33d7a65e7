import { CELL_WORDS, sameCell, UNKNOWN } from "../cells/packed-cells.ts";
import { Quantiser } from "../cells/quantiser.ts";
import type { TextLayer } from "../cells/text-layer.ts";
import type { Image } from "../core/image.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import { CellWriter } from "./cell-writer.ts";
import { checkFrame, type EncoderSettings, type FrameEncoderOptions, settle } from "./encoder-options.ts";

export type { FrameEncoderOptions };

/** Turns frames into the bytes that take a terminal from each one to the next. */
export class FrameEncoder {
  tolerance: number;
  exact = true;
  readonly #settings: EncoderSettings;
  readonly #quantiser: Quantiser;
  readonly #writer: CellWriter;
  readonly #shown: Int32Array;
  readonly #changed: Int32Array;
  readonly #out = new ByteBuffer();

  constructor(options: FrameEncoderOptions) {
    this.#settings = settle(options);
    this.tolerance = options.tolerance ?? 0;
    this.#quantiser = new Quantiser(this.#settings);
    this.#writer = new CellWriter(options.cols, this.#quantiser.style, this.#quantiser.clusters.texts);
    this.#shown = new Int32Array(this.#quantiser.cells.length).fill(UNKNOWN);
    this.#changed = new Int32Array(options.cols * options.rows);
  }

  /** The bytes that show a frame, with text over it. They are valid until the next call. */
  encode(frame: Image, text?: TextLayer): Uint8Array {
    checkFrame(frame, text, this.#settings);
    const out = this.#out;
    const { cells } = this.#quantiser;
    const { synchronizedOutput } = this.#settings.capabilities;
    this.#quantiser.quantise(frame, text);
    let count = 0;
    for (let cell = 0; cell < this.#changed.length; cell++) {
      if (!sameCell(cells, cell * CELL_WORDS, this.#shown, cell * CELL_WORDS)) this.#changed[count++] = cell;
    }
    out.length = 0;
    if (count === 0) return out.written();
    if (synchronizedOutput) out.text("\x1b[?2026h");
    this.#writer.write(out, cells, this.#changed, count);
    if (synchronizedOutput) out.text("\x1b[?2026l");
    this.#shown.set(cells);
    return out.written();
  }

  /** Makes the next frame repaint every cell, assuming nothing about the cursor or the colours. */
  invalidate(): void {
    this.#shown.fill(UNKNOWN);
    this.#writer.forget();
  }

  /** The bytes that remove what a repaint would not. */
  release(): Uint8Array {
    return new Uint8Array(0);
  }
}
