/** The one place where assets are read. A build swaps this module for one that serves embedded bytes. */

import { AssetError, type AssetFile, foldPath, messageOf } from "../assets/asset-file.ts";
import { builtin } from "./terminal/runtime.ts";

/** The `node:diagnostics_channel` that gets each asset's absolute path just before it is read. */
export const ASSET_CHANNEL = "glyphcade:asset";

const MAX_FILE_BYTES = 256 * 1024 * 1024;
const MAX_PATH_LENGTH = 4096;

/**
 * The file that a game asked a loader for. A relative path starts from the module that called `loader`,
 * so call this before the loader's first `await`: `const file = findFile(path, loadSound)`.
 */
export function findFile(path: string | URL, loader: (...args: never[]) => unknown): AssetFile {
  if (typeof path !== "string" && !(path instanceof URL)) {
    throw new TypeError(`Cannot load ${path}: expected a path or a file: URL`);
  }
  if (path instanceof URL ? path.protocol !== "file:" : /^https?:\/\//.test(path)) {
    throw new AssetError(String(path), "only local files can be loaded", "Save a copy beside the game");
  }
  return fileAt(toPath(String(path)), callerOf(loader));
}

function toPath(location: string): string {
  return location.startsWith("file://") ? builtin("node:url").fileURLToPath(location) : location;
}

/** The path of the nearest module on the stack under `loader`, or else of the program. */
function callerOf(loader: (...args: never[]) => unknown): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const trace: { stack?: NodeJS.CallSite[] } = {};
  try {
    Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: 10 });
    Error.captureStackTrace(trace, loader);
    const modules = (trace.stack ?? []).map((site) => toPath(site.getFileName() ?? ""));
    return modules.find((module) => builtin("node:path").isAbsolute(module)) ?? process.argv[1] ?? ".";
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

function fileAt(path: string, referrer: string): AssetFile {
  const { dirname, resolve } = builtin("node:path");
  const name = spelledAsOnDisk(resolve(dirname(referrer), path.replaceAll("\\", "/")));
  return { name, read: async () => read(name, referrer), beside: (other) => fileAt(other, name) };
}

/** A path that exists, or else the one that differs from it only as `foldPath` forgives, or else itself. */
function spelledAsOnDisk(path: string): string {
  const { existsSync, readdirSync } = builtin("node:fs");
  const { basename, dirname, join } = builtin("node:path");
  if (path.length > MAX_PATH_LENGTH || existsSync(path) || dirname(path) === path) return path;
  const folder = spelledAsOnDisk(dirname(path));
  const name = basename(path);
  let similar: string[];
  try {
    similar = readdirSync(folder).filter((each) => foldPath(each) === foldPath(name));
  } catch {
    return path; // Reading it will say what is wrong.
  }
  if (similar.length > 1 && !similar.includes(name)) {
    throw new AssetError(path, `it could be any of ${JSON.stringify(similar.sort())}`, "Write its name exactly");
  }
  return join(folder, similar.length === 1 ? similar[0] : name);
}

/** Synchronous, because games load before they start and a thread pool only adds latency. */
function read(path: string, referrer: string): Uint8Array {
  const { readFileSync, statSync } = builtin("node:fs");
  builtin("node:diagnostics_channel").channel(ASSET_CHANNEL).publish(path);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new AssetError(path, "there is no such file", `Check the path, which is relative to ${referrer}`);
    if (!stats.isFile()) throw new AssetError(path, "it is a folder or a device", "Give the path of a file");
    if (stats.size > MAX_FILE_BYTES) {
      throw new AssetError(path, `it has ${stats.size} bytes, and the limit is 256 MiB`, "Split it");
    }
    return readFileSync(path);
  } catch (cause) {
    if (cause instanceof AssetError) throw cause;
    throw new AssetError(path, messageOf(cause), "Check its path and permissions", { cause });
  }
}
