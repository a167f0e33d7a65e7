import { Attribute, DEFAULT_COLOR, INDEXED } from "../core/cell-grid.ts";
import type { Csi } from "./parser.ts";

/** How the next character will look. Colours are `0xrrggbb`, `INDEXED | n` or `DEFAULT_COLOR`. */
export interface Pen {
  foreground: number;
  background: number;
  attributes: number;
}

const { bold, dim, italic, underline, blink, inverse, hidden, strikethrough } = Attribute;
/** The attribute that each of SGR 0 to 9 sets, and those that SGR 20 to 29 clear. */
const SETS = [0, bold, dim, italic, underline, blink, blink, inverse, hidden, strikethrough];
const CLEARS = [0, 0, bold | dim, italic, underline, blink, 0, inverse, hidden, strikethrough];
const DOUBLE_UNDERLINE = 21;
const UNDERLINE_COLOR = 58;
const RGB = 2;
const PALETTE = 5;

/** The pen that a terminal starts with. */
export function plainPen(): Pen {
  return { foreground: DEFAULT_COLOR, background: DEFAULT_COLOR, attributes: 0 };
}

/** Applies `CSI … m`. */
export function applySgr(pen: Pen, csi: Csi): void {
  const { params, length } = csi;
  if (length === 0) applyCode(pen, 0);
  for (let at = 0; at < length; ) {
    const code = params[at++];
    if (csi.subParams !== 0 && csi.isSubParam(at)) {
      const first = at;
      while (csi.isSubParam(at)) at++;
      if (code === 4) applyCode(pen, params[first] === 0 ? 24 : 4);
      // T.416 puts a colour space before the channels, and many programs leave it out.
      else if (params[first] === RGB && at - first >= 4)
        setColor(pen, code, rgbAt(params, first + (at - first > 4 ? 2 : 1)));
      else if (params[first] === PALETTE && at - first >= 2) setColor(pen, code, INDEXED | (params[first + 1] & 255));
    } else if (code !== 38 && code !== 48 && code !== UNDERLINE_COLOR) applyCode(pen, code);
    else if (at + 3 < length && params[at] === RGB) {
      setColor(pen, code, rgbAt(params, at + 1));
      at += 4;
    } else if (at + 1 < length && params[at] === PALETTE) {
      setColor(pen, code, INDEXED | (params[at + 1] & 255));
      at += 2;
    } else return;
  }
}

function rgbAt(params: Int32Array, at: number): number {
  return ((params[at] & 255) << 16) | ((params[at + 1] & 255) << 8) | (params[at + 2] & 255);
}

function setColor(pen: Pen, code: number, color: number): void {
  if (code === 38) pen.foreground = color;
  else if (code === 48) pen.background = color;
}

function applyCode(pen: Pen, code: number): void {
  if (code === 0) {
    pen.foreground = DEFAULT_COLOR;
    pen.background = DEFAULT_COLOR;
    pen.attributes = 0;
  } else if (code < 10) pen.attributes |= SETS[code];
  else if (code < 20) return;
  else if (code === DOUBLE_UNDERLINE) pen.attributes |= underline;
  else if (code < 30) pen.attributes &= ~CLEARS[code - 20];
  else if (code < 40) pen.foreground = code === 39 ? DEFAULT_COLOR : INDEXED | (code - 30);
  else if (code < 50) pen.background = code === 49 ? DEFAULT_COLOR : INDEXED | (code - 40);
  else if (code >= 90 && code < 98) pen.foreground = INDEXED | (code - 82);
  else if (code >= 100 && code < 108) pen.background = INDEXED | (code - 92);
}
