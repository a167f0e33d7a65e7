import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { fileStorage } from "../../engine/hosts/file-storage.ts";

const WRITER = fileURLToPath(new URL("writer.ts", import.meta.url));
const RUN_WRITER = [process.execPath, ...("Deno" in globalThis ? ["run", "-qA"] : []), WRITER];
const POSIX = { skip: process.platform === "win32" };

/** Runs a test with saves going to a folder of its own. */
function inFolder(body) {
  return async () => {
    const folder = mkdtempSync(join(tmpdir(), "glyphcade-saves-"));
    const before = process.env.GLYPHCADE_SAVES;
    process.env.GLYPHCADE_SAVES = folder;
    try {
      await body(folder);
    } finally {
      if (before === undefined) delete process.env.GLYPHCADE_SAVES;
      else process.env.GLYPHCADE_SAVES = before;
      rmSync(folder, { recursive: true });
    }
  };
}

test(
  "reading makes nothing, and writing makes one file",
  inFolder((folder) => {
    const storage = fileStorage("snake");
    assert.deepEqual([storage.read("best"), readdirSync(folder)], [undefined, []]);
    storage.write("best", "é");
    assert.deepEqual(readdirSync(join(folder, "snake")), ["best.json"]);
    assert.equal(fileStorage("snake").read("best"), "é");
    writeFileSync(join(folder, "snake/best.json"), "\ufeff1");
    assert.equal(storage.read("best"), "1");
  }),
);

test(
  "odd names stay inside the folder, and apart from each other",
  inFolder((folder) => {
    const odd = [" ", ".", "..", "../up", "/abs", "a/b", "a\\b", "a:b", "con", "nul\0", "蛇", "龍", "\ud800", "\ud801"];
    const names = [...odd, "a", "A", "a ", "x".repeat(999), `${"x".repeat(999)}y`];
    for (const name of names) {
      fileStorage(name).write("a", name + 1);
      fileStorage("game").write(name, JSON.stringify(name));
    }
    for (const name of names) assert.equal(JSON.parse(fileStorage("game").read(name)), name);
    assert.equal(readdirSync(folder).length, names.length + 1);
    for (const file of readdirSync(join(folder, "game"))) assert.match(file, /^(?!con\.)[a-z\d_+-]{1,64}\.json$/);
  }),
);

test(
  "setting aside keeps every byte and overwrites nothing",
  inFolder((folder) => {
    const storage = fileStorage("game");
    storage.write("a", "");
    const kept = [0xfe, 0xff].map((byte) => {
      writeFileSync(join(folder, "game/a.json"), Uint8Array.of(byte));
      return storage.setAside("a");
    });
    assert.deepEqual(
      kept.map((path) => readFileSync(path)[0]),
      [0xfe, 0xff],
    );
    assert.equal(storage.read("a"), undefined);
  }),
);

test(
  "a write that runs out of room leaves the old save, and no litter",
  POSIX,
  inFolder((folder) => {
    fileStorage("game").write("a", "old");
    const limited = ["-c", 'trap "" XFSZ; ulimit -f 1000; exec "$@"', "sh", ...RUN_WRITER];
    const { stdout } = spawnSync("sh", limited, { env: { ...process.env }, encoding: "utf8", timeout: 20_000 });
    assert.match(stdout, /^failed/);
    assert.deepEqual([fileStorage("game").read("a"), readdirSync(join(folder, "game"))], ["old", ["a.json"]]);
  }),
);

test(
  "a kill in the middle of writing leaves a whole save",
  POSIX,
  inFolder(async () => {
    for (const wait of [3, 11, 29]) {
      const child = spawn(RUN_WRITER[0], RUN_WRITER.slice(1), { env: { ...process.env } });
      await once(child.stdout, "data");
      await setTimeout(wait);
      child.kill("SIGKILL");
      await once(child, "exit");
      const text = fileStorage("game").read("a");
      assert.ok(text === text[0].repeat(2_000_000));
    }
  }),
);

test(
  "what a killed write left is removed later",
  inFolder((folder) => {
    const storage = fileStorage("game");
    storage.write("a", "1");
    const [old, recent] = [1, 2].map((pid) => join(folder, `game/a.json.${pid}.tmp`));
    for (const path of [old, recent]) writeFileSync(path, "");
    utimesSync(old, 0, 0);
    storage.write("a", "2");
    assert.deepEqual([existsSync(old), existsSync(recent)], [false, true]);
  }),
);

test("a game needs a name to have saves", () => {
  assert.throws(() => fileStorage("").write("a", "1"), /has no name/);
});
