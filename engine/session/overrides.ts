import { BASIC_CAPABILITIES, type Capabilities, COLOR_DEPTHS, GLYPH_SETS, MODES } from "../core/capabilities.ts";
import { canonicalName } from "../input/key-names.ts";
import type { Overrides } from "./options.ts";
import { plainLine } from "./plain-text.ts";

const MAX_NUMBER = 512;

/** The error for a value that is not what `action` needs. */
export function badValue(action: string, value: unknown, expected: string): RangeError {
  const found = typeof value === "string" ? JSON.stringify(value) : String(value);
  return new RangeError(`Cannot ${action}: found ${plainLine(found, 80)}, expected ${expected}`);
}

/** Throws unless the value is one of the choices. */
export function checkChoice(action: string, value: unknown, choices: readonly unknown[]): void {
  if (choices.includes(value)) return;
  throw badValue(action, value, `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`);
}

/** Throws for an override with a bad value. `nameOf` says where each came from. */
export function checkOverrides(overrides: Overrides, nameOf = (option: string) => `the option ${option}`): void {
  const { mode, colors, capabilities = {}, keys = {} } = overrides;
  if (mode !== undefined) checkChoice(`use ${nameOf("mode")}`, mode, ["auto", ...MODES]);
  if (colors !== undefined) checkChoice(`use ${nameOf("colors")}`, colors, COLOR_DEPTHS);
  for (const [tool, key] of Object.entries(keys)) {
    checkChoice(`use ${nameOf("keys")}`, tool, ["mode", "stats", "log", "screenshot"]);
    if (key && !canonicalName(key))
      throw badValue(`use ${nameOf("keys")}`, key, 'a key\'s name such as "F2", or false');
  }
  for (const [name, value] of Object.entries(capabilities)) {
    checkChoice(`use ${nameOf("capabilities")}`, name, Object.keys(BASIC_CAPABILITIES));
    checkCapability(`use ${name} in ${nameOf("capabilities")}`, name as keyof Capabilities, value);
  }
}

function checkCapability(action: string, name: keyof Capabilities, value: unknown): void {
  const usual = BASIC_CAPABILITIES[name];
  if (name === "colors") checkChoice(action, value, COLOR_DEPTHS);
  else if (name === "glyphs") checkChoice(action, value, GLYPH_SETS);
  else if (typeof usual === "boolean") checkChoice(action, value, [true, false]);
  else if (typeof usual === "string" && typeof value !== "string") throw badValue(action, value, "a string");
  else if (typeof usual === "number" && !(typeof value === "number" && value >= 0 && value <= MAX_NUMBER)) {
    throw badValue(action, value, `a number from 0 to ${MAX_NUMBER}`);
  }
}
