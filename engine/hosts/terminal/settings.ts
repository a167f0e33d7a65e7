import { BASIC_CAPABILITIES, type Capabilities } from "../../core/capabilities.ts";
import type { Environment } from "../../session/environment.ts";
import type { Overrides } from "../../session/options.ts";
import { badValue, checkChoice, checkOverrides } from "../../session/overrides.ts";

/** How to run a game. Each has an environment variable too, which the option beats. */
export interface RunSettings extends Overrides {
  /** The seed of `g.random`: a whole number from 0 to 4294967295. Default: a new one each run. */
  seed?: number;
  /** A file to record the run to. */
  record?: string;
  /** A recording to play, in place of the keyboard. */
  replay?: string;
  /** Prints a line at exit: grid, colour depth, dropped frames and keyboard protocol. */
  stats?: boolean;
}

const SWITCHES = ["1", "0", "true", "false"];
const MAX_SEED = 0xffff_ffff;

/** Joins the options with the `GLYPHCADE_*` variables, and throws for a bad value in either. */
export function settingsFrom(options: RunSettings, env: Environment): RunSettings {
  const fromEnv = readVariables(env);
  check(fromEnv, (option) => `GLYPHCADE_${option.toUpperCase()}`);
  check(options, (option) => `the option ${option}`);
  const settings = { ...fromEnv };
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined) Object.assign(settings, { [name]: value });
  }
  settings.capabilities = { ...fromEnv.capabilities, ...options.capabilities };
  if (settings.record && settings.replay) {
    throw new Error("Cannot both record and replay: found a file for each, expected one of them");
  }
  return settings;
}

function readVariables(env: Environment): RunSettings {
  const word = (name: string): string | undefined => env[`GLYPHCADE_${name}`]?.trim().toLowerCase() || undefined;
  const isOn = (name: string): boolean => {
    const value = word(name) ?? "0";
    checkChoice(`use GLYPHCADE_${name}`, value, SWITCHES);
    return value === "1" || value === "true";
  };
  // The values are checked by the caller, as the options are.
  return {
    mode: word("MODE"),
    colors: word("COLORS"),
    legacyInput: isOn("LEGACY_INPUT"),
    stats: isOn("STATS"),
    seed: numberIfDigits(word("SEED")),
    record: env.GLYPHCADE_RECORD || undefined,
    replay: env.GLYPHCADE_REPLAY || undefined,
    capabilities: parseCapabilities(env.GLYPHCADE_CAPABILITIES ?? ""),
  } as RunSettings;
}

/** Reads `glyphs=octant,sixel=false,cellWidth=10`. */
function parseCapabilities(list: string): Record<string, unknown> {
  const pairs = list.split(",").filter((pair) => pair.trim() !== "");
  return Object.fromEntries(
    pairs.map((pair) => {
      const [name, value] = pair.split("=").map((part) => part.trim());
      if (value === undefined) throw badValue("use GLYPHCADE_CAPABILITIES", pair, "NAME=VALUE");
      const type = typeof BASIC_CAPABILITIES[name as keyof Capabilities];
      if (type === "boolean" && SWITCHES.includes(value)) return [name, value === "1" || value === "true"];
      return [name, type === "number" ? numberIfDigits(value) : value];
    }),
  );
}

function numberIfDigits(text: string | undefined): number | string | undefined {
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : text;
}

function check(settings: RunSettings, nameOf: (option: string) => string): void {
  checkOverrides(settings, nameOf);
  const { seed } = settings;
  if (seed !== undefined && !(Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED)) {
    throw badValue(`use ${nameOf("seed")}`, seed, `a whole number from 0 to ${MAX_SEED}`);
  }
  for (const option of ["record", "replay"] as const) {
    const path: unknown = settings[option];
    if (path !== undefined && typeof path !== "string") throw badValue(`use ${nameOf(option)}`, path, "a file's path");
  }
}
