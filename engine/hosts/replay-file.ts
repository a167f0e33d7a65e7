import { appendFileSync, closeSync, mkdirSync, openSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../assets/asset-file.ts";
import { REPLAY_FORMAT } from "../game/replay/checks.ts";
import { parseReplay, type Replay } from "../game/replay/format.ts";
import { Recorder } from "../game/replay/recorder.ts";

/** Days of play. */
const MAX_REPLAY_BYTES = 256 * 1024 * 1024;

/**
 * Records to a file, a line at a time, so that a crash loses nothing. It replaces an older replay, but no other file.
 * A full disk stops the recording and not the game, and disposing then reports it.
 */
export function recordTo(path: string): Recorder & Disposable {
  const failure = (cause: unknown): Error => new Error(`Cannot record to ${path}: ${messageOf(cause)}`, { cause });
  let file: number | undefined;
  try {
    if (holdsOtherData(path)) throw new Error("it exists and is not a replay. Choose another name");
    mkdirSync(dirname(path), { recursive: true });
    file = openSync(path, "w");
  } catch (cause) {
    throw failure(cause);
  }

  let error: Error | undefined;
  const recorder = new Recorder((line) => {
    try {
      if (file !== undefined && !error) appendFileSync(file, `${line}\n`);
    } catch (cause) {
      error = failure(cause);
    }
  });
  return Object.assign(recorder, {
    [Symbol.dispose]() {
      if (file === undefined) return;
      recorder.flush();
      closeSync(file);
      file = undefined;
      if (error) throw error;
    },
  });
}

function holdsOtherData(path: string): boolean {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return size > MAX_REPLAY_BYTES || (size > 0 && !readFileSync(path).subarray(0, 40).includes(REPLAY_FORMAT));
}

/** Reads a replay file. */
export function readReplay(path: string | URL): Replay {
  let text: string;
  try {
    const { size } = statSync(path);
    if (size > MAX_REPLAY_BYTES) throw new Error(`it has ${size} bytes, and the limit is 256 MiB`);
    text = readFileSync(path, "utf8");
  } catch (cause) {
    throw new Error(`Cannot read the replay ${path}: ${messageOf(cause)}`, { cause });
  }
  return parseReplay(text, String(path));
}
