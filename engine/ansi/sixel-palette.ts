const MOST_COLORS = 256;
/** Colours are counted at 5 bits a channel. These masks drop one, two and three more bits from each. */
const COARSER = [0b11110_11110_11110, 0b11100_11100_11100, 0b11000_11000_11000];

/** Chooses up to 256 colours for a picture: its own if it has so few, and otherwise by merging the rarest. */
export class SixelPalette {
  /** Each colour's definition, as sixel writes it. */
  readonly definitions: string[] = [];
  /** The colour of each pixel of the latest picture. */
  indexes = new Uint8Array(0);
  /** For each bin of the colour cube: its pixels, and the sums of their red, green and blue. */
  readonly #tallies = new Float64Array(4 << 15);
  readonly #indexOfBin = new Uint8Array(1 << 15);

  /** Fits the palette to pixels of `0xbbggrr`. */
  fit(pixels: Int32Array): void {
    const tallies = this.#tallies;
    const bins = this.#count(pixels);
    let groups = bins.map((bin) => ({ bins: [bin], pixels: tallies[bin * 4] }));
    for (const mask of COARSER) groups = mergeRarest(groups, mask);
    this.definitions.length = 0;
    for (const [index, group] of groups.entries()) {
      const percent = (channel: number): number =>
        Math.round(group.bins.reduce((sum, bin) => sum + tallies[bin * 4 + channel], 0) / group.pixels / 2.55);
      this.definitions.push(`#${index};2;${percent(1)};${percent(2)};${percent(3)}`);
      for (const bin of group.bins) this.#indexOfBin[bin] = index;
    }
    for (const bin of bins) tallies.fill(0, bin * 4, bin * 4 + 4);
    if (this.indexes.length !== pixels.length) this.indexes = new Uint8Array(pixels.length);
    lookUp(pixels, this.#indexOfBin, this.indexes);
  }

  /** Tallies the pixels, and returns the bins that have any. */
  #count(pixels: Int32Array): number[] {
    const tallies = this.#tallies;
    const bins: number[] = [];
    for (let start = 0, end = 0; start < pixels.length; start = end) {
      const color = pixels[start];
      while (end < pixels.length && pixels[end] === color) end++;
      const at = binOf(color) * 4;
      if (tallies[at] === 0) bins.push(at / 4);
      tallies[at] += end - start;
      tallies[at + 1] += (end - start) * (color & 255);
      tallies[at + 2] += (end - start) * ((color >> 8) & 255);
      tallies[at + 3] += (end - start) * (color >> 16);
    }
    return bins;
  }
}

interface Group {
  bins: number[];
  pixels: number;
}

/** Merges groups that are the same under `mask`, those with the fewest pixels first, until there are few enough. */
function mergeRarest(groups: Group[], mask: number): Group[] {
  let excess = groups.length - MOST_COLORS;
  if (excess <= 0) return groups;
  const families = Array.from(Map.groupBy(groups, (group) => group.bins[0] & mask).values(), (members) => ({
    members,
    pixels: members.reduce((sum, member) => sum + member.pixels, 0),
  }));
  const merged: Group[] = [];
  for (const { members, pixels } of families.sort((a, b) => a.pixels - b.pixels)) {
    if (excess <= 0) merged.push(...members);
    else merged.push({ bins: members.reduce<number[]>((bins, member) => bins.concat(member.bins), []), pixels });
    excess -= members.length - 1;
  }
  return merged;
}

function lookUp(pixels: Int32Array, indexOfBin: Uint8Array, indexes: Uint8Array): void {
  for (let at = 0; at < pixels.length; at++) indexes[at] = indexOfBin[binOf(pixels[at])];
}

function binOf(color: number): number {
  return ((color >> 3) & 0x1f) | ((color >> 6) & 0x3e0) | ((color >> 9) & 0x7c00);
}
