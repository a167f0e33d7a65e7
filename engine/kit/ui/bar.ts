import { type Color, mix } from "../../core/color.ts";
import { clamp } from "../../core/math.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { type Area, areaOf, glyphsFor } from "./place.ts";

/** A bar's place and look. */
export interface BarOptions extends Partial<Area> {
  /** Default green. */
  color?: Color;
  /** Default black. */
  background?: Color;
}

/** Draws a bar that is `fraction` full, 20 cells wide by default. Only 0 looks empty, and only 1 looks full. */
export function drawBar<State>(g: Game<State>, screen: Screen, fraction: number, options: BarOptions = {}): void {
  const { col, row, width, height } = areaOf(g.display, options, { width: 20, height: 1 });
  if (width === 0) return;
  const { color = "limegreen", background = "black" } = options;
  const { bar } = glyphsFor(g.display);
  const stepsInCell = bar.length - 1;
  const most = width * stepsInCell;
  const steps = fraction >= 1 ? most : fraction > 0 ? clamp(Math.round(fraction * most), 1, Math.max(1, most - 1)) : 0;
  const full = Math.floor(steps / stepsInCell);
  const part = steps % stepsInCell;
  // The empty part has a glyph of its own, so that the bar reads without colour.
  screen.fill(col + full, row, width - full, height, bar[0], { color, background });
  screen.fill(col, row, full, height, bar[stepsInCell], { color, background });
  if (part > 0) screen.fill(col + full, row, 1, height, bar[part], { color, background: mix(background, color, 0.15) });
}
