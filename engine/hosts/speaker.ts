import type { ChildProcess } from "node:child_process";
import { encodeWav } from "../assets/wav.ts";
import { SAMPLE_RATE, type SoundSource, type Speaker } from "../core/services.ts";
import { builtin, isAllowed, isPosix, readEnvironment } from "./terminal/runtime.ts";

/** A program that plays sound: raw samples from its input, or else a WAV file named by its last argument. */
export interface Player {
  command: string[];
  takesFiles?: boolean;
}

const piped = (command: string): Player => ({ command: command.replace("RATE", `${SAMPLE_RATE}`).split(" ") });

/** Best first. Each is asked for a short buffer, because their defaults delay a sound by up to two seconds. */
export const PLAYERS: readonly Player[] = [
  piped("pw-play --raw --format=s16 --rate=RATE --channels=1 --latency=30ms -"),
  piped("paplay --raw --format=s16le --rate=RATE --channels=1 --latency-msec=50"),
  // Older versions of pw-play refuse --raw, and take their input to be raw anyway.
  piped("pw-play --format=s16 --rate=RATE --channels=1 --latency=30ms -"),
  piped("aplay -q -t raw -f S16_LE -r RATE -c 1 --buffer-time=60000"),
  piped("ffplay -nodisp -autoexit -loglevel quiet -probesize 32 -f s16le -sample_rate RATE -i -"),
  { command: ["afplay"], takesFiles: true },
];

/** How far ahead of the clock samples are sent: enough to ride out a slow frame, too little to hear as lag. */
const LEAD_MS = 70;
const BLOCK_MS = 10;
/** A player of files starts afresh for each block, so its blocks are long. */
const FILE_BLOCK_MS = 300;
/** Silence after the last sound, which pushes it through the player's buffer. */
const TAIL_MS = 200;
/** A player with nothing to play is closed after this long, which frees the sound card. */
const IDLE_MS = 10_000;
/** A player that has not taken this many blocks is stuck. */
const MAX_UNREAD_BLOCKS = 100;

/** A running player. */
interface Output {
  blockMs: number;
  leadMs: number;
  write(samples: Float32Array): void;
  close(): void;
}

/**
 * Plays through the first of the system's players that works, and is silent if none does or `GLYPHCADE_MUTE` is set.
 * Nothing starts until a sound plays, and then on a timer, never inside a tick.
 */
export function systemSpeaker(players: readonly Player[] = PLAYERS): Speaker & Disposable {
  const isMuted = !["", "0", "false"].includes(readEnvironment().GLYPHCADE_MUTE ?? "");
  const untried = isMuted || !(["run", "env", "read"] as const).every((name) => isAllowed(name)) ? [] : [...players];
  let source: SoundSource | undefined;
  let output: Output | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isPumping = false;
  /** The time up to which samples have been sent, and up to which they are wanted once the source is dry. */
  let sentUntil = 0;
  let tailUntil = 0;

  const schedule = (task: () => void, ms: number): void => {
    clearTimeout(timer);
    isPumping = task === pump;
    timer = setTimeout(task, ms);
    timer.unref();
  };

  const close = (): void => {
    output?.close();
    output = undefined;
    sentUntil = 0;
  };

  const open = (player: Player): Output | undefined => {
    const tryNext = (): void => {
      if (untried[0] !== player) return;
      untried.shift();
      close();
    };
    try {
      const opened = isInstalled(player) ? (player.takesFiles ? fileOutput : pipeOutput)(player, tryNext) : undefined;
      if (opened) return opened;
    } catch {
      // Some runtimes throw where others report an error later.
    }
    tryNext();
    return undefined;
  };

  function pump(): void {
    while (!output && untried.length > 0) output = open(untried[0]);
    const current = output;
    if (!current) return;
    const now = performance.now();
    // After a stall or a suspension, the sound carries on from where it was.
    if (sentUntil < now - current.blockMs) sentUntil = now;
    while (output === current && sentUntil < now + current.leadMs && (source || sentUntil < tailUntil)) {
      const block = new Float32Array((SAMPLE_RATE * current.blockMs) / 1000);
      if (source && !source(block)) {
        source = undefined;
        tailUntil = sentUntil + TAIL_MS;
      }
      current.write(block);
      sentUntil += current.blockMs;
    }
    if (source || sentUntil < tailUntil) schedule(pump, BLOCK_MS);
    else schedule(close, IDLE_MS);
  }

  return {
    play(next) {
      if (untried.length === 0) return;
      source = next;
      if (!isPumping) schedule(pump, 0);
    },
    [Symbol.dispose]() {
      untried.length = 0;
      clearTimeout(timer);
      close();
    },
  };
}

/** Looking is far quicker than failing to start a process. */
function isInstalled({ command: [program] }: Player): boolean {
  const { delimiter, resolve } = builtin("node:path");
  const file = isPosix() ? program : `${program}.exe`;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .some((folder) => builtin("node:fs").existsSync(resolve(folder, file)));
}

/** Starts a process that neither keeps the game alive nor shares its terminal and signals. */
function start([program, ...args]: string[], onFailure: () => void): ChildProcess {
  const { spawn } = builtin("node:child_process");
  const child = spawn(program, args, { stdio: ["pipe", "ignore", "ignore"], detached: isPosix(), windowsHide: true });
  child.on("error", onFailure).unref();
  child.stdin.on("error", onFailure);
  (child.stdin as { unref?(): void }).unref?.();
  return child;
}

function stop(child: ChildProcess | undefined): void {
  child?.kill("SIGKILL");
  child?.stdin?.destroy();
}

function pipeOutput({ command }: Player, onFailure: () => void): Output {
  let isClosed = false;
  let unread = 0;
  const fail = (): void => {
    if (!isClosed) onFailure();
  };
  const player = start(command, fail).on("exit", fail);
  // A healthy player ends with its input. A stuck one would outlive a killed game, so a shell waits to kill it.
  const watch = ["/bin/sh", "-c", 'read _; kill -9 "$0"', `${player.pid}`];
  const watcher = isPosix() && player.pid ? start(watch, () => {}) : undefined;
  return {
    blockMs: BLOCK_MS,
    leadMs: LEAD_MS,
    write(samples) {
      if (++unread > MAX_UNREAD_BLOCKS) fail();
      else player.stdin?.write(encodeWav({ samples, rate: SAMPLE_RATE }, "raw"), () => unread--);
    },
    close() {
      isClosed = true;
      stop(watcher);
      stop(player);
    },
  };
}

/** Each block is its own file and process, which ends by itself. Its shell writes the file and removes it. */
function fileOutput({ command }: Player, onFailure: () => void): Output {
  const script = `d=$(mktemp -d) || exit; cat >"$d/a.wav" && "$@" "$d/a.wav"; s=$?; rm -r "$d"; exit $s`;
  return {
    blockMs: FILE_BLOCK_MS,
    leadMs: BLOCK_MS / 2,
    write(samples) {
      const shell = start(["/bin/sh", "-c", script, "sh", ...command], onFailure);
      shell.on("exit", (code) => code !== 0 && onFailure());
      shell.stdin?.end(encodeWav({ samples, rate: SAMPLE_RATE }));
    },
    close() {},
  };
}
