/** Plays a GIF whose frames stay in place, and gives each whole picture as RGBA with its delay in hundredths. */
export function readGif(bytes) {
  const [width, height] = [bytes.readUInt16LE(6), bytes.readUInt16LE(8)];
  const canvas = new Uint8Array(width * height * 4);
  const frames = [];
  let at = 13;
  const take = (length) => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const table = (flags) => (flags & 0x80 ? take(3 << ((flags & 7) + 1)) : undefined);
  const blocks = () => {
    const parts = [];
    for (let [length] = take(1); length > 0; [length] = take(1)) parts.push(take(length));
    return Buffer.concat(parts);
  };

  const shared = table(bytes[10]);
  let control;
  for (let [kind] = take(1); kind !== 0x3b; [kind] = take(1)) {
    if (kind === 0x21) {
      const [label] = take(1);
      const body = blocks();
      if (label === 0xf9) control = body;
      continue;
    }
    const head = take(9);
    const [left, top, across, down] = [0, 2, 4, 6].map((offset) => head.readUInt16LE(offset));
    const palette = table(head[8]) ?? shared;
    for (const [index, slot] of expand(take(1)[0], blocks()).entries()) {
      if (control[0] & 1 && slot === control[3]) continue;
      const pixel = 4 * ((top + Math.floor(index / across)) * width + left + (index % across));
      for (let channel = 0; channel < 4; channel++)
        canvas[pixel + channel] = channel < 3 ? palette[slot * 3 + channel] : 255;
    }
    frames.push({ width, height, data: canvas.slice(), delay: control.readUInt16LE(1), area: across * down });
  }
  return frames;
}

/** LZW, as in appendix F of the GIF89a specification. */
function expand(depth, bytes) {
  const clear = 1 << depth;
  const slots = [];
  let words = [];
  let previous;
  for (let bit = 0; ; ) {
    const size = Math.min(12, Math.max(depth + 1, 32 - Math.clz32(words.length)));
    const at = bit >> 3;
    const code = ((bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) >> (bit & 7)) & ((1 << size) - 1);
    bit += size;
    if (code === clear + 1) return slots;
    if (code === clear) {
      words = Array.from({ length: clear + 2 }, (_, slot) => [slot]);
      previous = undefined;
      continue;
    }
    const word = words[code] ?? [...previous, previous[0]];
    if (previous) words.push([...previous, word[0]]);
    slots.push(...word);
    previous = word;
  }
}
