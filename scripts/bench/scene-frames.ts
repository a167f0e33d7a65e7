import { FrameEncoder, type FrameEncoderOptions, type Image } from "../../engine/terminal.ts";
import { scenes } from "../../tests/support/scenes.ts";
import { measure, median } from "./measure.ts";

/** The grid on which the peers were measured. */
export const COLS = 200;
export const ROWS = 50;
/** The scenes in which something moves. */
export const MOVING = ["sprites", "pan", "descend", "corridor", "plasma"];

/** Successive frames of a named scene. */
export function sceneFrames(
  name: string,
  { width = COLS * 2, height = ROWS * 4, count = 120, seed = 0 } = {},
): Image[] {
  const scene = scenes[name as keyof typeof scenes];
  return Array.from({ length: count }, (_, frame) => ({ width, height, data: scene(width, height, frame, seed) }));
}

/** An encoder whose options, where not given, are those of the peers' runs. */
export function encoderWith(options: Partial<FrameEncoderOptions>): FrameEncoder {
  return new FrameEncoder({ cols: COLS, rows: ROWS, mode: "quadrant", colors: "truecolor", ...options });
}

/** The median milliseconds that a new encoder takes for a frame, on one pass through `frames` with no warming up. */
export function timeOnce(frames: Image[], options: Partial<FrameEncoderOptions>): number {
  const encoder = encoderWith(options);
  return median(
    frames.map((frame) => {
      const start = performance.now();
      encoder.encode(frame);
      return performance.now() - start;
    }),
  );
}

/** The median milliseconds for a frame once the compiler has warmed up, going round `frames`. */
export function timeEncoder(frames: Image[], options: Partial<FrameEncoderOptions>, sampleMs = 60): number {
  const encoder = encoderWith(options);
  return measure((call) => encoder.encode(frames[call % frames.length]), { warmUpMs: sampleMs, sampleMs });
}
