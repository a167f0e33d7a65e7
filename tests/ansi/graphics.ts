/** A terminal for real pixels, written from the Kitty and sixel specifications. It throws at anything against them. */
import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { VirtualTerminal } from "../../engine/testing.ts";

/** The colour of a pixel that no image covers. */
export const BARE = -1;

export class GraphicsTerminal {
  /** The Kitty images on screen, by id. */
  images = new Map();
  #keys;
  #payload = "";

  constructor(cols, rows, cell) {
    Object.assign(this, { cols, rows, cell, width: cols * cell.width, height: rows * cell.height });
    this.text = new VirtualTerminal({ cols, rows });
    this.sixels = new Int32Array(this.width * this.height).fill(BARE);
  }

  write(bytes) {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are escape sequences
    for (const part of new TextDecoder().decode(bytes).split(/(\x1b[_P].*?)\x1b\\/)) {
      if (part.startsWith("\x1b_G")) this.#kitty(part.slice(3));
      else if (part.startsWith("\x1bP")) this.#sixel(part.slice(2));
      else this.#writeText(part);
    }
  }

  /** The colour that images give a point of the window. */
  pixel(x, y) {
    for (const { left, top, width, height, s, v, data } of this.images.values()) {
      if (x < left || y < top || x >= left + width || y >= top + height) continue;
      return data.readUIntBE((Math.floor(((y - top) * v) / height) * s + Math.floor(((x - left) * s) / width)) * 3, 3);
    }
    return this.sixels[y * this.width + x];
  }

  /** A character wipes the sixels in its cell. The encoder's output is split so as to see each one land. */
  #writeText(output) {
    assert.ok(output === "" || this.#keys === undefined, "text between the chunks of an image");
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are escape sequences
    for (const [piece, erased] of output.matchAll(/\x1b\[(\d+)X|\x1b\[[\d;?]*[@-~]|./gsu)) {
      const { x, y } = this.#cursor();
      const wiped = Number(erased ?? piece >= " ") * this.cell.width;
      for (let line = y; line < y + this.cell.height; line++)
        this.sixels.fill(BARE, line * this.width + x, line * this.width + x + wiped);
      this.text.write(piece);
    }
  }

  #cursor() {
    return { x: this.text.cursor.col * this.cell.width, y: this.text.cursor.row * this.cell.height };
  }

  #kitty(command) {
    const [control, chunk = ""] = command.split(";");
    const keys = Object.fromEntries(control.split(",").map((pair) => pair.split("=")));
    assert.equal(keys.q, "2", "a reply would be typed as input");
    assert.ok(chunk.length <= 4096 && chunk.length % 4 === 0);
    if (keys.a === "d") {
      assert.ok(keys.d === "A" || (keys.d === "I" && this.images.delete(keys.i)));
      if (keys.d === "A") this.images.clear();
      return;
    }
    this.#keys ??= keys;
    this.#payload += chunk;
    if (keys.m === "1") return;
    const { a, f, o, z, C, i, s, v, c, r } = this.#keys;
    assert.deepEqual([a, f, o, z, C], ["T", "24", "z", "-1", "1"]);
    assert.ok(!this.images.has(i), "resending an image in use would flicker");
    const data = inflateSync(Uint8Array.fromBase64(this.#payload));
    assert.equal(data.length, s * v * 3);
    const { x, y } = this.#cursor();
    this.images.set(i, {
      left: x,
      top: y,
      width: c * this.cell.width,
      height: r * this.cell.height,
      s: +s,
      v: +v,
      data,
    });
    [this.#keys, this.#payload] = [undefined, ""];
  }

  #sixel(command) {
    const [, width, height, body] = /^0;1q"1;1;(\d+);(\d+)(.*)$/.exec(command);
    const origin = this.#cursor();
    assert.ok(origin.y + Math.ceil(height / 6) * 6 <= this.height && !body.endsWith("-"), "the screen could scroll");
    assert.ok(width <= 1000 && height <= 1000, "xterm would crop it");
    const registers = [];
    let [x, y, color] = [0, 0, undefined];
    for (const [token, index, levels, count = 1, sixel] of body.matchAll(
      /#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?([?-~])|./g,
    )) {
      if (levels) registers[index] = levels.split(";").reduce((rgb, level) => (rgb << 8) | Math.round(level * 2.55), 0);
      if (index) color = registers[index];
      else if (token === "$" || token === "-") [x, y] = [0, token === "-" ? y + 6 : y];
      else {
        assert.ok(sixel && color !== undefined && registers.length <= 256 && x + +count <= width, token);
        for (let bit = 0; bit < 6; bit++) {
          const at = (origin.y + y + bit) * this.width + origin.x + x;
          if (((sixel.charCodeAt(0) - 63) >> bit) & 1) this.sixels.fill(color, at, at + +count);
        }
        x += +count;
      }
    }
  }
}
