/** The pixels compared in one call. V8 is slow to optimise a function that is called only once a frame. */
const STRETCH = 1024;

/**
 * Remembers the cells of a frame that has stopped changing, as in a menu or between a slow game's moves. Comparing
 * pixels is much quicker than fitting them, and a picture in motion never pays for the copy.
 */
export class StillPicture {
  #pixels = new Int32Array(0);
  #cells = new Int32Array(0);
  #isKept = false;

  /** Remembers that `pixels` gave `cells`. */
  keep(pixels: Int32Array, cells: Int32Array): void {
    if (this.#pixels.length !== pixels.length) this.#pixels = new Int32Array(pixels.length);
    if (this.#cells.length !== cells.length) this.#cells = new Int32Array(cells.length);
    this.#pixels.set(pixels);
    this.#cells.set(cells);
    this.#isKept = true;
  }

  /** Fills `cells` if `pixels`, of the same size, are the ones kept. Otherwise forgets those, and returns false. */
  restore(pixels: Int32Array, cells: Int32Array): boolean {
    for (let from = 0; from < pixels.length && this.#isKept; from += STRETCH) {
      this.#isKept = areEqual(pixels, this.#pixels, from, Math.min(from + STRETCH, pixels.length));
    }
    if (this.#isKept) cells.set(this.#cells);
    return this.#isKept;
  }
}

function areEqual(pixels: Int32Array, others: Int32Array, from: number, to: number): boolean {
  let difference = 0;
  let at = from;
  // Four at a time, or the loop's own upkeep would be half of the time.
  for (; at < to - 3; at += 4) {
    difference |= (pixels[at] ^ others[at]) | (pixels[at + 1] ^ others[at + 1]);
    difference |= (pixels[at + 2] ^ others[at + 2]) | (pixels[at + 3] ^ others[at + 3]);
  }
  for (; at < to; at++) difference |= pixels[at] ^ others[at];
  return difference === 0;
}
