/** What every widget shares: where it is, its colours, and the characters that it is drawn with. */
import type { Color } from "../../core/color.ts";
import type { Display } from "../../game/display.ts";
import type { Game } from "../../game/game.ts";

/** A rectangle of terminal cells. */
export interface Area {
  col: number;
  row: number;
  width: number;
  height: number;
}

/** A widget's colours. */
export interface Look {
  /** The text. Default white. */
  color?: Color;
  /** Default black. */
  background?: Color;
  /** Titles, the selected item, the cursor. Default gold. */
  accent?: Color;
}

/** Options, or a function that makes them from the game each time that they are needed. It must change nothing. */
export type Live<Options, State> = Options | ((g: Game<State>) => Options);

/** The options as they are now. */
export function current<Options extends object, State>(options: Live<Options, State>, g: Game<State>): Options {
  return typeof options === "function" ? options(g) : options;
}

/** A look with its defaults filled in. */
export function colorsOf({ color = "white", background = "black", accent = "gold" }: Look): Required<Look> {
  return { color, background, accent };
}

/** A place in whole cells. A missing size is the natural one, cut to the terminal; a missing position is centred. */
export function areaOf(
  { cols, rows }: Display,
  place: Partial<Area>,
  natural: { width: number; height: number },
): Area {
  const whole = (name: keyof Area, fallback: number): number => {
    const value = place[name] ?? fallback;
    if (Number.isFinite(value)) return Math.floor(value);
    throw new TypeError(`Cannot place a widget: found ${name}: ${value}, expected a number of cells`);
  };
  const width = Math.max(0, whole("width", Math.min(natural.width, cols - (place.col ?? 0)) || 0));
  const height = Math.max(0, whole("height", Math.min(natural.height, rows - (place.row ?? 0)) || 0));
  return { col: whole("col", (cols - width) / 2), row: whole("row", (rows - height) / 2), width, height };
}

/** Whether a cell lies in an area. */
export function contains(area: Area, { col, row }: { col: number; row: number }): boolean {
  return col >= area.col && col < area.col + area.width && row >= area.row && row < area.row + area.height;
}

const PLAIN = { single: "++++-|", double: "++++=|", up: "^", down: "v", more: "~", bar: "-#" };
// Only characters that even the Linux console has.
const BASIC = { single: "┌┐└┘─│", double: "╔╗╚╝═║", up: "↑", down: "↓", more: "~", bar: "░▌█" };
const FINE = { ...BASIC, more: "…", bar: "░▏▎▍▌▋▊▉█" };

/** The characters that the terminal can draw. A border is four corners and two sides; a bar goes from empty to full. */
export function glyphsFor({ capabilities: { glyphs } }: Display): typeof PLAIN {
  return glyphs === "ascii" ? PLAIN : glyphs === "half" ? BASIC : FINE;
}
