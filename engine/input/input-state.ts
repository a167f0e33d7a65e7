import type { InputEvent, KeyEvent, MouseEvent } from "../core/input-event.ts";
import { type Actions, type Binding, bindingsOf } from "./actions.ts";
import { adviceFor, canonicalName, keyId, MOUSE_NAMES, namesOf } from "./key-names.ts";
import { NAMED_KEYS } from "./key-tables.ts";

/** Where the mouse was last seen. A game gets reports only with `mouse: true`. */
export interface Mouse {
  /** In the game's pixels. */
  x: number;
  y: number;
  /** In terminal cells. */
  col: number;
  row: number;
  /** Steps of the wheel in this tick: positive is down. */
  wheel: number;
}

/** When a held key repeats, in seconds. */
export interface Rhythm {
  delay: number;
  interval: number;
}

/** What input depends on in a game's definition. */
export interface InputSettings {
  actions?: Actions;
  mouse?: boolean;
}

/**
 * What the player is doing in this tick. A `key` is a character (`"q"`, `" "`), a W3C key name (`"ArrowLeft"`), a
 * position (`"KeyW"`), a mouse button (`"MouseLeft"`) or an action's name. Letters match in either case.
 */
export interface Input {
  /** Whether it is held. However short a tap is, one tick sees it down. */
  down(key: string): boolean;
  /** Whether it went down in this tick. Exactly one tick sees each press, and repeats are not presses. */
  pressed(key: string): boolean;
  /** Whether it came up in this tick. */
  released(key: string): boolean;
  /**
   * Whether it was pressed in this tick or, being held, repeats. A `rhythm` replaces the keyboard's own where the
   * terminal reports releases.
   */
  repeated(key: string, rhythm?: Rhythm): boolean;
  /** -1, 0 or 1, from an axis among the game's actions, or from a negative and a positive key. */
  axis(nameOrNegative: string, positive?: string): number;
  /** All that happened in this tick, in order. */
  readonly events: readonly InputEvent[];
  /** What was typed or pasted in this tick. Only a paste can bring tabs and `\n`; no other control character comes. */
  readonly text: string;
  readonly mouse: Readonly<Mouse>;
}

const DOWN = 1;
const PRESSED = 2;
const RELEASED = 4;
const REPEATED = 8;

/** The state of the keys and the mouse, which depends only on each tick's events and so can be replayed. */
export class InputState implements Input {
  events: readonly InputEvent[] = [];
  text = "";
  readonly mouse: Mouse = { x: 0, y: 0, col: 0, row: 0, wheel: 0 };
  /** Ticks a second, while counting them tells how long a key has really been held. Otherwise 0. */
  exactTickRate = 0;
  #actions = new Map<string, Binding>();
  #hasMouse = false;
  #tick = 0;
  /** The names that each held key had when it went down, and the tick in which it did. */
  readonly #held = new Map<string, { names: string[]; since: number }>();
  /** What went down or came up in this tick. Each release lists the keys that it left held. */
  #presses: string[][] = [];
  #repeats: string[][] = [];
  #releases: { names: string[]; stillHeld: string[] }[] = [];
  /** Answers, kept until a key changes, so that asking again is one look-up. */
  readonly #flags = new Map<string, number>();
  readonly #axisValues = new Map<string, number>();

  constructor(settings: InputSettings = {}) {
    this.follow(settings);
  }

  /** Takes a game's actions. Keys stay held, and the mouse stays where it is. */
  follow({ actions, mouse = false }: InputSettings): void {
    this.#actions = new Map(bindingsOf(actions).map((binding) => [binding.name, binding]));
    this.#hasMouse = mouse;
    this.#flags.clear();
    this.#axisValues.clear();
  }

