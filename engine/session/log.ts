import { plainText } from "./plain-text.ts";

/** Where a line would have gone, had no game been running. */
export type LogStream = "stdout" | "stderr";

/** One line of the log. */
export interface LogLine {
  readonly stream: LogStream;
  readonly text: string;
}

const MAX_LINES = 1000;
const MAX_LINE_LENGTH = 2000;

/** The latest lines that were printed while a game had the screen, as plain text. */
export class Log {
  /** How many older lines had to go. */
  dropped = 0;
  /** Counts writes, so that a view can tell when it is out of date. */
  revision = 0;
  readonly #lines: LogLine[] = [];
  #isLineOpen = false;

  /** Oldest first. */
  get lines(): readonly LogLine[] {
    return this.#lines;
  }

  /** Adds text as a stream would take it: a line goes on until a line feed ends it. */
  write(text: string, stream: LogStream = "stdout"): void {
    if (text === "") return;
    const lines = this.#lines;
    const start = this.#isLineOpen && lines.at(-1)?.stream === stream ? lines.pop()?.text : "";
    const pieces = (start + plainText(text)).split("\n");
    this.#isLineOpen = pieces.at(-1) !== "";
    if (!this.#isLineOpen) pieces.pop();
    for (const piece of pieces) lines.push({ stream, text: shortened(piece) });
    this.dropped += lines.splice(0, Math.max(0, lines.length - MAX_LINES)).length;
    this.revision++;
  }

  /** Forgets every line. */
  clear(): void {
    this.#lines.length = 0;
    this.dropped = 0;
    this.revision++;
  }
}

function shortened(line: string): string {
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}...` : line;
}
