import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import * as modules from "node:module";
import { dirname, extname, isAbsolute, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { GameDefinition } from "../../game/definition.ts";
import { ASSET_CHANNEL } from "../../hosts/files.ts";
import { deno } from "../../hosts/terminal/runtime.ts";
import { ENGINE } from "../build/engine-modules.ts";
import { gameOf } from "../find-game.ts";
import { type Bindings, instrument, REPORTER } from "./bindings.ts";
import { checkWithDeno, withSourceLine } from "./syntax.ts";

/** One import of a game's modules. */
export interface Version {
  definition: GameDefinition;
  bindings: Bindings;
  sources: readonly string[];
}

const SCRIPT = /\.[cm]?[jt]s$/;

/** Imports a game afresh each time, by giving each of its own modules a new URL. The engine and packages stay loaded. */
export class Loader {
  /** The module that was read last, which is the one at fault when a syntax error names none. */
  lastRead: string;
  readonly #entry: string;
  readonly #onFile: (path: string) => void;
  readonly #madeByDeno = new Map<string, string>();
  #sources: string[] = [];
  #count = 0;
  #bindings: Bindings = new Map();

  /** `onFile` is told of each source and asset before it is read. */
  constructor(entry: string, onFile: (path: string) => void) {
    this.#entry = this.lastRead = entry;
    this.#onFile = onFile;
    subscribe(ASSET_CHANNEL, (path) => onFile(String(path)));
    Reflect.set(globalThis, REPORTER, (path: string, values: [string, unknown][]) => {
      for (const [name, value] of values) this.#bindings.set(`${path}#${name}`, value);
    });
    if (typeof Bun === "undefined") this.#hookModules();
    else this.#plugIntoBun();
  }

  async load(): Promise<Version> {
    const bindings: Bindings = new Map();
    this.#bindings = bindings;
    this.#sources = [];
    this.#count++;
    this.#onFile(this.#entry);
    const location = typeof Bun === "undefined" ? pathToFileURL(this.#entry).href : this.#entry;
    this.#madeByDeno.clear();
    const module = await import(this.#versioned(location)).catch((error) => {
      throw deno && error instanceof SyntaxError
        ? new SyntaxError(withSourceLine(error.message, this.#madeByDeno))
        : error;
    });
    const definition = gameOf(module, this.#entry);
    return { definition, bindings: bindings.set("#default", definition), sources: this.#sources };
  }

  #hookModules(): void {
    const isOwn = (url: string): boolean => url.startsWith("file:") && isGameFile(fileURLToPath(url));
    modules.registerHooks({
      resolve: (specifier, context, next) => {
        const resolved = next(specifier, context);
        return isOwn(resolved.url) ? { ...resolved, url: this.#versioned(resolved.url) } : resolved;
      },
      load: (url, context, next) => {
        if (!isOwn(url)) return next(url, context);
        const path = this.#reading(fileURLToPath(url));
        const loaded = next(url, context);
        if (!SCRIPT.test(path)) return loaded;
        if (deno && loaded.source == null) throw new SyntaxError(checkWithDeno(path));
        if (deno) this.#madeByDeno.set(url, String(loaded.source));
        return { ...loaded, source: this.#instrumented(String(loaded.source ?? readFileSync(path)), path) };
      },
    });
  }

  #plugIntoBun(): void {
    Bun.plugin({
      name: "glyphcade dev",
      setup: (build) => {
        build.onResolve({ filter: /./ }, ({ path, importer }) => {
          // resolveSync comes back here, with the folder as its importer.
          if (!isGameFile(importer) || importer.endsWith(sep)) return undefined;
          const resolved = Bun.resolveSync(path, dirname(importer) + sep);
          return isGameFile(resolved) ? { path: this.#versioned(this.#reading(resolved)) } : undefined;
        });
        build.onLoad({ filter: /\.[cm]?[jt]s\?version=\d+$/ }, (module) => {
          const path = unversioned(module.path);
          return {
            contents: this.#instrumented(readFileSync(path, "utf8"), path),
            loader: extname(path).endsWith("ts") ? "ts" : "js",
          };
        });
      },
    });
  }

  #instrumented(source: string, path: string): string {
    this.#sources.push(source);
    return instrument(source, path);
  }

  #versioned(location: string): string {
    return `${unversioned(location)}?version=${this.#count}`;
  }

  #reading(path: string): string {
    this.lastRead = path;
    this.#onFile(path);
    return path;
  }
}

/** A text without the marks that make each import's URLs new. */
export function unversioned(text: string): string {
  return text.replace(/\?version=\d+/g, "");
}

/** Whether a file is the game's own, and not the engine's or a package's. */
export function isGameFile(path: string): boolean {
  return isAbsolute(path) && !path.startsWith(ENGINE + sep) && !path.includes(`${sep}node_modules${sep}`);
}
