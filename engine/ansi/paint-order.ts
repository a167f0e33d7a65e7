import * as packed from "../cells/packed-cells.ts";

const { CELL_WORDS } = packed;

const END = -1;

/** The cells to paint, and the order to paint them in. */
export class PaintOrder {
  /** Cell numbers, of which the first `count` are in use. */
  list: Int32Array;
  count = 0;
  #spare: Int32Array;
  /** By a run's first place in the list: where it ends, the next run with its colours, and its colours' key. */
  readonly #runEnds: Int32Array;
  readonly #nextRuns: Int32Array;
  readonly #keys: Int32Array;
  /** The first run of each group, and the latest run for each slot of a hash table of keys. */
  readonly #firstRuns: Int32Array;
  readonly #latestRuns = new Int32Array(1 << 12);

  constructor(cells: number) {
    this.list = new Int32Array(cells);
    this.#spare = new Int32Array(cells);
    this.#runEnds = new Int32Array(cells);
    this.#nextRuns = new Int32Array(cells);
    this.#keys = new Int32Array(cells);
    this.#firstRuns = new Int32Array(cells);
  }

  /** Lists the cells that differ, in reading order. */
  findChanges(cells: Int32Array, shown: Int32Array): void {
    const { list } = this;
    let count = 0;
    for (let cell = 0, at = 0; at < cells.length; cell++, at += CELL_WORDS) {
      const difference = (cells[at + 2] ^ shown[at + 2]) | (cells[at + 1] ^ shown[at + 1]) | (cells[at] ^ shown[at]);
      // Every cell is listed, and stays only if it differs: a branch here would often be mispredicted.
      list[count] = cell;
      count = (count + ((difference | (0 - difference)) >>> 31)) | 0;
    }
    this.count = count;
  }

  /**
   * Brings together the runs of neighbours that use the same two colours, since moving the cursor takes fewer bytes
   * than setting a colour. Groups keep the order of their first runs, so colours that never recur cost nothing extra.
   */
  groupByColor(cells: Int32Array): void {
    const groups = this.#linkRuns(cells);
    const { list } = this;
    const grouped = this.#spare;
    const runEnds = this.#runEnds;
    let count = 0;
    for (let group = 0; group < groups; group++) {
      for (let run = this.#firstRuns[group]; run !== END; run = this.#nextRuns[run]) {
        for (let i = run; i < runEnds[run]; i++) grouped[count++] = list[i];
      }
    }
    this.#spare = list;
    this.list = grouped;
  }

  /** Splits the list into runs, links those with the same colours, and returns the number of groups. */
  #linkRuns(cells: Int32Array): number {
    const { list, count } = this;
    const latestRuns = this.#latestRuns.fill(END);
    let groups = 0;
    for (let run = 0, end = 0; run < count; run = end) {
      const one = cells[list[run] * CELL_WORDS + 2];
      let other = one;
      for (; end < count && list[end] - list[run] === end - run; end++) {
        const ink = cells[list[end] * CELL_WORDS + 1];
        const paper = cells[list[end] * CELL_WORDS + 2];
        const second = other !== one ? other : ink !== one ? ink : paper;
        if ((ink !== one && ink !== second) || (paper !== one && paper !== second)) break;
        other = second;
      }
      // Two pairs that share a key are only grouped badly; they are still painted right.
      const key = (scramble(one) + scramble(other)) | 0;
      const latest = latestRuns[key >>> 20];
      if (latest !== END && this.#keys[latest] === key) this.#nextRuns[latest] = run;
      else this.#firstRuns[groups++] = run;
      latestRuns[key >>> 20] = run;
      this.#keys[run] = key;
      this.#runEnds[run] = end;
      this.#nextRuns[run] = END;
    }
    return groups;
  }
}

function scramble(color: number): number {
  const mixed = Math.imul(color, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}
