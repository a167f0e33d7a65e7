import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** The running engine's folder: the source in a checkout and on Bun, and the compiled copy elsewhere. */
export const ENGINE = join(import.meta.dirname, "..", "..");

/** The path of one of the engine's modules, by its name without an extension: `"hosts/files"`. */
export function engineModule(name: string): string {
  return join(ENGINE, name + extname(import.meta.filename));
}

/** The module that `"glyphcade"` or `"glyphcade/kit"` stands for. */
export function engineEntry(specifier: string): string {
  return engineModule(specifier.slice("glyphcade/".length) || "index");
}

/** The loaders that an entry module exports, by name. Each takes a path first. */
export async function loadersOf(entry: string): Promise<Map<string, (path: string) => Promise<unknown>>> {
  const exported: Record<string, (path: string) => Promise<unknown>> = await import(pathToFileURL(entry).href);
  return new Map(Object.entries(exported).filter(([name]) => /^load[A-Z]/.test(name)));
}

/** A path as a string in code. */
export function quoted(path: string): string {
  return JSON.stringify(path);
}
