import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { menu, textField } from "glyphcade/kit";
import { play } from "glyphcade/testing";

/** A game of one widget, whose state lists what the widget gave. */
function playWidget(widget, options) {
  const update = (g) => {
    const result = widget.update(g);
    if (result !== undefined) g.state.push(result);
  };
  return play({ mouse: true, state: () => [], update, draw: widget.draw }, { cols: 20, rows: 6, ...options });
}

/** Presses keys one by one. */
function tap(player, ...keys) {
  for (const key of keys) player.press(key).skip(10);
  return player;
}

const SHOP = ["Rope", { label: "剣", detail: "90", disabled: true }, { label: "Map", detail: "5", key: "m" }];
const NUMBERS = Array.from({ length: 50 }, (_, index) => `Item ${index}`);

for (const profile of ["kitty", "xterm"]) {
  test(`a menu skips disabled items, goes round, and has hot keys (${profile})`, async () => {
    const player = await playWidget(menu({ items: SHOP }), { profile });
    tap(player, "ArrowDown", "Enter", "ArrowDown", " ", "m", "Home", "ArrowUp", "Enter");
    assert.deepEqual(player.state, [SHOP[2], "Rope", SHOP[2], SHOP[2]]);
  });

  test(`a field edits whole characters and words (${profile})`, async () => {
    const field = textField();
    const player = await playWidget(field, { profile });
    const after = (...keys) => field.value(tap(player, ...keys).game);
    player.type("red fox ").paste("e\u0301👨‍👩‍👧語\n").step(4);
    assert.equal(after("ArrowLeft", "Backspace"), "red fox e\u0301語");
    assert.equal(after("Backspace", "Ctrl+w"), "red 語");
    assert.equal(after("Home", "Delete", "R"), "Red 語");
    assert.equal(after("Ctrl+ArrowRight", "Ctrl+k", "F1", "Tab", "Alt+x"), "Red");
    assert.equal(after("Enter", "Ctrl+u"), "");
    assert.deepEqual(player.state, ["Red"]);
  });
}

test("a menu shows its selection without colour or UTF-8", async () => {
  const player = await playWidget(menu({ title: "Shop", items: SHOP }), {
    colors: "mono",
    capabilities: { glyphs: "ascii" },
  });
  assert.deepEqual(
    player.lines().map((line) => line.trim()),
    ["+- Shop --+", "|> Rope   |", "|  剣  90 |", "|  Map  5 |", "+---------+", ""],
  );
  assert.deepEqual(
    [1, 3].map((row) => player.cell(7, row).inverse),
    [true, false],
  );
});

test("a long menu scrolls, and the mouse follows it through a resize", async () => {
  const list = menu({ items: NUMBERS });
  const player = tap(await playWidget(list), "PageDown", "PageDown");
  assert.match(player.text(), /Item 5 +↑.*Item 6.*Item 7.*> Item 8 +↓/s);
  player.mouse({ action: "wheel", button: "wheelDown", col: 0, row: 0 }).step();
  assert.equal(list.selected(player.game), "Item 9");
  player.click(0, 2).step(2).click(10, 0).step(2).click(10, 1).step(2);
  player
    .resize(60, 60)
    .step()
    .click(
      30,
      player.lines().findIndex((line) => line.includes("Item 33")),
    )
    .step(2);
  assert.deepEqual(player.state, ["Item 6", "Item 33"]);
});

test("a held arrow stops at a menu's end, and a held Enter chooses once", async () => {
  const player = await playWidget(menu({ items: ["a", "b", "c"] }));
  player.hold("ArrowDown").skip(100).release().hold("Enter").skip(100);
  assert.deepEqual(player.state, ["c"]);
});

test("a menu follows items that change, down to none", async () => {
  const items = ["a", "b", "c"];
  const list = menu(() => ({ items }));
  const player = await playWidget(list);
  list.select(player.game, 2);
  items.pop();
  assert.equal(list.selected(player.game), "b");
  items.length = 0;
  assert.deepEqual(tap(player, "ArrowDown", "Enter").state, []);
});

test("a field keeps to its length and to one clean line", async () => {
  const field = textField({ maxLength: 6 });
  const player = (await playWidget(field)).paste(`a\r\nb\x07\t👍${"z".repeat(100_000)}`).step(2);
  assert.equal(field.value(player.game), "a b 👍z");
  field.set(player.game, "12345e");
  assert.equal(field.value(player.paste("\u0301x").step().game), "12345e\u0301");
});

test("a field scrolls to its cursor, and a click places it", async () => {
  const field = textField({ col: 2, row: 0, width: 7, placeholder: "Name" });
  const player = await playWidget(field);
  assert.equal(player.lines()[0], "   Name");
  assert.equal(player.paste("一二三四五").step().lines()[0], "  三四五");
  player.click(5, 0).step();
  assert.ok(field.clicked(player.game));
  assert.equal(field.value(player.type("x").step().game), "一二三x四五");
  assert.equal(player.press("Home").step().lines()[0], "  一二三x");
});

test("a field without the focus takes no keys", async () => {
  const field = textField({ focused: false });
  assert.equal(field.value(tap(await playWidget(field), "a", "Enter").game), "");
});

test("what is typed straight after Enter survives clearing the field", async () => {
  const field = textField();
  const update = (g) => field.update(g) !== undefined && field.set(g, "");
  const player = await play({ onDemand: true, update });
  assert.equal(field.value(player.type("ab\ncd").step(4).game), "cd");
});

test("skipped frames change nothing, and two runs share nothing", async () => {
  const keys = fc.constantFrom("ArrowDown", "ArrowUp", "ArrowLeft", "End", "PageUp", "Enter", "Backspace", "x", "y");
  for (const widget of [menu({ items: NUMBERS }), textField({ width: 4 })]) {
    for (const plan of await fc.sample(fc.array(keys, { minLength: 30, maxLength: 40 }), { seed: 1, numRuns: 5 })) {
      const [drawn, skipped] = [await playWidget(widget), await playWidget(widget)];
      for (const key of plan) drawn.press(key).step(2);
      skipped.press(...plan).skip(plan.length * 2);
      assert.deepEqual(skipped.state, drawn.state);
      assert.deepEqual(skipped.lines(), drawn.lines());
    }
  }
});
