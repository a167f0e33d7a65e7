/** The game that the terminal tests play. Each letter makes it do one thing, and its arguments change how it starts. */
import { writeFileSync } from "node:fs";
import { defineGame, run } from "glyphcade";

const has = (word) => process.argv.includes(word);
const fail = (where) => {
  throw new Error(`boom in ${where}`);
};
const spin = (ms) => {
  for (const end = Date.now() + ms; Date.now() < end; );
};

const KEYS = {
  q: (g) => g.quit(),
  x: () => process.exit(3),
  u: () => fail("update"),
  t: () => setTimeout(() => fail("timer")),
  p: () => Promise.reject(new Error("boom in promise")),
  a: () => process.abort(),
  l: () => spin(Infinity),
  s: () => spin(1500),
  m() {
    for (const hoard = []; ; ) hoard.push(new Array(100_000).fill(hoard.length));
  },
  c() {
    console.log("logged \x1b[31mred\x1b[2J %d", 7, { a: 1 });
    console.error("complained");
    process.stdout.write("written ");
    process.stdout.write(new TextEncoder().encode("in two\n"));
  },
  r: () => run(game).catch((error) => console.log(error.message)),
  w: (g) => setTimeout(() => g.wake(), 50),
  n: (g) => writeFileSync(`${process.env.FOLDER}/ticks`, String(g.tick)),
};

const game = defineGame({
  name: "probe",
  mouse: true,
  onDemand: has("on-demand"),
  mode: has("noisy") ? "half" : "ascii",
  state: () => ({ typed: "", pasted: 0, luck: 0 }),
  start(g) {
    g.host.setTitle("the game");
    g.state.luck = g.random.int(0, 999_999);
  },
  update(g) {
    if (has("quit-at-once")) g.quit();
    if (has("exit-at-once")) process.exit(0);
    if (has("hang-at-once")) spin(Infinity);
    for (const event of g.input.events) {
      if (event.type === "paste") g.state.pasted += event.text.length;
      if (event.type !== "key" || event.action === "release") continue;
      g.state.typed += event.key;
      KEYS[event.key]?.(g);
    }
  },
  draw(g, screen) {
    for (let y = 0; has("noisy") && y < g.height; y++) {
      for (let x = 0; x < g.width; x++) screen.rect(x, y, 1, 1, g.random.int(0, 0xffffff));
    }
    const { cols, rows, mode, capabilities } = g.display;
    const lines = [
      `tick ${g.tick} luck ${g.state.luck} pasted ${g.state.pasted} `,
      `grid ${cols}x${rows} ${mode} ${capabilities.colors} flags ${capabilities.keyboardFlags} `,
      `typed [${g.state.typed}] pid ${process.pid} `,
    ];
    screen.text(0, 0, lines.join("\n"));
  },
});

if (has("own-handler")) process.once("SIGTERM", () => setTimeout(() => console.log("handled"), 100));
if (has("failed-start")) await run({ start: () => fail("start") }).catch((error) => console.log(error.message));
await run(game);
if (has("noisy")) writeFileSync(`${process.env.FOLDER}/resolved`, "yes");
if (has("twice")) await run(game, { mode: "shape" });
if (has("report")) console.log("run resolved");
