import { FrameEncoder, type Image, type Mode } from "../../engine/terminal.ts";
import { Judge, psnr } from "../support/judge.ts";
import { send } from "./terminal.ts";

/** notcurses 3.0.17 on 120 frames of each scene at 200×50 cells: mean bytes after the first, and dB of the last. */
export const NOTCURSES = {
  still: { half: [0, 29.1], quadrant: [0, 31.2], octant: [0, 44.6] },
  sprites: { half: [10_911, 29.5], quadrant: [11_578, 32.0], octant: [11_213, 48.3] },
  pan: { half: [111_994, 32.9], quadrant: [112_249, 34.1], octant: [134_081, 51.3] },
  descend: { half: [105_478, 32.4], quadrant: [105_655, 33.7], octant: [120_074, 50.5] },
  corridor: { half: [140_837, 29.4], quadrant: [201_517, 31.1], octant: [206_415, 46.6] },
  plasma: { half: [356_955, 41.3], quadrant: [363_594, 41.7], octant: [368_198, 42.0] },
};

/** The same two figures for frames of 2×4 pixels a cell, as xterm.js shows them after the whole stream. */
export function score(frames: Image[], mode: Mode, tolerance = 0): { bytes: number; decibels: number } {
  const [cols, rows] = [frames[0].width / 2, frames[0].height / 4];
  const encoder = new FrameEncoder({ cols, rows, mode, colors: "truecolor", tolerance });
  const judge = new Judge(cols, rows);
  judge.terminal.options.logLevel = "off";
  let bytes = 0;
  for (const [index, frame] of frames.entries()) {
    const output = encoder.encode(frame);
    if (index > 0) bytes += output.length;
    send(judge.terminal, output);
  }
  const decibels = psnr(judge.picture(), frames[frames.length - 1].data as Uint8Array);
  judge.terminal.dispose();
  return { bytes: bytes / (frames.length - 1), decibels };
}
