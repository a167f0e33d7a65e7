import assert from "node:assert/strict";
import { eventsOf, keysOf, PROBE, pageTest, ticks, until } from "./pages.ts";

pageTest("every press has its release, whatever Shift and the focus do", async (open) => {
  const page = await open(PROBE);
  const { keyboard } = page;
  await keyboard.down("KeyA");
  await keyboard.down("KeyA");
  await keyboard.down("Shift");
  await keyboard.up("KeyA");
  await keyboard.down("Digit1");
  await keyboard.up("Shift");
  await keyboard.up("Digit1");
  assert.deepEqual(
    (await keysOf(page)).map((key) => key.toLowerCase().replace("!", "1")),
    ["press a", "repeat a", "press shift", "release a", "press 1", "release shift", "release 1"],
  );
  assert.equal(await page.evaluate(() => g.state.text), "aa!");

  await keyboard.down("ArrowLeft");
  await page.locator("textarea").blur();
  assert.deepEqual(await keysOf(page), ["press ArrowLeft", "release ArrowLeft"]);
  await page.locator("canvas").click();
  await keyboard.press("Escape");
  assert.deepEqual(await keysOf(page), ["press Escape", "release Escape"]);
});

pageTest("the browser keeps its shortcuts, and Ctrl+C ends nothing", async (open) => {
  const page = await open(PROBE);
  await page.evaluate(() => {
    window.taken = [];
    addEventListener(
      "keydown",
      ({ key, defaultPrevented }) => defaultPrevented && key !== "Control" && taken.push(key),
    );
  });
  for (const key of ["Control+c", "Control+2", "Control+Tab", "Control+r", "F12", "Space", "Tab", "Control+a"]) {
    await page.keyboard.press(key);
  }
  assert.deepEqual(await page.evaluate(() => taken), [" ", "Tab", "a"]);
  const presses = (await keysOf(page)).filter((key) => key.startsWith("press") && key !== "press Control");
  assert.deepEqual(presses, ["press  ", "press Tab", "press a"]);
});

pageTest("a paste is text and never keys, and an input method types", async (open) => {
  const page = await open(PROBE, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate(() => navigator.clipboard.writeText("é\x1b[201~\x03日本"));
  await page.keyboard.press("Control+v");
  await until(page, () => g.state.text !== "");
  assert.equal(await page.evaluate(() => g.state.text), "é[201~日本");
  assert.deepEqual(await keysOf(page), ["press Control", "release Control"]);

  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "ご", selectionStart: 1, selectionEnd: 1 });
  await method.send("Input.insertText", { text: "語" });
  await page.keyboard.insertText("ß");
  assert.deepEqual(await keysOf(page), ["press 語", "release 語", "press ß", "release ß"]);

  await page.evaluate(() => g.host.copy("copied é"));
  await ticks(page);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "copied é");
});

pageTest("the mouse and a finger point at a pixel", async (open) => {
  const page = await open(PROBE, { hasTouch: true });
  await ticks(page);
  const box = await page.locator("canvas").boundingBox();
  const { cols, rows } = await page.evaluate(() => g.display);
  const at = (col, row) => [box.x + (col * box.width) / cols, box.y + (row * box.height) / rows];
  await page.mouse.click(...at(10.75, 5.4), { button: "right" });
  await page.mouse.wheel(0, 100);
  await until(page, () => g.state.events.some(({ action }) => action === "wheel"));
  await page.touchscreen.tap(...at(3.25, 2.9));
  const events = (await eventsOf(page, "mouse")).filter(({ action }) => action !== "move");
  assert.deepEqual(
    events.map(({ action, button, col, row, x, y }) => `${action} ${button} ${col},${row} ${x},${y}`),
    [
      "press right 10,5 21,21",
      "release right 10,5 21,21",
      "wheel wheelDown 10,5 21,21",
      "press left 3,2 6,11",
      "release left 3,2 6,11",
    ],
  );
  await page.getByRole("button", { name: "<b>fire</b>" }).tap();
  assert.deepEqual(
    (await keysOf(page)).filter((key) => key !== "repeat x"),
    ["press x", "release x"],
  );
});
