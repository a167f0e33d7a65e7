/** How fast the virtual terminal reads the engine's frames and plain text, beside @xterm/headless. */
import { createRequire } from "node:module";
import { FrameEncoder } from "../../engine/terminal.ts";
import { paint, VirtualTerminal } from "../../engine/testing.ts";
import { scenes } from "../../tests/support/scenes.ts";
import { measure, printTable } from "./measure.ts";

const { Terminal } = createRequire(import.meta.url)("@xterm/headless");
const [cols, rows] = [200, 50];
const FRAMES = 8;

function framesOf(scene: keyof typeof scenes, mode: "ascii" | "half" | "octant", colors: "truecolor" | "256") {
  const encoder = new FrameEncoder({ cols, rows, mode, colors });
  const [width, height] = mode === "octant" ? [cols * 2, rows * 4] : [cols, rows * 2];
  const encode = (frame: number) =>
    encoder.encode({ width, height, data: scenes[scene](width, height, frame) }).slice();
  return new Uint8Array(Buffer.concat(Array.from({ length: FRAMES }, (_, frame) => encode(frame))));
}

const repeated = (line: string) => new TextEncoder().encode(`${line}\r\n`.repeat(3000));
const inputs = {
  "plasma, half": framesOf("plasma", "half", "truecolor"),
  "plasma, ascii": framesOf("plasma", "ascii", "truecolor"),
  "corridor, octant": framesOf("corridor", "octant", "truecolor"),
  "pan, half": framesOf("pan", "half", "truecolor"),
  "sprites, half, 256 colours": framesOf("sprites", "half", "256"),
  "scrolling text": repeated("The snake turned left, ate an apple and grew by one. ".repeat(2)),
  "scrolling Japanese": repeated("蛇は左に曲がり、りんごを食べた。".repeat(3)),
};

printTable(
  Object.entries(inputs).map(([input, bytes]) => {
    const ours = new VirtualTerminal({ cols, rows });
    const peer = new Terminal({ cols, rows, logLevel: "off" });
    const speed = (write: () => void): number => bytes.length / 1000 / measure(write);
    const glyphcade = speed(() => ours.write(bytes));
    // The public write waits for a timer, which would count against it.
    const xterm = speed(() => peer._core.writeSync(bytes));
    return { input, "glyphcade MB/s": glyphcade, "@xterm/headless MB/s": xterm, ratio: glyphcade / xterm };
  }),
);

const terminal = new VirtualTerminal({ cols, rows });
terminal.write(inputs["corridor, octant"]);
printTable([{ work: `paint ${cols}×${rows} octants`, ms: measure(() => paint(terminal)) }]);
