import { textWidth } from "../../cells/text-width.ts";
import { mix } from "../../core/color.ts";
import type { InputEvent, KeyEvent } from "../../core/input-event.ts";
import { clamp } from "../../core/math.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { checkGame } from "../check-game.ts";
import { Inbox } from "./inbox.ts";
import { drawPanel, inside, type PanelOptions } from "./panel.ts";
import { type Area, areaOf, colorsOf, contains, current, glyphsFor, type Live } from "./place.ts";
import { cut, oneLine } from "./wrap.ts";

interface Entry {
  label: string;
  /** Shown at the right, such as a price. */
  detail?: string;
  /** A key that chooses it at once. */
  key?: string;
  disabled?: boolean;
}

/** A line of a menu. An object may carry any other fields that the game wants back. */
export type MenuItem = string | Entry;

/** A menu's items, and its panel. With no size, it fits its items and scrolls if the terminal is too short. */
export interface MenuOptions<Item extends MenuItem> extends PanelOptions {
  items: readonly Item[];
}

/** A list to choose from. Each scene keeps its own selection, which starts at the top. */
export interface Menu<Item, State = unknown> {
  /** Reads this tick's keys and mouse, and gives the item chosen, if any. Call it in `update`. */
  update(g: Game<State>): Item | undefined;
  /** A draw system. */
  draw(g: Game<State>, screen: Screen): void;
  /** The highlighted item. */
  selected(g: Game<State>): Item | undefined;
  /** Whether the mouse is over its panel, where a click is not meant for the game beneath. */
  hovered(g: Game<State>): boolean;
  /** Highlights the item at an index. */
  select(g: Game<State>, index: number): void;
}

type Items = readonly MenuItem[];

/** The columns beside a label: the marker and a space before it, and a space after. */
const MARGIN = 3;

/**
 * Defines a menu, for the arrow keys, Enter and the mouse.
 *
 * ```ts
 * import { defineGame } from "glyphcade";
 * import { menu } from "glyphcade/kit";
 *
 * const choices = menu({ title: "Paused", items: ["Resume", "Quit"] });
 * defineGame({ update: (g) => choices.update(g) === "Quit" && g.quit(), draw: choices.draw });
 * ```
 */
export function menu<const Item extends MenuItem, State = unknown>(
  live: Live<MenuOptions<Item>, State>,
): Menu<Item, State> {
  const memory = (g: Game<State>) => ({ index: 0, top: 0, inbox: new Inbox(g) });

  /** The items and the terminal may have changed since the last input, so what was remembered is fitted to them. */
  const viewOf = (g: Game<State>) => {
    checkGame(g, "menu.draw(g, screen)");
    const options = current(live, g);
    const items = options?.items;
    if (!Array.isArray(items)) throw new TypeError("Cannot make a menu: expected { items } with a list of items");
    const frame = options.border === "none" ? 0 : 2;
    const width = options.width ?? naturalWidth(options) + frame;
    const outer = areaOf(g.display, options, { width, height: items.length + frame });
    const list = inside(outer, options, 1);
    const kept = g.local(memory);
    const index = nearestEnabled(items, kept.index, 1);
    return { options, items: options.items, outer, list, index, top: scrolled(kept.top, index, list.height, items) };
  };

  return {
    update(g) {
      checkGame(g, "menu.update(g)");
      const kept = g.local(memory);
      const isChosen = kept.inbox.read(g, (event) => {
        const { items, list, index, top } = viewOf(g);
        const [next, chooses = false] = respond(event, items, list, index, top);
        kept.index = next;
        kept.top = scrolled(top, next, list.height, items);
        return chooses;
      });
      return isChosen ? current(live, g).items[kept.index] : undefined;
    },

    draw(g, screen) {
      const { options, items, outer, list, index, top } = viewOf(g);
      const { color, background, accent } = colorsOf(options);
      const { more, up, down } = glyphsFor(g.display);
      drawPanel(g, screen, { ...options, ...outer });
      if (list.width === 0 || list.height === 0) return;
      const right = list.col + list.width - 1;
      const styleAt = (at: number) => {
        // Dark on light, which a monochrome terminal shows in reverse video.
        if (at === index) return { color: background, background: accent };
        return isEnabled(items, at) ? { color } : { color: mix(background, color, 0.8), dim: true };
      };
      const shown = items.slice(top, top + list.height);
      for (const [line, { label, detail = "" }] of shown.map(entryOf).entries()) {
        const [row, style] = [list.row + line, styleAt(top + line)];
        const text = cut(label, list.width - MARGIN, more);
        const aside = cut(detail, list.width - MARGIN - textWidth(text) - 2, more);
        screen.fill(list.col, row, list.width, 1, " ", style);
        if (top + line === index) screen.text(list.col, row, ">", style);
        screen.text(list.col + 2, row, text, style);
        screen.text(right - textWidth(aside), row, aside, style);
      }
      const last = top + shown.length - 1;
      if (top > 0) screen.text(right, list.row, up, styleAt(top));
      if (last < items.length - 1) screen.text(right, list.row + shown.length - 1, down, styleAt(last));
    },

    selected(g) {
      const { items, index } = viewOf(g);
      return items[index];
    },

    hovered: (g) => contains(viewOf(g).outer, g.input.mouse),

    select(g, index) {
      if (!Number.isInteger(index)) throw new RangeError(`Cannot select item ${index}: expected an index from 0`);
      g.local(memory).index = index;
    },
  };
}

