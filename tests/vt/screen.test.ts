import assert from "node:assert/strict";
import { test } from "node:test";
import { VirtualTerminal } from "glyphcade/testing";

function after(output, options = {}) {
  const terminal = new VirtualTerminal({ cols: 4, rows: 2, ...options });
  terminal.write(output);
  return terminal;
}
const replyTo = (query, profile) => new TextDecoder().decode(after(query, { profile }).takeReplies());

for (const [name, output, lines] of [
  ["a wide character that ends a line", "ab👍c", ["ab👍", "c"]],
  ["a wide character that does not fit", "abc👍", ["abc", "👍"]],
  ["the bottom right cell, without scrolling", "abcdefgh", ["abcd", "efgh"]],
  ["a pending wrap that outlasts a colour", "abcd\x1b[31me", ["abcd", "e"]],
  ["a pending wrap that a return ends", "abcd\re", ["ebcd", ""]],
  ["an erase during a pending wrap, as xterm does", "abcd\x1b[K", ["abc", ""]],
  ["a backspace during a pending wrap", "abcd\bx", ["abxd", ""]],
  ["either half of a wide character overwritten", "日本\x1b[2Gx\x1b[3Gy", [" xy", ""]],
  ["a mark on the last cell of a line", "abce\u0301f", ["abce\u0301", "f"]],
  ["a mark with nothing before it", "\u0301a", ["a", ""]],
  ["an emoji selector at the edge", "abc❤\ufe0fx", ["abc", "❤\ufe0fx"]],
  ["a second entry to the alternate screen", "\x1b[?1049ha\x1b[?1049h", ["", ""]],
  ["a soft reset", "\x1b[4hab\x1b(0\x1b[!p\rq", ["qb", ""]],
]) {
  test(`the screen handles ${name}`, () => assert.deepEqual(after(output).lines(), lines));
}

test("a grapheme takes one place on Kitty, and one for each code point on xterm", () => {
  for (const [grapheme, kitty, xterm] of [
    ["❤\ufe0f", 2, 1],
    ["👨\u200d👩\u200d👧", 2, 6],
    ["👍🏽", 2, 4],
    ["🇯🇵🇫🇷", 4, 4],
  ]) {
    const widths = ["kitty", "xterm"].map((profile) => after(grapheme, { cols: 9, profile }).cursor.col);
    assert.deepEqual(widths, [kitty, xterm], grapheme);
  }
  assert.equal(after("🇯🇵🇫🇷").cell(2, 0).text, "🇫🇷");
  assert.equal(after(`e${"\u0301".repeat(500)}`).cell(0, 0).text.length, 32);
});

test("default, indexed and RGB colours are kept apart", () => {
  const terminal = after("a\x1b[30;48;5;200mb\x1b[38;2;0;0;0;49;1mc");
  const colors = [0, 1, 2].map((col) => terminal.cell(col, 0)).map(({ color, background }) => [color, background]);
  assert.deepEqual(colors, [
    ["default", "default"],
    [{ index: 0 }, { index: 200 }],
    [0, "default"],
  ]);
  assert.equal(terminal.cell(2, 0).bold, true);
  assert.deepEqual(after("\x1b[44m\x1b[T").cell(0, 0).background, { index: 4 });
});

test("cells and lines out of range are blank", () => {
  const terminal = after("\x1b[41mabcdefgh");
  for (const [col, row] of [
    [-1, 0],
    [4, 0],
    [0, 2],
    [0, -1],
    [0.5, 0],
    [Number.NaN, 0],
  ]) {
    assert.deepEqual(terminal.cell(col, row), after("").cell(0, 0));
  }
  assert.equal(terminal.line(9), "");
});

