import { appendFileSync, closeSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname, extname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../assets/asset-file.ts";
import { encodePng } from "../../assets/png.ts";
import { MAX_IMAGE_PIXELS } from "../../core/image.ts";
import type { GameDefinition } from "../../game/definition.ts";
import type { Replay } from "../../game/replay/format.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "../../vt/input-modes.ts";
import { paint } from "../../vt/paint/painter.ts";
import { findFile } from "../files.ts";
import { VirtualHost } from "../headless/virtual-host.ts";
import { readReplay } from "../replay-file.ts";
import { Asciicast } from "./asciicast.ts";
import type { Film, Write } from "./film.ts";
import { ProgressBar } from "./progress-bar.ts";

/** Which part of a replay to export, and how. */
export interface ExportOptions {
  /** The first tick to show. Default 0. */
  from?: number;
  /** The last tick to show, and the one that a PNG shows. Default: the replay's last. */
  to?: number;
  /** Frames a second, up to 50. Default 30. */
  fps?: number;
  /** `false` plays on where the game has changed since the recording. */
  check?: boolean;
  /** Told now and then how much is done, from 0 to 1. Without it, a long export shows a bar on a terminal. */
  onProgress?(done: number): void;
}

type Plan = Required<Omit<ExportOptions, "check">> & Pick<ExportOptions, "check">;

const FORMATS = [".gif", ".cast", ".png"];
/** Browsers play a faster GIF slowly. */
const MAX_FPS = 50;
/** How long the export may keep the event loop from timers and signals. */
const BUSY_MS = 50;

/**
 * Plays a replay and writes it as an animated `.gif`, an asciinema `.cast` or a `.png`, by the output's extension.
 * Relative paths start from the calling module. An older output is replaced only once the new one is whole.
 *
 * ```ts
 * import { defineGame } from "glyphcade";
 * import { exportReplay } from "glyphcade/testing";
 *
 * await exportReplay(defineGame({ name: "demo" }), "run.replay", "demo.gif", { from: 60, to: 600 });
 * ```
 */
export async function exportReplay<State>(
  game: GameDefinition<State>,
  replayPath: string | URL,
  outputPath: string | URL,
  options: ExportOptions = {},
): Promise<void> {
  const source = findFile(replayPath, exportReplay).name;
  const path = findFile(outputPath, exportReplay).name;
  const partial = `${path}.partial`;
  using bar = new ProgressBar(process.stderr);
  try {
    const format = extname(path).toLowerCase();
    if (!FORMATS.includes(format)) throw new Error("expected a name that ends in .gif, .cast or .png");
    if (source === path) throw new Error("it is the replay itself");
    const replay = readReplay(source);
    const plan = planOf(replay, format, { ...options, onProgress: options.onProgress ?? ((done) => bar.update(done)) });

    mkdirSync(dirname(path), { recursive: true });
    using cleanup = new DisposableStack();
    cleanup.defer(() => rmSync(partial, { force: true }));
    {
      using open = new DisposableStack();
      const file = open.adopt(openSync(partial, "w"), closeSync);
      await shoot(game, replay, plan, await filmOf(format, replay, plan, (piece) => appendFileSync(file, piece)));
    }
    renameSync(partial, path);
    plan.onProgress(1);
  } catch (cause) {
    throw new Error(`Cannot export ${path}: ${messageOf(cause)}`, { cause });
  }
}

function planOf(replay: Replay, format: string, options: ExportOptions & Pick<Plan, "onProgress">): Plan {
  const { from = 0, to = replay.ticks, fps = 30 } = options;
  if (!(fps > 0 && fps <= MAX_FPS))
    throw new Error(`found ${fps} frames a second, expected more than 0, to ${MAX_FPS}`);
  if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from <= Math.min(to, replay.ticks))) {
    throw new Error(`found ticks ${from} to ${to}, expected whole numbers in order from 0 to ${replay.ticks}`);
  }
  const last = Math.min(to, replay.ticks);
  return { ...options, from: format === ".png" ? last : from, to: last, fps: Math.min(fps, replay.tickRate) };
}

async function filmOf(format: string, replay: Replay, { from, to }: Plan, write: Write): Promise<Film> {
  if (format === ".cast") return new Asciicast(write, replay.game);
  if (format === ".png") return { frame: (terminal) => write(encodePng(paint(terminal))), end() {} };

  let { cols, rows } = replay.display;
  for (const [tick, display] of replay.displays) {
    if (tick <= from) ({ cols, rows } = display);
    else if (tick <= to) [cols, rows] = [Math.max(cols, display.cols), Math.max(rows, display.rows)];
  }
  if (cols * CELL_WIDTH * rows * CELL_HEIGHT > MAX_IMAGE_PIXELS) {
    throw new Error(`its terminal has ${cols}×${rows} cells, and a picture's limit is ${MAX_IMAGE_PIXELS} pixels`);
  }
  const { Gif } = await import("./gif.ts");
  return new Gif(write, cols, rows);
}

async function shoot<State>(game: GameDefinition<State>, replay: Replay, plan: Plan, film: Film): Promise<void> {
  const { from, to, fps, check } = plan;
  const decoder = new TextDecoder();
  let output = "";
  const onOutput = (bytes: Uint8Array): void => {
    output += decoder.decode(bytes);
  };
  const host = new VirtualHost(game, { seed: replay.seed, replay, check, onOutput });
  let frames = 0;
  let restAt = performance.now() + BUSY_MS;
  for (let tick = 0; tick <= to; tick++) {
    // The last tick always gets a frame, so that the film shows how the run ended.
    const isShown = (tick - from) * fps >= frames * replay.tickRate || tick === to;
    try {
      if (tick > 0 && !host.ended) host.step(false);
      // A game that has quit cannot be asked for a repaint, so its film starts with the output so far.
      if (isShown && frames === 0 && !host.session.ended) output = "";
      if (isShown) host.draw(frames === 0);
    } catch (cause) {
      throw new Error(`${messageOf(cause)} (at tick ${tick}; the ticks before it can be exported)`, { cause });
    }
    if (isShown) {
      film.frame(host.terminal, output, frames++ / fps);
      output = "";
    }
    if (performance.now() < restAt) continue;
    plan.onProgress(tick / (to + 1));
    await setImmediate();
    restAt = performance.now() + BUSY_MS;
  }
  film.end(frames / fps);
}
