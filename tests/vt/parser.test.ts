import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Parser, paint, VirtualTerminal } from "glyphcade/testing";

const bytesOf = (input) => (typeof input === "string" ? new TextEncoder().encode(input) : Uint8Array.from(input));

function parse(...chunks) {
  const seen = [];
  const note = (kind) => (value) => seen.push(`${kind} ${value}`);
  const parser = new Parser({
    print: (code) => seen.push(String.fromCodePoint(code)),
    csi(csi) {
      const params = Array.from({ length: csi.length }, (_, at) => (csi.isSubParam(at) ? ":" : ";") + csi.param(at));
      note("csi")(csi.prefix + params.join("").slice(1) + csi.intermediates + String.fromCharCode(csi.final));
    },
    ...Object.fromEntries(["control", "esc", "osc", "dcs", "apc"].map((kind) => [kind, note(kind)])),
  });
  for (const chunk of chunks) parser.feed(bytesOf(chunk));
  return seen;
}

const CASES = [
  ["text of one to four bytes", "aé▀😀\r", ["a", "é", "▀", "😀", "control 13"]],
  ["parameters", "\x1b[m\x1b[;5H\x1b[?25;7l\x1b[?2026$p", ["csi m", "csi 0;5H", "csi ?25;7l", "csi ?2026$p"]],
  ["sub-parameters", "\x1b[1;38:2::1:2:3;4:3m", ["csi 1;38:2:0:1:2:3;4:3m"]],
  ["escapes", "\x1b7\x1b(0\x1b([", ["esc 7", "esc (0", "esc (["]],
  ["strings", "\x1b]2;é\x07\x1b]7;x\x1b\\\x1bP>|k\x1b\\\x1b_Gi=1\x1b\\", ["osc 2;é", "osc 7;x", "dcs >|k", "apc Gi=1"]],
  ["private strings", "\x1bXa\x1b\\\x1b^b\x1b\\c", ["c"]],
  ["a control inside a sequence", "\x1b[1\n2A", ["control 10", "csi 12A"]],
  ["cancelled sequences", "\x1b[1\x18a\x1b]2;x\x1ab\x1b[1\x1b[2A", ["a", "b", "csi 2A"]],
  ["malformed sequences", "\x1b[1?2Aa\x1b[ 1Ab\x1b[!!!pc", ["a", "b", "c"]],
  ["a huge parameter", "\x1b[99999999999999999999C", ["csi 2147483647C"]],
  ["too many parameters", `\x1b[${"1;".repeat(99)}m`, [`csi ${Array(32).fill(1).join(";")}m`]],
  ["a cut-off character", [0xe2, 0x96, 0x61], ["\ufffd", "a"]],
  ["overlong, surrogate and stray bytes", [0xe0, 0x80, 0x80, 0xed, 0xa0, 0x80, 0xff], ["\ufffd", "\ufffd", "\ufffd"]],
  ["C1 controls and DEL", "\x9b1\x7f", ["1"]],
];

for (const [name, input, expected] of CASES) {
  test(`the parser reads ${name}, whole or a byte at a time`, () => {
    assert.deepEqual(parse(input), expected);
    assert.deepEqual(parse(...Array.from(bytesOf(input), (byte) => [byte])), expected);
  });
}

test("a string of over 1 MiB is dropped, and the next is read", () => {
  assert.deepEqual(parse("\x1b]2;", "x".repeat(1 << 20), "\x07\x1b]2;y\x07"), ["osc 2;y"]);
});

const FRAGMENTS = ["\x1b[", "\x1b[?", "\x1b", "\x1b]", "\x1bP", "\x07", "\r\n", "1049", "99999999999", "日", "👩", "🇯"];
const garbage = fc
  .array(
    fc.oneof(
      fc.constantFrom(...FRAGMENTS, ...";:0123467@HJKLMPSTXZhlmr\u200d\ufe0f\u0301❤\t\b").map(bytesOf),
      fc.constantFrom("\x1b[4h", "\x1b[?7l", "\x1b[?6h", "\x1b[2;3r", "\x1b[5b", "\x1b[@", "\x1b[P").map(bytesOf),
      fc.uint8Array({ maxLength: 2 }),
    ),
    { maxLength: 80, size: "max" },
  )
  .map((parts) => Uint8Array.from(parts.flatMap((part) => [...part])));

test("any bytes, split anywhere, give the same screen and never throw", () => {
  const side = fc.integer({ min: 1, max: 6 });
  const property = fc.property(garbage, side, side, side, (bytes, cols, rows, chunk) => {
    const [whole, split] = [0, 1].map(() => new VirtualTerminal({ cols, rows, scrollback: 2 }));
    whole.write(bytes);
    for (let at = 0; at < bytes.length; at += chunk) split.write(bytes.subarray(at, at + chunk));
    assert.deepEqual([split.lines(), split.cursor], [whole.lines(), whole.cursor]);
    assert.ok(Buffer.from(paint(split).data).equals(paint(whole).data));

    whole.resize(rows, cols);
    whole.write(bytes);
    for (let row = 0; row < whole.rows; row++) {
      const widths = Array.from({ length: whole.cols }, (_, col) => whole.cell(col, row).width);
      assert.match(widths.join(""), /^(1|20)+$/);
    }
  });
  return fc.assert(property, { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
});
