import { FrameEncoder, type FrameEncoderOptions, type Image } from "../../engine/terminal.ts";
import { scenes } from "../../tests/support/scenes.ts";
import { measure } from "./measure.ts";

/** The grid on which the peers were measured. */
export const COLS = 200;
export const ROWS = 50;

/** Successive frames of a named scene. */
export function sceneFrames(
  name: string,
  { width = COLS * 2, height = ROWS * 4, count = 120, seed = 0 } = {},
): Image[] {
  const scene = scenes[name as keyof typeof scenes];
  return Array.from({ length: count }, (_, frame) => ({ width, height, data: scene(width, height, frame, seed) }));
}

/** The median milliseconds to encode one of `frames`. Options not given are those of the peers' runs. */
export function timeEncoder(frames: Image[], options: Partial<FrameEncoderOptions>, sampleMs = 120): number {
  const encoder = new FrameEncoder({ cols: COLS, rows: ROWS, mode: "quadrant", colors: "truecolor", ...options });
  return measure((call) => encoder.encode(frames[call % frames.length]), { warmUpMs: sampleMs, sampleMs });
}
