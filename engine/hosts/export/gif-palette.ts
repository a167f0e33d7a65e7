import { gifenc, type Palette } from "./gifenc.ts";

/** One slot of a GIF's 256 is kept for "unchanged". */
const MAX_COLORS = 255;

/** A palette for one frame's `0xrrggbb` colours, and each one's slot in it. It is exact if they all fit. */
export function choosePalette(colors: readonly number[]): { palette: Palette; slots: Map<number, number> } {
  const distinct = [...new Set(colors)];
  if (distinct.length <= MAX_COLORS) {
    return { palette: distinct.map(channelsOf), slots: new Map(distinct.map((color, slot) => [color, slot])) };
  }
  const palette = gifenc.quantize(Uint8Array.from(colors.flatMap((color) => [...channelsOf(color), 255])), MAX_COLORS);
  return {
    palette,
    slots: new Map(distinct.map((color) => [color, gifenc.nearestColorIndex(palette, channelsOf(color))])),
  };
}

function channelsOf(color: number): number[] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}
