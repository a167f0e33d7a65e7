import assert from "node:assert/strict";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ASSET_CHANNEL } from "../../engine/hosts/files.ts";
import { loadImage, loadTiledMap } from "../../engine/index.ts";
import { FIXTURES, fixture, refuses, scratch } from "./support.ts";

test("a relative path starts from the calling module, and not from the working directory", async () => {
  assert.ok(!existsSync("fixtures/tall.png"));
  assert.equal((await loadImage("fixtures/tall.png")).height, 8);
  const [mapped] = await Promise.all(["./fixtures/tall.png"].map((path) => loadImage(path)));
  assert.equal(mapped.height, 8);
});

test("paths may hold spaces, #, % and accents, as strings or as URLs", async () => {
  using files = scratch();
  const path = files.write("my #1 gäme 100%/a b?.png", fixture("tall.png"));
  for (const form of [path, pathToFileURL(path), pathToFileURL(path).href])
    assert.equal((await loadImage(form)).width, 6);

  const engine = new URL("../../engine/index.ts", import.meta.url);
  const source = `import { loadImage } from "${engine}"; export const image = await loadImage("tall.png");`;
  files.write("a gäme/tall.png", fixture("tall.png"));
  assert.equal((await import(pathToFileURL(files.write("a gäme/index.mjs", source)).href)).image.width, 6);
});

test("letter case, backslashes and decomposed accents are forgiven, as on Windows and macOS", async () => {
  using files = scratch();
  files.write("Art/Été/Tall.PNG", fixture("tall.png"));
  const source = "..\\art\\été\\tall.png".normalize("NFD");
  const layer = `<imagelayer><image source="${source}"/></imagelayer>`;
  files.write("maps/One.tmx", `<map width="1" height="1" tilewidth="4" tileheight="4">${layer}</map>`);
  assert.equal((await loadTiledMap(`${files.folder}\\MAPS\\one.tmx`)).layers[0].image.width, 6);
});

test("an exact name wins, and a name that fits two files equally is refused", async () => {
  using files = scratch();
  if (existsSync(join(files.folder, "TALL.png"))) return; // This file system cannot hold both.
  const upper = files.write("TALL.png", fixture("tiles.png"));
  assert.equal((await loadImage(upper)).width, 16);
  await refuses(loadImage(join(files.folder, "Tall.png")), "Tall.png", /any of \["TALL.png","tall.png"\]/);
});

test("what is not a local file is refused", async () => {
  await refuses(loadImage("fixtures/none.png"), "none.png", /no such file.*relative to .*files\.test\.ts/);
  await refuses(loadImage("fixtures"), "fixtures", /a folder/);
  await refuses(loadImage("fixtures/tall.png/a.png"), "a.png", /Check/);
  await refuses(loadImage("https://example.invalid/a.png"), "a.png", /only local files/);
  await assert.rejects(loadImage(undefined), /expected a path/);
});

test("each file of a map is announced once, by its name on disk, for builds and live reload", async () => {
  const read = [];
  const listener = (path) => read.push(path);
  subscribe(ASSET_CHANNEL, listener);
  await loadTiledMap("fixtures/Features.tmx").finally(() => unsubscribe(ASSET_CHANNEL, listener));
  const names = ["coin.tx", "features.tmx", "tall.png", "tiles.png", "tiles.tsx"];
  assert.deepEqual(
    read.map((path) => path.toLowerCase()).sort(),
    names.map((name) => join(FIXTURES, name).toLowerCase()),
  );
  assert.ok(read.every((path) => existsSync(path)));
});
