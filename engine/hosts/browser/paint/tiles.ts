import type { IBufferCell, Terminal } from "@xterm/headless";
import { Attribute, INDEXED } from "../../../core/cell-grid.ts";
import { BACKGROUND, FOREGROUND, resolveColor } from "../../../vt/palette.ts";
import { type Atlas, COLORED } from "./atlas.ts";

/** A cell's words: its tile, then its ink and its paper as `0xrrggbb`. */
export const TILE_WORDS = 3;

/** A screen, ready to paint. */
export interface Tiles {
  cols: number;
  rows: number;
  words: Uint32Array;
  atlas: Atlas;
}

/** Puts tiles on a canvas of its own, which has one pixel for each of the device's. */
export interface Painter {
  readonly name: "webgl" | "canvas";
  readonly canvas: HTMLCanvasElement;
  paint(tiles: Tiles): void;
  /** Frees the canvas's memory. */
  dispose(): void;
}

/** Fills `tiles` from a terminal of the same size. */
export function readTiles(terminal: Terminal, { cols, rows, words, atlas }: Tiles): void {
  const buffer = terminal.buffer.active;
  const cell = buffer.getNullCell();
  for (let row = 0, at = 0; row < rows; row++) {
    const line = buffer.getLine(row);
    for (let col = 0, tile = 0; col < cols; col++, at += TILE_WORDS) {
      line?.getCell(col, cell);
      const width = cell.getWidth();
      if (width > 0) tile = atlas.tileOf(cell.getChars() || " ", width, attributesOf(cell));
      // The cell after a wide one is its right half. Any other of no width is blank.
      else tile = col > 0 && line?.getCell(col - 1)?.getWidth() === 2 ? tile + 1 : 0;

      let ink = colorOf(cell.getFgColor(), cell.isFgRGB(), FOREGROUND);
      let paper = colorOf(cell.getBgColor(), cell.isBgRGB(), BACKGROUND);
      if (cell.isInverse()) [ink, paper] = [paper, ink];
      if (cell.isDim()) ink = ((ink & 0xfefefe) + (paper & 0xfefefe)) >> 1;
      words[at] = cell.isInvisible() ? 0 : tile & ~COLORED;
      words[at + 1] = tile & COLORED ? 0xffffff : ink;
      words[at + 2] = paper;
    }
  }
}

function colorOf(color: number, isRgb: boolean, fallback: number): number {
  if (isRgb) return color;
  return color < 0 ? fallback : resolveColor(INDEXED + color, fallback);
}

/** The attributes that change a glyph's shape. */
function attributesOf(cell: IBufferCell): number {
  return (
    (cell.isBold() ? Attribute.bold : 0) |
    (cell.isItalic() ? Attribute.italic : 0) |
    (cell.isUnderline() ? Attribute.underline : 0) |
    (cell.isStrikethrough() ? Attribute.strikethrough : 0)
  );
}
