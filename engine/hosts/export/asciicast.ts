import type { VirtualTerminal } from "../../vt/terminal.ts";
import type { Film, Write } from "./film.ts";

/** What follows ESC in a query, a mode, a title or a clipboard write. Playing a cast must do none of those things. */
const NOT_PICTURE = /^(?:\[[<=>?][\d;]*\$?[a-z]|\[[\d;]*[cnt]|[\]_P].*|\\)/s;
const OPENING = "\x1b[?25l\x1b[0m\x1b[H\x1b[2J";
const CLOSING = "\x1b[0m\x1b[?25h";

/** Writes asciicast version 2, which every version of asciinema plays. */
export class Asciicast implements Film {
  readonly #write: Write;
  readonly #title: string;
  #size: string | undefined;
  #rows = 0;

  constructor(write: Write, title: string) {
    this.#write = write;
    this.#title = title;
  }

  frame({ cols, rows }: VirtualTerminal, output: string, time: number): void {
    const size = `${cols}x${rows}`;
    if (this.#size === undefined) {
      const header = { version: 2, width: cols, height: rows, title: this.#title, env: { TERM: "xterm-256color" } };
      this.#write(`${JSON.stringify(header)}\n`);
      this.#event(time, "o", OPENING);
    } else if (size !== this.#size) this.#event(time, "r", size);
    this.#size = size;
    this.#rows = rows;
    const picture = pictureOnly(output);
    if (picture !== "") this.#event(time, "o", picture);
  }

  end(time: number): void {
    this.#event(time, "o", `\x1b[${this.#rows}H${CLOSING}`);
  }

  #event(time: number, kind: "o" | "r", data: string): void {
    this.#write(`${JSON.stringify([Number(time.toFixed(6)), kind, data])}\n`);
  }
}

function pictureOnly(output: string): string {
  const [start, ...sequences] = output.split("\x1b");
  const kept = sequences.map((piece) => (NOT_PICTURE.test(piece) ? piece.replace(NOT_PICTURE, "") : `\x1b${piece}`));
  return start + kept.join("");
}
