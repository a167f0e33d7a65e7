import type { Capabilities } from "../../core/capabilities.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "../../vt/input-modes.ts";

/** What xterm.js does together with this host, which paints its cells and encodes its input. */
export const BROWSER_CAPABILITIES: Readonly<Capabilities> = Object.freeze({
  name: "xterm.js",
  colors: "truecolor",
  glyphs: "octant",
  keyboardFlags: 31,
  // A frame is painted only once it has all been read.
  synchronizedOutput: false,
  pixelMouse: true,
  kittyGraphics: false,
  sixel: false,
  // The unit of mouse reports. A cell has this shape at every size.
  cellWidth: CELL_WIDTH,
  cellHeight: CELL_HEIGHT,
  backgroundErase: true,
  scrolling: true,
  repeat: false,
  spillingBlocks: false,
});
