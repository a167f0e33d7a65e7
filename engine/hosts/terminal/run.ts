import { memoryStorage } from "../../core/services.ts";
import type { GameDefinition } from "../../game/definition.ts";
import type { Tape } from "../../game/tape.ts";
import type { Environment } from "../../session/environment.ts";
import { Log } from "../../session/log.ts";
import { Session } from "../../session/session.ts";
import { fileStorage } from "../file-storage.ts";
import { systemSpeaker } from "../speaker.ts";
import { captureOutput } from "./capture.ts";
import { Driver, type Ending } from "./driver.ts";
import { builtin, readEnvironment } from "./runtime.ts";
import { type RunSettings, settingsFrom } from "./settings.ts";
import { canSuspend, raise } from "./signals.ts";

/** How to run a game. */
export interface RunOptions<State = unknown> extends RunSettings {
  /** For tools: gets the session before its first frame, and a function to call after changing it from outside. */
  onSession?(session: Session<State>, wake: () => void): void;
}

/** Marks the terminal as taken, in a place that every copy of the engine sees. */
const TAKEN = Symbol.for("glyphcade.terminal");

/**
 * Plays a game on this process's terminal. The promise settles once the terminal is restored: it resolves when the
 * game quits, and rejects with any error that nothing caught. Ctrl+C ends the process, as it does for any program.
 *
 * ```ts
 * import { defineGame, run } from "glyphcade";
 *
 * await run(defineGame({ update: (g) => g.input.pressed("q") && g.quit() }));
 * ```
 */
export async function run<State>(definition: GameDefinition<State>, options: RunOptions<State> = {}): Promise<void> {
  const env = readEnvironment();
  const settings = settingsFrom(options, env);
  exitUnlessTerminal(env);
  if (TAKEN in process) throw new Error("Cannot run a game: another is running on this terminal. Await its run first");

  const resources = new DisposableStack();
  const release = (): void => resources.dispose();
  let ending: Ending;
  try {
    Reflect.set(process, TAKEN, true);
    resources.defer(() => void Reflect.deleteProperty(process, TAKEN));
    // First in line, so that what the program's own exit listeners print reaches a restored terminal.
    process.prependListener("exit", release);
    resources.defer(() => void process.off("exit", release));
    const tape = settings.record || settings.replay ? await openTape(settings, resources) : undefined;
    ending = await start(definition, { ...options, ...settings }, { env, tape, resources }).ended;
  } finally {
    release();
  }
  if ("error" in ending) throw ending.error;
  if (ending.signal) await raise(ending.signal);
}

function start<State>(
  definition: GameDefinition<State>,
  options: RunOptions<State>,
  { env, tape, resources }: { env: Environment; tape: Tape | undefined; resources: DisposableStack },
): Driver<State> {
  const log = new Log();
  let driver: Driver<State> | undefined;
  const wake = (): void => driver?.schedule();
  resources.use(captureOutput(log, wake));
  const name = definition?.name ?? "";
  const now = performance.now();
  const session: Session<State> = new Session(definition, {
    ...options,
    cols: process.stdout.columns,
    rows: process.stdout.rows,
    now,
    seed: options.seed ?? Math.floor(Math.random() * 2 ** 32),
    services: {
      storage: options.replay ? memoryStorage() : fileStorage(name),
      speaker: resources.use(systemSpeaker()),
    },
    env,
    tape,
    log,
    stopwatch: () => performance.now(),
    onSuspend: canSuspend() ? () => driver?.suspend() : undefined,
    onScreenshot(bytes, cols, rows) {
      import("../export/screenshot.ts")
        .then(({ saveScreenshot }) => `Saved ${saveScreenshot(bytes, cols, rows, name)}`)
        .catch((error: Error) => error.message)
        .then((message) => session.notify(message))
        .then(wake);
    },
  });
  if (options.stats) resources.defer(() => log.write(`${session.summary}\n`, "stderr"));
  options.onSession?.(session, wake);

  // Drawn while the terminal is still the shell's, where Ctrl+C stops a game that hangs before the watchdog starts.
  const firstFrame = session.advance(now);
  driver = resources.use(new Driver(session));
  driver.start(firstFrame);
  return driver;
}

async function openTape({ record, replay = "" }: RunSettings, resources: DisposableStack): Promise<Tape> {
  const { readReplay, recordTo } = await import("../replay-file.ts");
  if (record) return resources.use(recordTo(record));
  const { Playback } = await import("../../game/replay/playback.ts");
  return new Playback(readReplay(replay));
}

/** This is the player's mistake and not the program's, so it gets a line and no stack trace. */
function exitUnlessTerminal(env: Environment): void {
  const redirected = (["stdin", "stdout"] as const).find((stream) => !process[stream].isTTY);
  if (!redirected && env.TERM !== "dumb") return;
  const cause = redirected ? `${redirected} is not a terminal` : "TERM is dumb, and such a terminal cannot draw";
  builtin("node:fs").writeFileSync(2, `Cannot run the game: ${cause}. Start it in a terminal window.\n`);
  process.exit(1);
}
