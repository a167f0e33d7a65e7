import type { Terminal } from "@xterm/headless";
import type { Grid } from "./grid.ts";
import { Atlas } from "./paint/atlas.ts";
import { canvasPainter } from "./paint/canvas-painter.ts";
import { type Painter, readTiles, TILE_WORDS, type Tiles } from "./paint/tiles.ts";
import { webglPainter } from "./paint/webgl-painter.ts";

/**
 * Shows a terminal's cells in an element. xterm.js's own renderers lack sextants and octants, and draw a glyph afresh
 * for each pair of colours, which in a shaded picture is most cells of every frame.
 */
export class Monitor {
  readonly #terminal: Terminal;
  readonly #onRenderer: (name: Painter["name"]) => void;
  #painter: Painter;
  #tiles: Tiles | undefined;
  #pixelRatio = 1;

  constructor(terminal: Terminal, parent: HTMLElement, onRenderer: (name: Painter["name"]) => void) {
    this.#terminal = terminal;
    this.#onRenderer = onRenderer;
    this.#painter = webglPainter(() => this.#fallBack()) ?? canvasPainter();
    parent.append(this.#painter.canvas);
    onRenderer(this.renderer);
  }

  /** What is painting now. */
  get renderer(): Painter["name"] {
    return this.#painter.name;
  }

  /** Where a point of the window is, in fractional cells. */
  cellAt(x: number, y: number): { col: number; row: number } {
    const { left, top, width, height } = this.#painter.canvas.getBoundingClientRect();
    return { col: ((x - left) / width) * this.#terminal.cols, row: ((y - top) / height) * this.#terminal.rows };
  }

  /** Gives the terminal and the canvas a size, and says whether the terminal's changed. */
  resize({ cols, rows, cellWidth }: Grid, pixelRatio: number): boolean {
    const before = this.#tiles;
    const isNewGrid = before?.cols !== cols || before.rows !== rows;
    const atlas = before?.atlas.cellWidth === cellWidth ? before.atlas : new Atlas(cellWidth);
    if (!isNewGrid && atlas === before.atlas && pixelRatio === this.#pixelRatio) return false;
    this.#terminal.resize(cols, rows);
    this.#pixelRatio = pixelRatio;
    this.#tiles = { cols, rows, atlas, words: new Uint32Array(cols * rows * TILE_WORDS) };
    this.#prepareCanvas();
    return isNewGrid;
  }

  /** Shows the cells as they are now. */
  paint(): void {
    if (!this.#tiles) return;
    if (this.#tiles.atlas.isFull) this.#tiles = { ...this.#tiles, atlas: new Atlas(this.#tiles.atlas.cellWidth) };
    readTiles(this.#terminal, this.#tiles);
    this.#painter.paint(this.#tiles);
  }

  /** Frees the canvas and the glyphs. */
  dispose(): void {
    this.#painter.dispose();
    this.#tiles = undefined;
  }

  #prepareCanvas(): void {
    if (!this.#tiles) return;
    const { cols, rows, atlas } = this.#tiles;
    const { canvas } = this.#painter;
    canvas.width = cols * atlas.cellWidth;
    canvas.height = rows * atlas.cellHeight;
    canvas.style.width = `${canvas.width / this.#pixelRatio}px`;
    canvas.style.height = `${canvas.height / this.#pixelRatio}px`;
    this.paint();
  }

  /** The cells live in the terminal, so a lost context loses nothing. */
  #fallBack(): void {
    const lost = this.#painter;
    this.#painter = canvasPainter();
    lost.canvas.replaceWith(this.#painter.canvas);
    lost.dispose();
    this.#prepareCanvas();
    this.#onRenderer(this.renderer);
  }
}
