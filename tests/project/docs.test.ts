import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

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
  return blocks.length;
}

test("every code block in the docs and the doc comments type-checks", () => {
  // Inside the checkout, so that "glyphcade" resolves as it does for the bundled games.
  using folder = mkdtempDisposableSync(join(root, ".scratch-"));
  let count = 0;
  for (const page of pages) count += writeBlocks(page, read(page), folder.path);
  for (const module of globSync("engine/**/*.ts", { cwd: root })) {
    count += writeBlocks(module, read(module).replace(/^ *\* ?/gm, ""), folder.path);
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
