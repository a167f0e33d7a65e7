import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as fc from "fast-check";
import { InputDecoder } from "../../engine/input/decoder.ts";
import { isCtrl } from "../../engine/input/shortcuts.ts";
import { brief, decode, utf8 } from "./support.ts";

const vectors = JSON.parse(readFileSync(new URL("fixtures/keys.json", import.meta.url), "utf8"));
const SEEDED = { seed: 3, numRuns: 1500 };

/** The events and replies from bytes that are cut into reads of these sizes, in turn. */
function decodeInReads(bytes, sizes) {
  const replies = [];
  const decoder = new InputDecoder({ onReply: (reply) => replies.push(reply) });
  const events = [];
  for (let at = 0, read = 0; at < bytes.length; ) {
    const end = at + sizes[read++ % sizes.length];
    events.push(...decoder.feed(bytes.subarray(at, end)));
    at = end;
  }
  return { events: [...events, ...decoder.flush()], replies };
}

test("every vector decodes, whole and byte by byte", () => {
  for (const { bytes, expect, note } of vectors) {
    for (const size of [Infinity, 1]) {
      const { events } = decodeInReads(utf8(bytes), [size]);
      const basics = events.map(({ unshifted: _, position: __, ...rest }) => rest);
      assert.deepEqual(basics, expect, `${JSON.stringify(bytes)}: ${note}`);
    }
    if (note.includes("needs flush")) assert.deepEqual(new InputDecoder().feed(utf8(bytes)), []);
  }
});

test("more that the specifications allow", () => {
  const cases = {
    "\x1b[": ["alt+["],
    "\x1b_": ["alt+_"],
    "\x1bPq\x1b]x\x1b_a\x1bOz": ["shift+alt+P", "q", "alt+]", "x", "alt+_", "a", "shift+alt+O", "z"],
    "\x1b\x1b\x1b": ["alt+Escape", "Escape"],
    "\x1b\x1ba": ["Escape", "alt+a"],
    "\x1b\x1bOP\x1b\x1b[3~": ["alt+F1", "alt+Delete"],
    "\x1b\r\x1b\t\x1d": ["alt+Enter", "alt+Tab", "ctrl+]"],
    "\x1bO5A\x1bO1;2P\x1bOM\x1bOX\x1bOE": ["ctrl+ArrowUp", "shift+F1", "Enter", "=", "Clear"],
    "\x1b[G\x1b[[B\x1b[25~\x1b[34~\x1b[23$\x1b[11^": ["Clear", "F2", "F13", "F20", "shift+F11", "ctrl+F1"],
    "\x1b[1;5Z\x1b[27;9;97~\x1b[27;6;65~": ["shift+ctrl+Tab", "meta+a", "shift+ctrl+A"],
    "\x1b[97;33u\x1b[223;2u\x1b[0;;101:769u\x1b[57400;129;49u": ["meta+a", "shift+ß", "e\u0301", "1"],
    "\x1b[57376u\x1b[57416u\x1b[57437u\x1b[57452u\x1b[57454u": ["F13", ",", "MediaRecord", "Meta", "AltGraph"],
    "\x1b[57500u\x1b[1114112u\x1b[55296u\x1b[97;1:4u\x1b[99~\x1b[5;7R\x1b[1;1R": [],
    "\x1b[97;;27u": ["a"],
    "\x1b[<64;2;3M\x1b[<64;2;3m\x1b[<128;1;1M\x1b[<288;1;1M": ["wheel wheelUp 1,2", "press back 0,0"],
    "\x1b[32;300;2M": ["press left 299,1"],
    "\x1b[1;\x1b[A\x1b[12\x03": ["ArrowUp", "ctrl+c"],
    "\x1b]11;rgb:0\x1b[A\x1b]11;r\x03": ["ArrowUp", "ctrl+c"],
    "\x1b[65;30;97;1;0;1_\x1b[65;30;97;1;0;1_\x1b[65;30;97;0;0;1_": ["a", "a:repeat", "a:release"],
    "\x1b[67;46;3;1;8;1_\x1b[38;72;0;1;272;1_\x1b[81;16;64;1;9;1_": ["ctrl+c", "shift+ArrowUp", "@"],
    "\x1b[0;0;55357;1;0;1_\x1b[0;0;56898;1;0;1_": ["🙂"],
  };
  for (const [bytes, expected] of Object.entries(cases)) {
    assert.deepEqual(brief(decode(bytes)), expected, JSON.stringify(bytes));
  }
});

