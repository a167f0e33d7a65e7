import { chooseMode } from "../cells/choose-mode.ts";
import type { Capabilities, RequestedMode } from "../core/capabilities.ts";
import type { Reply } from "../core/input-event.ts";
import type { TerminalGuess } from "./environment.ts";
import { knownTerminal } from "./known-terminals.ts";
import { plainLine } from "./plain-text.ts";

/** Primary device attributes (DA1). Terminals answer in order and all know this one, so it closes each batch. */
const ATTRIBUTES_QUERY = "\x1b[c";
const KEYBOARD_QUERY = "\x1b[?u";
const NAME_QUERY = "\x1b[>0q";
/** The text area's size in pixels, then a cell's, which fewer terminals give but which is exact. */
const SIZE_QUERIES = "\x1b[14t\x1b[16t";
/**
 * XTSMGRAPHICS: the largest sixel picture ever, then the largest now, which is the text area unless that is larger.
 * It is the only size that xterm gives by default. A terminal without sixel may take it for a scroll.
 */
const SIXEL_AREA_QUERIES = "\x1b[?2;4;0S\x1b[?2;1;0S";
const PIXEL_MOUSE_QUERY = "\x1b[?1016$p";
const SYNCHRONIZED_OUTPUT_QUERY = "\x1b[?2026$p";
const GRAPHICS_QUERY = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

const MAX_CELL_PIXELS = 512;
/** How long the first reply may take before the terminal counts as silent, and how long a known talker may take. */
const SILENT_AFTER_MS = 400;
const LOST_AFTER_MS = 2000;

/** Asks a terminal what it can do, and reads its replies. Nothing ever waits for one, apart from the exit. */
export class Probe {
  /** The best knowledge so far. It is replaced, never changed, and only when a batch of replies is complete. */
  capabilities: Readonly<Capabilities>;
  /** Whether mouse reports now count pixels and not cells. */
  mouseInPixels = false;
  readonly #guess: TerminalGuess;
  readonly #overrides: Partial<Capabilities>;
  /** Fonts cannot be detected, so a player who names a mode is believed, unless the terminal cannot have it. */
  readonly #vouchedGlyphs: Capabilities["glyphs"];
  readonly #learnt: Partial<Capabilities> = {};
  #sixelArea: "unused" | "due" | "asked" = "unused";
  #largestSixel: { width: number; height: number } | undefined;
  #hasAnswered = false;
  #openBatches = 0;
  #askedAt = 0;

  constructor(guess: TerminalGuess, overrides: Partial<Capabilities>, playersMode?: RequestedMode) {
    const glyphs = playersMode === "braille" ? "quadrant" : playersMode;
    this.#vouchedGlyphs = glyphs === "quadrant" || glyphs === "sextant" || glyphs === "octant" ? glyphs : "ascii";
    this.#guess = guess;
    this.#overrides = overrides;
    this.capabilities = this.#merged();
  }

