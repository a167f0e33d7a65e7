import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { encodePng } from "../../engine/assets/png.ts";
import { encodeWav } from "../../engine/assets/wav.ts";
import { root, runtimes } from "../../scripts/runtimes.ts";
import { scratchFolder } from "../cli/command.ts";
import { ptyTest, startGame } from "../terminal/pty.ts";
import { build, execute, gameWith, programIn, project } from "./project.ts";

const ODD_NAMES = ["two words", "héro 日本", "50% #1 & co", `it's "$\{x}" \`y\``, "<!--<script>", "__proto__", "-flag"];

const pixel = (red) => encodePng({ width: 1, height: 1, data: Uint8Array.of(red, 0, 0, 255) });

function filesOf(folder, under) {
  const names = readdirSync(join(root, folder));
  return Object.fromEntries(names.map((name) => [`${under}/${name}`, readFileSync(join(root, folder, name))]));
}

function mapPackedBy(compression, compress) {
  const data = compress(new Uint8Array(Uint32Array.of(1, 2).buffer)).toString("base64");
  return `<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
    <tileset firstgid="1" source="tiles.tsx"/>
    <layer name="a" width="2" height="1"><data encoding="base64" compression="${compression}">${data}</data></layer>
  </map>`;
}

/** With `REPORT` set, it prints all that it loaded and exits. */
const LOADER = `import { defineGame, loadAseprite, loadImage, loadSpriteSheet, loadTiledMap } from "glyphcade";
import { loadObj } from "glyphcade/3d";
import { loadSound } from "glyphcade/kit";
import { beside } from "./parts/beside.ts";

const loaded = {
  beside,
  odd: await Promise.all(${JSON.stringify(ODD_NAMES)}.map((name) => loadImage(name + ".png"))),
  above: await loadImage("../shared/same.png"),
  same: await loadImage("same.png"),
  windows: await loadImage("PARTS\\\\Same.PNG"),
  url: await loadImage(new URL("./by url.png", import.meta.url)),
  maps: await Promise.all(["features", "zlib", "gzip", "zstd"].map((name) => loadTiledMap(\`maps/\${name}.tmx\`))),
  fox: await loadAseprite("fox.json"),
  house: await loadObj("models/tiny house.obj"),
  sound: await loadSound("beep.wav"),
};
const later = () => Promise.all([loadImage("late.png"), loadSpriteSheet("late sheet.png", { width: 1, height: 1 })]);
if (process.env.REPORT) {
  const listed = (_, value) => (ArrayBuffer.isView(value) || value instanceof Map ? [...value].join() : value);
  const text = JSON.stringify({ ...loaded, late: await later() }, listed);
  await new Promise((done) => process.stdout.write(text, done));
  process.exit(0);
}
export default defineGame({ name: "loader" });`;

function loaderProject() {
  const fox = (name) => readFileSync(join(root, "assets", "platformer", name));
  return project({
    ...Object.fromEntries(ODD_NAMES.map((name, index) => [`game/${name}.png`, pixel(index)])),
    ...filesOf("tests/assets/fixtures", "game/maps"),
    ...filesOf("tests/3d/fixtures", "game/models"),
    "game/index.ts": LOADER,
    "game/parts/beside.ts": 'import { loadImage } from "glyphcade"; export const beside = await loadImage("same.png");',
    "game/parts/same.png": pixel(100),
    "game/same.png": pixel(101),
    "shared/same.png": pixel(102),
    "game/by url.png": pixel(103),
    "game/late.png": pixel(104),
    "game/late sheet.png": pixel(105),
    "game/unused.png": pixel(106),
    "game/maps/zlib.tmx": mapPackedBy("zlib", deflateSync),
    "game/maps/gzip.tmx": mapPackedBy("gzip", gzipSync),
    "game/maps/zstd.tmx": mapPackedBy("zstd", zstdCompressSync),
    "game/fox.json": fox("fox.json"),
    "game/fox.png": fox("fox.png"),
    "game/beep.wav": encodeWav({ samples: Float32Array.of(0, 0.5, -0.5), rate: 8000 }),
  });
}