function entryOf(item: MenuItem): Entry {
  if (typeof item === "string") return { label: item };
  if (typeof item?.label === "string") return item;
  throw new TypeError(`Cannot show ${JSON.stringify(item)} in a menu: expected a string or { label }`);
}

function isEnabled(items: Items, index: number): boolean {
  return index >= 0 && index < items.length && !entryOf(items[index]).disabled;
}

/** The item that an event leaves selected, and whether it chooses it. */
function respond(event: InputEvent, items: Items, list: Area, index: number, top: number): [number, boolean?] {
  if (event.type === "key" && event.action !== "release") {
    const isPress = event.action === "press";
    const hot = isPress ? items.findIndex((item) => isHot(event, entryOf(item))) : -1;
    if (hot >= 0) return [hot, true];
    return [movedBy(event, items, index, list.height), isPress && (event.key === "Enter" || event.key === " ")];
  }
  if (event.type !== "mouse" || event.action === "release") return [index];
  if (event.action === "wheel") {
    const step = +(event.button === "wheelDown") - +(event.button === "wheelUp");
    return [nearestEnabled(items, index + step, step || 1)];
  }
  const pointed = top + event.row - list.row;
  if (!contains(list, event) || !isEnabled(items, pointed)) return [index];
  return [pointed, event.action === "press" && event.button === "left"];
}

function isHot(event: KeyEvent, { key, disabled }: Entry): boolean {
  return !disabled && key?.toLowerCase() === event.key.toLowerCase() && event.mods.every((mod) => mod === "shift");
}

function naturalWidth({ items, title = "" }: MenuOptions<MenuItem>): number {
  let widest = textWidth(oneLine(title)) + 1;
  for (const item of items) {
    const { label, detail } = entryOf(item);
    widest = Math.max(widest, textWidth(oneLine(detail ? `${label}  ${detail}` : label)));
  }
  return widest + MARGIN;
}

/** The first enabled item from `wanted` in one direction, or else in the other, or else -1. */
function nearestEnabled(items: Items, wanted: number, direction: number): number {
  for (const step of [direction, -direction]) {
    for (let at = clamp(wanted, 0, items.length - 1); at >= 0 && at < items.length; at += step) {
      if (isEnabled(items, at)) return at;
    }
  }
  return -1;
}

function movedBy({ key, action }: KeyEvent, items: Items, index: number, page: number): number {
  const far = items.length;
  const steps = { ArrowUp: -1, k: -1, ArrowDown: 1, j: 1, PageUp: -page, PageDown: page, Home: -far, End: far };
  const step = new Map(Object.entries(steps)).get(key);
  if (!step) return index;
  const next = nearestEnabled(items, index + step, Math.sign(step));
  // A fresh press of an arrow goes round the end. A held one stops there.
  const wraps = next === index && action === "press" && !/^(Page|Home|End)/.test(key);
  return wraps ? nearestEnabled(items, step > 0 ? 0 : far, step) : next;
}

/** The first item shown, moved as little as will show the selected one. */
function scrolled(top: number, index: number, height: number, items: Items): number {
  return Math.max(0, Math.min(Math.max(top, index - height + 1), index, items.length - height));
}
