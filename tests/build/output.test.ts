import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { checkReplaceable } from "../../engine/cli/build/output.ts";
import { pageOf } from "../../engine/cli/build/page.ts";
import { scratchFolder } from "../cli/command.ts";
import { build, gameWith, project } from "./project.ts";

test("snake's page is under 1 MB, and replaces only an earlier build", () => {
  using folder = scratchFolder();
  const page = join(folder.path, "snake.html");
  for (let count = 0; count < 2; count++) assert.match(build(["snake", "--web"], folder.path).stdout, /^Wrote /);
  assert.ok(statSync(page).size < 1e6);

  writeFileSync(page, "<!doctype html>\nmine");
  const { status, stderr } = build(["snake", "--web"], folder.path);
  assert.equal(status, 1);
  assert.match(stderr, /snake\.html: it exists and is not an earlier build/);
  assert.equal(readFileSync(page, "utf8"), "<!doctype html>\nmine");
  assert.deepEqual(readdirSync(folder.path), ["snake.html"]);
});

test("an executable is known as an earlier build, and nothing else is", () => {
  using folder = scratchFolder();
  const at = (name) => join(folder.path, name);
  assert.equal(build(["snake", "--out", "new/ours"], folder.path).stderr, "");
  checkReplaceable(at("new/ours"));

  writeFileSync(at("empty"), "");
  writeFileSync(at("notes"), "This was made by glyphcade build");
  writeFileSync(at("program"), "\x7fELF of another maker");
  mkdirSync(at("folder"));
  symlinkSync(at("new/ours"), at("link"));
  symlinkSync(at("nowhere"), at("broken link"));
  for (const name of ["empty", "notes", "program", "folder", "link", "broken link"]) {
    assert.throws(() => checkReplaceable(at(name)), /not an earlier build/, name);
  }
});

test("a build that fails says why, and leaves the earlier one whole", () => {
  using folder = project({ "index.ts": gameWith() });
  build([".", "--web"], folder.path);
  const before = readFileSync(join(folder.path, "plain.html"), "utf8");
  for (const [lines, cause] of [
    ['import { cwd } from "node:process"; cwd();', /index\.ts: it imports "node:process", which no browser has/],
    ["const = 1;", /Cannot build index\.ts: Expected identifier/],
  ]) {
    writeFileSync(join(folder.path, "index.ts"), gameWith(lines));
    const { status, stderr } = build([".", "--web"], folder.path);
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.equal(readFileSync(join(folder.path, "plain.html"), "utf8"), before);
    assert.deepEqual(readdirSync(folder.path).sort(), ["index.ts", "plain.html"]);
  }
});

test("without Bun, an executable is refused plainly and a page is built", { skip: typeof Bun !== "undefined" }, () => {
  using folder = scratchFolder();
  const { status, stderr } = build(["snake"], folder.path, folder.path);
  assert.equal(status, 1);
  assert.match(stderr, /needs Bun, and "bun" is not on the PATH.*--web/);
  assert.equal(build(["snake", "--web"], folder.path, folder.path).status, 0);
  assert.deepEqual(readdirSync(folder.path), ["snake.html"]);
});

test("a game's name is neither a path nor HTML, and its timers do not hold up the build", () => {
  using folder = project({ "index.ts": gameWith("setInterval(() => {}, 1000);", "../</title><b>R&D") });
  assert.equal(build([".", "--web"], folder.path).status, 0);
  const page = readFileSync(join(folder.path, "title-b-R-D.html"), "utf8");
  assert.ok(page.includes("<title>../&lt;/title>&lt;b>R&amp;D</title>"));
});

test("no title, program or licence adds a tag to a page", async () => {
  const pieces = ["</title>", "</SCRIPT>", "</pre>", "<!--", "<script>", "<", "&lt;", "\\", '"', "$&", "\u2028", "é"];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
  const tagsOf = (page) => page.match(/<[^\s>]*/g);
  const property = fc.property(text, text, text, (title, program, notices) => {
    const page = pageOf(title, program, notices);
    assert.deepEqual(tagsOf(page), tagsOf(pageOf("", "", "")));
    assert.equal(JSON.parse(/id="program">([^<]*)</.exec(page)[1]), program);
    assert.equal(/<title>([^<]*)</.exec(page)[1].replaceAll("&lt;", "<").replaceAll("&amp;", "&"), title);
  });
  await fc.assert(property, { seed: 1 });
});
