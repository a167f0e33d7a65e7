import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { loadImage } from "glyphcade";
import { matchSnapshot, play } from "glyphcade/testing";
import { PNG } from "pngjs";
import { scratch, small, walker, withEnv } from "./walker.ts";

function grey(changes = {}, width = 4) {
  const data = new Uint8Array(width * 3 * 4).fill(100);
  for (const [pixel, red] of Object.entries(changes)) data[pixel * 4] = red;
  return { width, height: 3, data };
}

/** A folder, a known environment, and the notices that are printed. */
function workshop(env = {}) {
  const stack = new DisposableStack();
  const { path, file } = stack.use(scratch());
  stack.use(withEnv({ CI: undefined, UPDATE_SNAPSHOTS: undefined, ...env }));
  const notices = [];
  const { warn } = console;
  console.warn = (notice) => notices.push(notice);
  stack.defer(() => Object.assign(console, { warn }));
  return Object.assign(stack, { fixture: file("a.png"), file, notices, files: () => readdirSync(path).sort() });
}

test("committed fixtures match, by a path from this file or by a URL", async () => {
  const player = (await play(walker, small)).hold("ArrowRight").step(45);
  using _ = withEnv({ CI: "1" });
  player.matchSnapshot("fixtures/walker.png");
  player.matchSnapshot(new URL("fixtures/walker-frame.png", import.meta.url), { frame: true });
  assert.equal(player.frame().width, 40);
});

test("a missing fixture is written, with a notice", async () => {
  using shop = workshop();
  matchSnapshot(grey(), shop.file("deep/a.png"));
  assert.deepEqual(await loadImage(shop.file("deep/a.png")), grey());
  assert.match(shop.notices.join(), /^Wrote the snapshot .*a\.png/);
});

test("a missing fixture fails when CI is set", () => {
  using shop = workshop({ CI: "true" });
  assert.throws(() => matchSnapshot(grey(), shop.fixture), /is missing, and CI is set/);
  assert.deepEqual(shop.files(), ["a.actual.png"]);
});

test("a failure counts and places the pixels, writes two pictures, and leaves the fixture", async () => {
  using shop = workshop();
  matchSnapshot(grey(), shop.fixture);
  const changed = grey({ 5: 101, 10: 0 });
  assert.throws(() => matchSnapshot(changed, shop.fixture), /2 of 12 pixels differ, at x 1 to 2, y 1 to 2/);
  assert.deepEqual(await loadImage(shop.fixture), grey());
  assert.deepEqual(await loadImage(shop.file("a.actual.png")), changed);
  const diff = await loadImage(shop.file("a.diff.png"));
  assert.deepEqual([...diff.data.subarray(16, 24)], [25, 25, 25, 255, 255, 0, 255, 255]);

  assert.throws(() => matchSnapshot(grey({}, 5), shop.fixture), /is 4×3 pixels, and the picture is 5×3/);
  assert.throws(() => matchSnapshot(changed, shop.fixture, { tolerance: 1 }), /1 of 12 pixels/);
  matchSnapshot(changed, shop.fixture, { tolerance: 1, allowedPixels: 1 });
  assert.deepEqual(shop.files(), ["a.png"]);
});

test("a player's failure names the cells", async () => {
  using shop = workshop();
  const player = (await play(walker, small)).matchSnapshot(shop.fixture);
  assert.throws(() => player.step().matchSnapshot(shop.fixture), /\(columns 5 to 5, rows 0 to 0\)/);
});

test("pixels are compared, and not the file's bytes", () => {
  using shop = workshop();
  const bytes = PNG.sync.write({ ...grey(), data: Buffer.from(grey().data) }, { deflateLevel: 0, filterType: 0 });
  writeFileSync(shop.fixture, bytes);
  matchSnapshot(grey(), shop.fixture);
  using _ = withEnv({ UPDATE_SNAPSHOTS: "1" });
  matchSnapshot(grey(), shop.fixture);
  assert.deepEqual(readFileSync(shop.fixture), bytes);
});

test("only UPDATE_SNAPSHOTS=1 replaces a fixture, even a damaged one", async () => {
  using shop = workshop({ UPDATE_SNAPSHOTS: "0" });
  writeFileSync(shop.fixture, "");
  assert.throws(() => matchSnapshot(grey(), shop.fixture), /Cannot load .*a\.png/);
  assert.equal(readFileSync(shop.fixture).length, 0);
  using _ = withEnv({ UPDATE_SNAPSHOTS: "1", CI: "1" });
  matchSnapshot(grey(), shop.fixture);
  matchSnapshot(grey({ 0: 1 }), shop.fixture);
  assert.deepEqual(await loadImage(shop.fixture), grey({ 0: 1 }));
});

test("a name that is not a PNG's, or a tolerance that is no number, is refused", () => {
  using shop = workshop({ UPDATE_SNAPSHOTS: "1" });
  assert.throws(() => matchSnapshot(grey(), shop.file("game.ts")), /expected a name that ends in \.png/);
  assert.throws(() => matchSnapshot(grey(), shop.fixture, { tolerance: Number.NaN }), /expected numbers from 0/);
  assert.deepEqual(shop.files(), []);
});
