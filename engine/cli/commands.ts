import { COLOR_DEPTHS, MODES } from "../core/capabilities.ts";
import type { CommandModule } from "./command.ts";

/** A command as the help shows it. Its code is loaded only when it is run. */
export interface Command {
  /** The words that it takes. One in brackets may be left out. */
  words: readonly string[];
  summary: string;
  /** Each flag's meaning, by its name and, if it takes one, its value: `"seed N"`. */
  flags: Readonly<Record<string, string>>;
  load(): Promise<CommandModule>;
}

const PLAY_FLAGS = {
  "mode MODE": `auto, ${MODES.join(", ")}`,
  "colors DEPTH": COLOR_DEPTHS.join(", "),
  "legacy-input": "play as on a terminal that reports no key releases",
  "seed N": "the seed of g.random",
  stats: "print the grid, colour depth, dropped frames and keyboard protocol at exit",
};

/** Every command, by name. */
export const COMMANDS: Readonly<Record<string, Command>> = {
  new: {
    words: ["NAME"],
    summary: "Make a small game, with a test, in the folder NAME",
    flags: {},
    load: () => import("./new.ts"),
  },
  run: {
    words: ["[GAME]"],
    summary: "Play a game, or choose among the bundled ones",
    flags: { ...PLAY_FLAGS, "record FILE": "record the run", "replay FILE": "play a recorded run" },
    load: () => import("./run.ts"),
  },
  dev: {
    words: ["GAME"],
    summary: "Play a game, and reload it whenever one of its files is saved",
    flags: PLAY_FLAGS,
    load: () => import("./dev/dev.ts"),
  },
  doctor: {
    words: [],
    summary: "Show what this terminal can draw, and what it says about keys and the mouse",
    flags: { "legacy-input": PLAY_FLAGS["legacy-input"] },
    load: () => import("./doctor/doctor.ts"),
  },
  export: {
    words: ["REPLAY"],
    summary: "Turn a replay into a GIF, an asciicast or a PNG",
    flags: {
      "out FILE": "a name that ends in .gif, .cast or .png (default: the replay's name, as .gif)",
      "game GAME": "the game that was played (default: the one in this folder, or else a bundled one)",
      "from TICK": "the first tick to show",
      "to TICK": "the last tick to show, and the one that a PNG shows",
      "fps N": "frames a second, up to 50 (default: 30)",
      "no-check": "play on where the game has changed since the recording",
    },
    load: () => import("./export.ts"),
  },
  build: {
    words: ["GAME"],
    summary: "Make one executable, or one web page, with the game's assets inside",
    flags: { web: "make an HTML file", "out FILE": "the file to write (default: the game's name)" },
    load: () => import("./build/build.ts"),
  },
};
