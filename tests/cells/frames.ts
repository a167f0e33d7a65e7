/** A frame whose pixel at (x, y) is `colorAt(x, y)`, as `0xrrggbb`. */
export function paint(width, height, colorAt) {
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const color = colorAt(x, y);
      data[at] = color >> 16;
      data[at + 1] = color >> 8;
      data[at + 2] = color;
      data[at + 3] = 255;
    }
  }
  return { width, height, data };
}

/** A fixed, patternless number for each point, from 0 to 0xffffff. */
export function noise(x, y, seed = 0) {
  const mixed = Math.imul(Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ seed, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8;
}

/** A frame from rows of letters, each standing for a colour of `palette`. Others are black. */
export function sketch(rows, palette = { "#": 0xffffff }) {
  return paint(rows[0].length, rows.length, (x, y) => palette[rows[y][x]] ?? 0);
}
