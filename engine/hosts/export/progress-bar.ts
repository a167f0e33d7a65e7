/** A job shorter than this shows no bar. */
const QUIET_MS = 1000;
const MAX_BAR_CELLS = 30;

/** A line on a terminal that says how far a long job has got. On any other stream it writes nothing. */
export class ProgressBar implements Disposable {
  readonly #stream: NodeJS.WriteStream;
  readonly #clock: () => number;
  readonly #startedAt: number;
  #shown = "";

  constructor(stream: NodeJS.WriteStream, clock = () => performance.now()) {
    this.#stream = stream;
    this.#clock = clock;
    this.#startedAt = clock();
  }

  /** `done` goes from 0 to 1. */
  update(done: number): void {
    const elapsed = this.#clock() - this.#startedAt;
    if (!this.#stream.isTTY || elapsed < QUIET_MS || done <= 0) return;
    const figures = `${Math.floor(done * 100)}%, ${Math.ceil((elapsed * (1 - done)) / done / 1000)} s left`;
    const filled = Math.floor(done * MAX_BAR_CELLS);
    const bar = `Exporting [${"#".repeat(filled).padEnd(MAX_BAR_CELLS, ".")}] ${figures}`;
    // A line that wrapped could not be overwritten.
    const room = (this.#stream.columns || Infinity) - 1;
    const line = (bar.length <= room ? bar : figures).slice(0, room);
    if (line !== this.#shown) this.#stream.write(`\r${line}\x1b[K`);
    this.#shown = line;
  }

  [Symbol.dispose](): void {
    if (this.#shown !== "") this.#stream.write("\r\x1b[K");
  }
}
