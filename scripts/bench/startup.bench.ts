/** From launch to snake's first frame on a pseudo-terminal, beside a program that only imports OpenTUI. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root, runtimes } from "../runtimes.ts";
import { median, printTable } from "./measure.ts";

const LAUNCHES = 15;
const SNAKE = join(root, "games", "snake", "index.ts");
/** The probe's last query. Whatever follows it is the first frame. */
const END_OF_PROLOGUE = "\x1b[c";

const evaluate = (source: string): string[] => [process.execPath, "-e", source];
const hasFrame = (output: string): boolean => Boolean(output.split(END_OF_PROLOGUE)[1]);
const isDone = (output: string): boolean => output.includes("done");

/** The time until the output is ready and, after `playMs` more, the resident memory in MiB. */
async function launch(command: string[], isReady: (output: string) => boolean, playMs = 0) {
  const ready = Promise.withResolvers<number>();
  let output = "";
  const data = (_: unknown, bytes: Uint8Array): void => {
    output += Buffer.from(bytes).toString();
    if (isReady(output)) ready.resolve(performance.now());
  };
  const env = { ...process.env, TERM: "xterm-256color", COLORTERM: "truecolor" };
  const start = performance.now();
  const child = Bun.spawn(command, { cwd: import.meta.dirname, env, terminal: { cols: 80, rows: 24, data } });
  const failure = child.exited.then(() => sleep(100)).then(() => new Error(`${command.join(" ")} ended:\n${output}`));
  const readyAt = await Promise.race([ready.promise, failure]);
  if (readyAt instanceof Error) throw readyAt;
  await sleep(playMs);
  const mebibytes = playMs > 0 ? Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024 : 0;
  child.kill("SIGKILL");
  await child.exited;
  child.terminal?.close();
  return { ms: readyAt - start, mebibytes };
}

if (typeof Bun === "undefined") console.log("Only Bun opens pseudo-terminals, so its run measures all three runtimes.");
else {
  const cases = [
    { name: "Bun, an empty program", command: evaluate('console.log("done")'), isReady: isDone },
    {
      name: "Bun, importing OpenTUI",
      command: evaluate('await import("@opentui/core"); console.log("done")'),
      isReady: isDone,
    },
    ...Object.entries(runtimes).map(([runtime, { run }]) => ({
      name: `snake's first frame on ${runtime}`,
      command: [...run, ...(runtime === "deno" ? ["--config", join(root, "deno.json")] : []), SNAKE],
      isReady: hasFrame,
    })),
  ].map((each) => ({ ...each, times: [] as number[] }));
  // In turns, so that a busy spell slows them all alike.
  for (let round = 0; round < LAUNCHES; round++) {
    for (const { command, isReady, times } of cases) times.push((await launch(command, isReady)).ms);
  }
  const rows = [];
  for (const { name, command, isReady, times } of cases) {
    const resident = isReady === hasFrame ? (await launch(command, isReady, 3000)).mebibytes : "";
    rows.push({ case: name, "median ms": median(times), "least ms": Math.min(...times), "MiB after 3 s": resident });
  }
  printTable(rows);
}
