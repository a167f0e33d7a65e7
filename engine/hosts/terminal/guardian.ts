import { builtin, deno, isAllowed, isPosix, sleepSync } from "./runtime.ts";

/** A process that restores the terminal when the game dies without running any JavaScript. */
export interface Guardian extends Disposable {
  readonly pid: number;
  /** Leaves it to write the epilogue, whenever a terminal that has stopped reading starts again. */
  handOver(what: "screen" | "screen and settings"): void;
}

/** Asks a guardian to restore the terminal and then kill the game. In that order, it cannot race the shell's prompt. */
export const KILL_GAME_SIGNAL = "SIGUSR1";

/**
 * $1 is the epilogue and $2 the settings from `stty -g`. Standard input is a pipe that ends when the game does.
 *
 * A shell that has taken the terminal back has set it up for its own prompt, and the first `stty` then fails, as it
 * should. The second is for a shell that leaves the terminal as the game had it.
 */
const SCRIPT = `
trap '' HUP INT QUIT TERM TSTP
epilogue=$1 saved=$2 game=$PPID
trap 'printf %s "$epilogue"; sleep 0.05; stty "$saved" <&1; kill -KILL "$game"; exit' USR1
trap 'printf %s "$epilogue"; exit' USR2
exec 3<&1
raw=$(stty -g <&3)
read -r _
printf %s "$epilogue"
stty "$saved" <&3 && exit
sleep 0.05
trap '' TTOU
[ "$(stty -g <&3)" = "$raw" ] && stty "$saved" <&3
`;

/** The terminal's settings in the form that a guardian needs, or nothing where there can be no guardian. */
export function readTerminalSettings(): string | undefined {
  if (!isPosix() || !isAllowed("run") || !isAllowed("env")) return undefined;
  // Node would turn an inherited stdin back to blocking, for this process too. Only Node takes stdout in its place.
  const terminal = process.versions.bun || deno ? "inherit" : 1;
  const { stdout } = builtin("node:child_process").spawnSync("stty", ["-g"], { stdio: [terminal, "pipe", "ignore"] });
  return stdout?.toString().trim() || undefined;
}

/** Starts a guardian, once the terminal is in raw mode. Disposing of it stands it down. */
export function startGuardian(epilogue: string, settings: string): Guardian | undefined {
  const child = builtin("node:child_process").spawn(
    "/bin/sh",
    ["-c", SCRIPT, "glyphcade-guardian", epilogue, settings],
    {
      stdio: ["pipe", "inherit", "ignore"],
    },
  );
  // A system that cannot start one still runs the game.
  child.on("error", () => {});
  if (child.pid === undefined) return undefined;
  child.unref();
  let isHandedOver = false;
  return {
    pid: child.pid,
    handOver(what) {
      isHandedOver = true;
      if (what === "screen") child.kill("SIGUSR2");
      else child.stdin.destroy();
      // Its write must be first in line, ahead of whatever is printed next.
      sleepSync(30);
    },
    [Symbol.dispose]() {
      if (!isHandedOver) child.kill("SIGKILL");
      child.stdin.destroy();
    },
  };
}
