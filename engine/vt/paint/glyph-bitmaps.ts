import { Attribute } from "../../core/cell-grid.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "../input-modes.ts";
import { type Bitmap, bitmapOf } from "./bitmap.ts";
import { blockBitmap } from "./block-bitmaps.ts";
import { boxBitmap } from "./box-bitmaps.ts";
import { FONT_DATA } from "./font-data.ts";

const RECORD_BYTES = 2 + CELL_HEIGHT;
const NO_BREAK_SPACE = 0xa0;
const EMOJI_SELECTOR = 0xfe0f;
const UNDERLINE_ROW = 14;
const STRIKE_ROW = 7;
/** Italics lean by moving the rows above this one a pixel to the right. */
const LEAN_ROW = 7;
/** Sets a grapheme's number apart from every code point's. */
const CLUSTER_MARK = 0x800000;

const FONT = readFont();

function readFont(): ReadonlyMap<number, Bitmap> {
  const bytes = Uint8Array.fromBase64(FONT_DATA);
  const font = new Map<number, Bitmap>([[NO_BREAK_SPACE, new Uint8Array(CELL_HEIGHT)]]);
  for (let at = 0; at < bytes.length; at += RECORD_BYTES) {
    font.set((bytes[at] << 8) | bytes[at + 1], bytes.subarray(at + 2, at + RECORD_BYTES));
  }
  return font;
}

/** Which part of a grapheme a cell shows. */
export type Part = "whole" | "left" | "right";

/** A cell's ink. Users' snapshots depend on every bit of it, so nothing that this draws ever changes. */
export function glyphBitmap(grapheme: string, part: Part, attributes: number): Bitmap {
  if (attributes & Attribute.hidden) return new Uint8Array(CELL_HEIGHT);
  const codes = Array.from(grapheme.normalize(), (character) => character.codePointAt(0) ?? 0);
  const code = codes.length === 1 ? codes[0] : CLUSTER_MARK | hash(codes);
  const shape = part === "whole" && codes.length === 1 ? (blockBitmap(code) ?? boxBitmap(code)) : undefined;
  const isWidenedSymbol = part !== "whole" && codes.length === 2 && codes[1] === EMOJI_SELECTOR;
  const letter = FONT.get(isWidenedSymbol ? codes[0] : code);
  // Blocks and lines must meet their neighbours, so only letters are thickened or slanted.
  const rows = shape ?? styled(letter ? centred(letter, part) : standIn(code, part), attributes);
  if (attributes & Attribute.underline) rows[UNDERLINE_ROW] = 0xff;
  if (attributes & Attribute.strikethrough) rows[STRIKE_ROW] = 0xff;
  return rows;
}

function centred(rows: Bitmap, part: Part): Bitmap {
  return part === "whole" ? rows : rows.map((row) => (part === "left" ? row >> 4 : row << 4));
}

function styled(rows: Bitmap, attributes: number): Bitmap {
  // Letters with three strokes across, such as m and w, are as heavy as they can be and still be told apart.
  const hasRoom = !rows.some((row) => /10+1+0+1/.test(row.toString(2)));
  return rows.map((row, y) => {
    const thick = attributes & Attribute.bold && hasRoom ? thickened(row) : row;
    return attributes & Attribute.italic && y < LEAN_ROW ? thick >> 1 : thick;
  });
}

/** Strokes grow inwards, so that letters keep their outline and stay apart. No gap is ever closed. */
function thickened(row: number): number {
  const pixels = row.toString(2).padStart(CELL_WIDTH, "0");
  const isLoneStem = /^0{1,4}1{1,2}0{2,}$/.test(pixels);
  if (isLoneStem) return row | (row >> 1);
  const inwards = pixels.replace(/(?<=1)0(0+)(?=1)/g, (_, rest) => (rest.length > 1 ? `1${rest.slice(1)}1` : "10"));
  return Number.parseInt(inwards.replace(/^1100000(?=0)/, "1110000").replace(/^00000110/, "00001110"), 2);
}

/** A box around the 24 bits of a character's number, so that characters outside the font differ from each other. */
function standIn(number: number, part: Part): Bitmap {
  const scale = part === "whole" ? 1 : 2;
  return bitmapOf((cellX, y) => {
    const x = Math.floor((cellX + (part === "right" ? CELL_WIDTH : 0)) / scale);
    if (x > 6 || y < 2 || y > 13) return false;
    if (x === 0 || x === 6 || y === 2 || y === 13) return true;
    return x >= 2 && x <= 4 && y >= 4 && y <= 11 && ((number >> ((y - 4) * 3 + x - 2)) & 1) === 1;
  });
}

/** FNV-1a, folded to the bits below `CLUSTER_MARK`. */
function hash(codes: number[]): number {
  const full = codes.reduce((sum, code) => Math.imul(sum ^ code, 0x01000193), 0x811c9dc5);
  return (full ^ (full >>> 23)) & (CLUSTER_MARK - 1);
}