  /** Until when replies may still arrive, which would land at the shell's prompt if the game were gone. */
  get repliesUntil(): number {
    if (this.#openBatches === 0) return -Infinity;
    return this.#askedAt + (this.#hasAnswered ? LOST_AFTER_MS : SILENT_AFTER_MS);
  }

  /** Whether the replies have shown another way to learn a cell's size, which `askCellSize` will take. */
  get hasFollowUp(): boolean {
    return this.#sixelArea === "due";
  }

  /** The opening batch of queries. */
  askEverything(now: number): string {
    const { isConsole, takesModeQueries, takesGraphicsQuery } = this.#guess;
    this.mouseInPixels = false;
    if (isConsole) return "";
    const modes = takesModeQueries ? SYNCHRONIZED_OUTPUT_QUERY + PIXEL_MOUSE_QUERY : "";
    const graphics = takesGraphicsQuery ? GRAPHICS_QUERY : "";
    return this.#batch(KEYBOARD_QUERY + NAME_QUERY + modes + SIZE_QUERIES + graphics, now);
  }

  /** Asks for a cell's size again, since a resize may be a change of font. */
  askCellSize(now: number): string {
    if (this.#sixelArea === "unused") return this.#learnt.cellWidth ? this.#batch(SIZE_QUERIES, now) : "";
    this.#sixelArea = "asked";
    return this.#batch(SIXEL_AREA_QUERIES, now);
  }

  /** Asks whether the mouse is in pixels. Reports look alike either way, so the reply marks where they change. */
  askMouseUnits(now: number): string {
    return this.#batch(PIXEL_MOUSE_QUERY, now);
  }

  /** Asks for a reply that says only that everything written before it has been obeyed. */
  askLast(now: number): string {
    return this.#hasAnswered ? this.#batch("", now) : "";
  }

  /** Takes in a reply. The grid's size is needed to turn the text area's pixels into a cell's. */
  accept({ kind, body }: Reply, cols: number, rows: number): void {
    const learnt = this.#learnt;
    if (kind === "apc" && body === "Gi=31;OK") learnt.kittyGraphics = true;
    if (kind === "dcs" && body.startsWith(">|")) {
      const name = plainLine(body.slice(2), 64);
      const { glyphs = "half", colors, spillingBlocks = false } = knownTerminal(name);
      Object.assign(learnt, { name, glyphs, spillingBlocks });
      if (colors && this.capabilities.colors !== "truecolor") learnt.colors = colors;
    }
    if (kind !== "csi") return;

    const [first, second, third, fourth] = (body.match(/\d+/g) ?? []).map(Number);
    const form = body.replace(/[\d;]/g, "");
    if (form === "?u") {
      // Key events in the new form follow at once, so this cannot wait for the end of the batch.
      learnt.keyboardFlags = first & 31;
      this.#publish();
    } else if (form === "?$y") {
      const isSwitchable = second === 1 || second === 2;
      if (first === 2026) learnt.synchronizedOutput = isSwitchable;
      if (first === 1016) {
        learnt.pixelMouse = isSwitchable;
        this.mouseInPixels = second === 1;
      }
    } else if (form === "t") {
      if (first === 4) this.#learnCell(Math.floor(third / cols), Math.floor(second / rows));
      if (first === 6) this.#learnCell(third, second);
    } else if (form === "?S") {
      if (first === 2 && second === 0) this.#learnSixelArea(third, fourth, cols, rows);
    } else if (form === "?c") {
      learnt.sixel = body.slice(0, -1).split(";").includes("4", 1);
      if (learnt.sixel && !learnt.cellWidth && this.#sixelArea === "unused") this.#sixelArea = "due";
      this.#largestSixel = undefined;
      this.#hasAnswered = true;
      this.#openBatches = Math.max(0, this.#openBatches - 1);
      this.#publish();
    }
  }

  #batch(queries: string, now: number): string {
    this.#openBatches++;
    this.#askedAt = now;
    return queries + ATTRIBUTES_QUERY;
  }

  #learnCell(cellWidth: number, cellHeight: number): void {
    if ([cellWidth, cellHeight].every((pixels) => pixels >= 1 && pixels <= MAX_CELL_PIXELS)) {
      Object.assign(this.#learnt, { cellWidth, cellHeight });
    }
  }

  #learnSixelArea(width: number, height: number, cols: number, rows: number): void {
    const largest = this.#largestSixel;
    this.#largestSixel = { width, height };
    if (!largest) return;
    // A larger window loses this size again, so the mouse must not depend on it.
    Object.assign(this.#learnt, { cellWidth: 0, cellHeight: 0, pixelMouse: false });
    const isTextArea = width < largest.width && height < largest.height && width % cols === 0 && height % rows === 0;
    if (isTextArea) this.#learnCell(width / cols, height / rows);
  }

  #publish(): void {
    const merged = this.#merged();
    if (JSON.stringify(merged) !== JSON.stringify(this.capabilities)) this.capabilities = merged;
  }

  #merged(): Readonly<Capabilities> {
    const detected = { ...this.#guess.capabilities, ...this.#learnt };
    if (chooseMode(this.#vouchedGlyphs, detected) !== this.#vouchedGlyphs) detected.glyphs = this.#vouchedGlyphs;
    return Object.freeze({ ...detected, ...this.#guess.settled, ...this.#overrides });
  }
}