test("scrollback keeps the newest lines of the primary screen, up to its limit", () => {
  const terminal = after("1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n7", { scrollback: 3 });
  const above = () => [-4, -3, -2, -1].map((row) => terminal.line(row));
  assert.deepEqual(above(), ["", "3", "4", "5"]);
  terminal.write("\x1b[?1049ha\n\n\n");
  assert.equal(terminal.scrollbackLength, 0);
  terminal.write("\x1b[?1049l\x1b[H\x1b[M");
  assert.deepEqual(above(), ["", "3", "4", "5"]);
  terminal.write("\x1b[3J");
  assert.equal(terminal.scrollbackLength, 0);
});

test("a resize keeps the top left corner of both screens", () => {
  const terminal = after("a日b\r\ncd\x1b[?1049h");
  terminal.resize(2, 1);
  terminal.resize(3, 3);
  terminal.write("\x1b[?1049l");
  assert.deepEqual(terminal.lines(), ["a", "", ""]);
});

test("dirty rows are those written since the last look", () => {
  const terminal = after("", { rows: 4 });
  assert.deepEqual(terminal.takeDirtyRows(), [0, 1, 2, 3]);
  terminal.write("\x1b[2Hx\x1b[4H\x1b[K\x1b[H");
  assert.deepEqual(terminal.takeDirtyRows(), [1, 3]);
  terminal.write("\x1b[1;2r\x1b[S");
  assert.deepEqual(terminal.takeDirtyRows(), [0, 1]);
  assert.deepEqual(terminal.takeDirtyRows(), []);
});

test("the title, directory, clipboard and bell are kept", () => {
  const terminal = after(
    "\x1b]0;a;b\x07\x1b[22;0t\x1b]2;c\x07\x1b[23;0t\x1b]7;file:///cave\x1b\\\x1b]52;c;w6k=\x07\x07",
  );
  const { title, directory, clipboard, bells } = terminal;
  assert.deepEqual([title, directory, clipboard, bells], ["a;b", "file:///cave", "é", 1]);
});

test("each screen has its own stack of keyboard flags", () => {
  const terminal = after("");
  const flagsAfter = (output) => {
    terminal.write(output);
    return terminal.modes.keyboardFlags;
  };
  const steps = ["\x1b[>1u", "\x1b[?1049h", "\x1b[>31u", "\x1b[=2;3u", "\x1b[>8u\x1b[<u", "\x1b[<9u", "\x1b[?1049l"];
  assert.deepEqual(steps.map(flagsAfter), [1, 0, 31, 29, 29, 0, 1]);
  assert.equal(after("\x1b[>31u", { profile: "xterm" }).modes.keyboardFlags, 0);
});

test("each profile answers only what its terminal would", () => {
  const queries = "\x1b[?u\x1b[>0q\x1b[?2026$p\x1b[16t\x1b]11;?\x07ab\x1b[6n\x1b[c";
  const shared = "\x1b[6;16;8t\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[1;3R";
  assert.equal(replyTo(queries, "kitty"), `\x1b[?0u\x1bP>|kitty(0.47.0)\x1b\\\x1b[?2026;2$y${shared}\x1b[?62;c`);
  assert.ok(replyTo(queries, "xterm").startsWith(`\x1bP>|XTerm(390)\x1b\\\x1b[?2026;0$y${shared}\x1b[?64;`));
  assert.equal(replyTo(queries, "16-color"), "\x1b[1;3R\x1b[?1;2c");
  assert.equal(replyTo(queries, "silent"), "");
});

test("mode 2048 reports each new size", () => {
  const terminal = after("\x1b[?2048h");
  terminal.resize(10, 5);
  assert.equal(new TextDecoder().decode(terminal.takeReplies()), "\x1b[48;2;4;32;32t\x1b[48;5;10;80;80t");
});

test("bad options are refused", () => {
  assert.throws(() => after("", { cols: 0 }), /terminal of 0×2 cells: expected whole numbers from 1 to 2048/);
  assert.throws(() => after("").resize(80, 1e6), /80×1000000/);
  assert.throws(() => after("", { profile: "vt52" }), /"vt52" as a profile: expected one of "kitty"/);
  assert.throws(() => after("", { scrollback: -1 }), /-1 lines of scrollback/);
});
