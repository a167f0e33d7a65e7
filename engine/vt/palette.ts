import { DEFAULT_COLOR, INDEXED } from "../core/cell-grid.ts";

/** The terminal's own text colour. Users' snapshots depend on every colour here, so none ever changes. */
export const FOREGROUND = 0xe5e5e5;
/** The terminal's own background. */
export const BACKGROUND = 0x000000;

/** The first 16 of xterm's palette. */
const ANSI = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
  0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
const FIRST_GREY = 232;

/** A cell's colour as `0xrrggbb`. */
export function resolveColor(color: number, fallback: number): number {
  if (color < INDEXED) return color;
  if (color === DEFAULT_COLOR) return fallback;
  const slot = color & 255;
  if (slot < ANSI.length) return ANSI[slot];
  if (slot >= FIRST_GREY) return (8 + 10 * (slot - FIRST_GREY)) * 0x010101;
  const cube = slot - ANSI.length;
  return (CUBE_LEVELS[(cube / 36) | 0] << 16) | (CUBE_LEVELS[((cube / 6) | 0) % 6] << 8) | CUBE_LEVELS[cube % 6];
}
