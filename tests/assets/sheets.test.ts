import assert from "node:assert/strict";
import { test } from "node:test";
import { encodePng } from "../../engine/assets/png.ts";
import { clip, frameAt, loadAseprite, loadSpriteSheet, spriteSheet } from "../../engine/index.ts";
import { fuzzText, refuses, scratch } from "./support.ts";

/** Four pixels in a row, each with its own number as its red. */
const strip = { width: 4, height: 1, data: Uint8Array.from([0, 1, 2, 3].flatMap((red) => [red, 0, 0, 255])) };
const numbers = ({ frames }) => frames.map(({ data }) => data[0]);
const frames = [0, 1, 2, 3].map((x) => ({ frame: { x, y: 0, w: 1, h: 1 }, duration: 100 * (x + 1) }));

async function load(json) {
  using files = scratch();
  files.write("hero.png", encodePng(strip));
  return await loadAseprite(files.write("hero.json", json));
}

const tagged = (...frameTags) => load({ frames, meta: { image: "hero.png", frameTags } });

test("a grid is cut in reading order, inside its margin and spacing", async () => {
  const clips = { spin: [2, 0], end: { frames: [1], loop: false, fps: 2 } };
  const sheet = await loadSpriteSheet("fixtures/tiles.png", { width: 4, height: 4, margin: 1, spacing: 1, clips });
  const corners = sheet.frames.map(({ data }) => data.subarray(0, 3).toHex());
  assert.deepEqual(corners, ["ff0000", "00ff00", "0000ff", "ffd700", "00ffff", "ffffff"]);
  assert.deepEqual(sheet.clips.spin, clip([sheet.frames[2], sheet.frames[0]]));
  assert.deepEqual(sheet.clips.end, { frames: [sheet.frames[1]], durations: [0.5], plays: 1 });
});

test("a grid that does not fit, or a frame that is not in it, is refused", () => {
  assert.throws(() => spriteSheet(strip, { width: 5, height: 1 }), /frames of 5×1.*image of 4×1/);
  assert.throws(() => spriteSheet(strip, { width: 1, height: 1, clips: { run: [4] } }), /"run": expected 0 to 3/);
});

test("a clip shows each frame for its duration, then loops or rests", async () => {
  const { loop, twice } = (
    await tagged({ name: "loop", from: 0, to: 1 }, { name: "twice", from: 0, to: 1, repeat: "2" })
  ).clips;
  const shown = (each) => [0, 0.09, 0.1, 0.29, 0.3, 0.45, 0.6, 0.9].map((time) => frameAt(each, time).data[0]);
  assert.deepEqual(shown(loop), [0, 0, 1, 1, 0, 1, 0, 0]);
  assert.deepEqual(shown(twice), [0, 0, 1, 1, 0, 1, 1, 1]);
});

test("Aseprite's hash and array give the same sheet, with or without a byte order mark", async () => {
  const hash = Object.fromEntries(frames.map((frame, index) => [`hero ${9 + index}.ase`, frame]));
  const sheet = await load(`\ufeff${JSON.stringify({ frames: hash })}\r\n`);
  assert.deepEqual(sheet, await load({ frames }));
  assert.deepEqual(numbers(sheet.clips.all), [0, 1, 2, 3]);
  assert.deepEqual(sheet.clips.all.durations, [0.1, 0.2, 0.3, 0.4]);
});

test("a tag plays in its direction", async () => {
  const order = async (direction, more) =>
    numbers((await tagged({ name: "a", from: 1, to: 3, direction, ...more })).clips.a);
  assert.deepEqual(await order("forward"), [1, 2, 3]);
  assert.deepEqual(await order("reverse"), [3, 2, 1]);
  assert.deepEqual(await order("pingpong"), [1, 2, 3, 2]);
  assert.deepEqual(await order("pingpong_reverse"), [3, 2, 1, 2]);
  assert.deepEqual(await order("pingpong", { repeat: "2" }), [1, 2, 3, 2, 1]);
  assert.deepEqual(await order("pingpong", { to: 1 }), [1]);
});

test("a trimmed frame gets its size and place back", async () => {
  const trimmed = { ...frames[3], spriteSourceSize: { x: 1, y: 1, w: 1, h: 1 }, sourceSize: { w: 3, h: 2 } };
  const [{ width, height, data }] = (await load({ frames: [trimmed] })).frames;
  assert.deepEqual([width, height, [...new Uint32Array(data.buffer)]], [3, 2, [0, 0, 0, 0, 0xff000003, 0]]);
});

test("an image named by the artist's own absolute path is found beside the JSON", async () => {
  for (const image of ["C:\\Users\\me\\Hero.png", "/home/me/hero.png"]) {
    assert.deepEqual(numbers(await load({ frames, meta: { image } })), [0, 1, 2, 3]);
  }
});

test("a faulty sheet is refused with its cause", async () => {
  await refuses(tagged({ name: "run", from: 0, to: 4 }), "hero.json", /"run" runs from frame 0 to 4, expected 0 to 3/);
  await refuses(tagged({ name: "a", from: 0, to: 3, direction: "pingpong", repeat: 1e9 }), "hero.json", /limit/);
  for (const [json, pattern] of [
    [{ frames: [{ frame: { x: 4, y: 0, w: 1, h: 1 } }] }, /outside its image of 4×1/],
    [{ frames: [{ ...frames[0], sourceSize: { w: 1e5, h: 1e5 } }] }, /limit/],
    [{ frames: [{ ...frames[0], rotated: true }] }, /rotated is true/],
    [{ layers: [] }, /frames is missing/],
    ['{ "frames": ', /not valid JSON/],
    [Buffer.from([1, 2, 3, 4, 0xe0, 0xa5]), /an Aseprite document.*Export Sprite Sheet/],
  ]) {
    await refuses(load(json), "hero.json", pattern);
  }
});

test("any edit of a sheet loads with every frame defined, or is refused", async () => {
  using files = scratch();
  files.write("hero.png", encodePng(strip));
  const trimmed = { ...frames[0], spriteSourceSize: { x: 1, y: 0, w: 1, h: 1 }, sourceSize: { w: 2, h: 1 } };
  const frameTags = [{ name: "a", from: 0, to: 1, direction: "pingpong", repeat: "3" }];
  await fuzzText(JSON.stringify({ frames: [trimmed, frames[1]], meta: { frameTags } }), async (text) => {
    const { clips } = await loadAseprite(files.write("hero.json", text));
    for (const each of Object.values(clips)) assert.ok(each.frames.every(Boolean) && frameAt(each, 0.25).width > 0);
  });
});
