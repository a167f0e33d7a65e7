import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { play } from "glyphcade/testing";

const root = join(import.meta.dirname, "..", "..");
const read = (path) => readFileSync(join(root, path), "utf8");
const pages = globSync(["*.md", "docs/*.md"], { cwd: root });

/** A block that starts with a comment naming a file, such as `// game.ts`, can be imported by later ones. */
function writeBlocks(source, text, folder) {
  const blocks = [...text.matchAll(/^```ts\n([\s\S]*?)^```/gm)].map(([, code]) => code);
  const home = join(folder, source.replaceAll(/\W/g, "_"));
  mkdirSync(home);
  for (const [index, code] of blocks.entries()) {
    const name = code.match(/^\/\/ ([\w.-]+\.ts)\b/)?.[1];
    for (const file of [`block-${index + 1}.ts`, name ?? []].flat()) writeFileSync(join(home, file), code);
  }
  return { home, count: blocks.length };
}

test("every code block in the docs and the doc comments type-checks", () => {
  // Inside the checkout, so that "glyphcade" resolves as it does for the bundled games.
  using folder = mkdtempDisposableSync(join(root, ".scratch-"));
  let count = 0;
  for (const page of pages) count += writeBlocks(page, read(page), folder.path).count;
  for (const module of globSync("engine/**/*.ts", { cwd: root })) {
    count += writeBlocks(module, read(module).replace(/^ *\* ?/gm, ""), folder.path).count;
  }
  const config = {
    extends: "../tsconfig.json",
    compilerOptions: { moduleDetection: "force" },
    include: ["*/*.ts"],
    exclude: [],
  };
  writeFileSync(join(folder.path, "tsconfig.json"), JSON.stringify(config));
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  const { status, stdout } = spawnSync("node", [tsc, "-p", "."], { cwd: folder.path, encoding: "utf8" });
  assert.equal(status, 0, stdout);
  assert.ok(count > pages.length);
});

test("the README's game can be played", async () => {
  using folder = mkdtempDisposableSync(join(root, ".scratch-"));
  const { home } = writeBlocks("README.md", read("README.md"), folder.path);
  const player = await play((await import(pathToFileURL(join(home, "catch.ts")).href)).default);
  assert.ok(player.until("Score 10").press("q").step().ended);
});

test("the tutorial's game passes the tutorial's test", () => {
  using folder = mkdtempDisposableSync(join(root, ".scratch-"));
  const { home } = writeBlocks("tutorial", read("docs/tutorial.md"), folder.path);
  const options = { cwd: home, encoding: "utf8", env: { PATH: process.env.PATH, CI: "" } } as const;
  const { status, stdout } = spawnSync("node", ["-C", "glyphcade-source", "index.test.ts"], options);
  assert.equal(status, 0, stdout);
  assert.ok(existsSync(join(home, "fixtures", "crash.png")));
});

test("the cheat sheet names every export", async () => {
  const words = new Set(read("docs/cheat-sheet.md").match(/\w+/g));
  for (const entry of ["index", "kit", "3d", "testing", "terminal"]) {
    const missing = Object.keys(await import(`../../engine/${entry}.ts`)).filter((name) => !words.has(name));
    assert.deepEqual(missing, []);
  }
});

test("every link between the docs leads to a file, and to a heading if it names one", () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^\s)#]*)(?:#([^\s)]+))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page} ${link}`),
  );
  assert.deepEqual(broken, []);
});
