import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AssetError } from "../../assets/asset-file.ts";
import { ASSET_CHANNEL } from "../../hosts/files.ts";
import { plainLine } from "../../session/plain-text.ts";
import { loadGame } from "../find-game.ts";
import { engineEntry, loadersOf } from "./engine-modules.ts";
import { bundleWith, type Esbuild } from "./esbuild.ts";

/** What a build is made from. */
export interface Project {
  /** The game's module. */
  entry: string;
  name: string | undefined;
  /** The nearest folder that holds all its modules and assets. Nothing above it is named in a build. */
  root: string;
  /** The files that it loads. */
  assets: Set<string>;
}

/** A call of a loader with its path written out, as in `loadImage("hero.png")`, once comments are gone. */
const LITERAL_LOAD = /\b(load[A-Z][A-Za-z]*)\d*\(\s*(?:new URL\()?("(?:[^"\\\n]|\\.)*"|`[^`$\\]*`)\s*[,)]/g;
/** Loads that nothing awaits are over when no file has been read for this long. */
const QUIET_MS = 100;
/** Base64 makes this a third larger, and engines refuse a string of 512 MiB. */
const MAX_ASSET_BYTES = 256 * 1024 * 1024;

/** Finds a game's assets: those that it loads as it is imported, and those whose paths its source spells out. */
export async function survey(esbuild: Esbuild, entry: string): Promise<Project> {
  const folder = dirname(entry);
  const external = ["glyphcade", "bun", "bun:*"];
  const { metafile } = await bundleWith(esbuild, folder, { entryPoints: [entry], platform: "node", external });
  const modules = Object.keys(metafile.inputs)
    .filter((path) => /\.[cm]?[jt]s$/.test(path) && !path.split("/").includes("node_modules"))
    .map((path) => resolve(folder, path));

  const assets = new Set<string>();
  const note = (path: unknown): void => {
    if (isFile(String(path))) assets.add(String(path));
  };
  subscribe(ASSET_CHANNEL, note);
  try {
    const { name } = await loadGame(entry);
    for (const module of modules) await loadLiterals(esbuild, module, assets);
    for (let count = -1; count < assets.size; await sleep(QUIET_MS)) count = assets.size;
    checkSize(assets);
    return { entry, name, assets, root: rootOf(folder, modules, assets) };
  } finally {
    unsubscribe(ASSET_CHANNEL, note);
  }
}

/** Whether a path is a folder or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Runs the loaders that the game would run later, since only they know which other files a map or a sheet needs. */
async function loadLiterals(esbuild: Esbuild, module: string, seen: ReadonlySet<string>): Promise<void> {
  const { code } = await esbuild.transform(readFileSync(module), {
    loader: "ts",
    legalComments: "none",
    minifyWhitespace: true,
    charset: "utf8",
  });
  for (const [, name, literal] of code.matchAll(LITERAL_LOAD)) {
    const path = resolve(dirname(module), literal.slice(1, -1).replace(/\\(.)/g, "$1").replaceAll("\\", "/"));
    if (seen.has(path)) continue;
    for (const specifier of ["glyphcade", "glyphcade/kit", "glyphcade/3d"]) {
      if (!code.includes(`"${specifier}"`)) continue;
      await (await loadersOf(engineEntry(specifier))).get(name)?.(path).catch(warnOfAsset);
    }
  }
}

/** The game may expect a file to be missing, so the build goes on. Other errors are for want of a loader's options. */
function warnOfAsset(error: unknown): void {
  if (error instanceof AssetError)
    console.error(`The built game will meet this error: ${plainLine(error.message, 1000)}`);
}

function rootOf(folder: string, modules: readonly string[], assets: ReadonlySet<string>): string {
  let root = folder;
  const isPrivate = (): boolean => root !== folder && root !== homedir() && isWithin(root, homedir());
  for (const path of assets) {
    while (!isWithin(root, path) && root !== dirname(root)) root = dirname(root);
    // Its path in the build would show where the author keeps things.
    if (isPrivate() || !isWithin(root, path)) {
      throw new Error(`Cannot build with ${path}: it lies far from the game. Copy it beside the game`);
    }
  }
  for (const path of modules) {
    const before = root;
    while (!isWithin(root, path) && root !== dirname(root)) root = dirname(root);
    if (isPrivate()) root = before;
  }
  return root;
}

function checkSize(assets: ReadonlySet<string>): void {
  const bytes = assets.values().reduce((sum, path) => sum + statSync(path).size, 0);
  if (bytes > MAX_ASSET_BYTES)
    throw new Error(`Cannot build: the assets have ${bytes} bytes, and the limit is 256 MiB`);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false; // The loader says what is wrong.
  }
}
