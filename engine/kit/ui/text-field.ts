import { graphemes, graphemeWidth } from "../../cells/text-width.ts";
import { mix } from "../../core/color.ts";
import type { InputEvent, KeyEvent } from "../../core/input-event.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { Inbox } from "./inbox.ts";
import { type Area, areaOf, colorsOf, contains, current, glyphsFor, type Live, type Look } from "./place.ts";
import { cut, oneLine } from "./wrap.ts";

/** A text field's place and look. It is one row high, and 20 cells wide by default. */
export interface TextFieldOptions extends Partial<Omit<Area, "height">>, Look {
  /** Shown while it is empty. */
  placeholder?: string;
  /** The most characters, as a reader counts them. Default 1000. */
  maxLength?: number;
  /** Whether it takes keys and shows its cursor. Default true. */
  focused?: boolean;
}

/** One line of text that the player edits. Each scene keeps its own text, which starts empty. */
export interface TextField<State = unknown> {
  /** Reads this tick's keys, pastes and clicks, and gives the text when Enter is pressed. Call it in `update`. */
  update(g: Game<State>): string | undefined;
  /** A draw system. */
  draw(g: Game<State>, screen: Screen): void;
  /** The text so far. */
  value(g: Game<State>): string;
  /** Replaces the text, and puts the cursor at its end. */
  set(g: Game<State>, text: string): void;
  /** Whether it was clicked in this tick, for moving the focus between fields. */
  clicked(g: Game<State>): boolean;
}

/** A line being edited. `cursor` and `first`, the first one shown, count its graphemes. */
interface Line {
  characters: string[];
  cursor: number;
  first: number;
  inbox: Inbox;
}

const DEFAULT_MAX_LENGTH = 1000;
/** The UTF-16 units read for each character that there is room for: more than any real one takes. */
const UNITS_PER_CHARACTER = 32;
/** W3C names such as "Enter" and "F1". Any other key is the text that it types. */
const NAMED_KEY = /^[A-Z]\w+$/;
/** The keys of shells and most editors. */
const WITH_CTRL = new Map(Object.entries({ a: "Home", e: "End", h: "Backspace", d: "Delete" }));

/**
 * Defines a field for one line of text.
 *
 * ```ts
 * import { defineGame } from "glyphcade";
 * import { textField } from "glyphcade/kit";
 *
 * const name = textField({ placeholder: "Your name", maxLength: 12 });
 * defineGame({ update: (g) => name.update(g) === "bye" && g.quit(), draw: name.draw });
 * ```
 */
export function textField<State = unknown>(live: Live<TextFieldOptions, State> = {}): TextField<State> {
  const memory = (g: Game<State>): Line => ({ characters: [], cursor: 0, first: 0, inbox: new Inbox(g) });
  const viewOf = (g: Game<State>) => {
    const options = current(live, g);
    const { maxLength = DEFAULT_MAX_LENGTH, focused = true } = options;
    const area = areaOf(g.display, { ...options, height: 1 }, { width: 20, height: 1 });
    return { options, maxLength, focused, area, line: g.local(memory) };
  };

  return {
    update(g) {
      const { maxLength, focused, area, line } = viewOf(g);
      const isEntered = line.inbox.read(g, (event) => {
        line.first = firstShown(line, area.width);
        if (isClick(event, area)) line.cursor = reach(line.characters, line.first, event.col - area.col, 1);
        else if (focused && event.type === "paste") insert(line, event.text, maxLength);
        else if (focused && event.type === "key" && event.action !== "release") {
          if (event.key === "Enter") return event.action === "press";
          edit(line, event, maxLength);
        }
        return false;
      });
      line.first = firstShown(line, area.width);
      return isEntered ? line.characters.join("") : undefined;
    },

    draw(g, screen) {
      const { options, focused, area, line } = viewOf(g);
      const { color, background, accent } = colorsOf(options);
      const { characters, cursor } = line;
      const first = firstShown(line, area.width);
      // The underline shows the field's extent where there is no colour.
      const style = { color, background, underline: true };
      screen.fill(area.col, area.row, area.width, 1, " ", style);
      const hint = cut(
        characters.length > 0 ? "" : (options.placeholder ?? ""),
        area.width - 1,
        glyphsFor(g.display).more,
      );
      screen.text(area.col + 1, area.row, hint, { ...style, color: mix(background, color, 0.8), dim: true });
      let col = area.col;
      for (let at = first; at <= characters.length; at++) {
        const character = characters[at] ?? " ";
        const width = graphemeWidth(character);
        if (col + width > area.col + area.width) break;
        screen.text(
          col,
          area.row,
          character,
          focused && at === cursor ? { color: background, background: accent } : style,
        );
        col += width;
      }
    },

    value: (g) => g.local(memory).characters.join(""),

    set(g, text) {
      const { line, maxLength } = viewOf(g);
      Object.assign(line, { characters: [], cursor: 0, first: 0 });
      insert(line, String(text), maxLength);
    },

    clicked(g) {
      const { area } = viewOf(g);
      return g.input.events.some((event) => isClick(event, area));
    },
  };
}

