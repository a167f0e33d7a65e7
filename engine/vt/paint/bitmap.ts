import { CELL_HEIGHT, CELL_WIDTH } from "../input-modes.ts";

/** One cell's ink: a byte for each row, with the left pixel in the top bit. */
export type Bitmap = Uint8Array;

/** The bitmap that has ink wherever `isInk` says. */
export function bitmapOf(isInk: (x: number, y: number) => boolean): Bitmap {
  const rows = new Uint8Array(CELL_HEIGHT);
  for (let y = 0; y < CELL_HEIGHT; y++) for (let x = 0; x < CELL_WIDTH; x++) if (isInk(x, y)) rows[y] |= 0x80 >> x;
  return rows;
}
