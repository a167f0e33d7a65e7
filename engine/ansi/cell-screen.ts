import { UNKNOWN } from "../cells/packed-cells.ts";
import type { Quantiser } from "../cells/quantiser.ts";
import { isPixelMode } from "../cells/viewport.ts";
import { Approximator } from "./approximate.ts";
import type { ByteBuffer } from "./byte-buffer.ts";
import { CellWriter } from "./cell-writer.ts";
import type { EncoderSettings } from "./encoder-options.ts";
import { expectOverruns } from "./irregular-text.ts";
import { PaintOrder } from "./paint-order.ts";
import { Scroller } from "./scroller.ts";
import { expectSpills } from "./spill.ts";

/** When more of the screen than this changes, grouping by colour is worth its time only if bytes are short. */
const MOST_GROUPED_SHARE = 1 / 3;
/** Warming up follows this many frames after the first, and costs each about half a millisecond. */
const WARM_UP_FRAMES = 4;
const MOST_WARM_UP_CALLS = 20_000;
const NO_CELLS = new Int32Array(0);

/** Knows which cells a terminal shows, and brings it to others in few bytes. */
export class CellScreen {
  /** Whether the terminal shows the latest cells, and not an approximation of them. */
  exact = true;
  readonly #settings: EncoderSettings;
  readonly #shown: Int32Array;
  /** The latest true cells. It is kept only while they differ from those shown. */
  readonly #intended: Int32Array;
  readonly #order: PaintOrder;
  readonly #writer: CellWriter;
  readonly #approximator: Approximator;
  readonly #scroller: Scroller | undefined;
  readonly #quantiser: Quantiser;
  #paintedFrames = 0;
  #isKnown = false;
  #showsIrregularText = false;

  constructor(settings: EncoderSettings, out: ByteBuffer, quantiser: Quantiser) {
    const { style, cells, clusters } = quantiser;
    const { cols, rows, capabilities } = settings;
    this.#settings = settings;
    this.#quantiser = quantiser;
    this.#shown = new Int32Array(cells.length).fill(UNKNOWN);
    this.#intended = new Int32Array(cells.length);
    this.#order = new PaintOrder(cols * rows);
    this.#writer = new CellWriter(settings, out, cells, style, clusters.texts);
    this.#approximator = new Approximator(style.solid);
    this.#scroller = capabilities.scrolling && !isPixelMode(settings.mode) ? new Scroller(cols, rows, out) : undefined;
  }

  /** Assumes nothing about the terminal from now on. */
  forget(): void {
    this.#shown.fill(UNKNOWN);
    this.#writer.forget();
    this.#isKnown = false;
  }

  /** Writes what brings the terminal to the quantiser's cells, within `tolerance`. It may change those cells. */
  update(tolerance: number): void {
    const { cols, rows, colors, capabilities } = this.#settings;
    const { cells, clusters, hasIrregularText, style } = this.#quantiser;
    const shown = this.#shown;
    const order = this.#order;
    order.findChanges(cells, shown);
    const screens = { cells, old: this.exact ? shown : this.#intended, shown, irregular: this.#showsIrregularText };
    const scrolled = this.#isKnown && this.#scroller?.scroll(screens, order);
    if (hasIrregularText) expectOverruns(cells, shown, clusters.texts);
    if (scrolled || hasIrregularText) order.findChanges(cells, shown);
    this.#showsIrregularText = hasIrregularText;
    this.#isKnown = this.exact = true;
    if (order.count === 0) return;
    if (tolerance >= 1 && colors === "truecolor") {
      this.#intended.set(cells);
      this.exact = this.#approximator.approximate(cells, shown, order, Math.floor(tolerance));
    }
    if (capabilities.spillingBlocks) {
      expectSpills(cells, shown, order, { cols, hasBlocks: style.solid !== 0 });
      order.findChanges(cells, shown);
    }
    const worthGrouping = tolerance >= 1 || order.count <= cols * rows * MOST_GROUPED_SHARE;
    // Irregular text must be painted before the cells that it may run over.
    if (!hasIrregularText && colors === "truecolor" && worthGrouping) order.groupByColor(cells);
    this.#writer.write(order);
    shown.set(cells);
    if (++this.#paintedFrames > 1 && this.#paintedFrames <= 1 + WARM_UP_FRAMES) this.#warmUp();
  }

  /**
   * Bun fully optimises a function only after it has been called, or has gone round its loops, enough times. At a call
   * a row, the hot loops would run at half speed for a game's first seconds. Calls with no work in them count too.
   */
  #warmUp(): void {
    const { style } = this.#quantiser;
    const order = this.#order;
    const calls = Math.min(2 * order.list.length, MOST_WARM_UP_CALLS);
    const paintsMuch = order.count * 8 > order.list.length;
    for (let call = 0; call < calls; call++) style.fitRow(NO_CELLS, 0, NO_CELLS, 0);
    for (let call = 0; call < calls; call++) order.findChanges(NO_CELLS, NO_CELLS);
    for (let call = 0; call < calls && paintsMuch; call++) this.#writer.idle(NO_CELLS);
  }
}