test("an executable and a page load what the source does, once it is deleted, from another folder", () => {
  using elsewhere = scratchFolder();
  const [program, page] = ["game.exe", "game.html"].map((name) => join(elsewhere.path, name));
  const report = (command, cwd) => {
    const { stdout, stderr } = execute(command, cwd, { REPORT: "1" });
    assert.equal(stderr, "");
    return JSON.parse(stdout);
  };
  const sources = loaderProject();
  let expected;
  try {
    expected = report([...runtimes.node.run, "game/index.ts"], sources.path);
    assert.equal(build(["game", "--out", program], sources.path).stderr, "");
    assert.equal(build(["game", "--web", "--out", page], sources.path).stderr, "");
  } finally {
    sources.remove();
  }
  assert.deepEqual([expected.beside.data, expected.same.data], ["100,0,0,255", "101,0,0,255"]);

  // Bun runs what this file names, unless it is told not to.
  writeFileSync(join(elsewhere.path, "bunfig.toml"), 'preload = ["./missing.js"]');
  assert.deepEqual(report([program], elsewhere.path), expected);
  // A page imports its game before it touches the document, so its program can run this far without a browser.
  writeFileSync(join(elsewhere.path, "page.mjs"), `delete globalThis.Buffer;\n${programIn(page)}`);
  assert.deepEqual(report(["node", "page.mjs"], elsewhere.path), expected);

  for (const bytes of [readFileSync(program), readFileSync(page)]) {
    assert.ok(!bytes.includes(root), "it names the author's folder");
    assert.ok(bytes.includes(Buffer.from(pixel(104)).toString("base64")));
    assert.ok(!bytes.includes(Buffer.from(pixel(106)).toString("base64")), "it holds a file that is never loaded");
    assert.ok(bytes.includes("pngjs original work Copyright"), "it lacks a licence");
  }
});

ptyTest("an executable plays, and restores the terminal", async (open) => {
  using folder = scratchFolder();
  assert.equal(build(["platformer"], folder.path).stderr, "");
  const pty = await startGame(open, ["./platformer"], { cols: 80, rows: 24, cwd: folder.path, ready: "Space to play" });
  pty.type("q");
  assert.deepEqual(await pty.ended(), { status: 0, printed: [] });
});

test("a missing or damaged asset is named, and nothing is written", () => {
  using folder = project({
    "missing.ts": gameWith('await loadImage("gone.png");'),
    "damaged.ts": gameWith('await loadImage("cut.png");'),
    "cut.png": pixel(1).subarray(0, 40),
  });
  for (const [game, cause] of [
    ["missing.ts", /gone\.png: there is no such file/],
    ["damaged.ts", /cut\.png: the PNG is damaged/],
  ]) {
    const { status, stderr } = build([game, "--web"], folder.path);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
  assert.deepEqual(readdirSync(folder.path).sort(), ["cut.png", "damaged.ts", "missing.ts"]);
});

test("a missing asset that the game would load later gets a warning", () => {
  using folder = project({ "index.ts": gameWith('export const later = () => loadImage("gone.png");') });
  const { status, stderr } = build([".", "--web"], folder.path);
  assert.equal(status, 0);
  assert.match(stderr, /built game will meet this error.*gone\.png: there is no such file/);
});

test("an asset with an absolute path is refused, since no player has that path", () => {
  using folder = project({ "hero.png": pixel(1) });
  const load = `await loadImage(${JSON.stringify(join(folder.path, "hero.png"))});`;
  writeFileSync(join(folder.path, "index.ts"), gameWith(load));
  const { status, stderr } = build([".", "--web"], folder.path);
  assert.equal(status, 1);
  assert.match(stderr, /would not find .*hero\.png\. Give a path relative/);
  assert.deepEqual(readdirSync(folder.path).sort(), ["hero.png", "index.ts"]);
});
