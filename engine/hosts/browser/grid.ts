import type { GameSettings } from "../../game/definition.ts";

/** A grid of cells that are twice as tall as wide. Their width is in the device's pixels. */
export interface Grid {
  cols: number;
  rows: number;
  cellWidth: number;
}

/** Room on a page, in CSS pixels, and the device's pixels to each of those. */
export interface Room {
  width: number;
  height: number;
  pixelRatio: number;
}

/** Every game is written for this terminal at least. */
const USUAL = [80, 24];
/** A frame that would need more cells than this gets finer glyphs instead, so that text stays readable. */
const FINEST = [160, 50];
/** In CSS pixels. Past this, a game that follows the terminal gets more cells and not larger ones. */
const ROOMY_CELL_WIDTH = 12;
/** In the device's pixels. It bounds the glyph atlas. */
const MAX_CELL_WIDTH = 64;

/** The grid that shows a game best in some room. `exact` fixes its columns and rows. */
export function gridFor(game: GameSettings, room: Room, exact?: readonly [number, number]): Grid {
  const [cols, rows] = exact ?? leastGrid(game);
  const [width, height] = [room.width * room.pixelRatio, room.height * room.pixelRatio];
  const widest = Math.max(1, Math.floor(Math.min(width / cols, height / (2 * rows), MAX_CELL_WIDTH)));
  if (exact || (game.size && ["letterbox", "crisp"].includes(game.fit ?? "letterbox")))
    return { cols, rows, cellWidth: widest };

  const cellWidth = Math.max(1, Math.min(widest, Math.floor(ROOMY_CELL_WIDTH * room.pixelRatio)));
  const across = Math.max(cols, Math.floor(width / cellWidth));
  // No terminal is shaped like an upright phone, so the grid is at most square.
  const down = Math.max(rows, Math.floor(Math.min(height / (2 * cellWidth), across / 2)));
  return { cols: across, rows: down, cellWidth };
}

function leastGrid({ size, minTerminal = [1, 1], fit = "letterbox" }: GameSettings): [number, number] {
  const [width, height] = size && fit !== "stretch" && fit !== "overscan" ? size : [1, 1];
  // A whole number of pixels to a cell keeps pixel art even.
  const step = Math.ceil(Math.max(width / FINEST[0], height / 2 / FINEST[1]));
  return [
    Math.max(USUAL[0], minTerminal[0], Math.ceil(width / step)),
    Math.max(USUAL[1], minTerminal[1], Math.ceil(height / 2 / step)),
  ];
}
