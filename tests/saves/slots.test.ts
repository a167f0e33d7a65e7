import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryStorage } from "../../engine/core/services.ts";
import { Recorder } from "../../engine/game/replay/recorder.ts";
import { saveSlot } from "../../engine/kit/saves.ts";
import { simulate } from "../support/simulate.ts";

const record = saveSlot("record", { initial: { best: 0, names: [] } });
const INITIAL = { best: 0, names: [] };
const stored = (version, data) => JSON.stringify({ format: 1, version, data });

/** A run over these stored texts, with its log. */
function runWith(entries = {}, overrides = {}) {
  const texts = new Map(Object.entries(entries));
  const g = simulate({}, { storage: { ...memoryStorage(texts), ...overrides } }).game;
  const log = [];
  g.host.log = (message) => log.push(message);
  return { g, texts, log };
}

test("a value comes back in the next run, until it is cleared", () => {
  const first = runWith();
  assert.deepEqual(record.load(first.g), INITIAL);
  assert.equal(first.texts.size, 0);
  record.save(first.g, { best: 7, names: ["é\ud800"] });
  const second = runWith(Object.fromEntries(first.texts));
  assert.deepEqual(record.load(second.g), { best: 7, names: ["é\ud800"] });
  record.clear(second.g);
  assert.deepEqual(record.load(runWith(Object.fromEntries(second.texts)).g), INITIAL);
  assert.deepEqual([...first.log, ...second.log], []);
});

test("the stored format stays readable", () => {
  const { g } = runWith({ record: '{"format":1,"version":1,"data":{"best":3,"names":["a"]}}\n' });
  assert.deepEqual(record.load(g), { best: 3, names: ["a"] });
});

test("a slot may hold a bare value, or start empty", () => {
  for (const [initial, value] of [
    [0, 5],
    [null, { a: 1 }],
    [undefined, [1]],
    [{ a: 1 }, null],
    ["a", ""],
  ]) {
    const slot = saveSlot("x", { initial });
    const { g, texts } = runWith();
    assert.deepEqual(slot.load(g), initial);
    slot.save(g, value);
    assert.deepEqual(slot.load(runWith(Object.fromEntries(texts)).g), value);
  }
});

test("changing a loaded value changes nothing else", () => {
  const { g } = runWith({ record: stored(1, { best: 2 }) });
  record.load(g).names.push("a");
  assert.deepEqual(record.load(g), { best: 2, names: [] });
});

test("loading again, or saving the same again, leaves the disk alone", () => {
  const calls = [];
  const { g } = runWith({}, { read: () => void calls.push("read"), write: () => calls.push("write") });
  for (let tick = 0; tick < 5; tick++) record.save(g, record.load(g));
  assert.deepEqual(calls, ["read", "read", "write"]);
});

test("a damaged save is kept aside and reported, even if the game saves without loading", () => {
  const cut = stored(1, { best: 9 }).slice(0, -3);
  const texts = ["", cut, "null", "[]", '{"best":9}', stored("1", {}), stored(1, []), stored(1, { best: "9" })];
  for (const text of [...texts, '{"format":1,"version":1,"dta":{}}', stored(1, { best: 9 }).replace("9", "1e999")]) {
    for (const loadsFirst of [true, false]) {
      const run = runWith({ record: text });
      if (loadsFirst) assert.deepEqual(record.load(run.g), INITIAL);
      record.save(run.g, { best: 1, names: [] });
      assert.equal(run.texts.get("record.damaged"), text);
      assert.match(run.texts.get("record"), /"best":1/);
      assert.match(run.log.join("\n"), /^Cannot load the save "record": it is damaged.*kept as record.damaged$/);
    }
  }
});

test("an older save is migrated, or else kept aside", () => {
  const migrate = (old, version) => ({ best: old.score, from: version });
  const entries = { x: stored(1, { score: 4 }) };
  const migrating = saveSlot("x", { version: 3, initial: { best: 0 }, migrate });
  assert.deepEqual(migrating.load(runWith(entries).g), { best: 4, from: 1 });
  const { g, texts, log } = runWith(entries);
  assert.deepEqual(saveSlot("x", { version: 3, initial: { best: 0 } }).load(g), { best: 0 });
  assert.deepEqual([...texts.values()], [entries.x]);
  assert.match(log[0], /older version/);
});

test("a newer save, or one whose migration throws, is never overwritten", () => {
  const slot = saveSlot("x", { version: 2, initial: 0, migrate: (old) => old.missing.field });
  for (const text of [stored(3, 9), '{"format":2,"other":true}', stored(1, 9)]) {
    const { g, texts, log } = runWith({ x: text });
    assert.equal(slot.load(g), 0);
    slot.clear(g);
    slot.save(g, 5);
    assert.deepEqual([slot.load(g), [...texts]], [5, [["x", text]]]);
    assert.equal(log.length, 2);
  }
});

test("a newer copy of the game that saves meanwhile is not overwritten either", () => {
  const { g, texts } = runWith();
  record.save(g, INITIAL);
  texts.set("record", stored(2, {}));
  record.save(g, { best: 1, names: [] });
  assert.equal(texts.get("record"), stored(2, {}));
});

test("a failing disk loses nothing, is reported once, and does not change the run", () => {
  const fail = () => assert.fail("no space left on device");
  for (const [method, text] of [
    ["write", stored(1, INITIAL)],
    ["read", stored(1, INITIAL)],
    ["setAside", "{"],
  ]) {
    const { g, texts, log } = runWith({ record: text }, { [method]: fail });
    for (const best of [1, 2, 3]) record.save(g, { best, names: [] });
    assert.deepEqual([record.load(g).best, [...texts.values()]], [3, [text]]);
    assert.match(log.join("\n"), /^Cannot write the save "record".*no space left on device$/);
  }
});

test("a value that JSON cannot hold is refused, by name and place", () => {
  const loop = { list: [] };
  loop.list.push(loop);
  const deep = Array.from({ length: 200 }).reduce((inner) => [inner], []);
  const cases = [
    [{ best: NaN }, "found NaN at value.best"],
    [{ times: [1, Infinity] }, "found Infinity at value.times[1]"],
    [{ seen: new Set() }, "found an instance of Set at value.seen"],
    [{ at: new Date() }, "found an instance of Date at value.at"],
    [{ map: new Uint8Array(1) }, "found an instance of Uint8Array at value.map"],
    [{ big: 1n }, "found a bigint at value.big"],
    [{ act() {} }, "found a function at value.act"],
    [{ holes: new Array(1) }, "found undefined at value.holes[0]"],
    [loop, "found a value that contains itself at value.list[0]"],
    [{ deep }, "found nesting deeper than the limit of 100"],
    [{ best: "9" }, "found a string at value.best, expected a number"],
  ];
  const { g, texts } = runWith();
  for (const [value, problem] of cases) {
    assert.throws(
      () => record.save(g, value),
      ({ message }) => message.startsWith(`Cannot save "record": ${problem}`),
    );
  }
  assert.equal(texts.size, 0);
  assert.throws(() => saveSlot("x", { best: 0 }), /expected a name and \{ initial \}/);
  assert.throws(() => saveSlot("x", { initial: 0, version: 1.5 }), /found version 1.5/);
});

test("a recording holds the save that the run found", () => {
  const lines = [];
  const storage = memoryStorage(new Map([["record", stored(1, { best: 8 })]]));
  simulate({ start: (g) => record.load(g) }, { storage, tape: new Recorder((line) => lines.push(JSON.parse(line))) });
  assert.ok(lines.some(({ save, text }) => save === "record" && text === stored(1, { best: 8 })));
});
