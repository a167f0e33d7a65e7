import type { GameDefinition } from "../game/definition.ts";
import { builtin } from "../hosts/terminal/runtime.ts";
import { ownRoot, packageRootFor } from "./own-package.ts";

/** The games that come with the engine, each with its line in the menu. */
export const BUNDLED_GAMES = {
  snake: "Eat, grow, and mind your tail",
  platformer: "Run, jump and gather coins",
  shooter: "Waves of raiders, then their boss",
  dungeon: "Turn by turn, by torchlight",
  maze: "First person, and not alone",
  donut: "A spinning torus in plain ASCII",
} as const;

const INDEX_FILES = ["index.ts", "index.js", "index.mts", "index.mjs"];

/** Thrown when a game imports another copy of glyphcade. Two copies share no components, so that one must run it. */
export class OtherCopy extends Error {
  readonly #root: string;

  constructor(root: string) {
    super(`The game uses the glyphcade in ${root}`);
    this.#root = root;
  }

  /** Starts that copy's command, which reads the same arguments. */
  async run(): Promise<void> {
    await import(fileUrl(builtin("node:path").join(this.#root, "engine", "cli", "bin.js")));
  }
}

/** The game module in a folder, if it has one. */
export function indexIn(folder: string): string | undefined {
  const paths = INDEX_FILES.map((name) => builtin("node:path").resolve(folder, name));
  return paths.find((path) => builtin("node:fs").existsSync(path));
}

/** A bundled game's module. The build keeps the source's layout, so the games lie in the same place beside either. */
export function bundledGame(name: string): string {
  const { extname, join } = builtin("node:path");
  return join(import.meta.dirname, "..", "..", "games", name, `index${extname(import.meta.filename)}`);
}

/** The absolute path of a game's module, from a file, a folder or a bundled game's name. */
export function findGame(game: string): string {
  const { realpathSync, statSync } = builtin("node:fs");
  const stats = statSync(game, { throwIfNoEntry: false });
  const isBundled = Object.hasOwn(BUNDLED_GAMES, game);
  // A file with a bundled game's bare name is a build of it.
  const path = stats?.isDirectory() ? indexIn(game) : stats && !isBundled && game;
  if (path) return usingThisCopy(realpathSync(path));
  if (isBundled) return bundledGame(game);
  const cause = stats ? "the folder has no index.ts" : "there is no such file or folder";
  const names = Object.keys(BUNDLED_GAMES).join(", ");
  throw new Error(`Cannot find the game ${JSON.stringify(game)}: ${cause}. The bundled games are ${names}`);
}

/** Imports a game's module, by the path that `findGame` gave. */
export async function loadGame(path: string): Promise<GameDefinition> {
  return gameOf(await import(fileUrl(path)), path);
}

/** The game that a module exports. */
export function gameOf({ default: game }: { default?: unknown }, path: string): GameDefinition {
  if (typeof game === "object" && game !== null) return game;
  throw new Error(`Cannot play ${path}: its default export is not a game. Write "export default defineGame({ … })"`);
}

function usingThisCopy(path: string): string {
  let root: string;
  try {
    root = packageRootFor(path);
  } catch (cause) {
    const remedy = 'Run "npm install" in its project, or start one with "glyphcade new"';
    throw new Error(`Cannot play ${path}: glyphcade is not installed where it could import it. ${remedy}`, { cause });
  }
  if (root !== ownRoot()) throw new OtherCopy(root);
  return path;
}

function fileUrl(path: string): string {
  return builtin("node:url").pathToFileURL(path).href;
}
