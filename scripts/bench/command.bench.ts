/** The command's cost on each runtime. Only Bun can open a pseudo-terminal, so its run times all three. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN, scratchFolder } from "../../tests/cli/command.ts";
import { root, runtimes } from "../runtimes.ts";
import { median, printTable } from "./measure.ts";

const RUNS = 11;

/** Starts a command, and gives a way to wait for a text that it has yet to write. */
function launch(command: string[]) {
  let waiting: { text: string; resolve(): void } | undefined;
  const data = (_: unknown, bytes: Uint8Array): void => {
    if (waiting && Buffer.from(bytes).includes(waiting.text)) waiting.resolve();
  };
  const env = { ...process.env, TERM: "xterm-256color", GLYPHCADE_MUTE: "1" };
  const child = Bun.spawn(command, { cwd: root, env, terminal: { cols: 80, rows: 24, data } });
  return {
    writes: (text: string) => new Promise<void>((resolve) => (waiting = { text, resolve })),
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.exited;
      child.terminal?.close();
    },
  };
}

async function startMs(command: string[]): Promise<number> {
  const start = performance.now();
  await using game = launch(command);
  await game.writes("Space");
  return performance.now() - start;
}

/** From saving a copy of a bundled game to the frame that the new code draws. */
async function reloadMs(run: string[], name: string): Promise<number> {
  using folder = scratchFolder({ inCheckout: true });
  for (const part of [`games/${name}`, "assets"])
    cpSync(join(root, part), join(folder.path, part), { recursive: true });
  const entry = join(folder.path, "games", name, "index.ts");
  const source = readFileSync(entry, "utf8");
  await using game = launch([...run, BIN, "dev", entry]);
  await game.writes("F2");
  const times: number[] = [];
  for (let save = 0; save < RUNS; save++) {
    await sleep(100);
    const marked = `export default { ...game, update: (g) => g.host.setTitle("save ${save}") };`;
    const start = performance.now();
    writeFileSync(entry, source.replace("export default game;", marked));
    await game.writes(`save ${save}`);
    times.push(performance.now() - start);
  }
  return median(times);
}

if (typeof Bun !== "undefined") {
  const rows = [];
  for (const [runtime, { run }] of Object.entries(runtimes)) {
    const [direct, through]: number[][] = [[], []];
    for (let count = 0; count < RUNS; count++) {
      direct.push(await startMs([...run, "games/snake/index.ts"]));
      through.push(await startMs([...run, BIN, "run", "games/snake"]));
    }
    rows.push({
      "ms on": runtime,
      "snake's start": median(direct),
      "added by glyphcade run": median(through) - median(direct),
      "reloading snake": await reloadMs(run, "snake"),
      "reloading the platformer": await reloadMs(run, "platformer"),
    });
  }
  printTable(rows);
}