test("an old mouse report's raw bytes are not UTF-8", () => {
  assert.deepEqual(brief(decode([27, 91, 77, 32, 0xc3, 0xa9, 97])), ["press left 162,136", "a"]);
});

test("bad UTF-8 is dropped, and what follows it is kept", () => {
  const bad = [
    0xc3, 97, 0x80, 0xc0, 0x9b, 0xed, 0xa0, 0x80, 0xf7, 0xbf, 0xbf, 0xbf, 0xff, 0xc2, 0x9b, 0xe2, 27, 91, 65,
  ];
  assert.deepEqual(brief(decode(bad)), ["a", "ArrowUp"]);
});

test("replies go to onReply", () => {
  const bytes = utf8(
    "\x1b[?62;4c\x1bP>|kitté\x1b\\\x1b]11;rgb:0/0/0\x07\x1b_Gi=1;OK\x1b\\\x1b[?2026;2$y\x1b[0n\x1b[4;7R",
  );
  const { events, replies } = decodeInReads(bytes, [3]);
  assert.deepEqual(events, []);
  assert.deepEqual(
    replies.map(({ kind, body }) => `${kind} ${body}`),
    ["csi ?62;4c", "dcs >|kitté", "osc 11;rgb:0/0/0", "apc Gi=1;OK", "csi ?2026;2$y", "csi 0n", "csi 4;7R"],
  );
});

test("the rest of a sequence that the timeout cut is not typed", () => {
  assert.deepEqual(brief(decode("\x1b[", "<65;68;29M")), ["alt+[", "wheel wheelDown 67,28"]);
  assert.deepEqual(brief(decode("\x1b", "[<65;68;29M")), ["Escape", "wheel wheelDown 67,28"]);
  assert.deepEqual(brief(decode("\x1b[<65;", "68;", "29M")), ["wheel wheelDown 67,28"]);
  assert.deepEqual(brief(decode("\x1b[1;5", "C", "\x1b[11", "9u")), ["ctrl+ArrowRight", "w"]);
  assert.deepEqual(brief(decode("\x1b[?6", "2;4", "c", "\x1b]11;r", "gb:00", "00/0/0\x1b", "\\")), []);
});

test("typing gets through after a sequence that never ends", () => {
  for (const start of ["\x1b", "\x1b[", "\x1b[1;", "\x1b[<3", "\x1bO", "\x1bO5", "\x1b[[", "\x1b]1", "\x1bP1\x1b"]) {
    assert.equal(decode(start, "q").at(-1).key, "q", JSON.stringify(start));
    assert.deepEqual(decode(start, "q").at(-1).mods, [], JSON.stringify(start));
  }
  assert.deepEqual(brief(decode("\x1b", "[", "a")), ["Escape", "[", "a"]);
});

test("odd mouse positions are never keys", () => {
  assert.deepEqual(brief(decode("\x1b[<35;-50;-100M\x1b[<32;NaN;NaNMa")), ["move none -51,-101", "a"]);
});

