import { messageOf } from "../assets/asset-file.ts";
import type { Game } from "../game/game.ts";
import { checkGame } from "./check-game.ts";

/** The version of the wrapper around a game's data, which has a version of its own. */
const FORMAT = 1;
const MAX_DEPTH = 100;

/** What a slot holds, and how to read what earlier versions of the game left in it. */
export interface SlotOptions<Value> {
  /** Raise it when the data changes shape. Default 1. */
  version?: number;
  /** The value before anything is saved. It also supplies any of its fields that a save lacks. */
  initial: Value;
  /** Turns the data of an earlier version into today's. */
  // biome-ignore lint/suspicious/noExplicitAny: only the game knows its old shapes, and it should need no cast.
  migrate?: (old: any, version: number) => NoInfer<Value>;
}

/** One saved value. Trouble with the disk is logged and never thrown, and the run goes on as if there were none. */
export interface SaveSlot<Value> {
  /** A fresh copy of the saved value, or of the initial one. Only a run's first call reads the disk. */
  load(g: Game): Value;
  /** Replaces the saved value. Throws on a value that JSON cannot hold. */
  save(g: Game, value: Value): void;
  /** Goes back to the initial value. */
  clear(g: Game): void;
}

/** A slot as a run knows it. */
interface Entry {
  /** The value as JSON, or `undefined` for the initial one. */
  json: string | undefined;
  /** The stored text as last seen, which needs no second look. */
  stored?: string;
}

const slotsOfRun = () => ({ entries: new Map<string, Entry>(), reported: new Set<string>() });

/**
 * Names a value that outlives the run. Nothing is read until `load`.
 *
 * ```ts
 * import { defineGame } from "glyphcade";
 * import { saveSlot } from "glyphcade/kit";
 *
 * const record = saveSlot("record", { version: 1, initial: { best: 0 } });
 * defineGame({ start: (g) => record.save(g, { best: record.load(g).best + 1 }) });
 * ```
 */
export function saveSlot<Value>(name: string, options: SlotOptions<Value>): SaveSlot<Value> {
  const label = JSON.stringify(name);
  if (typeof name !== "string" || name === "" || typeof options !== "object" || !options || !("initial" in options)) {
    throw new TypeError(`Cannot make the save slot ${label}: expected a name and { initial }`);
  }
  const { version = 1, initial, migrate } = options;
  if (!Number.isSafeInteger(version) || version < 0) {
    throw new TypeError(`Cannot make the save slot ${label}: found version ${version}, expected a whole number`);
  }

  const toJson = (value: unknown): string | undefined => {
    const problem = value === undefined ? undefined : (jsonProblem(value, "value", []) ?? shapeProblem(value, initial));
    if (problem) throw new TypeError(`Cannot save ${label}: ${problem}`);
    return JSON.stringify(value);
  };
  const initialJson = toJson(initial);

  const report = (g: Game, message: string): void => {
    const { reported } = g.shared(slotsOfRun);
    if (!reported.has(message)) g.host.log(message);
    reported.add(message);
  };

  /** The data in a stored text. One that is no use is set aside; one that must stay as it is makes this throw. */
  const open = (g: Game, text: string): string | undefined => {
    const setAside = (problem: string): undefined => {
      report(g, `Cannot load the save ${label}: ${problem}. It is kept as ${g.host.storage.setAside(name)}`);
    };
    const file = parseSave(text);
    if (!file) return setAside("it is damaged");
    if (file.format > FORMAT || file.version > version) throw new Error("it comes from a newer version of the game");
    if (file.data === undefined) return undefined;
    if (file.version < version) {
      return migrate
        ? toJson(migrate(file.data, file.version))
        : setAside("it comes from an older version of the game");
    }
    const problem = jsonProblem(file.data, "value", []) ?? shapeProblem(file.data, initial);
    return problem ? setAside(`it is damaged (${problem})`) : JSON.stringify(file.data);
  };

  const read = (g: Game): Entry => {
    try {
      const stored = g.host.storage.read(name);
      return { json: stored === undefined ? undefined : open(g, stored) };
    } catch (error) {
      report(g, `Cannot load the save ${label}, which is left as it is: ${messageOf(error)}`);
      return { json: undefined };
    }
  };

  const write = (g: Game, json: string | undefined): void => {
    const entry = g.shared(slotsOfRun).entries.getOrInsert(name, { json });
    entry.json = json;
    const text = `{"format":${FORMAT},"version":${version}${json === undefined ? "" : `,"data":${json}`}}\n`;
    if (text === entry.stored) return;
    try {
      // Look again each time: another copy of the game may have written since.
      const stored = g.host.storage.read(name);
      if (stored !== undefined && stored !== entry.stored) open(g, stored);
      g.host.storage.write(name, text);
      entry.stored = text;
    } catch (error) {
      report(g, `Cannot write the save ${label}, which is left as it is: ${messageOf(error)}`);
    }
  };

  return {
    load(g) {
      checkGame(g, "slot.load(g)");
      const { json = initialJson } = g.shared(slotsOfRun).entries.getOrInsertComputed(name, () => read(g));
      const value = json === undefined ? undefined : JSON.parse(json);
      if (initialJson === undefined || kindOf(value) !== "an object" || kindOf(initial) !== "an object") return value;
      return { ...JSON.parse(initialJson), ...value };
    },
    save(g, value) {
      checkGame(g, "slot.save(g, value)");
      write(g, toJson(value));
    },
    clear: (g) => write(g, undefined),
  };
}

