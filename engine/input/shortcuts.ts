import type { InputEvent } from "../core/input-event.ts";
import { namesOf } from "./key-names.ts";

/** Whether an event is a press of Ctrl and a letter, without Alt or Super. On a non-Latin layout it goes by position. */
export function isCtrl(event: InputEvent, letter: string): boolean {
  return (
    event.type === "key" &&
    event.action === "press" &&
    event.mods.includes("ctrl") &&
    event.mods.every((modifier) => modifier === "ctrl" || modifier === "shift") &&
    namesOf(event).includes(letter.toLowerCase())
  );
}
