const WARM_UP_ROUNDS = 12;

/** A seeded random stream (the SFC32 algorithm), the same on every runtime. */
export class Random {
  #a: number;
  #b: number;
  #c = 0x9e3779b9 | 0;
  #counter = 1;

  constructor(seed: number) {
    if (!Number.isSafeInteger(seed)) throw new RangeError(`Cannot use ${seed} as a seed: expected a whole number`);
    this.#a = seed | 0;
    this.#b = Math.floor(seed / 2 ** 32) | 0;
    for (let round = 0; round < WARM_UP_ROUNDS; round++) this.#word();
  }

  /** Changes with every draw, so that two runs can be compared without drawing. */
  get fingerprint(): number {
    return this.#a ^ this.#counter;
  }

  /** A number from `min` up to, but not including, `max`. */
  float(min = 0, max = 1): number {
    return min + (this.#word() / 2 ** 32) * (max - min);
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    const low = Math.ceil(min);
    const high = Math.floor(max);
    if (!(low <= high)) throw new RangeError(`Cannot pick a whole number from ${min} to ${max}: there is none`);
    return Math.floor(this.float(low, high + 1));
  }

  /** True with the given probability, from 0 to 1. */
  chance(probability: number): boolean {
    return this.float() < probability;
  }

  /** One of the items. */
  pick<Item>(items: ArrayLike<Item>): Item {
    if (items.length === 0) throw new RangeError("Cannot pick from an empty list: expected at least one item");
    return items[this.int(0, items.length - 1)];
  }

  /** A new array of the items, in random order. */
  shuffle<Item>(items: Iterable<Item>): Item[] {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  }

  #word(): number {
    const result = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + result) | 0;
    return result >>> 0;
  }
}
