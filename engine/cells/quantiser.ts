import type { ColorDepth } from "../core/capabilities.ts";
import { type Image, pixelWords } from "../core/image.ts";
import { backdropStyle, openWindow } from "./backdrop.ts";
import { blockStyle } from "./blocks.ts";
import { brailleStyle } from "./braille.ts";
import type { CellStyle } from "./cell-style.ts";
import { ClusterTable, overlayText } from "./overlay-text.ts";
import { BLANK, CELL_WORDS, luma } from "./packed-cells.ts";
import { Palette } from "./palette.ts";
import { rampStyle } from "./ramp.ts";
import { ditheredLevels, reduceToMono, reduceToPalette } from "./reduce-colors.ts";
import { Sampler } from "./sampler.ts";
import { ShapeStyle } from "./shape.ts";
import { StillPicture } from "./still-picture.ts";
import type { TextLayer } from "./text-layer.ts";
import { isPixelMode, type Layout, placeFrame, usableRows, type Viewport } from "./viewport.ts";

/** How frames become cells. */
export interface QuantiserOptions extends Layout {
  colors: ColorDepth;
  ramp: string | undefined;
  dither: boolean;
  /** `0xbbggrr`. */
  background: number;
}

interface Placement {
  viewport: Viewport;
  sampler: Sampler;
  still: StillPicture;
}

/** The brightest background that characters are drawn straight onto. It is the first step of the usual ramp. */
const DARK = 25;

/** Turns a frame and its text into the cells that a terminal should show. */
export class Quantiser {
  readonly style: CellStyle;
  /** The latest result, laid out as `packed-cells.ts` says. */
  readonly cells: Int32Array;
  readonly clusters = new ClusterTable();
  /** Whether the latest result has text whose width terminals disagree about. */
  hasIrregularText = false;
  readonly #options: QuantiserOptions;
  readonly #margin: number;
  readonly #empty: Int32Array;
  readonly #palette: Palette | undefined;
  readonly #ditheredLevels: Uint8ClampedArray | undefined;
  #placed: Placement | undefined;

  constructor(options: QuantiserOptions) {
    const { cols, rows, colors, background } = options;
    const paper = luma(background) <= DARK ? background : 0;
    this.#options = options;
    this.style = styleOf(options, paper);
    this.#margin = this.style.solid === 0 && !isPixelMode(options.mode) ? paper : background;
    this.cells = new Int32Array(cols * rows * CELL_WORDS);
    this.#empty = new Int32Array(this.cells.length).fill(this.#margin);
    for (let at = 0; at < this.cells.length; at += CELL_WORDS) this.#empty[at] = BLANK;
    this.#palette = colors === "256" || colors === "16" ? new Palette(colors) : undefined;
    this.#ditheredLevels = options.dither && this.#palette ? ditheredLevels(this.#palette.spacing) : undefined;
  }

  /** Fills `cells`, and says where the frame was placed. `isStill` is a hint that the last frame changed nothing. */
  quantise(frame: Image, text: TextLayer | undefined, isStill = false): Viewport {
    const { cells, style } = this;
    const { cols, colors, dither, mode } = this.#options;
    const { viewport, sampler, still } = this.#place(frame);
    const { area } = sampler;
    const pixels = pixelWords(frame);
    if (!still.restore(pixels, cells)) {
      this.#fit(pixels, sampler);
      if (isStill) still.keep(pixels, cells);
    }
    this.hasIrregularText = text !== undefined && overlayText(cells, text, this.clusters, style.solid !== 0);
    if (isPixelMode(mode)) openWindow(cells, cols, area);
    if (this.#palette) reduceToPalette(cells, cols, this.#palette, style.solid, this.#ditheredLevels);
    else if (colors === "mono") reduceToMono(cells, cols, style.solid, dither);
    return viewport;
  }

  #fit(pixels: Int32Array, sampler: Sampler): void {
    const { cells, style } = this;
    const { cols, rows } = this.#options;
    const { area } = sampler;
    if (area.width < cols || area.height < rows) cells.set(this.#empty);
    for (let row = 0; row < area.height; row++) {
      sampler.sampleRow(pixels, row);
      style.fitRow(sampler.samples, area.width, cells, ((area.y + row) * cols + area.x) * CELL_WORDS);
    }
    style.finish?.(cells, area);
  }

  #place({ width, height }: Image): Placement {
    if (this.#placed?.viewport.width !== width || this.#placed.viewport.height !== height) {
      const viewport = placeFrame(this.#options, width, height);
      const grid = { width: this.#options.cols, height: usableRows(this.#options) };
      const sampler = new Sampler(viewport, grid, this.style.grain, this.#margin);
      this.#placed = { viewport, sampler, still: new StillPicture() };
    }
    return this.#placed;
  }
}

function styleOf({ mode, cols, rows, colors, ramp }: QuantiserOptions, paper: number): CellStyle {
  if (mode === "ascii") return rampStyle(paper, ramp);
  if (mode === "shape") return new ShapeStyle(cols, rows, paper);
  if (mode === "braille") return brailleStyle(paper, colors !== "mono");
  return isPixelMode(mode) ? backdropStyle() : blockStyle(mode);
}
