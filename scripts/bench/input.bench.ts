/** Decoding, asking about keys, and mixing sound. */
import { defineGame, type Game } from "../../engine/index.ts";
import { playMusic, playSound, sound, tune } from "../../engine/kit.ts";
import { InputDecoder } from "../../engine/terminal.ts";
import { play } from "../../engine/testing.ts";
import { measure, printTable } from "./measure.ts";

const READ_BYTES = 4096;
const CALLS = 100_000;

function decoding(input: string, text: string): Record<string, string | number> {
  const bytes = new TextEncoder().encode(text);
  const ms = measure(() => {
    const decoder = new InputDecoder();
    for (let at = 0; at < bytes.length; at += READ_BYTES) decoder.feed(bytes.subarray(at, at + READ_BYTES));
  });
  return { input, ms, "MB/s": bytes.length / ms / 1000 };
}

const paste = (unit: string, bytes: number): string => `\x1b[200~${unit.repeat(bytes / unit.length)}\x1b[201~`;

printTable([
  decoding("1 MB paste", paste("some text\n", 1e6)),
  decoding("10 MB paste", paste("some text\n", 1e7)),
  decoding("10 MB paste of escapes", paste("\x1b[20\x1b", 1e7)),
  decoding("10,000 plain keys", "abcdefghij".repeat(1000)),
  decoding("10,000 Kitty events", "\x1b[97;;97u\x1b[97;1:3u".repeat(5000)),
  decoding("10,000 mouse reports", "\x1b[<35;120;40M".repeat(10_000)),
]);

const started: Game[] = [];
const actions = { jump: [" ", "z"], move: { negative: ["ArrowLeft", "a"], positive: ["ArrowRight", "d"] } };
const player = await play(defineGame({ actions, start: (g) => void started.push(g) }), { cols: 80, rows: 24, seed: 1 });
player.press("ArrowRight");
player.step(1);
const [g] = started;
let total = 0;

const questions: Record<string, (index: number) => number> = {
  "down(key)": (index) => +g.input.down(index & 1 ? "ArrowRight" : "q"),
  "pressed(action)": () => +g.input.pressed("jump"),
  "axis(name)": () => g.input.axis("move"),
};
printTable(
  Object.entries(questions).map(([call, ask]) => {
    const ms = measure(() => {
      let sum = 0;
      for (let index = 0; index < CALLS; index++) sum += ask(index);
      total += sum;
    });
    return { call, "ns a call": (ms * 1e6) / CALLS };
  }),
);
if (total === 0) throw new Error("Cannot trust these times: no key was down");

const block = new Float32Array(441);
let pull = (): void => {};
g.host.speaker = {
  play(source) {
    pull = () => {
      for (let count = 0; count < 100; count++) source(block);
    };
  },
};
const tracks = ["C5 E G - A G E . ".repeat(8), "C3 . G2 .", "o ' x '"];
const blast = sound("explosion", { duration: 1 });
const zap = sound("laser", { duration: 1 });
playMusic(g, tune(tracks));
printTable([
  { sound: "define an effect", ms: measure(() => sound("coin")) },
  { sound: "define a tune of 3 tracks and 64 steps", ms: measure(() => tune(tracks)) },
  { sound: "mix a second of that tune", ms: measure(() => pull()) },
  {
    sound: "mix a second of it with 16 effects",
    ms: measure(() => {
      for (let count = 0; count < 16; count++) playSound(g, count % 2 ? blast : zap, { speed: 1 - count / 100 });
      pull();
    }),
  },
]);
