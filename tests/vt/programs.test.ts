import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { twins } from "./reference.ts";

/** Each fixture holds a program's output on a 72×20 xterm-256color terminal, cut at every key that it was sent. */
for (const program of ["vim", "less", "tmux"]) {
  test(`${program} looks as it does in xterm.js after every key`, () => {
    const outputs = JSON.parse(readFileSync(new URL(`fixtures/${program}.json`, import.meta.url), "utf8"));
    const { ours, write, assertAlike } = twins(72, 20);
    for (const [index, output] of outputs.entries()) {
      write(output);
      assertAlike(`${program}, output ${index}`);
      if (index === 0) assert.match(ours.text(), /a café, 日本語 signs/);
    }
    assert.equal(ours.isAlternate, false);
  });
}
