/** Times OpenTUI's native quadrant renderer on one scene, and prints JSON. Bun only: `bun opentui.ts SCENE` */
import { Readable, Writable } from "node:stream";
import { createCliRenderer } from "@opentui/core";
import { median } from "./measure.ts";
import { COLS, ROWS, sceneFrames } from "./scene-frames.ts";

let written = 0;
const sink = new Writable({
  write(chunk: Uint8Array, _encoding, done) {
    written += chunk.length;
    done();
  },
});
const renderer = await createCliRenderer({
  stdin: Object.assign(new Readable({ read() {} }), { setRawMode() {} }) as unknown as NodeJS.ReadStream,
  stdout: Object.assign(sink, { isTTY: true, columns: COLS, rows: ROWS }) as unknown as NodeJS.WriteStream,
  width: COLS,
  height: ROWS,
  consoleMode: "disabled",
  useMouse: false,
  exitOnCtrlC: false,
  environment: { TERM: "xterm-256color", COLORTERM: "truecolor" },
});
const stride = COLS * 8;
const halved = new Uint8Array(stride * ROWS * 2);
renderer.addPostProcessFn((buffer) => buffer.drawSuperSampleBuffer(0, 0, halved, halved.length, "rgba8unorm", stride));

const times: number[] = [];
const sizes: number[] = [];
for (const { data } of sceneFrames(process.argv[2])) {
  // OpenTUI takes 2×2 pixels a cell. Halving the height is not counted in its time, though it is in ours.
  for (let y = 0; y < ROWS * 2; y++) {
    for (let x = 0; x < stride; x++) {
      halved[y * stride + x] = (data[2 * y * stride + x] + data[(2 * y + 1) * stride + x] + 1) >> 1;
    }
  }
  written = 0;
  const start = performance.now();
  // The private loop renders one frame with no frame pacing.
  await (renderer as unknown as { loop(force: boolean): Promise<void> }).loop(true);
  times.push(performance.now() - start);
  await renderer.idle();
  await new Promise((done) => setTimeout(done, 2));
  sizes.push(written);
}
renderer.destroy();
await renderer.closed;
const bytes = sizes.slice(1).reduce((sum, size) => sum + size) / (sizes.length - 1);
process.stdout.write(JSON.stringify({ ms: median(times), bytes }));
