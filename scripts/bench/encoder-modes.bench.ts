/** Every mode, colour depth and size of `FrameEncoder`, warmed up, all in one process. */
import { CELL_MODES } from "../../engine/core/capabilities.ts";
import type { FrameEncoderOptions, Image } from "../../engine/terminal.ts";
import { printTable } from "./measure.ts";
import { encoderWith, MOVING, sceneFrames, timeEncoder } from "./scene-frames.ts";

const SEED = 3;
const PIXEL_TERMINAL = { cellWidth: 9, cellHeight: 18 };

const byKey = <Key extends string, Value>(keys: readonly Key[], compute: (key: Key) => Value) =>
  Object.fromEntries(keys.map((key) => [key, compute(key)]));

function timeModes(): void {
  const runs = ["still", ...MOVING].map((scene) => {
    const frames = sceneFrames(scene, { count: 40, seed: SEED });
    timeEncoder(frames, {}, 100);
    return { frames, baseMs: timeEncoder(frames, {}) };
  });
  const worst = (options: Partial<FrameEncoderOptions>): string => {
    const [still, ...moving] = runs.map(({ frames, baseMs }) => timeEncoder(frames, options, 30) / baseMs);
    return `${Math.max(...moving).toFixed(1)} (${still.toFixed(1)})`;
  };
  console.log("Time over truecolour quadrant's at 200×50: the worst of the moving scenes, and (the still one):\n");
  printTable(
    CELL_MODES.map((mode) => ({
      mode,
      truecolour: worst({ mode }),
      "256 colours": worst({ mode, colors: "256" }),
      "16 colours": worst({ mode, colors: "16" }),
      mono: worst({ mode, colors: "mono" }),
      "256, dithered": worst({ mode, colors: "256", dither: true }),
      "tolerance 4": worst({ mode, tolerance: 4 }),
    })),
  );
}

function timeSizes(): void {
  console.log("Milliseconds a frame of corridor, stretched over the grid:\n");
  const rows = [
    [160, 90],
    [800, 480],
    [1920, 1080],
  ].flatMap(([width, height]) => {
    const frames = sceneFrames("corridor", { width, height, count: 6, seed: SEED });
    return [
      [80, 24],
      [400, 110],
    ].map(([cols, rows]) => ({
      source: `${width}×${height}`,
      grid: `${cols}×${rows}`,
      ...byKey(CELL_MODES, (mode) => timeEncoder(frames, { cols, rows, mode, fit: "stretch" })),
    }));
  });
  printTable(rows);
}

function timePixels(): void {
  console.log("A 320×200 frame as real pixels, on 200×50 cells of 9×18:\n");
  const rows = MOVING.map((scene) => {
    const frames = sceneFrames(scene, { width: 320, height: 200, count: 20, seed: SEED });
    const columns = (["kitty", "sixel"] as const).flatMap((mode) => {
      const options = { mode, capabilities: PIXEL_TERMINAL };
      const encoder = encoderWith(options);
      const sizes = frames.map((frame) => encoder.encode(frame).length);
      return [
        [`${mode} ms`, timeEncoder(frames, options, 150)],
        [`${mode} KB`, sizes.slice(1).reduce((sum, size) => sum + size) / (sizes.length - 1) / 1000],
      ];
    });
    return { scene, ...Object.fromEntries(columns) };
  });
  printTable(rows);
}

/** The heap's growth over each frame. The mean of the rises is what was allocated, as collections only make it fall. */
function garbagePerFrame(frames: Image[], options: Partial<FrameEncoderOptions>): number {
  const encoder = encoderWith(options);
  const rises = Array.from({ length: 600 }, (_, call) => {
    const before = process.memoryUsage().heapUsed;
    encoder.encode(frames[call % frames.length]);
    return process.memoryUsage().heapUsed - before;
  })
    .slice(300)
    .filter((rise) => rise >= 0);
  return rises.reduce((sum, rise) => sum + rise) / rises.length;
}

function countGarbage(): void {
  console.log("Bytes allocated in a steady frame of 10,000 cells, with the measuring:\n");
  const rows = ["sprites", "pan", "plasma"].map((scene) => {
    const frames = sceneFrames(scene, { count: 40, seed: SEED });
    return { scene, ...byKey(CELL_MODES, (mode) => garbagePerFrame(frames, { mode })) };
  });
  printTable(rows);
}

timeModes();
timeSizes();
timePixels();
// Bun brings its count of the heap up to date only when it collects.
if (!process.versions.bun) countGarbage();