  /** Starts a tick with its events, in which every press is sooner or later followed by a release. */
  beginTick(events: readonly InputEvent[]): void {
    this.#tick++;
    if (events.length === 0 && this.events.length === 0) return;
    this.events = events;
    this.text = "";
    this.mouse.wheel = 0;
    this.#presses = [];
    this.#repeats = [];
    this.#releases = [];
    this.#flags.clear();
    this.#axisValues.clear();
    for (const event of events) {
      if (event.type === "key") this.#applyKey(event);
      else if (event.type === "mouse") this.#applyMouse(event);
      else if (event.type === "paste") this.text += event.text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\t\n]/gu, "");
    }
  }

  down(key: string): boolean {
    return ((this.#flags.get(key) ?? this.#look(key)) & DOWN) !== 0;
  }

  pressed(key: string): boolean {
    return ((this.#flags.get(key) ?? this.#look(key)) & PRESSED) !== 0;
  }

  released(key: string): boolean {
    return ((this.#flags.get(key) ?? this.#look(key)) & RELEASED) !== 0;
  }

  repeated(key: string, rhythm?: Rhythm): boolean {
    if (rhythm && !(rhythm.delay >= 0 && rhythm.interval > 0)) {
      const example = "{ delay: 0.2, interval: 0.05 }";
      throw new TypeError(`Cannot repeat by ${JSON.stringify(rhythm)}: expected seconds, such as ${example}`);
    }
    const flags = this.#flags.get(key) ?? this.#look(key);
    if (!rhythm || this.exactTickRate === 0) return (flags & (PRESSED | REPEATED)) !== 0;
    if (flags & PRESSED || !(flags & DOWN)) return (flags & PRESSED) !== 0;
    const keys = this.#keysOf(key);
    const starts = this.#held.values().flatMap(({ names, since }) => (overlap(names, keys) ? [since] : []));
    const overdue = this.#tick - Math.max(...starts) - Math.round(rhythm.delay * this.exactTickRate);
    return overdue >= 0 && overdue % Math.max(1, Math.round(rhythm.interval * this.exactTickRate)) === 0;
  }

  axis(nameOrNegative: string, positive?: string): number {
    if (positive !== undefined) return +this.down(positive) - +this.down(nameOrNegative);
    return this.#axisValues.get(nameOrNegative) ?? this.#lookAtAxis(nameOrNegative);
  }

  #applyKey(event: KeyEvent): void {
    if (event.action === "release") {
      this.#release(keyId(event));
      return;
    }
    if (event.action === "press") this.#press(keyId(event), namesOf(event));
    else this.#repeats.push(namesOf(event));
    if (!NAMED_KEYS.has(event.key) && event.mods.every((modifier) => modifier === "shift")) this.text += event.key;
  }

  #applyMouse({ action, button, col, row, x = col, y = row }: MouseEvent): void {
    Object.assign(this.mouse, { x, y, col, row });
    this.mouse.wheel += +(button === "wheelDown") - +(button === "wheelUp");
    const name = MOUSE_NAMES[button];
    if (name && action === "press") this.#press(name, [name]);
    if (name && action === "release") this.#release(name);
  }

  #press(id: string, names: string[]): void {
    this.#held.set(id, { names, since: this.#tick });
    this.#presses.push(names);
  }

  #release(id: string): void {
    const names = this.#held.get(id)?.names;
    this.#held.delete(id);
    if (names) this.#releases.push({ names, stillHeld: [...this.#held.values()].flatMap((held) => held.names) });
  }

  #look(key: string): number {
    const flags = this.#flagsOf(this.#keysOf(key));
    this.#flags.set(key, flags);
    return flags;
  }

  #lookAtAxis(name: string): number {
    const sides = this.#actions.get(name)?.sides;
    if (sides?.length !== 2) {
      const known = [...this.#actions.values()].filter((binding) => binding.sides.length === 2);
      const axes = known.map((axis) => `${JSON.stringify(axis.name)}, `).join("");
      const expected = `${axes}${axes && "or "}two keys, as in axis("ArrowLeft", "ArrowRight")`;
      throw new TypeError(`Cannot read an axis: found ${JSON.stringify(name)}, expected ${expected}`);
    }
    const value = (this.#flagsOf(sides[1]) & DOWN) - (this.#flagsOf(sides[0]) & DOWN);
    this.#axisValues.set(name, value);
    return value;
  }

  #flagsOf(keys: readonly string[]): number {
    const matches = (names: string[]): boolean => overlap(names, keys);
    const released = this.#releases.some(({ names, stillHeld }) => matches(names) && !matches(stillHeld));
    const flags = (released ? RELEASED : 0) | (this.#repeats.some(matches) ? REPEATED : 0);
    if (this.#presses.some(matches)) return flags | PRESSED | DOWN;
    return this.#held.values().some(({ names }) => matches(names)) ? flags | DOWN : flags;
  }

  /** The keys that a name stands for. */
  #keysOf(name: string): readonly string[] {
    const keys = this.#actions.get(name)?.sides.flat() ?? [canonicalName(name) ?? this.#reject(name)];
    if (this.#hasMouse || !overlap(keys, Object.values(MOUSE_NAMES))) return keys;
    throw new TypeError(`Cannot read ${JSON.stringify(name)}: the mouse is off. Add mouse: true to defineGame`);
  }

  #reject(key: string): never {
    const advice = adviceFor(key, [...this.#actions.keys()]);
    throw new TypeError(`Cannot read input: there is no key or action ${JSON.stringify(key)}. ${advice}`);
  }
}

function overlap(a: readonly string[], b: readonly string[]): boolean {
  return a.some((name) => b.includes(name));
}
