import * as v from "valibot";
import { BASIC_CAPABILITIES, COLOR_DEPTHS, MODES } from "../../core/capabilities.ts";
import type { InputEvent } from "../../core/input-event.ts";
import type { Display } from "../display.ts";
import type { Opening } from "../tape.ts";
import { CHECK_LENGTH, REPLAY_FORMAT, REPLAY_VERSION, TICKS_A_LINE } from "./checks.ts";

/** A recorded run. */
export interface Replay extends Opening {
  /** What errors call it. */
  fileName: string;
  /** How many ticks it lasts. */
  ticks: number;
  /** The input of each tick that had any. */
  events: ReadonlyMap<number, readonly InputEvent[]>;
  /** The display from each tick at which it changed. */
  displays: ReadonlyMap<number, Display>;
  saves: ReadonlyMap<string, string>;
  /** A short hash of the game after each tick, end to end. */
  checks: string;
}

const whole = (min: number, max = Number.MAX_SAFE_INTEGER) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const side = whole(1, 16384);
const extent = v.pipe(v.number(), v.gtValue(0));
const mods = v.array(v.picklist(["shift", "alt", "ctrl", "super", "hyper", "meta"]));

const display = v.object({
  cols: whole(1, 4096),
  rows: whole(1, 4096),
  width: side,
  height: side,
  picture: v.object({ x: v.number(), y: v.number(), width: extent, height: extent }),
  mode: v.picklist(MODES),
  requestedMode: v.picklist([...MODES, "auto"]),
  // Filling in the rest keeps a replay whole when a later engine knows of more capabilities.
  capabilities: v.pipe(
    v.looseObject({ colors: v.picklist(COLOR_DEPTHS), cellWidth: v.number(), cellHeight: v.number() }),
    v.transform((recorded) => ({ ...BASIC_CAPABILITIES, ...recorded })),
  ),
});

const event = v.variant("type", [
  v.looseObject({
    type: v.literal("key"),
    key: v.string(),
    action: v.picklist(["press", "repeat", "release"]),
    mods,
    unshifted: v.optional(v.string()),
    position: v.optional(v.string()),
  }),
  v.looseObject({
    type: v.literal("mouse"),
    action: v.picklist(["press", "release", "move", "wheel"]),
    button: v.string(),
    col: v.number(),
    row: v.number(),
    mods,
  }),
  v.looseObject({ type: v.literal("focus"), focused: v.boolean() }),
  v.looseObject({ type: v.literal("paste"), text: v.string() }),
]);

const header = v.object({ game: v.string(), seed: whole(Number.MIN_SAFE_INTEGER), tickRate: extent, display });

const ENTRIES = {
  events: v.object({ tick: whole(1), events: v.array(event) }),
  display: v.object({ tick: whole(1), display }),
  save: v.object({ save: v.string(), text: v.string() }),
  checks: v.object({ checks: v.pipe(v.string(), v.regex(new RegExp(`^([\\da-z]{${CHECK_LENGTH}})+$`))) }),
  end: v.object({ end: whole(0) }),
};

/** Reads a replay. A last line that a crash cut short is left out; any other damage is an error that names its line. */
export function parseReplay(text: string, fileName: string): Replay {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  let number = 1;
  const refuse = (cause: string): never => {
    throw new Error(`Cannot read the replay ${fileName}: ${cause}`);
  };
  const damaged = (cause: string): never => refuse(`line ${number} is damaged (${cause})`);
  const checked = <Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> => {
    const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
    return success ? output : damaged(`${v.getDotPath(issues[0])}: ${issues[0].message}`);
  };

  const first = parseObject(lines[0]);
  if (first?.format !== REPLAY_FORMAT) refuse("it does not start as a glyphcade replay does");
  const { version } = checked(v.object({ version: whole(1) }), first);
  if (version > REPLAY_VERSION) {
    refuse(`its version is ${version}, and this glyphcade reads up to ${REPLAY_VERSION}. Upgrade glyphcade`);
  }
  const opening = checked(header, first);

  const events = new Map<number, InputEvent[]>();
  const displays = new Map<number, Display>();
  const saves = new Map<string, string>();
  let checks = "";
  let end: number | undefined;
  /** The recorder never gets far ahead of its checks, so a tick that does shows that lines are lost or altered. */
  const inStep = (tick: number): number => {
    const ahead = tick - checks.length / CHECK_LENGTH;
    return ahead >= 0 && ahead <= TICKS_A_LINE ? tick : damaged(`tick ${tick} is out of order`);
  };
  while (++number <= lines.length) {
    if (lines[number - 1].trim() === "") continue;
    const entry = parseObject(lines[number - 1]);
    if (!entry && number === lines.length) break;
    end = undefined;
    if (!entry) damaged("it is not a JSON object");
    else if ("events" in entry) {
      const line = checked(ENTRIES.events, entry);
      events.set(inStep(line.tick), line.events as InputEvent[]);
    } else if ("display" in entry) {
      const line = checked(ENTRIES.display, entry);
      displays.set(inStep(line.tick), line.display);
    } else if ("save" in entry) {
      const line = checked(ENTRIES.save, entry);
      saves.set(line.save, line.text);
    } else if ("checks" in entry) checks += checked(ENTRIES.checks, entry).checks;
    else end = inStep(checked(ENTRIES.end, entry).end);
  }
  // A killed game died some time before its next checks were due, so playing that far reaches the fault.
  const ticks = end ?? checks.length / CHECK_LENGTH + TICKS_A_LINE;
  return { ...opening, fileName, ticks, events, displays, saves, checks };
}

function parseObject(line: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(line);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
