import type { Line } from "./line.ts";

/** The newest lines that have left the top of the screen, in a ring. */
export class Scrollback {
  readonly #limit: number;
  #lines: Line[] = [];
  #oldest = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get length(): number {
    return this.#lines.length;
  }

  /** The line that is `age` lines above the screen, from 1. */
  above(age: number): Line | undefined {
    const { length } = this.#lines;
    return age >= 1 && age <= length ? this.#lines[(this.#oldest + length - age) % length] : undefined;
  }

  /** Keeps a line, and hands back the one that it had to drop, for reuse. */
  push(line: Line): Line | undefined {
    if (this.#limit === 0) return line;
    if (this.#lines.length < this.#limit) {
      this.#lines.push(line);
      return undefined;
    }
    const dropped = this.#lines[this.#oldest];
    this.#lines[this.#oldest] = line;
    this.#oldest = (this.#oldest + 1) % this.#limit;
    return dropped;
  }

  clear(): void {
    this.#lines = [];
    this.#oldest = 0;
  }
}
