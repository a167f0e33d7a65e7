import { test } from "node:test";
import * as fc from "fast-check";
import { twins } from "./reference.ts";

const [COLS, ROWS] = [12, 6];
const SAFE_AT_EDGE = /^[^\p{Cc}]|^[\r\n]|[mHf]$/u;
const RUNS = Number(process.env.FUZZ_RUNS ?? 300);

const count = fc.oneof(fc.constant(""), fc.integer({ min: 0, max: 4 }), fc.integer({ min: 0, max: 15 }));
const byte = fc.integer({ min: 0, max: 255 });
const csi = (finals) => fc.tuple(count, fc.constantFrom(...finals)).map(([n, final]) => `\x1b[${n}${final}`);
const pair = (final) => fc.tuple(count, count).map(([a, b]) => `\x1b[${a};${b}${final}`);
const text = (characters) => fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 15 });

const sgr = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        "",
        0,
        1,
        2,
        3,
        4,
        5,
        7,
        8,
        9,
        21,
        22,
        23,
        24,
        25,
        27,
        28,
        29,
        31,
        39,
        44,
        49,
        92,
        107,
        "4:3",
        "4:0",
      ),
      fc
        .tuple(fc.constantFrom(38, 48, 58), byte, fc.constantFrom(";", ":"))
        .map(([to, n, mark]) => [to, 5, n].join(mark)),
      fc.tuple(fc.constantFrom("38;2", "48;2", "58;2"), byte, byte, byte).map((parts) => parts.join(";")),
      fc.tuple(fc.constantFrom("38:2:", "48:2:"), byte, byte, byte).map((parts) => parts.join(":")),
    ),
    { maxLength: 4 },
  )
  .map((codes) => `\x1b[${codes.join(";")}m`);

const motion = fc.oneof(csi("ABCDEFG`adIZ"), pair("H"), pair("f"), fc.constantFrom("\r", "\n", "\b", "\t", "\r\n"));
const edit = fc.oneof(
  csi("@PXLMST"),
  fc.constantFrom(..."012").chain((n) => fc.constantFrom(`\x1b[${n}K`, `\x1b[${n}J`)),
);
const shifting = fc.constantFrom("\x1bD", "\x1bE", "\x1bM", "\x1bH", "\x1b[g", "\x1b[3g", "\x1b[4h", "\x1b[4l");
const noise = fc.constantFrom(
  "\x1b]2;title\x07",
  "\x1bP+q544e\x1b\\",
  "\x1b_Ga=q\x1b\\",
  "\x1b[1;2\x18",
  "\x1b[>4;2m",
  "\0",
);
const charset = fc.constantFrom("\x1b(0", "\x1b(B", "\x1b)0", "\x1b)B", "\x0e", "\x0f");
const wrapping = fc.constantFrom("\x1b[?7l", "\x1b[?7h");
const repeat = fc.tuple(fc.constantFrom("x", "▀"), csi("b")).map((parts) => parts.join(""));

/** Steers around the cases where xterm.js departs from xterm. screen.test.ts covers those. */
function agreedForm(step, terminal) {
  const { col, row } = terminal.cursor;
  // It does not clear the alternate screen on a second entry, and throws on this erase in the bottom right corner.
  if (step === "\x1b[?1049h" && terminal.isAlternate) return "";
  if (step === "\x1b[1J" && col === COLS - 1 && row === ROWS - 1) return "";
  // It scrolls down without the current background.
  const form = step.endsWith("T") ? `\x1b[49m${step}` : step;
  if (col < COLS - 1 || SAFE_AT_EDGE.test(step)) return form;
  // It edits and moves from beyond the last column while a wrap is pending, so go to where the cursor is first.
  terminal.write("\x1b[6n");
  return new TextDecoder().decode(terminal.takeReplies()).replace("R", "H") + form;
}

function compare(pieces) {
  const property = fc.property(fc.array(fc.oneof(...pieces), { maxLength: 40, size: "max" }), (steps) => {
    const { ours, write, assertAlike } = twins(COLS, ROWS);
    for (const step of steps) write(agreedForm(step, ours));
    assertAlike(JSON.stringify(steps));
  });
  return fc.assert(property, { seed: 5, numRuns: RUNS });
}

const narrow = text("abcqx ▀⣿é");
test("text, colours and movement come out as in xterm.js", () => {
  return compare([narrow, narrow, sgr, motion, noise, repeat, charset, wrapping]);
});

test("edits and scroll regions come out as in xterm.js", () => {
  return compare([narrow, narrow, sgr, motion, edit, shifting, pair("r")]);
});

test("origin mode comes out as in xterm.js", () => {
  // In origin mode, xterm.js adds the top margin again with each relative move.
  return compare([
    narrow,
    pair("H"),
    fc.constantFrom("\r\n", "\x1bM"),
    edit,
    pair("r"),
    fc.constantFrom("\x1b[?6h", "\x1b[?6l"),
  ]);
});

test("saved cursors and the alternate screen come out as in xterm.js", () => {
  return compare([narrow, sgr, motion, edit, fc.constantFrom("\x1b7", "\x1b8", "\x1b[?1049h", "\x1b[?1049l", "\x1bc")]);
});

test("wide and combined characters come out as in xterm.js", () => {
  return compare([narrow, text(["日", "本", "a", "e\u0301", "語\u0308"]), motion, edit, shifting]);
});
