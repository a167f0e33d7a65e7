import type { KeyEvent } from "../core/input-event.ts";
import { type Actions, bindingsOf } from "../input/actions.ts";
import { canonicalName } from "../input/key-names.ts";
import { isCtrl } from "../input/shortcuts.ts";

/** The key for each of the engine's tools, or `false` to turn that tool's key off. */
export type EngineKeys = Record<"mode" | "stats" | "log" | "screenshot", string | false>;

/** What every terminal program does for Ctrl+C, Ctrl+Z and Ctrl+L. */
export type Signal = "interrupt" | "suspend" | "repaint";

/** Games use letters, digits and arrows, hold Ctrl and Alt with those, and lose F1, F10 and F11 to the terminal. */
const DEFAULT_KEYS: Readonly<EngineKeys> = { mode: "F6", stats: "F7", log: "F8", screenshot: "F9" };

/** The signal that a key stands for. Ctrl+Shift+Z is left to games, for "redo". */
export function signalOf(event: KeyEvent): Signal | undefined {
  if (isCtrl(event, "c")) return "interrupt";
  if (event.mods.includes("shift")) return undefined;
  if (isCtrl(event, "z")) return "suspend";
  return isCtrl(event, "l") ? "repaint" : undefined;
}

/** The tool for each key. A key that one of the game's actions names is the game's alone. */
export function toolKeys(chosen: Partial<EngineKeys> = {}, actions: Actions = {}): Map<string, keyof EngineKeys> {
  const taken = bindingsOf(actions).flatMap(({ sides }) => sides.flat());
  const tools = new Map<string, keyof EngineKeys>();
  for (const [tool, usual] of Object.entries(DEFAULT_KEYS)) {
    const key = canonicalName(chosen[tool as keyof EngineKeys] ?? usual);
    if (key && !taken.includes(key)) tools.set(key, tool as keyof EngineKeys);
  }
  return tools;
}
