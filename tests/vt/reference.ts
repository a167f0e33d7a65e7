import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { VirtualTerminal } from "glyphcade/testing";

const { Terminal } = createRequire(import.meta.url)("@xterm/headless");

/** The virtual terminal and @xterm/headless, fed the same bytes. */
export function twins(cols, rows) {
  const ours = new VirtualTerminal({ cols, rows, profile: "xterm" });
  // With scrollback, xterm.js moves a saved cursor along with the text.
  const peer = new Terminal({ cols, rows, scrollback: 0, allowProposedApi: true, logLevel: "off" });
  return {
    ours,
    write(output) {
      ours.write(output);
      peer._core.writeSync(output);
    },
    /** Compares the cursor, and every cell's text, colours and attributes. */
    assertAlike(message) {
      const buffer = peer.buffer.active;
      const { col, row } = ours.cursor;
      const theirs = { col: Math.min(buffer.cursorX, cols - 1), row: buffer.cursorY, screen: buffer.type };
      assert.deepEqual({ col, row, screen: ours.isAlternate ? "alternate" : "normal" }, theirs, message);
      for (let y = 0; y < rows; y++) {
        const line = buffer.getLine(buffer.baseY + y);
        for (let x = 0; x < cols; x++) {
          const [mine, expected] = [visible(ours.cell(x, y)), visible(peerCell(line.getCell(x), line.getCell(x - 1)))];
          if (mine !== expected)
            assert.equal(mine, expected, `${message}: at ${x},${y}, ${mine} should be ${expected}`);
        }
      }
    },
  };
}

/** xterm.js can leave the right half of a wide character behind, and draws it as a blank. */
function peerCell(cell, previous) {
  const color = (isDefault, isRgb, value) => (isDefault ? "default" : isRgb ? value : { index: value });
  return {
    text: cell.getWidth() === 0 && previous?.getWidth() === 2 ? "" : cell.getChars() || " ",
    color: color(cell.isFgDefault(), cell.isFgRGB(), cell.getFgColor()),
    background: color(cell.isBgDefault(), cell.isBgRGB(), cell.getBgColor()),
    bold: cell.isBold(),
    dim: cell.isDim(),
    italic: cell.isItalic(),
    underline: cell.isUnderline(),
    blink: cell.isBlink(),
    inverse: cell.isInverse(),
    hidden: cell.isInvisible(),
    strikethrough: cell.isStrikethrough(),
  };
}

function visible({ text, color, background, width: _, ...attributes }) {
  return JSON.stringify([text, color, background, Object.keys(attributes).filter((name) => attributes[name])]);
}
