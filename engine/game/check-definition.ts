import { FITS, MODES } from "../core/capabilities.ts";
import { toRgb } from "../core/color.ts";
import { checkActions } from "../input/actions.ts";
import type { GameDefinition, Scene } from "./definition.ts";

/** What a field must be, in words and as a test. */
type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const MAX_SIDE = 8192;
const MAX_TICK_RATE = 1000;

const isSide = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MAX_SIDE;
const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
/** An async system would go on at a time that no replay could repeat. */
const isSystem = (value: unknown): boolean => typeof value === "function" && value.constructor.name !== "AsyncFunction";
const oneOf = (options: readonly unknown[]): Rule => [
  `one of ${options.join(", ")}`,
  (value) => options.includes(value),
];

const NOT_ASYNC = "that is not async (await loaders before defineGame)";
const FUNCTION: Rule = [`a function ${NOT_ASYNC}`, isSystem];
const SYSTEMS: Rule = [`a function, or a list of them, ${NOT_ASYNC}`, (value) => [value].flat().every(isSystem)];
const BOOLEAN: Rule = ["true or false", (value) => typeof value === "boolean"];
const TEXT: Rule = ["a text that is not empty", (value) => typeof value === "string" && value !== ""];
const OBJECT: Rule = ["an object", (value) => isObject(value) && !Array.isArray(value)];
const PAIR: Rule = [
  `two whole numbers from 1 to ${MAX_SIDE}, such as [80, 48]`,
  (value) => Array.isArray(value) && value.length === 2 && value.every(isSide),
];

const SCENE_RULES: Record<keyof Scene, Rule> = { start: FUNCTION, update: SYSTEMS, draw: SYSTEMS };

const GAME_RULES: Record<keyof GameDefinition, Rule> = {
  ...SCENE_RULES,
  name: TEXT,
  size: PAIR,
  minTerminal: PAIR,
  mode: oneOf([...MODES, "auto"]),
  fit: oneOf(FITS),
  ramp: TEXT,
  dither: BOOLEAN,
  background: ["a colour", (value) => typeof value === "string" || typeof value === "number"],
  tickRate: [
    `a number from 1 to ${MAX_TICK_RATE}`,
    (value) => typeof value === "number" && value >= 1 && value <= MAX_TICK_RATE,
  ],
  onDemand: BOOLEAN,
  mouse: BOOLEAN,
  actions: OBJECT,
  state: [`a function ${NOT_ASYNC}, such as () => ({ score: 0 })`, isSystem],
  scenes: OBJECT,
};

/** Throws an error that names the first field that is wrong. Runtimes do not check types, so the engine must. */
export function checkDefinition<State>(definition: GameDefinition<State>): void {
  checkFields("the game", definition, GAME_RULES);
  for (const [name, scene] of Object.entries(definition.scenes ?? {})) {
    checkFields(`the scene "${name}"`, scene, SCENE_RULES);
  }
  if (definition.background !== undefined) toRgb(definition.background);
  if (definition.actions) checkActions(definition.actions);
}

function checkFields(owner: string, fields: unknown, rules: Record<string, Rule>): void {
  if (!isObject(fields)) throw new TypeError(`Cannot define ${owner} as ${show(fields)}: expected an object`);
  for (const [name, value] of Object.entries(fields)) {
    if (!Object.hasOwn(rules, name)) {
      throw new TypeError(`Cannot give ${owner} a field "${name}": expected one of ${Object.keys(rules).join(", ")}`);
    }
    const [expected, accepts] = rules[name];
    if (value !== undefined && !accepts(value)) {
      throw new TypeError(`Cannot use ${show(value)} as "${name}" of ${owner}: expected ${expected}`);
    }
  }
}

function show(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (typeof value === "function") return isSystem(value) ? "a function" : "an async function";
  return isObject(value) ? "an object" : typeof value === "string" ? JSON.stringify(value) : String(value);
}