test("Ctrl+C goes by position on a Cyrillic layout, and by letter on a Latin one", () => {
  const isCtrlC = (bytes) => isCtrl(decode(bytes)[0], "c");
  for (const bytes of ["\x03", "\x1b[99;5u", "\x1b[1089::99;5:1u", "\x1b[99::105;69u"]) assert.ok(isCtrlC(bytes));
  for (const bytes of ["c", "\x1b\x03", "\x1b[99;5:3u", "\x1b[106::99;5u", "\x1b[I"]) assert.ok(!isCtrlC(bytes));
});

test("a paste holds sequences and pauses, and only its own bracket ends it", () => {
  assert.deepEqual(brief(decode("\x1b[200~a\x1b[A\x1b[20", "1x\x1b\x1b[2", "q", "\x1b[201", "~b")), [
    "paste a\x1b[A\x1b[201x\x1b\x1b[2q",
    "b",
  ]);
});

test("Ctrl+C on its own gets out of a paste whose end was lost", () => {
  assert.deepEqual(brief(decode("\x1b[200~ab", "\x03", "c")), ["paste ab", "ctrl+c", "c"]);
  assert.deepEqual(brief(decode("\x1b[200~ab", "\x1b[99;5u")), ["paste ab", "ctrl+c"]);
});

test("a 10 MB paste arrives whole, in pieces that do not depend on the reads", () => {
  const text = "é你🙂\x1b[2 line\n".repeat(560_000);
  const bytes = utf8(`\x1b[200~${text}\x1b[201~`);
  const [whole, cut] = [[Infinity], [4093, 7]].map((sizes) => decodeInReads(bytes, sizes).events.map((e) => e.text));
  assert.ok(bytes.length > 1e7 && whole.join("") === text);
  assert.ok(whole.every((piece, index) => piece.length <= 2 ** 20 && piece === cut[index]));
});

test("an endless sequence is dropped whole", () => {
  for (const [start, end] of [
    ["\x1b[?", "c"],
    ["\x1b]", "\x07"],
    ["\x1bP", "\x1b\\"],
  ]) {
    const { events, replies } = decodeInReads(utf8(`${start}${"1".repeat(100_000)}${end}a`), [4096]);
    assert.deepEqual([brief(events), replies], [["a"], []]);
  }
});

const fragments = ["\x1b", "\x1b[", "\x1b[200~", "\x1b[201~", "\x1b[M", "\x1b]1", "\x1bO", ..."0123;:<?$~u_MA\\"];
const noise = fc
  .array(
    fc.oneof(
      fc.constantFrom(...vectors.map(({ bytes }) => [...utf8(bytes)])),
      fc.constantFrom(...fragments.map((text) => [...utf8(text)])),
      fc.array(fc.nat(255), { maxLength: 4 }),
    ),
    { maxLength: 30, size: "max" },
  )
  .map((parts) => Uint8Array.from(parts.flat()));
const readSizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

test("any split of any bytes gives the same events and replies", () => {
  const property = fc.property(noise, readSizes, (bytes, sizes) => {
    assert.deepEqual(decodeInReads(bytes, sizes), decodeInReads(bytes, [Infinity]));
  });
  return fc.assert(property, SEEDED);
});

test("whatever came before, with timeouts anywhere, keys are printable and Ctrl+C gets through", () => {
  const property = fc.property(
    fc.array(noise, { maxLength: 4 }),
    fc.constantFrom("\x03", "\x1b[99;5u"),
    (pieces, quit) => {
      const events = decode(...pieces, quit);
      for (const { type, key } of events) if (type === "key") assert.match(key, /^\P{Cc}+$/u);
      assert.ok(isCtrl(events.at(-1), "c"));
    },
  );
  return fc.assert(property, SEEDED);
});

test("pending is true only while a timeout could change something", () => {
  const decoder = new InputDecoder();
  const pendingAfter = (text) => decoder.feed(utf8(text)) && decoder.pending;
  assert.deepEqual(["a", "\x1b", "[", "A", "\x1b[1"].map(pendingAfter), [false, true, true, false, true]);
  decoder.flush();
  assert.equal(decoder.pending, false);
});
