import { Attribute } from "../../../core/cell-grid.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "../../../vt/input-modes.ts";
import type { Bitmap } from "../../../vt/paint/bitmap.ts";
import { blockBitmap } from "../../../vt/paint/block-bitmaps.ts";
import { boxBitmap } from "../../../vt/paint/box-bitmaps.ts";

/** Tiles in each row of an atlas. */
export const ATLAS_COLUMNS = 64;
/** Marks the tile of a glyph that has colours of its own, such as an emoji. */
export const COLORED = 1 << 30;

const FONTS = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
/** Monospace fonts are about 0.6 em wide, so this many ems of a cell's width fills it. */
const FONT_SIZE = 1.64;
/** How far down a cell these lines lie. */
const BASELINE = 0.77;
const UNDERLINE = 0.88;
const STRIKE = 0.5;
/** The atlas starts afresh past this many tiles, which keeps it within any GPU's largest texture. */
const MAX_TILES = 1024;

/** A picture of each glyph in use, in white, so that one tile serves every pair of colours. Tile 0 is blank. */
export class Atlas {
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** RGBA words, `ATLAS_COLUMNS` tiles across. */
  pixels = new Uint32Array(0);
  /** Counts changes to `pixels`. */
  revision = 0;
  readonly #tiles = new Map<string, number>();
  readonly #pen: CanvasRenderingContext2D;
  #count = 1;

  constructor(cellWidth: number) {
    this.cellWidth = cellWidth;
    this.cellHeight = 2 * cellWidth;
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * cellWidth, height: this.cellHeight });
    this.#pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    this.#pen.fillStyle = "white";
    this.#pen.textAlign = "center";
    this.#makeRoom();
  }

  /** Whether it has seen so many glyphs that it should be replaced. */
  get isFull(): boolean {
    return this.#count > MAX_TILES;
  }

  /** The tile of a grapheme, perhaps with `COLORED`. The right half of a wide one is the next tile. */
  tileOf(text: string, cells: number, attributes: number): number {
    const key = attributes === 0 && cells === 1 ? text : `${cells} ${attributes} ${text}`;
    let tile = this.#tiles.get(key);
    if (tile === undefined) {
      this.#draw(text, cells * this.cellWidth, attributes);
      tile = this.#keep(cells);
      this.#tiles.set(key, tile);
    }
    return tile;
  }

  /** The index in `pixels` of a tile's top left corner. */
  startOf(tile: number): number {
    const column = tile % ATLAS_COLUMNS;
    return ((tile - column) * this.cellHeight + column) * this.cellWidth;
  }

  #draw(text: string, width: number, attributes: number): void {
    const pen = this.#pen;
    const height = this.cellHeight;
    const code = text.codePointAt(0) ?? 0;
    pen.clearRect(0, 0, 2 * this.cellWidth, height);
    // No font can be trusted to have these, or to make them meet their neighbours.
    const bitmap = blockBitmap(code) ?? boxBitmap(code);
    if (bitmap) this.#stretch(bitmap);
    else {
      const style = `${attributes & Attribute.italic ? "italic" : ""} ${attributes & Attribute.bold ? "bold" : ""}`;
      pen.font = `${style} ${FONT_SIZE * this.cellWidth}px ${FONTS}`;
      pen.fillText(text, width / 2, Math.round(BASELINE * height), width);
    }
    const thickness = Math.ceil(height / 20);
    if (attributes & Attribute.underline) pen.fillRect(0, Math.floor(UNDERLINE * height), width, thickness);
    if (attributes & Attribute.strikethrough) pen.fillRect(0, Math.floor(STRIKE * height), width, thickness);
  }

  /** Every edge lands on a whole pixel, so there are no seams. */
  #stretch(bitmap: Bitmap): void {
    const edge = (index: number): number => Math.round((index * this.cellWidth) / CELL_WIDTH);
    for (let y = 0; y < CELL_HEIGHT; y++) {
      for (let x = 0; x < CELL_WIDTH; x++) {
        if (bitmap[y] & (0x80 >> x)) this.#pen.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
      }
    }
  }

  #keep(cells: number): number {
    const { cellWidth, cellHeight } = this;
    const first = this.#count;
    let isColored = false;
    this.#count += cells;
    this.#makeRoom();
    for (let cell = 0; cell < cells; cell++) {
      const words = new Uint32Array(this.#pen.getImageData(cell * cellWidth, 0, cellWidth, cellHeight).data.buffer);
      // Some browsers add a little noise to what is read back, so nearly white counts as white.
      isColored ||= words.some((word) => word >>> 24 > 127 && (word & 0xe0e0e0) !== 0xe0e0e0);
      for (let y = 0, at = this.startOf(first + cell); y < cellHeight; y++, at += ATLAS_COLUMNS * cellWidth) {
        this.pixels.set(words.subarray(y * cellWidth, (y + 1) * cellWidth), at);
      }
    }
    this.revision++;
    return isColored ? first | COLORED : first;
  }

  #makeRoom(): void {
    const length = Math.ceil(this.#count / ATLAS_COLUMNS) * ATLAS_COLUMNS * this.cellWidth * this.cellHeight;
    if (length <= this.pixels.length) return;
    const pixels = new Uint32Array(length);
    pixels.set(this.pixels);
    this.pixels = pixels;
  }
}
