/** Bytes a frame and picture quality beside notcurses' recorded figures. Both are the same on every run. */
import { NOTCURSES, score } from "../../tests/ansi/scores.ts";
import { printTable } from "./measure.ts";
import { sceneFrames } from "./scene-frames.ts";

const show = (bytes: number, decibels: number): string =>
  `${Math.round(bytes).toLocaleString("en")}, ${decibels.toFixed(1)}`;

console.log("Bytes a frame and dB, with notcurses' in brackets:\n");
printTable(
  Object.entries(NOTCURSES).map(([scene, peer]) => {
    const frames = sceneFrames(scene);
    const ours = (mode: keyof typeof peer, tolerance: number): string => {
      const { bytes, decibels } = score(frames, mode, tolerance);
      return show(bytes, decibels);
    };
    const both = (mode: keyof typeof peer): string => `${ours(mode, 0)} (${show(peer[mode][0], peer[mode][1])})`;
    return {
      scene,
      half: both("half"),
      quadrant: both("quadrant"),
      octant: both("octant"),
      "quadrant, tolerance 4": ours("quadrant", 4),
    };
  }),
);
