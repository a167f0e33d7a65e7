import { readFileSync } from "node:fs";
import { dirname, posix, relative, resolve, sep } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { ENGINE, engineEntry, engineModule, loadersOf, quoted } from "./engine-modules.ts";
import { type Bundle, bundleWith, type Esbuild } from "./esbuild.ts";
import { withoutRuntime, withPngReader } from "./for-browsers.ts";
import { isWithin, type Project } from "./survey.ts";

const FOR_RUNTIMES: BuildOptions = {
  platform: "node",
  external: ["bun", "bun:*"],
  // For packages that require built-in modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
};

/** Bundles a few lines that import a game, with the engine and with the game's assets inside. */
export function bundle(
  esbuild: Esbuild,
  project: Project,
  target: "browser" | "runtime",
  main: string,
): Promise<Bundle> {
  const isBrowser = target === "browser";
  const folder = dirname(project.entry);
  const standIns = isBrowser ? ["files", "inflate", "terminal/run"] : ["files"];
  return bundleWith(esbuild, folder, {
    ...(isBrowser ? { platform: "browser", target: "es2024" } : FOR_RUNTIMES),
    stdin: { contents: main, resolveDir: folder },
    // Minifying also removes the paths that the bundler would name each module by.
    minify: true,
    legalComments: "none",
    plugins: [
      ...(isBrowser ? [withPngReader(), withoutRuntime()] : []),
      withEngine(standIns),
      withAssets(project),
      withPlaces(esbuild, project),
    ],
  });
}

/** A file's path in the build's own tree. */
function placeOf({ root }: Project, path: string): string {
  return isWithin(root, path) ? posix.join("/", ...relative(root, path).split(sep)) : "/elsewhere/module.js";
}

/** Swaps the hosts' modules that need a disk or a terminal, and leaves out the parts of the engine that go unused. */
function withEngine(standIns: readonly string[]): Plugin {
  const swaps = new Map(
    standIns.map((name) => [engineModule(`hosts/${name}`), engineModule(`hosts/embedded/${posix.basename(name)}`)]),
  );
  return {
    name: "engine",
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ path, importer, resolveDir }) => {
        if (!isWithin(ENGINE, importer) || !isWithin(ENGINE, resolveDir)) return undefined;
        const module = resolve(resolveDir, path);
        return { path: swaps.get(module) ?? module, sideEffects: false };
      });
    },
  };
}

/** Embeds the assets, and gives each folder that imports the engine loaders whose paths start there. */
function withAssets(project: Project): Plugin {
  return {
    name: "assets",
    setup(build) {
      build.onLoad({ filter: /embedded[\\/]contents\.[jt]s$/ }, ({ path }) => {
        if (path !== engineModule("hosts/embedded/contents")) return undefined;
        const files = [...project.assets].sort().map((file) => [placeOf(project, file), readFileSync(file, "base64")]);
        return { contents: `export const CONTENTS = ${JSON.stringify(Object.fromEntries(files))};` };
      });
      build.onResolve({ filter: /^glyphcade(\/\w+)?$/ }, ({ path, importer }) => {
        const folder = posix.dirname(placeOf(project, importer));
        return { path: `${path} from ${folder}`, namespace: "engine", pluginData: { specifier: path, folder } };
      });
      build.onLoad({ filter: /./, namespace: "engine" }, async ({ pluginData: { specifier, folder } }) => {
        const entry = engineEntry(specifier);
        const loaders = (await loadersOf(entry))
          .keys()
          .map((name) => `export const ${name} = /* @__PURE__ */ startingAt(${quoted(folder)}, engine.${name});`);
        const contents = `import { startingAt } from ${quoted(engineModule("hosts/embedded/files"))};
          import * as engine from ${quoted(entry)};
          export * from ${quoted(entry)};
          ${[...loaders].join("\n")}`;
        return { contents, resolveDir: ENGINE };
      });
    },
  };
}

/** Gives each of the game's modules its own `import.meta`, in the build's tree. None of them is the main one. */
function withPlaces(esbuild: Esbuild, project: Project): Plugin {
  return {
    name: "places",
    setup(build) {
      build.onLoad({ filter: /\.m?[jt]s$/ }, async ({ path }) => {
        const source = isWithin(ENGINE, path) ? "" : readFileSync(path, "utf8");
        if (!source.includes("import.meta")) return undefined;
        const filename = placeOf(project, path);
        const folder = posix.dirname(filename);
        const url = `file://${filename.split("/").map(encodeURIComponent).join("/")}`;
        const meta = { main: false, url, filename, dirname: folder, path: filename, dir: folder };
        const define = Object.fromEntries(
          Object.entries(meta).map(([name, value]) => [`import.meta.${name}`, JSON.stringify(value)]),
        );
        return {
          contents: (await esbuild.transform(source, { loader: path.endsWith("ts") ? "ts" : "js", define })).code,
        };
      });
    },
  };
}
