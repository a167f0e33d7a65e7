import { eastAsianWidth } from "get-east-asian-width";

const PRINTABLE_ASCII = /^[ -~]*$/;
/** Anything that may share a grapheme with a neighbour: marks, joiners, skin tones, flags, Hangul jamo, CR. */
const MAY_JOIN = /[\p{M}\p{Cf}\p{EMod}\p{RI}\r\u0d4e\u0e33\u0eb3\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff\uff9e\uff9f]/u;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\p{Cc}\p{Zl}\p{Zp}\u1160-\u11ff\ud7b0-\ud7ff]/u;
/** A flag, or an emoji made wide by the emoji selector or by a skin tone. */
const WIDE_SEQUENCE = /^(?:\p{RI}\p{RI}|\p{Emoji}\ufe0f|\p{EBase}\p{EMod})/u;

/** Made on first use, since the first one takes 10 ms on Node. */
let segmenter: Intl.Segmenter | undefined;

/** Whether every character is printable ASCII, and so takes exactly one cell on any terminal. */
export function isPrintableAscii(text: string): boolean {
  return PRINTABLE_ASCII.test(text);
}

/** The cells that one code point takes by itself. Controls and combining marks take none. */
export function codePointWidth(code: number): 0 | 1 | 2 {
  if (code < 0x300) return code < 0x20 || (code >= 0x7f && code < 0xa0) || code === 0xad ? 0 : 1;
  if (code >= 0x2500 && code < 0x25fd) return 1;
  if (isCommonWide(code)) return 2;
  return ZERO_WIDTH.test(String.fromCodePoint(code)) ? 0 : eastAsianWidth(code);
}

/** The cells that one grapheme takes. */
export function graphemeWidth(grapheme: string): 0 | 1 | 2 {
  if (grapheme.length > 1 && WIDE_SEQUENCE.test(grapheme)) return 2;
  return codePointWidth(grapheme.codePointAt(0) ?? 0);
}

/** Splits text into what a reader sees as single characters. */
export function graphemes(text: string): Iterable<string> {
  if (isPrintableAscii(text) || !MAY_JOIN.test(text)) return text;
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The cells that one line of text takes. */
export function textWidth(text: string): number {
  if (isPrintableAscii(text)) return text.length;
  let width = 0;
  for (const grapheme of graphemes(text)) width += graphemeWidth(grapheme);
  return width;
}

/** Kana, Han and Hangul syllables, and the faces: the bulk of wide text, which need no look-up. */
function isCommonWide(code: number): boolean {
  if (code < 0x4e00) return (code >= 0x3041 && code <= 0x3096) || (code >= 0x309b && code <= 0x30ff);
  return code <= 0x9fff || (code >= 0xac00 && code <= 0xd7a3) || (code >= 0x1f5fb && code <= 0x1f64f);
}
