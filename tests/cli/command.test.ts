import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { play } from "glyphcade/testing";
import { parseTarGzip } from "nanotar";
import { COMMANDS } from "../../engine/cli/commands.ts";
import { doctor } from "../../engine/cli/doctor/doctor.ts";
import { BUNDLED_GAMES } from "../../engine/cli/find-game.ts";
import { menuGame } from "../../engine/cli/menu.ts";
import snake from "../../games/snake/index.ts";
import manifest from "../../package.json" with { type: "json" };
import { root } from "../../scripts/runtimes.ts";
import { glyphcade, scratchFolder } from "./command.ts";

test("--version and --help answer on stdout, and the manual has every flag", () => {
  assert.deepEqual(glyphcade(["--version"]), { status: 0, stdout: `${manifest.version}\n`, stderr: "" });
  assert.match(glyphcade(["run", "--help"]).stdout, /^Usage: glyphcade run \[GAME\].*--replay FILE/s);
  const { stdout } = glyphcade([]);
  const manual = readFileSync(join(root, "docs", "command.md"), "utf8");
  for (const [name, { flags }] of Object.entries(COMMANDS)) {
    assert.ok(stdout.includes(`\n  ${name} `), name);
    for (const flag of Object.keys(flags)) assert.ok(manual.includes(`--${flag}`), flag);
  }
});

for (const [line, status, message] of [
  ["dance", 2, /^Cannot do "dance": expected one of new, run/],
  ["new", 2, /NAME is missing\nSee "glyphcade new --help"/],
  ["run snake donut", 2, /"donut" is one word too many/],
  ["run --fast", 2, /Unknown option '--fast'/],
  ["run snake --mode x", 2, /^Cannot use --mode: found "x"/],
  ["run snake --seed 1.5", 2, /^Cannot use --seed: found "1.5"/],
  ["run sn\x1b[2Jake", 1, /^Cannot find the game "sn.*The bundled games are snake/],
  ["run docs", 1, /the folder has no index.ts\b/],
  ["run scripts/runtimes.ts", 1, /its default export is not a game/],
  ["run snake", 1, /^Cannot run the game: stdin is not a terminal/],
  ["export LICENSE", 1, /^Cannot read the replay LICENSE: it does not start/],
]) {
  test(`glyphcade ${JSON.stringify(line)} exits with ${status} and a plain error`, () => {
    const result = glyphcade(line.split(" "));
    assert.deepEqual([result.status, result.stdout], [status, ""]);
    assert.match(result.stderr, message);
    assert.ok(result.stderr.trim().split("\n").length <= 2 && !result.stderr.includes("\x1b"), result.stderr);
  });
}

test("an error in a game keeps its file and line, and a game with no engine to import is told so", () => {
  using inside = scratchFolder({ inCheckout: true });
  using outside = scratchFolder();
  const source = 'import { defineGame } from "glyphcade";\nexport default defineGame({ size: [0, 0] });\n';
  for (const { path } of [inside, outside]) writeFileSync(join(path, "index.ts"), source);
  assert.match(glyphcade(["run", inside.path]).stderr, /Cannot use \[0, 0\].*index\.ts\S*:\S*2/s);
  assert.match(glyphcade(["run", outside.path]).stderr, /^Cannot play .*: glyphcade is not installed[^\n]*\n$/);
});

test("new makes a whole project under any name, and never overwrites", async () => {
  using folder = scratchFolder();
  const project = join(folder.path, 'Café "$&" #1');
  const read = (name) => readFileSync(join(project, name), "utf8");
  assert.equal(glyphcade(["new", project]).status, 0);
  const { name, dependencies } = JSON.parse(read("package.json"));
  assert.equal(name, "cafe-1");
  assert.ok(read("index.ts").includes('name: "Café \\"$&\\" #1",'));
  assert.ok(read(".gitignore").includes("\n/Café-1\n"));
  const packed = await parseTarGzip(readFileSync(join(project, dependencies.glyphcade.replace("file:", ""))));
  assert.ok(packed.some((file) => file.name === "package/engine/cli/bin.js"));

  const taken = join(folder.path, "taken");
  mkdirSync(taken);
  writeFileSync(join(taken, "package.json"), "mine");
  assert.match(glyphcade(["new", "."], taken).stderr, /package.json is there already/);
  assert.deepEqual([readdirSync(taken), readFileSync(join(taken, "package.json"), "utf8")], [["package.json"], "mine"]);
});

test("export finds a bundled game by its name, and replaces only a file that it was given", async () => {
  using folder = scratchFolder();
  const player = await play(snake, { record: true });
  player.press(" ").step(30).saveReplay(join(folder.path, "my run.replay"));
  const exported = (...flags) => glyphcade(["export", "my run.replay", ...flags], folder.path);
  assert.equal(exported().status, 0);
  assert.equal(readFileSync(join(folder.path, "my run.gif"), "latin1").slice(0, 6), "GIF89a");
  assert.match(exported().stderr, /it exists/);
  assert.equal(exported("--out", "end.png").status, 0);
  player.matchSnapshot(join(folder.path, "end.png"));
  assert.match(
    exported("--out", "x.gif", "--game", "donut").stderr,
    /a replay of "snake", and this is "donut"[^\n]*\n$/,
  );
});

test("the menu lists every bundled game, and gives the one chosen", async () => {
  for (const name of Object.keys(BUNDLED_GAMES)) assert.ok(existsSync(join(root, "games", name, "index.ts")), name);
  const chosen = [];
  const player = await play(menuGame((name) => chosen.push(name), "shooter"));
  player.matchSnapshot("fixtures/menu.png").press("ArrowDown", "Enter").step(2);
  assert.deepEqual([chosen, player.ended], [["dungeon"], true]);
});

test("the doctor reports the terminal, shows a test card and follows the keys", async () => {
  const visit = { page: 0, found: [], modes: [], isOver: false };
  const player = await play(doctor(visit), { profile: "xterm" });
  assert.match(player.step(2).text(), /Key releases +guessed/);
  player.press("Tab").step(2).matchSnapshot("fixtures/test-card.png");
  const { mode } = player.game.display;
  assert.notEqual(player.press("ArrowLeft").step(2).game.display.mode, mode);
  assert.match(player.step(60).press("Tab").step(2).hold("x").click(5, 7).step(9).text(), /cell 5, 7.*"x" +##/s);
  player.release().step(60).press("Tab").step(60).press("Tab").step(60).press("ArrowUp").step(2);
  assert.deepEqual([player.ended, visit.isOver, visit.trial !== undefined], [true, false, true]);
});

test("a build that lies in the folder does not hide the bundled game of its name", () => {
  using folder = scratchFolder();
  writeFileSync(join(folder.path, "snake"), "\x7fELF");
  assert.match(glyphcade(["run", "snake"], folder.path).stderr, /stdin is not a terminal/);
});
