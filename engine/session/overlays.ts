import type { TextLayer, TextStyle } from "../cells/text-layer.ts";
import type { Capabilities } from "../core/capabilities.ts";
import type { Display } from "../game/display.ts";
import type { FrameStats } from "./frame-stats.ts";
import type { Log } from "./log.ts";

const PANEL: TextStyle = { color: 0xe8e8e8, background: 0x20242c };
const HEADING: TextStyle = { color: 0x000000, background: 0xffd75f };
const ERROR: TextStyle = { ...PANEL, color: 0xff8787 };
const STATS_WIDTH = 34;
const TOAST_MS = 2000;

/** What the debug overlay and the line at exit report. */
export interface Report {
  display: Display;
  stats: FrameStats;
  entities: number;
  tolerance: number;
}

/** Which of the engine's overlays are showing. */
export class Overlays {
  readonly #shows = { stats: false, log: false };
  readonly #log: Log;
  #drawnRevision = 0;
  #toast: { message: string; until?: number } | undefined;

  constructor(log: Log) {
    this.#log = log;
  }

  /** When the overlays on screen go out of date. */
  get staleAt(): number {
    if (this.#shows.log && this.#drawnRevision !== this.#log.revision) return -Infinity;
    return this.#toast?.until ?? Infinity;
  }

  toggle(overlay: "stats" | "log"): void {
    this.#shows[overlay] = !this.#shows[overlay];
  }

  /** Shows a message for a moment, counted from the next frame. */
  toast(message: string): void {
    this.#toast = { message };
  }

  draw(text: TextLayer, report: () => Report, now: number): void {
    if (this.#toast) {
      this.#toast.until ??= now + TOAST_MS;
      if (now >= this.#toast.until) this.#toast = undefined;
    }
    this.#drawnRevision = this.#log.revision;
    if (this.#shows.log) drawLog(text, this.#log);
    if (this.#shows.stats) drawStats(text, report(), now);
    if (this.#toast) text.write(0, text.rows - 1, ` ${this.#toast.message} `, HEADING);
  }
}

/** Draws the debug overlay in the top right corner. */
function drawStats(text: TextLayer, { display, stats, entities, tolerance }: Report, now: number): void {
  const recent = stats.recent(now);
  const times = [recent.averageMs, recent.leastMs, recent.greatestMs].map((ms) => ms.toFixed(1));
  const lines = [
    `fps       ${Math.round(recent.perSecond)}`,
    `frame ms  ${times[0]} (${times[1]} to ${times[2]})`,
    `bytes     ${Math.round(recent.averageBytes)} a frame`,
    `dropped   ${stats.dropped}, tolerance ${tolerance}`,
    `entities  ${entities}`,
    `mode      ${display.mode}, ${display.capabilities.colors}`,
    `grid      ${display.cols}x${display.rows}`,
    `keyboard  ${keyboardName(display.capabilities)}`,
  ];
  const left = Math.max(0, text.cols - STATS_WIDTH);
  text.fill(left, 0, STATS_WIDTH, lines.length, " ", PANEL);
  text.write(left + 1, 0, lines.join("\n"), PANEL);
}

/** Draws the end of the log over the lower half of the screen. */
function drawLog(text: TextLayer, log: Log): void {
  const top = text.rows >> 1;
  const room = text.rows - top - 1;
  text.fill(0, top, text.cols, 1, " ", HEADING);
  text.write(1, top, `Log (${log.lines.length + log.dropped})`, HEADING);
  text.fill(0, top + 1, text.cols, room, " ", PANEL);
  for (const [index, line] of log.lines.slice(Math.max(0, log.lines.length - room)).entries()) {
    text.write(1, top + 1 + index, line.text, line.stream === "stderr" ? ERROR : PANEL);
  }
}

/** Draws the notice for a terminal that is too small, in as many words as fit. */
export function drawTooSmall(text: TextLayer, [cols, rows]: readonly [number, number]): void {
  const full = ["Terminal too small", `Need ${cols}x${rows}, have ${text.cols}x${text.rows}`, "Ctrl+C quits"];
  const fits = text.rows >= full.length && text.cols >= full[1].length;
  const lines = fits ? full : ["Too small", `${cols}x${rows}`].slice(0, text.rows);
  text.write(text.cols >> 1, (text.rows - lines.length) >> 1, lines.join("\n"), { align: "center" });
}

/** One line about a finished run. */
export function summaryLine({ display, stats }: Report): string {
  const { cols, rows, mode, capabilities } = display;
  return [
    `glyphcade: ${cols}x${rows}`,
    `mode ${mode}`,
    `colors ${capabilities.colors}`,
    `${stats.frames} frames drawn`,
    `${stats.dropped} dropped`,
    `keyboard ${keyboardName(capabilities)}`,
  ].join(", ");
}

function keyboardName({ keyboardFlags }: Capabilities): string {
  return keyboardFlags ? `kitty (flags ${keyboardFlags})` : "legacy";
}
