import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { type Area, areaOf, colorsOf, glyphsFor, type Look } from "./place.ts";
import { cut } from "./wrap.ts";

/** A panel's place and look. With no size it fills the terminal. */
export interface PanelOptions extends Partial<Area>, Look {
  /** Shown in the top border. */
  title?: string;
  /** Default `"single"`. */
  border?: "single" | "double" | "none";
}

/** Draws a filled box with a border, and gives the area inside it, less a column of margin on each side. */
export function drawPanel<State>(g: Game<State>, screen: Screen, options: PanelOptions = {}): Area {
  const { title, border = "single" } = options;
  if (!["single", "double", "none"].includes(border)) {
    throw new TypeError(`Cannot draw the border ${JSON.stringify(border)}: expected "single", "double" or "none"`);
  }
  const area = areaOf(g.display, options, { width: Infinity, height: Infinity });
  const { col, row, width, height } = area;
  const { color, background, accent } = colorsOf(options);
  const style = { color, background };
  screen.fill(col, row, width, height, " ", style);
  if (border !== "none" && width > 1 && height > 1) {
    const glyphs = glyphsFor(g.display);
    const [topLeft, topRight, bottomLeft, bottomRight, across, upright] = glyphs[border];
    for (const edge of [row, row + height - 1]) screen.fill(col, edge, width, 1, across, style);
    for (const edge of [col, col + width - 1]) screen.fill(edge, row, 1, height, upright, style);
    screen.text(col, row, topLeft, style);
    screen.text(col + width - 1, row, topRight, style);
    screen.text(col, row + height - 1, bottomLeft, style);
    screen.text(col + width - 1, row + height - 1, bottomRight, style);
    if (title && width > 6) {
      screen.text(col + 2, row, ` ${cut(title, width - 6, glyphs.more)} `, { color: accent, bold: true });
    }
  }
  return inside(area, options, 2);
}

/** What a border leaves of an area, when it takes `columns` on each side. */
export function inside(area: Area, { border }: PanelOptions, columns: number): Area {
  if (border === "none") return area;
  const { col, row, width, height } = area;
  return { col: col + columns, row: row + 1, width: Math.max(0, width - 2 * columns), height: Math.max(0, height - 2) };
}
