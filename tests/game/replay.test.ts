import assert from "node:assert/strict";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { cos, defineGame, Position, sin, Velocity } from "glyphcade";
import { memoryStorage } from "../../engine/core/services.ts";
import { parseReplay } from "../../engine/game/replay/format.ts";
import { Playback } from "../../engine/game/replay/playback.ts";
import { Recorder } from "../../engine/game/replay/recorder.ts";
import { readReplay, recordTo } from "../../engine/hosts/replay-file.ts";
import { displayOf, idle, key, simulate } from "../support/simulate.ts";

/** Depends on all that a replay has to capture: seed, input, display and a save. */
const sparks = (twist = () => {}) =>
  defineGame({
    name: "sparks",
    state: () => ({ saved: "", widths: 0 }),
    start(g) {
      g.state.saved = g.host.storage.read("best") ?? "none";
      g.host.storage.write("best", "overwritten");
    },
    update(g) {
      g.state.widths += g.width;
      const angle = g.random.float(0, 7);
      if (g.input.down("a")) g.spawn(Position({ x: 9, y: 9 }), Velocity({ x: cos(angle), y: sin(angle) }));
      twist(g);
    },
    draw(g, screen) {
      g.each([Position], ({ x, y }) => screen.pixel(x, y, "gold"));
    },
  });

function perform(tape) {
  const simulation = simulate(sparks(), { seed: 7, tape, storage: memoryStorage(new Map([["best", "12"]])) });
  idle(simulation, 9);
  simulation.tick([key("a")]);
  idle(simulation, 70);
  simulation.setDisplay(displayOf(30, 12));
  simulation.tick([key("a", "release"), { type: "paste", text: "é\u2028\n" }]);
  idle(simulation, 49);
  return simulation;
}

function record() {
  let text = "";
  const recorder = new Recorder((line) => {
    text += `${line}\n`;
  });
  const simulation = perform(recorder);
  recorder.flush();
  return { text, simulation };
}

function replay(text, game = sparks(), options = {}) {
  const saves = new Map([["best", "99"]]);
  const tape = new Playback(parseReplay(text, "run.replay"), options);
  const simulation = simulate(game, { seed: 1, tape, display: displayOf(5, 5), storage: memoryStorage(saves) });
  while (!simulation.hasQuit) simulation.tick([key("a")]);
  assert.equal(saves.get("best"), "99");
  return simulation;
}

const outcome = (simulation) => [simulation.ticks, simulation.game.state, [...simulation.draw().frame.data]];

test("a replay repeats a run, whatever the seed, terminal, input and saves are now", () => {
  const { text, simulation } = record();
  assert.deepEqual(outcome(replay(text)), outcome(simulation));
  assert.deepEqual([simulation.entityCount, simulation.game.state.saved], [71, "12"]);
  assert.deepEqual(outcome(replay(`\ufeff${text.replaceAll("\n", "\r\n")}`)), outcome(simulation));
});

test("a replay of version 1 plays", () => {
  const text = readFileSync(new URL("fixtures/version-1.replay", import.meta.url), "utf8");
  assert.deepEqual(outcome(replay(text)), outcome(perform()));
});

for (const [name, change] of Object.entries({
  random: (g) => g.random.float(),
  state: (g) => g.state.widths++,
  position: (g) => g.first(Position).get(Position).x++,
  entities: (g) => g.spawn(),
})) {
  test(`a divergence in ${name} is reported at its tick`, () => {
    const changed = sparks((g) => g.tick === 77 && change(g));
    assert.throws(() => replay(record().text, changed), /run\.replay: it diverged at tick 77\./);
    assert.equal(replay(record().text, changed, { check: false }).ticks, 130);
  });
}

test("a replay that was cut off anywhere plays at least as far as it got", () => {
  const { text } = record();
  const afterSave = text.indexOf("\n", text.indexOf('"save"'));
  for (let length = afterSave; length < text.length; length += 7) {
    const { checks, ticks } = parseReplay(text.slice(0, length), "cut");
    assert.ok(ticks >= checks.length / 2);
    assert.equal(replay(text.slice(0, length)).ticks, ticks);
  }
});

test("the wrong file gets an error that names the cause", () => {
  const { text } = record();
  const lines = text.split("\n");
  assert.throws(() => replay(text, defineGame({ name: "snake" })), /replay of "sparks", and this is "snake"/);
  assert.throws(() => replay(text, { ...sparks(), tickRate: 30 }), /60 ticks a second, and the game now has 30/);
  assert.throws(() => replay(text.replace('"version":1', '"version":2')), /version is 2.*Upgrade/);
  assert.throws(() => replay("\x89PNG"), /does not start as a glyphcade replay/);
  assert.throws(() => replay(text.replace('"press"', '"poke"')), /line 3 is damaged \(events\.0\.action/);
  assert.throws(() => replay(lines.with(2, "{oops").join("\n")), /line 3 is damaged/);
  assert.throws(() => replay(lines.toSpliced(3, 1).join("\n")), /tick 81 is out of order/);
  assert.throws(() => replay(text.replace('"end":130', '"end":1e15')), /out of order/);
});

test("damage anywhere is either harmless or reported as a replay's fault", () => {
  const { text } = record();
  const damage = fc.tuple(
    fc.nat(text.length),
    fc.nat(12),
    fc.string({ unit: fc.constantFrom(...'019-."{}[]\nnul,e') }),
  );
  const property = fc.property(damage, ([at, removed, added]) => {
    try {
      replay(text.slice(0, at) + added + text.slice(at + removed));
    } catch (error) {
      assert.match(error.message, /^Cannot (read the )?replay run\.replay: /);
    }
  });
  return fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a file is readable before the recording ends, and only a replay is ever replaced", () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "replay-"));
  const path = join(folder.path, "new folder", "é #1.replay");
  for (let run = 0; run < 2; run++) {
    {
      using tape = recordTo(path);
      perform(tape);
      assert.equal(readReplay(path).events.size, 2);
    }
    assert.equal(readReplay(path).ticks, 130);
  }
  writeFileSync(path, "my game");
  assert.throws(() => recordTo(path), /exists and is not a replay/);
  assert.equal(readFileSync(path, "utf8"), "my game");
  assert.throws(() => readReplay(join(folder.path, "none")), /Cannot read the replay .*none: ENOENT/);
});
