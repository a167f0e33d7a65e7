/** Breaking and cutting text by the cells that it takes. */
import type { TextStyle } from "../../cells/text-layer.ts";
import { graphemes, graphemeWidth, isPrintableAscii, textWidth } from "../../cells/text-width.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { type Area, areaOf } from "./place.ts";

/** Chinese and Japanese break between any two characters, except around these. */
const NEVER_STARTS_LINE = new Set(
  "!),.:;?]}、。，．：；！？）」』】〉》〕］｝・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…”’",
);
const NEVER_ENDS_LINE = new Set("([{（「『【〈《〔［｛“‘");
/** The UTF-16 units that are split into graphemes at once. */
const PIECE = 256;

/** Breaks text into lines of at most `width` cells: at spaces, after hyphens, or between wide characters. */
export function wrapText(text: string, width: number): string[] {
  if (!(width >= 1)) throw new RangeError(`Cannot wrap text: found a width of ${width}, expected at least 1 cell`);
  return [...linesOf(String(text), width)];
}

/** Writes wrapped text in an area, and gives the number of rows written. With no height it takes what it needs. */
export function drawText<State>(
  g: Game<State>,
  screen: Screen,
  text: string,
  options: Partial<Area> & TextStyle = {},
): number {
  const room = areaOf(g.display, options, { width: Infinity, height: Infinity });
  if (room.width === 0) return 0;
  const lines = linesOf(String(text), room.width).take(room.height).toArray();
  const { col, row, width } = areaOf(g.display, options, { width: room.width, height: lines.length });
  const share = options.align === "center" ? 0.5 : options.align === "right" ? 1 : 0;
  const style: TextStyle = { ...options, align: "left" };
  for (const [index, line] of lines.entries()) {
    screen.text(col + (share && (width - textWidth(line)) * share), row + index, line, style);
  }
  return lines.length;
}

/** Text as one line, with nothing in it that takes a different width on the screen than `textWidth` says. */
export function oneLine(text: string): string {
  return isPrintableAscii(text) ? text : text.toWellFormed().replace(/\r\n|[\r\n\t]/g, " ");
}

/** One line of at most `width` cells. If it had to be cut, it ends in `more`. */
export function cut(text: string, width: number, more: string): string {
  const line = oneLine(text);
  if (textWidth(line) <= width) return line;
  let [kept, room] = ["", width - 1];
  for (const grapheme of graphemes(line)) {
    room -= graphemeWidth(grapheme);
    if (room < 0) break;
    kept += grapheme;
  }
  return width < 1 ? "" : kept + more;
}

/** Splits a piece at a time, so that a long text in a small area costs only what shows. */
function* graphemeRuns(text: string): Generator<string[]> {
  for (let at = 0; at < text.length; ) {
    const run = [...graphemes(text.slice(at, at + PIECE))];
    at += PIECE;
    // The cut may have split a code point, and with it the grapheme before.
    if (at < text.length && run.length > 2) at -= run.splice(-2).join("").length;
    yield run;
  }
}

function* linesOf(text: string, width: number): Generator<string> {
  // The line so far runs from `start` to `at`. Its last word begins at `word`, where the line could be broken.
  let [start, word, at] = [0, 0, 0];
  let [lineWidth, wordWidth] = [0, 0];
  let [previous, wasWide] = ["", false];
  const rest = () => oneLine(lineWidth > width ? withoutEndSpaces(text, start, at) : text.slice(start, at));
  for (const run of graphemeRuns(text)) {
    for (const each of run) {
      if (each === "\n" || each === "\r\n" || each === "\r") {
        yield rest();
        start = word = at += each.length;
        lineWidth = wordWidth = 0;
        continue;
      }
      const grapheme = each === "\t" ? " " : each;
      const cells = graphemeWidth(grapheme);
      const isWide = cells === 2 && !isHangul(grapheme);
      if (grapheme !== " ") {
        const isAfterGap = previous === " " || (previous === "-" && wordWidth > 1 && grapheme !== "-");
        if (isAfterGap || ((isWide || wasWide) && !NEVER_STARTS_LINE.has(grapheme) && !NEVER_ENDS_LINE.has(previous))) {
          word = at;
          wordWidth = 0;
        }
        while (cells > 0 && lineWidth > 0 && lineWidth + cells > width) {
          if (word === start) [word, wordWidth] = [at, 0];
          const line = withoutEndSpaces(text, start, word);
          if (line !== "") yield oneLine(line);
          start = word;
          lineWidth = wordWidth;
        }
      }
      at += grapheme.length;
      lineWidth += cells;
      wordWidth += cells;
      previous = grapheme;
      wasWide = isWide;
    }
  }
  yield rest();
}

/** Korean is wide too, but breaks at spaces. */
function isHangul(grapheme: string): boolean {
  const code = grapheme.charCodeAt(0);
  return (code >= 0xac00 && code <= 0xd7a3) || (code >= 0x1100 && code <= 0x11ff);
}

function withoutEndSpaces(text: string, start: number, end: number): string {
  let last = end;
  while (last > start && " \t".includes(text[last - 1])) last--;
  return text.slice(start, last);
}
