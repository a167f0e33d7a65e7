/** What a program has asked for that changes the bytes that its terminal sends. */
export interface InputModes {
  /** The Kitty keyboard flags in force, or 0. */
  keyboardFlags: number;
  /** Mode 1: arrows, Home and End start with `ESC O`. */
  applicationCursor: boolean;
  /** Modes 9, 1000, 1002 and 1003. */
  mouseTracking: "off" | "press" | "click" | "drag" | "motion";
  /** The original three bytes, or modes 1006 and 1016. */
  mouseEncoding: "legacy" | "sgr" | "pixels";
  /** Mode 1004. */
  focusReports: boolean;
  /** Mode 2004. */
  bracketedPaste: boolean;
}

/** A cell's size in pixels, in pictures and in replies alike. */
export const CELL_WIDTH = 8;
/** See `CELL_WIDTH`. */
export const CELL_HEIGHT = 16;