function parseSave(text: string): { format: number; version: number; data?: unknown } | undefined {
  try {
    const file = JSON.parse(text);
    // A cleared slot has no data. One with other fields in its place is damaged.
    const isWhole = Number.isInteger(file.version) && ("data" in file || Object.keys(file).length === 2);
    return Number.isInteger(file.format) && (isWhole || file.format > FORMAT) ? file : undefined;
  } catch {
    return undefined;
  }
}

function kindOf(value: unknown): string {
  if (value === null || value === undefined) return "nothing";
  if (typeof value !== "object") return `a ${typeof value}`;
  return Array.isArray(value) ? "an array" : "an object";
}

/** Where a value or one of its fields is of another kind than the initial one. Null goes with anything. */
function shapeProblem(value: unknown, initial: unknown, path = "value"): string | undefined {
  const [found, expected] = [kindOf(value), kindOf(initial)];
  if (found === "nothing" || expected === "nothing") return undefined;
  if (found !== expected) return `found ${found} at ${path}, expected ${expected} as in the initial value`;
  if (found !== "an object" || path !== "value") return undefined;
  return Object.entries(initial as object)
    .map(([field, each]) => shapeProblem((value as Record<string, unknown>)[field], each, `value.${field}`))
    .find(Boolean);
}

/** The first part of a value that would not come back from JSON as it went in. */
function jsonProblem(value: unknown, path: string, parents: unknown[]): string | undefined {
  const found = (what: string): string =>
    `found ${what} at ${path}, expected finite numbers, strings, booleans, null, arrays and plain objects`;
  if (value === null || typeof value === "string" || typeof value === "boolean") return undefined;
  if (typeof value === "number") return Number.isFinite(value) ? undefined : found(String(value));
  if (typeof value !== "object") return found(value === undefined ? "undefined" : kindOf(value));
  if (parents.includes(value)) return found("a value that contains itself");
  if (parents.length >= MAX_DEPTH) return `found nesting deeper than the limit of ${MAX_DEPTH}`;
  const isList = Array.isArray(value);
  if (!isList && ![Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return found(`an instance of ${value.constructor?.name}`);
  }
  parents.push(value);
  for (const [key, each] of isList ? value.entries() : Object.entries(value)) {
    // A field that is undefined reads the same when it is left out. Numbers skip the cost of a path.
    if ((each === undefined && !isList) || Number.isFinite(each)) continue;
    const problem = jsonProblem(each, isList ? `${path}[${key}]` : `${path}.${key}`, parents);
    if (problem) return problem;
  }
  parents.pop();
  return undefined;
}
