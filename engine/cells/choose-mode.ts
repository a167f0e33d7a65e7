import { type Capabilities, GLYPH_SETS, MODES, type Mode, type RequestedMode } from "../core/capabilities.ts";

/** The modes that a terminal is known to draw, in the order that the mode key visits them. */
export function availableModes(capabilities: Capabilities): Mode[] {
  return MODES.filter((mode) => canDraw(mode, capabilities));
}

/** The mode to use. `"auto"`, and any mode that the terminal lacks, become the finest one that it has. */
export function chooseMode(requested: RequestedMode, capabilities: Capabilities): Mode {
  const wanted: Mode[] = requested === "auto" ? [] : [requested];
  if (requested === "kitty" || requested === "sixel") wanted.push("kitty", "sixel");
  return wanted.find((mode) => canDraw(mode, capabilities)) ?? capabilities.glyphs;
}

function canDraw(mode: Mode, capabilities: Capabilities): boolean {
  const inColor = capabilities.colors !== "mono";
  if (mode === "kitty") return inColor && capabilities.kittyGraphics;
  // A sixel picture is measured in pixels, so one of unknown size could scroll the screen.
  if (mode === "sixel") return inColor && capabilities.sixel && capabilities.cellHeight > 0;
  const needed = mode === "shape" ? "ascii" : mode === "braille" ? "quadrant" : mode;
  return GLYPH_SETS.indexOf(needed) <= GLYPH_SETS.indexOf(capabilities.glyphs);
}
