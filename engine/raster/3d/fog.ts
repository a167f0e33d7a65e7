import type { Color } from "../../core/color.ts";

/** Fades things into a colour with distance. */
export interface Fog {
  /** Default black. */
  color?: Color;
  /** The distance at which fading begins. Default 0. */
  start?: number;
  /** The distance at which only fog is left. */
  end: number;
}

/** How much of what is at a distance the fog hides, from 0 to 256. */
export function fogWeight(distance: number, start: number, end: number): number {
  return distance >= end ? 256 : distance > start ? (((distance - start) * 256) / (end - start)) | 0 : 0;
}
