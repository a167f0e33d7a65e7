/** `FrameEncoder` beside OpenTUI's native renderer: 120 frames of each scene at 200×50 cells, with no warming up. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { CELL_MODES, COLOR_DEPTHS } from "../../engine/core/capabilities.ts";
import { runtimes } from "../runtimes.ts";
import { printTable } from "./measure.ts";
import { MOVING, sceneFrames, timeOnce } from "./scene-frames.ts";

const MODES = ["ascii", "half", "quadrant"] as const;
const runtime = runtimes[process.versions.bun ? "bun" : process.versions.deno ? "deno" : "node"];

function timeInNewProcess([command, ...flags]: string[], file: string, ...args: string[]): number {
  const output = execFileSync(command, [...flags, join(import.meta.dirname, file), ...args], { encoding: "utf8" });
  return JSON.parse(output).ms;
}

const peer = new Map(MOVING.map((scene) => [scene, timeInNewProcess(runtimes.bun.run, "opentui.ts", scene)]));

function compare(timerFor: (scene: string) => (mode: (typeof MODES)[number]) => number): void {
  const rows = Array.from(peer, ([scene, peerMs]) => {
    const show = (ms: number): string => `${ms.toFixed(3)} (${(peerMs / ms).toFixed(1)}×)`;
    const time = timerFor(scene);
    return { scene, OpenTUI: peerMs, ...Object.fromEntries(MODES.map((mode) => [mode, show(time(mode))])) };
  });
  printTable(rows);
}

console.log("Milliseconds a frame, and speed against OpenTUI. Each in a new process:\n");
compare((scene) => (mode) => timeInNewProcess(runtime.run, "encoder-alone.ts", mode, scene));

console.log("With another seed, in one process that has run every mode and depth at other sizes:\n");
const others = MOVING.flatMap((scene) => sceneFrames(scene, { width: 173, height: 91, count: 6 }));
for (const [index, mode] of CELL_MODES.entries()) {
  for (const colors of COLOR_DEPTHS) timeOnce(others, { cols: 60 + index * 9, rows: 20 + index, mode, colors });
}
compare((scene) => {
  const frames = sceneFrames(scene, { seed: 7 });
  return (mode) => timeOnce(frames, { mode });
});