function isClick(event: InputEvent, area: Area): event is InputEvent & { type: "mouse" } {
  return event.type === "mouse" && event.action === "press" && event.button === "left" && contains(area, event);
}

function edit(line: Line, { key, mods }: KeyEvent, maxLength: number): void {
  const { characters, cursor } = line;
  const [isCtrl, isPlain] = [mods.includes("ctrl"), mods.every((modifier) => modifier === "shift")];
  if (isPlain && !NAMED_KEY.test(key)) {
    insert(line, key, maxLength);
    return;
  }
  const name = (isCtrl && WITH_CTRL.get(key)) || key;
  const byWord = !isPlain && name === key;
  const left = byWord ? wordEdge(characters, cursor, -1) : Math.max(0, cursor - 1);
  const right = byWord ? wordEdge(characters, cursor, 1) : Math.min(characters.length, cursor + 1);
  const remove = (from: number, to: number): void => {
    characters.splice(from, to - from);
    line.cursor = from;
  };
  if (name === "ArrowLeft") line.cursor = left;
  else if (name === "ArrowRight") line.cursor = right;
  else if (name === "Home") line.cursor = 0;
  else if (name === "End") line.cursor = characters.length;
  else if (name === "Backspace" || (isCtrl && key === "w")) remove(left, cursor);
  else if (name === "Delete") remove(cursor, right);
  else if (isCtrl && key === "u") remove(0, cursor);
  else if (isCtrl && key === "k") remove(cursor, characters.length);
}

/** New text may join the character before it, as an accent or a skin tone does, so the two are split again together. */
function insert(line: Line, text: string, maxLength: number): void {
  const { characters, cursor } = line;
  const start = Math.max(0, cursor - 1);
  const room = Math.max(0, maxLength - characters.length) + cursor - start;
  const typed = oneLine(text.slice(0, (room + 1) * UNITS_PER_CHARACTER).replace(/\r?\n$|\r$/, "")).replace(
    /\p{Cc}/gu,
    "",
  );
  const added = Iterator.from(graphemes(characters.slice(start, cursor).join("") + typed))
    .filter((grapheme) => graphemeWidth(grapheme) > 0)
    .take(room)
    .toArray();
  line.characters = characters.slice(0, start).concat(added, characters.slice(cursor));
  line.cursor = start + added.length;
}

/** The far edge of the next word to the left (-1) or the right (1). */
function wordEdge(characters: string[], from: number, step: number): number {
  const next = (at: number): string | undefined => characters[step < 0 ? at - 1 : at];
  let at = from;
  while (next(at) === " ") at += step;
  while (next(at) !== undefined && next(at) !== " ") at += step;
  return at;
}

/** How far whole characters go from an index in some cells, to the left (-1) or the right (1). */
function reach(characters: string[], from: number, cells: number, step: number): number {
  for (let at = from, room = cells; ; at += step) {
    const next = characters[step < 0 ? at - 1 : at];
    if (next === undefined) return at;
    room -= graphemeWidth(next);
    if (room < 0) return at;
  }
}

/** Scrolls as little as will show the cursor, and never leaves room at the right while hiding text at the left. */
function firstShown({ characters, cursor, first }: Line, width: number): number {
  const earliest = reach(characters, cursor, width - graphemeWidth(characters[cursor] ?? " "), -1);
  return Math.max(earliest, Math.min(first, cursor, reach(characters, characters.length, width - 1, -1)));
}
