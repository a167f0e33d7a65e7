import { cellSize, type Size, usableRows, type Viewport } from "../cells/viewport.ts";
import { type Image, pixelWords } from "../core/image.ts";
import type { ByteBuffer } from "./byte-buffer.ts";
import type { EncoderSettings } from "./encoder-options.ts";
import { KittyWriter } from "./kitty-graphics.ts";
import { PixelPicture } from "./pixel-picture.ts";
import { SixelWriter } from "./sixel.ts";

/** A Kitty terminal scales images itself, so on a dense display it is sent no more lines a cell than this. */
const MOST_KITTY_LINES = 24;

/** Knows which real pixels a terminal shows, and sends those that a new frame changes. */
export class PixelScreen {
  readonly #settings: EncoderSettings;
  readonly #writer: KittyWriter | SixelWriter;
  #shown: { viewport: Viewport; picture: PixelPicture } | undefined;

  constructor(settings: EncoderSettings, out: ByteBuffer) {
    this.#settings = settings;
    this.#writer = settings.mode === "kitty" ? new KittyWriter(out) : new SixelWriter(out);
  }

  /** Assumes nothing about the terminal from now on. */
  forget(): void {
    this.#shown = undefined;
  }

  /** Sends a frame. `cells` are those that the terminal has just been brought to. */
  update(frame: Image, viewport: Viewport, cells: Int32Array): void {
    const { cols, background } = this.#settings;
    const writer = this.#writer;
    if (this.#shown?.viewport !== viewport) {
      const grid = { width: cols, height: usableRows(this.#settings) };
      const picture = new PixelPicture(viewport, grid, this.#cellSize(), background);
      this.#shown = { viewport, picture };
      if (writer instanceof KittyWriter) writer.clear();
    }
    const { picture } = this.#shown;
    picture.update(pixelWords(frame), cells, cols);
    writer.write(picture);
    picture.stale.fill(0);
  }

  #cellSize(): Size {
    const { width, height } = cellSize(this.#settings.capabilities);
    const density = this.#writer instanceof KittyWriter ? Math.ceil(height / MOST_KITTY_LINES) : 1;
    return { width: Math.ceil(width / density), height: Math.ceil(height / density) };
  }
}
