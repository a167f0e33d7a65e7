/**
 * On a pseudo-terminal: the time from a key press to the output that shows it, and the age of the picture at the far
 * end of a 50 KB/s link. With the argument `game`, this file is the game that is measured.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { defineGame, run } from "../../engine/index.ts";
import { root, runtimes } from "../runtimes.ts";
import { median, printTable } from "./measure.ts";

const PRESSES = 100;
const LINK_BYTES_PER_MS = 50;
/** A link's speed is learnt by filling its buffers once. */
const SETTLE_MS = 2000;
const WATCH_MS = 3000;
/** About 4 KB a frame. */
const NOISY_CELLS = 200;

const has = (word: string): boolean => process.argv.includes(word);

const game = defineGame({
  mode: "half",
  onDemand: has("on-demand"),
  state: () => ({ typed: "" }),
  update(g) {
    g.state.typed = g.input.text || g.state.typed;
  },
  draw(g, screen) {
    screen.text(0, 12, g.state.typed);
    if (!has("noisy")) return;
    for (let cell = 0; cell < NOISY_CELLS; cell++) {
      screen.rect(cell % 80, Math.floor(cell / 80) * 2, 1, 2, g.random.int(0, 0xffffff));
    }
    // The colours change with the time, so that no part of it is left out as unchanged.
    screen.text(0, 10, `@${Date.now()}@`, { color: g.tick });
  },
});

function launch(command: string[], onOutput: (text: string) => void, env = {}) {
  const data = (_: unknown, bytes: Uint8Array): void => onOutput(Buffer.from(bytes).toString("latin1"));
  const variables = { ...process.env, TERM: "xterm-256color", COLORTERM: "truecolor", ...env };
  const child = Bun.spawn(command, { cwd: root, env: variables, terminal: { cols: 80, rows: 24, data } });
  return {
    type: (text: string) => child.terminal?.write(text),
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.exited;
      child.terminal?.close();
    },
  };
}

async function keyLatencies(command: string[]): Promise<number[]> {
  let shown = Promise.withResolvers<number>();
  await using terminal = launch(command, () => shown.resolve(performance.now()));
  await shown.promise;
  await sleep(500);
  const times = [];
  for (let press = 0; press < PRESSES; press++) {
    shown = Promise.withResolvers();
    const start = performance.now();
    terminal.type(`\x1b[${97 + (press % 26)}u\x1b[${97 + (press % 26)};1:3u`);
    times.push((await shown.promise) - start);
    // Presses fall at every point of a tick.
    await sleep(18 + ((press * 7) % 17));
  }
  return times.sort((a, b) => a - b);
}

/** The link takes all that is written at once, as ssh does, so only the terminal's replies tell of its speed. */
async function pictureAges(command: string[]): Promise<number[]> {
  const ages: number[] = [];
  let [freeAt, watchFrom, unread] = [0, Infinity, ""];
  const arrive = (text: string): void => {
    unread = (unread + text).replace(/.*?(?:\[5n|@(\d{13})@)/gs, (_, drawnAt) => {
      if (!drawnAt) terminal.type("\x1b[0n");
      else if (performance.now() > watchFrom) ages.push(Date.now() - Number(drawnAt));
      return "";
    });
  };
  const onOutput = (text: string): void => {
    const now = performance.now();
    watchFrom = Math.min(watchFrom, now + SETTLE_MS);
    freeAt = Math.max(freeAt, now) + text.length / LINK_BYTES_PER_MS;
    setTimeout(arrive, freeAt - now, text);
  };
  await using terminal = launch(command, onOutput, { SSH_TTY: "/dev/tty" });
  while (performance.now() < watchFrom + WATCH_MS) await sleep(50);
  watchFrom = Infinity;
  const seen = [...ages];
  terminal.type = () => 0;
  return seen;
}

if (has("game")) await run(game);
else if (typeof Bun === "undefined")
  console.log("Only Bun opens pseudo-terminals, so its run measures all three runtimes.");
else {
  const rows = [];
  for (const [runtime, { run: prefix }] of Object.entries(runtimes)) {
    const command = [...prefix, import.meta.filename, "game"];
    const ticking = await keyLatencies(command);
    const onDemand = await keyLatencies([...command, "on-demand"]);
    const ages = await pictureAges([...command, "noisy"]);
    rows.push({
      runtime,
      "key at 60 Hz, median ms": median(ticking),
      "99th percentile ms": ticking[PRESSES - 2],
      "key on demand, median ms": median(onDemand),
      "50 KB/s, greatest age on arrival ms": Math.max(...ages),
      "frames a second": (ages.length * 1000) / WATCH_MS,
    });
  }
  printTable(rows);
}
