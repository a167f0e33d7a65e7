/**
 * Escape sequences, written without strings. Each function writes at `at`, in room already reserved, and returns the
 * place after. Several bytes go as one little-endian word, whose spare bytes the next write covers.
 */
import { DEFAULT_COLOR } from "../core/cell-grid.ts";

type Layer = "foreground" | "background";

/** Up to four bytes as one word. */
const word = (text: string): number => [...text].reduceRight((packed, byte) => (packed << 8) | byte.charCodeAt(0), 0);
/** Up to eight bytes of ASCII as one double. */
const longWord = (text: string): number =>
  new DataView(new TextEncoder().encode(text.padEnd(8)).buffer).getFloat64(0, true);

const CSI = word("\x1b[");
const SEMICOLON = word(";");
const ZERO = word("0");
const NEW_LINE = word("\r\n");
const RGB_FOREGROUND = longWord(";38;2");
const RGB_BACKGROUND = longWord(";48;2");
const CURSOR_POSITION = word("H");
const CURSOR_FORWARD = word("C");
const CURSOR_BACK = word("D");
const CURSOR_DOWN = word("B");
const SELECT_GRAPHICS = word("m");
/** ";0" to ";255". */
const LEVELS = Int32Array.from({ length: 256 }, (_, level) => word(`;${level}`));
const FORWARD = Array.from({ length: 100 }, (_, count) => (count === 0 ? "" : `\x1b[${count === 1 ? "" : count}C`));
/** What moves the cursor right by each count, as up to eight bytes. */
export const FORWARD_MOVES = Float64Array.from(FORWARD, longWord);
/** The bytes that count in each of `FORWARD_MOVES`. */
export const FORWARD_LENGTHS = Uint8Array.from(FORWARD, (move) => move.length);
/** The parameter that turns on each bit of a cell's attributes. */
const ATTRIBUTE_PARAMETERS = [1, 2, 3, 4, 5, 7, 8, 9];

/** The final bytes of the sequences that take a count. */
export const Command = {
  eraseCharacters: word("X"),
  repeat: word("b"),
  insertCharacters: word("@"),
  deleteCharacters: word("P"),
  insertLines: word("L"),
  deleteLines: word("M"),
} as const;

/** Writes the bytes of a word up to its last that is not zero. */
export function putWord(view: DataView, at: number, bytes: number): number {
  view.setInt32(at, bytes, true);
  return (at + 4 - (Math.clz32(bytes) >> 3)) | 0;
}

/** A code point's UTF-8 as a word. */
export function utf8Word(code: number): number {
  if (code < 0x80) return code;
  const last = 0x80 | (code & 63);
  if (code < 0x800) return 0xc0 | (code >> 6) | (last << 8);
  const lastTwo = 0x80 | ((code >> 6) & 63) | (last << 8);
  if (code < 0x10000) return 0xe0 | (code >> 12) | (lastTwo << 8);
  return 0xf0 | (code >> 18) | ((0x80 | ((code >> 12) & 63)) << 8) | (lastTwo << 16);
}

/** Writes a whole number in decimal. */
export function putNumber(view: DataView, at: number, value: number): number {
  if (value < 256) return putWord(view, at, LEVELS[value] >> 8);
  return putWord(view, putNumber(view, at, (value / 10) | 0), ZERO + (value % 10));
}

/** Writes `CSI count command`, leaving out a count of 1. */
export function putCommand(view: DataView, at: number, count: number, command: number): number {
  const end = putWord(view, at, CSI);
  return putWord(view, count === 1 ? end : putNumber(view, end, count), command);
}

/** Moves the cursor to a cell from anywhere. */
function putPosition(view: DataView, at: number, col: number, row: number): number {
  let end = putNumber(view, putWord(view, at, CSI), row + 1);
  if (col > 0) end = putNumber(view, putWord(view, end, SEMICOLON), col + 1);
  return putWord(view, end, CURSOR_POSITION);
}

/**
 * Moves the cursor by a short way. `fromRow` is negative when its place is unknown. `fromCol` is `cols` after the last
 * column, where terminals disagree about relative moves. A line feed always follows a carriage return, since a
 * terminal driver may add one anyway.
 */
export function putMove(
  view: DataView,
  at: number,
  fromCol: number,
  fromRow: number,
  col: number,
  row: number,
  cols: number,
): number {
  if (fromRow >= 0 && col === 0 && row === fromRow + 1) return putWord(view, at, NEW_LINE);
  if (fromCol < cols && row === fromRow) {
    return putCommand(view, at, Math.abs(col - fromCol), col > fromCol ? CURSOR_FORWARD : CURSOR_BACK);
  }
  if (fromRow >= 0 && col === fromCol && row > fromRow) return putCommand(view, at, row - fromRow, CURSOR_DOWN);
  return putPosition(view, at, col, row);
}

/**
 * Writes a colour's parameters, after a semicolon. A sequence's colours start one byte after its own start, and
 * `closeColors` ends it.
 */
export function putColor(view: DataView, at: number, layer: Layer, color: number): number {
  if (color > 0xffffff) return putIndexed(view, at, layer, color);
  view.setFloat64(at, layer === "foreground" ? RGB_FOREGROUND : RGB_BACKGROUND, true);
  return putLevels(view, (at + 5) | 0, color);
}

/** Apart from `putColor`, so that each is small enough for Bun always to inline it. */
function putLevels(view: DataView, at: number, color: number): number {
  const levels = LEVELS;
  const green = putWord(view, at, levels[color & 255]);
  return putWord(view, putWord(view, green, levels[(color >> 8) & 255]), levels[color >> 16]);
}

/** Makes a sequence of the colours written between `start` and `end`. Its introducer covers the first semicolon. */
export function closeColors(view: DataView, start: number, end: number): number {
  view.setUint16(start, CSI, true);
  view.setUint8(end, SELECT_GRAPHICS);
  return (end + 1) | 0;
}

function putIndexed(view: DataView, at: number, layer: Layer, color: number): number {
  const black = layer === "foreground" ? 30 : 40;
  const slot = color & 255;
  if (color === DEFAULT_COLOR) return putWord(view, at, LEVELS[black + 9]);
  if (slot < 16) return putWord(view, at, LEVELS[black + (slot < 8 ? slot : slot + 52)]);
  return putWord(view, putWord(view, putWord(view, at, LEVELS[black + 8]), LEVELS[5]), LEVELS[slot]);
}

/** Resets the colours and sets exactly these attributes. */
export function putAttributes(view: DataView, at: number, attributes: number): number {
  let end = putNumber(view, putWord(view, at, CSI), 0);
  for (let bit = 0; attributes >> bit !== 0; bit++) {
    if ((attributes >> bit) & 1) end = putWord(view, end, LEVELS[ATTRIBUTE_PARAMETERS[bit]]);
  }
  return putWord(view, end, SELECT_GRAPHICS);
}
