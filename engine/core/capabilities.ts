/** The ways to turn pixels into characters. */
export const CELL_MODES = ["ascii", "shape", "half", "quadrant", "sextant", "octant", "braille"] as const;
/** Every way to show a frame: characters, or real pixels. */
export const MODES = [...CELL_MODES, "kitty", "sixel"] as const;
/** The sets of glyphs that a terminal may draw. Each includes those before it. */
export const GLYPH_SETS = ["ascii", "half", "quadrant", "sextant", "octant"] as const;
/** How many colours a terminal shows, most first. */
export const COLOR_DEPTHS = ["truecolor", "256", "16", "mono"] as const;
/** The ways to place a frame on a grid of another shape. */
export const FITS = ["letterbox", "crisp", "stretch", "overscan", "native"] as const;

/** A way to show a frame. */
export type Mode = (typeof MODES)[number];
/** A mode, or `"auto"` for the finest character mode that the terminal is known to draw. */
export type RequestedMode = Mode | "auto";
/** How many colours a terminal shows. */
export type ColorDepth = (typeof COLOR_DEPTHS)[number];
/** A way to place a frame on a grid of another shape. */
export type Fit = (typeof FITS)[number];

/** What a terminal can do, as learnt from the environment and from its replies. */
export interface Capabilities {
  /** The terminal's name and version, or `""`. */
  name: string;
  colors: ColorDepth;
  /** The finest glyphs that it is known to draw. `"ascii"` means no UTF-8. */
  glyphs: (typeof GLYPH_SETS)[number];
  /** The Kitty keyboard flags that it confirmed, or 0. */
  keyboardFlags: number;
  synchronizedOutput: boolean;
  /** Whether it reports the mouse in pixels. */
  pixelMouse: boolean;
  kittyGraphics: boolean;
  sixel: boolean;
  /** A cell's size in pixels, or 0 when unknown: cells are then taken to be twice as tall as wide. */
  cellWidth: number;
  cellHeight: number;
  /** Whether erasing fills with the current background, and so can stand in for spaces. */
  backgroundErase: boolean;
  /** Whether scroll regions, and inserting and deleting lines and characters, are safe. */
  scrolling: boolean;
  /** Whether it repeats any character, ASCII or not, on request (REP). */
  repeat: boolean;
  /** Whether its block glyphs reach into the cells beside them, which must then be repainted with them. */
  spillingBlocks: boolean;
}

/** An xterm-like terminal that has answered no query. */
export const BASIC_CAPABILITIES: Readonly<Capabilities> = Object.freeze({
  name: "",
  colors: "truecolor",
  glyphs: "half",
  keyboardFlags: 0,
  synchronizedOutput: false,
  pixelMouse: false,
  kittyGraphics: false,
  sixel: false,
  cellWidth: 0,
  cellHeight: 0,
  backgroundErase: true,
  scrolling: true,
  repeat: false,
  spillingBlocks: false,
});

/** Whether a terminal has confirmed the Kitty keyboard flag for repeats and releases. */
export function reportsReleases({ keyboardFlags }: Capabilities): boolean {
  return (keyboardFlags & 2) !== 0;
}
