import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { decodePng, encodePng } from "../../engine/assets/png.ts";
import { inflate } from "../../engine/hosts/inflate.ts";
import { AssetError, loadImage } from "../../engine/index.ts";
import { fixture, refuses, scratch } from "./support.ts";

const word = (value) => [value >>> 24, (value >> 16) & 255, (value >> 8) & 255, value & 255];

function chunk(type, bytes) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(bytes)]);
  return Buffer.concat([Buffer.from(word(bytes.length)), body, Buffer.from(word(crc32(body)))]);
}

/** A PNG written straight from the specification. `rows` is the pixel data with its filter bytes. */
function png({ width = 2, height = 1, depth = 8, type = 0, interlace = 0, rows, extra = [] }) {
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", [...word(width), ...word(height), depth, type, 0, 0, interlace]),
    ...extra,
    chunk("IDAT", deflateSync(Buffer.from(rows))),
    chunk("IEND", []),
  ]);
}

const decode = (bytes) => decodePng(bytes, "a.png", inflate);
const PALETTE = [chunk("PLTE", [1, 2, 3, 4, 5, 6]), chunk("tRNS", [7])];
const KINDS = {
  "1-bit grey": [{ depth: 1, rows: [0, 0b01000000] }, [0, 0, 0, 255, 255, 255, 255, 255]],
  "4-bit grey": [{ depth: 4, rows: [0, 0x12] }, [17, 17, 17, 255, 34, 34, 34, 255]],
  "16-bit grey": [{ depth: 16, rows: [0, 9, 9, 200, 200] }, [9, 9, 9, 255, 200, 200, 200, 255]],
  RGB: [{ type: 2, rows: [0, 1, 2, 3, 4, 5, 6] }, [1, 2, 3, 255, 4, 5, 6, 255]],
  palette: [{ type: 3, depth: 2, rows: [0, 0b01000000], extra: PALETTE }, [4, 5, 6, 255, 1, 2, 3, 7]],
  "grey and alpha": [{ type: 4, rows: [0, 1, 2, 3, 4] }, [1, 1, 1, 2, 3, 3, 3, 4]],
  interlaced: [{ interlace: 1, rows: [0, 10, 0, 20] }, [10, 10, 10, 255, 20, 20, 20, 255]],
};

for (const [kind, [options, pixels]] of Object.entries(KINDS)) {
  test(`a PNG in ${kind} loads, also with bytes after its end`, () => {
    assert.deepEqual([...decode(png(options)).data], pixels);
    assert.deepEqual([...decode(Buffer.concat([png(options), Buffer.from("trailer")])).data], pixels);
  });
}

test("any image survives being written and read", async () => {
  const images = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 })).chain(([width, height]) => {
    const length = width * height * 4;
    return fc.uint8Array({ minLength: length, maxLength: length }).map((data) => ({ width, height, data }));
  });
  await fc.assert(
    fc.property(images, (image) => assert.deepEqual(decode(encodePng(image)), image)),
    { seed: 1 },
  );
});

test("a wrong or damaged file gets its name, the cause and a remedy", async () => {
  using files = scratch();
  const whole = fixture("tiles.png");
  for (const [bytes, pattern] of [
    [Buffer.from([0xff, 0xd8, 0xff, 0xe0]), /a JPEG image\. Export it as a PNG/],
    ["", /it is empty/],
    ["version https://git-lfs.github.com/spec/v1", /git lfs pull/],
    [whole.subarray(0, -20), /cut short/],
    [Buffer.from(whole).fill(7, 29, 31), /damaged/],
    [png({ height: 2, rows: [0, 1, 2] }), /pixels are missing/],
    [png({ rows: new Uint8Array(10_000_000) }), /more than the 3 bytes/],
    [png({ width: 9000, height: 9000, rows: [0] }), /9000×9000, and the limit/],
  ]) {
    await refuses(loadImage(files.write("hero.png", bytes)), "hero.png", pattern);
  }
});

test("a PNG with any header and pixel data loads whole or is refused", async () => {
  const size = fc.integer({ min: 0, max: 3 });
  const options = fc.record({
    width: size,
    height: size,
    depth: fc.constantFrom(0, 1, 2, 3, 4, 8, 16, 32),
    type: fc.nat(7),
    interlace: fc.nat(2),
    rows: fc.array(fc.nat(5), { maxLength: 9 }),
    extra: fc.subarray([...PALETTE, chunk("ABCD", [1]), chunk("gAMA", []), chunk("teXt", [1])]),
  });
  let loaded = 0;
  const property = fc.property(options, (each) => {
    try {
      assert.equal(decode(png(each)).data.length, each.width * each.height * 4);
      loaded++;
    } catch (error) {
      if (!(error instanceof AssetError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 4000 });
  assert.ok(loaded > 0);
});
