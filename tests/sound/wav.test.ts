import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { decodeWav, encodeWav } from "../../engine/assets/wav.ts";
import { loadSound } from "../../engine/hosts/load-sound.ts";
import { between, peak, pitchOf, render } from "./support.ts";

const ascii = (text) => [...new TextEncoder().encode(text)];
const little = (value, size) => Array.from({ length: size }, (_, index) => (value >>> (8 * index)) & 255);
const chunk = (tag, body) => [...ascii(tag), ...little(body.length, 4), ...body, ...(body.length % 2 ? [0] : [])];
const riff = (...chunks) => Uint8Array.from(chunk("RIFF", [...ascii("WAVE"), ...chunks.flat()]));
const format = (encoding, bits, channels = 1) =>
  chunk("fmt ", [...little(encoding, 2), ...little(channels, 2), ...little(8000, 4), ...Array(6).fill(0), bits, 0]);
const samplesOf = (bytes) => [...decodeWav(bytes, "a.wav").samples];

test("every uncompressed sample format", () => {
  const cases = [
    [1, 8, [192, 0]],
    [1, 16, [0, 64, 0, 128]],
    [1, 24, [0, 0, 64, 0, 0, 128]],
    [1, 32, [0, 0, 0, 64, 0, 0, 0, 128]],
    [3, 32, new Uint8Array(Float32Array.of(0.5, -7).buffer)],
    [3, 64, new Uint8Array(Float64Array.of(0.5, -1).buffer)],
  ];
  for (const [encoding, bits, data] of cases) {
    assert.deepEqual(samplesOf(riff(format(encoding, bits), chunk("data", data))), [0.5, -1]);
    assert.deepEqual(samplesOf(riff(format(encoding, bits, 2), chunk("data", data))), [-0.25]);
  }
});

test("other chunks, in any order and of odd length, and bytes after the end, are passed over", () => {
  const bytes = riff(chunk("JUNK", [1]), chunk("data", [192]), chunk("LIST", [1, 2, 3]), format(1, 8));
  assert.deepEqual(samplesOf(Uint8Array.from([0, ...bytes, ...ascii("ID3 tags here")]).subarray(1)), [0.5]);
});

test("a bad file's error names it, the cause and the remedy", () => {
  const cases = [
    [[], /it is empty/],
    [ascii("ID3\x04"), /it is an MP3 file, not a WAV file. Export it as a 16-bit PCM WAV file/],
    [ascii("OggS"), /an Ogg file/],
    [riff(format(2, 4), chunk("data", [1])), /compressed/],
    [riff(format(1, 8, 0), chunk("data", [1])), /0 channels/],
    [riff(format(1, 8), chunk("data", [])), /no samples/],
    [riff(format(1, 8), chunk("data", [1, 2, 3, 4])).slice(0, -1), /cut short/],
  ];
  for (const [bytes, cause] of cases) {
    assert.throws(() => samplesOf(Uint8Array.from(bytes)), { name: "AssetError", file: "a.wav", message: cause });
  }
});

test("any damage gives samples in range or a clear error", () => {
  const good = riff(format(3, 32, 2), chunk("data", Array(32).fill(63)));
  const damage = fc.array(fc.tuple(fc.nat(good.length - 1), fc.nat(255)));
  const property = fc.property(damage, fc.nat(3 * good.length), (changes, length) => {
    const bytes = good.slice(0, length);
    for (const [at, value] of changes) bytes[at] = value;
    try {
      return peak(samplesOf(bytes)) <= 1;
    } catch (error) {
      return error.name === "AssetError";
    }
  });
  return fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a loaded file plays at its own pitch and length, whatever its rate", async () => {
  const folder = mkdtempSync(join(tmpdir(), "glyphcade-wav-"));
  const samples = Float32Array.from({ length: 4000 }, (_, at) => 0.5 * Math.sin((2 * Math.PI * 200 * at) / 8000));
  writeFileSync(join(folder, "é #1.WAV"), encodeWav({ samples, rate: 8000 }));
  const loaded = await loadSound(join(folder, "é #1.WAV")).finally(() => rmSync(folder, { recursive: true }));
  const heard = render(loaded);
  assert.deepEqual([loaded.duration, Math.round(pitchOf(heard)), peak(between(heard, 0.5, 0.6))], [0.5, 200, 0]);
  await assert.rejects(loadSound("missing.wav"), /tests.sound.missing\.wav: there is no such file/);
});

test("what ffmpeg writes to a pipe", { skip: spawnSync("ffmpeg", ["-version"]).status !== 0 }, () => {
  for (const codec of ["u8", "s24le", "f32le"]) {
    const command = `-f lavfi -i sine=441:d=0.2 -ac 2 -c:a pcm_${codec} -f wav -`;
    const { samples, rate } = decodeWav(spawnSync("ffmpeg", command.split(" ")).stdout, codec);
    assert.deepEqual([rate, samples.length, Math.round(pitchOf(samples))], [44100, 8820, 441]);
  }
});
