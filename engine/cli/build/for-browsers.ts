import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import type { Plugin } from "esbuild";
import { ENGINE, engineModule, quoted } from "./engine-modules.ts";

const RUNTIME_ONLY = /^(node:|bun:|bun$|glyphcade\/(testing|cli)$)/;

/** Refuses the modules that only a runtime has. */
export function withoutRuntime(): Plugin {
  return {
    name: "no-runtime",
    setup(build) {
      build.onResolve({ filter: /^[a-z]/ }, ({ path, importer }) => {
        // A package may name a stand-in for a built-in module, or say that it can do without.
        if (!RUNTIME_ONLY.test(path) && (!isBuiltin(path) || importer.includes("node_modules"))) return undefined;
        return { errors: [{ text: `it imports "${path}", which no browser has. Do without it, or leave out --web` }] };
      });
    },
  };
}

/** The whole of pngjs needs Node's streams. Its synchronous reader needs only a `Buffer` and a way to inflate. */
export function withPngReader(): Plugin {
  const pngjs = dirname(createRequire(import.meta.url).resolve("pngjs"));
  const reader = engineModule("assets/png");
  const parser = quoted(join(pngjs, "parser-sync.js"));
  const buffer = quoted(engineModule("hosts/embedded/buffer"));
  const inflate = `(bytes) => require(${quoted(engineModule("hosts/embedded/inflate"))}).inflate(bytes, "zlib", Infinity)`;
  const standIns = new Map([
    ["pngjs", `exports.PNG = { sync: { read: (bytes) => require(${parser})(bytes, {}) } };`],
    // It takes `deflateSync` as the sign that synchronous calls exist.
    ["zlib", `module.exports = { inflateSync: ${inflate}, deflateSync: true };`],
    ["./sync-inflate", `module.exports = ${inflate};`],
  ]);
  const isReader = (path: string): boolean => path === reader || dirname(path) === pngjs;

  return {
    name: "png",
    setup(build) {
      build.onResolve({ filter: /^(pngjs|zlib|\.\/sync-inflate)$/ }, ({ path, importer }) =>
        isReader(importer) ? { path, namespace: "png" } : undefined,
      );
      build.onLoad({ filter: /./, namespace: "png" }, ({ path }) => ({
        contents: standIns.get(path),
        resolveDir: ENGINE,
      }));
      build.onLoad({ filter: /png/ }, ({ path }) => {
        if (!isReader(path)) return undefined;
        const source = readFileSync(path, "utf8");
        if (path === reader) return { contents: `import { Buffer } from ${buffer};\n${source}`, loader: "ts" };
        return { contents: `const { Buffer } = require(${buffer});\n${source}` };
      });
    },
  };
}
