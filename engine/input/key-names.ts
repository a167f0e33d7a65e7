/** The names by which games ask for keys and mouse buttons. */
import type { KeyEvent, MouseButton } from "../core/input-event.ts";
import { NAMED_KEYS } from "./key-tables.ts";

/** The name of each mouse button that can be held. */
export const MOUSE_NAMES: Readonly<Partial<Record<MouseButton, string>>> = {
  left: "MouseLeft",
  middle: "MouseMiddle",
  right: "MouseRight",
  back: "MouseBack",
  forward: "MouseForward",
};

/** What other engines call keys, in lower case and without separators. */
const ALIASES = `left=ArrowLeft right=ArrowRight up=ArrowUp down=ArrowDown leftarrow=ArrowLeft rightarrow=ArrowRight
  uparrow=ArrowUp downarrow=ArrowDown esc=Escape return=Enter ctrl=Control del=Delete ins=Insert pgup=PageUp
  pgdn=PageDown cmd=Meta command=Meta super=Meta option=Alt menu=ContextMenu shiftleft=Shift shiftright=Shift
  lshift=Shift rshift=Shift controlleft=Control controlright=Control click=MouseLeft mouse=MouseLeft comma=, period=.
  minus=- plus=+ slash=/ semicolon=;`;

/** Letters match whatever Shift and Caps Lock do. */
function fold(key: string): string {
  return NAMED_KEYS.has(key) ? key : key.toLowerCase();
}

/** What stays the same from a key's press to its release, though Shift may change in between. */
export function keyId(event: KeyEvent): string {
  return fold(event.unshifted ?? event.key);
}

/** Every name that a key answers to. */
export function namesOf(event: KeyEvent): string[] {
  const id = keyId(event);
  const names = [id, fold(event.key)];
  // A Latin letter keeps its own meaning, or A on a French keyboard would also be the Q that quits.
  if (event.position !== undefined && id > "\x7f") names.push(event.position);
  const position = event.position ?? id;
  if (position.length === 1 && position >= "a" && position <= "z") names.push(`Key${position.toUpperCase()}`);
  return names;
}

/** A key's or button's name in the form that `namesOf` gives, or `undefined` if there is no such key. */
export function canonicalName(name: unknown): string | undefined {
  if (typeof name !== "string") return undefined;
  if (NAMED_KEYS.has(name) || /^Key[A-Z]$/.test(name) || Object.values(MOUSE_NAMES).includes(name)) return name;
  return /^\P{Cc}$/u.test(name) ? name.toLowerCase() : undefined;
}

/** What to write in place of a name that is neither a key nor one of `actions`. */
export function adviceFor(name: unknown, actions: readonly string[] = []): string {
  const meant = typeof name === "string" ? likelyName(name, actions) : undefined;
  if (meant !== undefined) return `Write ${JSON.stringify(meant)}`;
  if (typeof name === "string" && /^(ctrl|control|shift|alt|cmd|meta)[+-]./i.test(name)) {
    return "Name the key alone, and find its modifiers in g.input.events";
  }
  const others = actions.length > 0 ? `, or an action: ${actions.map((each) => JSON.stringify(each)).join(", ")}` : "";
  return `Write one character, or a W3C key name such as "ArrowLeft", "Enter" or "Escape"${others}`;
}

function likelyName(name: string, actions: readonly string[]): string | undefined {
  const simplify = (text: string): string => text.toLowerCase().replace(/[ _-]/g, "");
  const simple = simplify(name);
  const known = [...actions, ...NAMED_KEYS, ...Object.values(MOUSE_NAMES)];
  const aliases = new Map(ALIASES.split(/\s+/).map((pair) => pair.split("=") as [string, string]));
  aliases.set("space", " ").set("spacebar", " ").set("\n", "Enter").set("\r", "Enter").set("\t", "Tab");
  return (
    known.find((each) => simplify(each) === simple) ??
    aliases.get(simple) ??
    /^(?:key|digit|numpad)([a-z\d])$/.exec(simple)?.[1] ??
    known.find((each) => simple.length > 2 && isOneSlipFrom(simple, simplify(each)))
  );
}

/** Whether one letter added, dropped or changed, or two swapped, turns one word into the other. */
function isOneSlipFrom(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restsMatch = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restsMatch(2, 2);
  return swapped || restsMatch(1, 1) || restsMatch(1, 0) || restsMatch(0, 1);
}
