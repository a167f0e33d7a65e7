/** Reads what xterm.js shows, and what the quantiser wants shown, in one form that ignores how a look was reached. */
import { blockGlyphs } from "../../engine/cells/block-glyphs.ts";
import { ATTRIBUTE_SHIFT, CODE_BITS, TAIL, TEXT } from "../../engine/cells/packed-cells.ts";
import { codePointWidth } from "../../engine/cells/text-width.ts";
import { CLUSTER, DEFAULT_COLOR, INDEXED } from "../../engine/core/cell-grid.ts";
import { swapRedBlue } from "../../engine/core/color.ts";
import { Judge } from "../support/judge.ts";

const BLOCK_MODES = ["half", "quadrant", "sextant", "octant"];
const ATTRIBUTES = ["Bold", "Dim", "Italic", "Underline", "Blink", "Inverse", "Invisible", "Strikethrough"];

/** A terminal whose writes take effect at once. It knows today's widths, but draws each code point apart. */
export function openTerminal(cols, rows) {
  const { terminal } = new Judge(cols, rows);
  terminal.options.logLevel = "off";
  terminal.options.scrollback = 10;
  const charProperties = (code, preceding) => {
    const width = codePointWidth(code);
    return width === 0 && preceding >> 1 !== 0 ? preceding | 1 : width << 1;
  };
  terminal.unicode.register({ version: "today", wcwidth: codePointWidth, charProperties });
  terminal.unicode.activeVersion = "today";
  return terminal;
}

export function send(terminal, bytes) {
  terminal._core.writeSync(bytes);
}

/** The rows of the screen as text. */
export function linesOf(terminal) {
  const { active } = terminal.buffer;
  return Array.from({ length: terminal.rows }, (_, row) => active.getLine(active.baseY + row).translateToString());
}

/** A cell as `{ text, ink, paper, attributes }`, with colours as in `CellGrid`. */
export function cellOf(terminal, col, row) {
  const cell = terminal.buffer.active.getLine(row).getCell(col);
  const color = (isDefault, isRgb, value) => (isDefault ? DEFAULT_COLOR : isRgb ? value : INDEXED | value);
  return {
    text: cell.getChars() || (cell.getWidth() === 0 ? "" : " "),
    ink: color(cell.isFgDefault(), cell.isFgRGB(), cell.getFgColor()),
    paper: color(cell.isBgDefault(), cell.isBgRGB(), cell.getBgColor()),
    attributes: ATTRIBUTES.reduce((bits, name, bit) => bits | (cell[`is${name}`]() ? 1 << bit : 0), 0),
  };
}

/** The same for one of a quantiser's cells. */
export function wantedCell({ cells, style, clusters }, cell) {
  const [glyph, ink, paper] = cells.subarray(cell * 3);
  const code = glyph < TEXT ? style.glyphs[glyph] : glyph & CODE_BITS;
  const color = (value) => (value < INDEXED ? swapRedBlue(value) : value);
  return {
    text: glyph === TAIL ? "" : code < CLUSTER ? String.fromCodePoint(code) : clusters.texts[code - CLUSTER],
    ink: color(ink),
    paper: color(paper),
    attributes: (glyph >> ATTRIBUTE_SHIFT) & 255,
  };
}

/** Makes a function that gives a cell's look: a label that must match, and the colour of each of its parts. */
export function lookIn(mode, colors) {
  const glyphs = BLOCK_MODES.includes(mode) && colors !== "mono" ? [...blockGlyphs(mode)] : [0x20];
  const parts = Math.max(1, Math.log2(glyphs.length));
  return ({ text, ink, paper, attributes }) => {
    if (text === "") return { label: "tail", colors: [] };
    const mask = attributes === 0 && [...text].length === 1 ? glyphs.indexOf(text.codePointAt(0)) : -1;
    if (mask < 0) return { label: `${text} ${attributes}`, colors: [ink, paper] };
    return { label: "block", colors: Array.from({ length: parts }, (_, bit) => ((mask >> bit) & 1 ? ink : paper)) };
  };
}

/** The largest difference between two colours in any channel. */
export function colorError(a, b) {
  if (a >= INDEXED || b >= INDEXED) return a === b ? 0 : 256;
  return Math.max(...[0, 8, 16].map((shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255))));
}
