import { codePointWidth, graphemes } from "../cells/text-width.ts";

/** A longer pile of marks is dropped, so that a cell's size is bounded. */
export const MAX_CLUSTER_LENGTH = 32;

/** Characters that take room alone but can extend a grapheme: spacing marks, skin tones, flag halves. */
const EXTENDS = /[\p{Mc}\p{EMod}\p{RI}\u0e33\u0eb3\uff9e\uff9f]/u;
/** A grapheme that ends in a joiner or a virama can take in the next full character. */
const OPEN_ENDED = /\p{M}$|\u200d$/u;

const KNOWN = 4;
const MAY_EXTEND = 8;
const TABLE_SIZE = 0x20000;
/** Filled as characters are met, because finding one's width takes a regular expression. */
const TRAITS = new Uint8Array(TABLE_SIZE);

function traitsOf(code: number): number {
  if (code < TABLE_SIZE && TRAITS[code] !== 0) return TRAITS[code];
  const traits = KNOWN | codePointWidth(code) | (EXTENDS.test(String.fromCodePoint(code)) ? MAY_EXTEND : 0);
  if (code < TABLE_SIZE) TRAITS[code] = traits;
  return traits;
}

/** Whether a character is one cell wide and never joins another: ASCII, and all that frames are drawn with. */
export function isPlain(code: number): boolean {
  if (code < 0x2900) return code < 0x7f || code >= 0x2800 || (code >= 0x2500 && code < 0x25a0);
  return (code >= 0x1fb00 && code < 0x1fbf0) || (code >= 0x1cd00 && code < 0x1ceb0);
}

/** The cells that a code point takes by itself. */
export function widthOf(code: number): number {
  return traitsOf(code) & 3;
}

/** Whether a code point that has a width of its own might still join the character before it. */
export function mayExtend(code: number): boolean {
  return (traitsOf(code) & MAY_EXTEND) !== 0;
}

/** Whether a code point with a width of its own continues a grapheme. */
export function continues(grapheme: string, code: number): boolean {
  if (!mayExtend(code) && !OPEN_ENDED.test(grapheme)) return false;
  return Array.from(graphemes(grapheme + String.fromCodePoint(code))).length === 1;
}
