import { adviceFor, canonicalName } from "./key-names.ts";

const POLICIES = ["hold", "tap", "latch"] as const;
const DEFAULT_TAP_MS = 100;

/** How an action's keys behave on a terminal that reports no releases. */
interface LegacyOptions {
  /**
   * `"hold"`, the default, guesses from the key's repeats how long it is held. `"tap"` lets go after `tapMs`.
   * `"latch"` holds until the key is pressed again, or its opposite is.
   */
  legacy?: (typeof POLICIES)[number];
  /** How long a `"tap"` stays down. Default 100. */
  tapMs?: number;
}

type Keys = readonly string[];

/** Keys that do one thing, or an axis: two groups of keys that pull in opposite directions. */
export type Action = Keys | ({ keys: Keys } & LegacyOptions) | ({ negative: Keys; positive: Keys } & LegacyOptions);

/** A game's actions, by name. */
export type Actions = Readonly<Record<string, Action>>;

/** An action in one shape, with canonical key names. */
export interface Binding {
  name: string;
  /** One group of keys, or an axis's negative and positive groups. */
  sides: Keys[];
  legacy: LegacyOptions["legacy"];
  tapMs: number;
}

/** Throws an error that says what to write, unless the actions are well formed and all their keys exist. */
export function checkActions(actions: Actions | undefined): void {
  bindingsOf(actions);
}

/** Checks actions, and puts them all in one shape. */
export function bindingsOf(actions: Actions = {}): Binding[] {
  if (typeof actions !== "object" || actions === null || Array.isArray(actions)) {
    throw new TypeError(`Cannot define actions: found ${show(actions)}, expected an object such as { jump: [" "] }`);
  }
  const bindings = Object.entries(actions).map(([name, action]) => bindingOf(name, action));
  const choosers = new Map<string, Binding>();
  for (const binding of bindings.filter((each) => each.legacy)) {
    for (const key of binding.sides.flat()) {
      const other = choosers.get(key) ?? binding;
      if (other.legacy !== binding.legacy || other.tapMs !== binding.tapMs) {
        fail(binding.name, `${show(key)} has another legacy policy in ${show(other.name)}. Give both the same one`);
      }
      choosers.set(key, binding);
    }
  }
  return bindings;
}

function bindingOf(name: string, action: Action): Binding {
  const fields: Record<string, unknown> = Array.isArray(action) ? { keys: action } : Object(action);
  const sideNames = "keys" in fields ? ["keys"] : ["negative", "positive"];
  if (!sideNames.some((side) => side in fields)) {
    fail(name, `found ${show(action)}, expected a list of keys, { keys } or { negative, positive }`);
  }
  const allowed = [...sideNames, "legacy", "tapMs"];
  const stray = Object.keys(fields).find((field) => !allowed.includes(field));
  if (stray) fail(name, `found the field ${show(stray)}, expected only ${allowed.join(", ")}`);

  const { legacy, tapMs = DEFAULT_TAP_MS } = fields as LegacyOptions;
  if (legacy !== undefined && !POLICIES.includes(legacy)) {
    fail(name, `found legacy: ${show(legacy)}, expected "hold", "tap" or "latch"`);
  }
  if (!(Number.isFinite(tapMs) && tapMs > 0)) fail(name, `found tapMs: ${show(tapMs)}, expected a number above 0`);
  if (fields.tapMs !== undefined && legacy !== "tap") fail(name, `found tapMs, which needs legacy: "tap"`);

  const sides = sideNames.map((side) => {
    const keys = fields[side];
    if (!Array.isArray(keys) || keys.length === 0) fail(name, `found ${side}: ${show(keys)}, expected a list of keys`);
    return keys.map((key) => canonicalName(key) ?? fail(name, `there is no key ${show(key)}. ${adviceFor(key)}`));
  });
  const shared = sides[1]?.find((key) => sides[0].includes(key));
  if (shared) fail(name, `found ${show(shared)} in both negative and positive, expected it in one`);
  return { name, sides, legacy, tapMs };
}

function show(value: unknown): string {
  return typeof value === "number" ? String(value) : String(JSON.stringify(value));
}

function fail(name: string, problem: string): never {
  throw new TypeError(`Cannot define the action ${show(name)}: ${problem}`);
}
