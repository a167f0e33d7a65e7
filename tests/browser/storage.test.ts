import assert from "node:assert/strict";
import { test } from "node:test";
import { localSaves } from "../../engine/hosts/browser/storage.ts";

/** Local storage with room for some items, and the saves of any game in it. */
function browser(room = Number.POSITIVE_INFINITY) {
  const items = new Map();
  const refusals = [];
  const store = {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if (!items.has(key) && items.size >= room) throw new DOMException("", "QuotaExceededError");
      items.set(key, text);
    },
  };
  const open = () => store;
  return { items, refusals, savesOf: (game) => localSaves(game, open, () => refusals.push(game)) };
}

test("games never share a save, whatever their names", () => {
  const { savesOf } = browser();
  savesOf("a/b").write("c", "first");
  savesOf("a").write("b/c", "second");
  assert.equal(savesOf("a/b").read("c"), "first");
  assert.equal(savesOf("\ud800").read("c"), undefined);
  assert.throws(() => savesOf("").write("c", ""), /the game has no name/);
});

test("each save that is set aside is kept", () => {
  const { items, savesOf } = browser();
  const saves = savesOf("game");
  for (const text of ["first", "second"]) {
    saves.write("best", text);
    saves.setAside("best");
  }
  assert.equal(saves.read("best"), undefined);
  assert.deepEqual([...items.values()], ["first", "second"]);
});

test("full storage is reported, and loses nothing", () => {
  const { refusals, savesOf } = browser(1);
  const saves = savesOf("game");
  saves.write("best", "kept");
  assert.throws(() => saves.setAside("best"), /storage is full/);
  assert.equal(saves.read("best"), "kept");
  assert.deepEqual(refusals, ["game"]);
});
