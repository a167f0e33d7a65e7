import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { test } from "node:test";

const root = join(import.meta.dirname, "..", "..");

const BELOW_HOSTS = ["session", "kit", "game", "assets", "vt", "ansi", "cells", "input", "raster", "ecs", "core"];
const MAY_IMPORT = {
  cli: ["hosts", ...BELOW_HOSTS],
  hosts: BELOW_HOSTS,
  session: ["game", "cells", "ansi", "input", "core"],
  kit: ["game", "ecs", "raster", "assets", "cells", "core"],
  game: ["ecs", "raster", "cells", "input", "core"],
  assets: ["raster", "core"],
  vt: ["cells", "raster", "core"],
  ansi: ["cells", "core"],
  cells: ["core"],
  input: ["core"],
  raster: ["core"],
  ecs: ["core"],
  core: [],
};

function modulesIn(folder) {
  return globSync("**/*.ts", { cwd: join(root, folder) }).map((name) => {
    const path = name.replaceAll("\\", "/");
    const code = readFileSync(join(root, folder, path), "utf8").replace(/^\s*\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "");
    const found = code.matchAll(/^(?:import|export)( type)? [^;"]*?from "(.+?)"|\bimport\("(.+?)"\)/gm);
    const imports = [...found].map(([, isType, named, lazy]) => {
      const target = named ?? lazy;
      return { isType: Boolean(isType), target, local: target[0] === "." ? posix.join(dirname(path), target) : "" };
    });
    return { path, code, imports, folder: path.includes("/") ? path.split("/")[0] : "" };
  });
}

const engine = modulesIn("engine");
const inner = engine.filter(({ folder }) => folder !== "");

test("imports point one way, and never at an entry file", () => {
  const wrong = inner.flatMap(({ path, folder, imports }) =>
    imports
      .filter(({ local }) => local.endsWith(".ts"))
      .filter(({ local }) => ![folder, ...MAY_IMPORT[folder]].some((allowed) => local.startsWith(`${allowed}/`)))
      .map(({ local }) => `${path} imports ${local}`),
  );
  assert.deepEqual(wrong, []);
  assert.ok(inner.some(({ imports }) => imports.some(({ local }) => local === "core/image.ts")));
});

test("no module needs itself in order to load", () => {
  const importsOf = new Map(engine.map(({ path, imports }) => [path, imports.filter(({ isType }) => !isType)]));
  const cleared = new Set();
  const visit = (path, trail) => {
    assert.ok(!trail.includes(path), `cycle: ${[...trail, path].join(" → ")}`);
    if (cleared.has(path)) return;
    for (const { local } of importsOf.get(path) ?? []) visit(local, [...trail, path]);
    cleared.add(path);
  };
  for (const { path } of engine) visit(path, []);
});

test("only hosts and the command touch a runtime", () => {
  const runtime =
    /"node:|(?<![\w.#])(process|Bun|Deno|globalThis|performance|navigator)\.\w|\bsetTimeout\(|\bDate\.now\(/;
  const portable = inner.filter(({ folder }) => folder !== "hosts" && folder !== "cli");
  assert.deepEqual(
    portable.filter(({ code }) => runtime.test(code)).map(({ path }) => path),
    [],
  );
});

test("the engine and the games use no maths that differs between runtimes", () => {
  const unsteady = /\bMath\.(a?(sin|cos|tan)h?|atan2|hypot|pow|exp|log(2|10)?|cbrt)\(/;
  const simulated = [
    ...inner.filter(({ folder }) => MAY_IMPORT[folder].length < BELOW_HOSTS.length),
    ...modulesIn("games"),
  ];
  assert.deepEqual(
    simulated.filter(({ code }) => unsteady.test(code)).map(({ path }) => path),
    [],
  );
});

test("entry files only re-export", () => {
  for (const { path, code } of engine.filter(({ folder }) => folder === "")) {
    assert.equal(code.replace(/^export [^;]*? from ".+?";/gm, "").trim(), "", path);
  }
});

test("games import the engine by name, as users do", () => {
  const reaching = modulesIn("games").filter(({ imports }) => imports.some(({ local }) => local.startsWith("..")));
  assert.deepEqual(
    reaching.map(({ path }) => path),
    [],
  );
});

test("every export has a doc comment", () => {
  const bare = inner.flatMap(({ path }) => {
    const source = readFileSync(join(root, "engine", path), "utf8");
    const found = source.matchAll(
      /(?<!\*\/)\nexport (?:async |abstract )?(?:const|function\*?|class|interface|type) (\w+)/g,
    );
    return [...found].map(([, name]) => `${path}: ${name}`);
  });
  assert.deepEqual(bare, []);
});

test("every property test is awaited, because one that is not passes whatever it finds", () => {
  const unawaited = /^\s*fc\.assert\(/m;
  assert.deepEqual(
    modulesIn("tests")
      .filter(({ code }) => unawaited.test(code))
      .map(({ path }) => path),
    [],
  );
});
