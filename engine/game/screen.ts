import type { TextLayer, TextStyle } from "../cells/text-layer.ts";
import { Viewport } from "../cells/viewport.ts";
import type { Rect } from "../core/image.ts";
import { Canvas } from "../raster/canvas.ts";
import type { Display } from "./display.ts";

/** What a game draws on: a canvas of pixels, under a layer of real characters. */
export class Screen extends Canvas {
  /** The terminal's size in cells. */
  readonly cols: number;
  readonly rows: number;
  /** The whole cells that the pixels cover, for placing text against the picture's edges. */
  readonly picture: Readonly<Rect>;
  readonly #text: TextLayer;
  readonly #viewport: Viewport;

  constructor({ cols, rows, width, height, picture }: Display, text: TextLayer) {
    super(width, height);
    this.cols = cols;
    this.rows = rows;
    const x = Math.max(0, picture.x);
    const y = Math.max(0, picture.y);
    this.picture = {
      x,
      y,
      width: Math.min(cols, Math.ceil(picture.x + picture.width)) - x,
      height: Math.min(rows, Math.ceil(picture.y + picture.height)) - y,
    };
    this.#text = text;
    this.#viewport = new Viewport(picture, width, height);
  }

  /** Writes real characters, in cells from the terminal's top left. `"\n"` starts a new row. */
  text(col: number, row: number, text: string, style?: TextStyle): void {
    if (typeof col !== "number" || typeof row !== "number" || (style !== undefined && typeof style !== "object")) {
      throw new TypeError('Cannot write text from these arguments: expected text(col, row, "Hi", { color: "red" })');
    }
    this.#text.write(col, row, text, style);
  }

  /** Fills a rectangle of cells with one character. */
  fill(col: number, row: number, width: number, height: number, character: string, style?: TextStyle): void {
    this.#text.fill(col, row, width, height, character, style);
  }

  /** The cell in which a pixel drawn now would start, for putting text beside something in the picture. */
  cellAt(x: number, y: number): { col: number; row: number } {
    const cell = this.#viewport.toCell(Math.floor(x) - this.cameraX, Math.floor(y) - this.cameraY);
    return { col: Math.floor(cell.x + 1e-9), row: Math.floor(cell.y + 1e-9) };
  }
}
