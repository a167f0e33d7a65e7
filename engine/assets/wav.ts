import { clamp } from "../core/math.ts";
import { AssetError } from "./asset-file.ts";
import { fileKind } from "./file-kind.ts";

/** Mono samples from -1 to 1, and how many make a second. */
export interface Recording {
  samples: Float32Array;
  rate: number;
}

const PCM = 1;
const FLOAT = 3;
const EXTENSIBLE = 0xfffe;
/** Over ten minutes at 48 kHz. */
const MAX_FRAMES = 32_000_000;
/** A program that writes to a pipe cannot go back to fill in the size, and leaves 0 or one above this. */
const UNKNOWN_SIZE = 0x7f000000;
const CONVERT = "Export it as a 16-bit PCM WAV file";
const OTHER_KINDS: readonly [start: RegExp, kind: string][] = [
  [/^(ID3|\xff[\xe2-\xfb])/, "an MP3 file"],
  [/^OggS/, "an Ogg file"],
  [/^fLaC/, "a FLAC file"],
  [/^FORM/, "an AIFF file"],
  [/^MThd/, "a MIDI file"],
];

/** A reader of one sample, by format and size in bytes. */
const READERS: Readonly<Record<string, (view: DataView, at: number) => number>> = {
  [`${PCM}/1`]: (view, at) => (view.getUint8(at) - 128) / 0x80,
  [`${PCM}/2`]: (view, at) => view.getInt16(at, true) / 0x8000,
  [`${PCM}/3`]: (view, at) => ((view.getInt8(at + 2) << 16) | view.getUint16(at, true)) / 0x800000,
  [`${PCM}/4`]: (view, at) => view.getInt32(at, true) / 0x80000000,
  [`${FLOAT}/4`]: (view, at) => clamp(view.getFloat32(at, true) || 0, -1, 1),
  [`${FLOAT}/8`]: (view, at) => clamp(view.getFloat64(at, true) || 0, -1, 1),
};

/** Reads an uncompressed WAV file, and averages its channels. Errors call it `name`. */
export function decodeWav(bytes: Uint8Array, name: string): Recording {
  const { format, data } = findChunks(bytes, name);
  const isExtensible = format.getUint16(0, true) === EXTENSIBLE && format.byteLength >= 26;
  const encoding = format.getUint16(isExtensible ? 24 : 0, true);
  const channels = format.getUint16(2, true);
  const rate = format.getUint32(4, true);
  const bits = format.getUint16(14, true);
  const size = Math.ceil(bits / 8);
  const read = READERS[`${encoding}/${size}`];
  if (!read) {
    throw new AssetError(name, `its samples are compressed or unusual (format ${encoding}, ${bits} bits)`, CONVERT);
  }
  if (channels === 0 || rate < 1000 || rate > 768_000) {
    throw new AssetError(name, `it claims ${channels} channels at ${rate} Hz`, CONVERT);
  }
  const frames = Math.floor(data.byteLength / (size * channels));
  if (frames === 0) throw new AssetError(name, "it has no samples", CONVERT);
  if (frames > MAX_FRAMES) {
    throw new AssetError(name, `it has ${frames} samples a channel, and the limit is ${MAX_FRAMES}`, "Shorten it");
  }

  const samples = new Float32Array(frames);
  for (let frame = 0, at = 0; frame < frames; frame++) {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++, at += size) sum += read(data, at);
    samples[frame] = sum / channels;
  }
  return { samples, rate };
}

/** Writes mono samples as 16-bit PCM, with a WAV header or raw. */
export function encodeWav({ samples, rate }: Recording, container: "wav" | "raw" = "wav"): Uint8Array {
  const bytes = new Uint8Array(44 + 2 * samples.length);
  const view = new DataView(bytes.buffer);
  for (let i = 0; i < samples.length; i++)
    view.setInt16(44 + 2 * i, Math.round(clamp(samples[i], -1, 1) * 0x7fff), true);
  if (container === "raw") return bytes.subarray(44);
  bytes.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  const monoPcm = (1 << 16) | PCM;
  const twoBytesOf16Bits = (16 << 16) | 2;
  const fields = { 4: bytes.length - 8, 16: 16, 20: monoPcm, 24: rate, 28: 2 * rate, 32: twoBytesOf16Bits };
  for (const [at, value] of Object.entries({ ...fields, 40: 2 * samples.length })) view.setUint32(+at, value, true);
  return bytes;
}

function findChunks(bytes: Uint8Array, name: string): { format: DataView; data: DataView } {
  const tagAt = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  if (tagAt(0) !== "RIFF" || tagAt(8) !== "WAVE") {
    const kind = fileKind(bytes) ?? OTHER_KINDS.find(([start]) => start.test(tagAt(0)))?.[1];
    throw new AssetError(name, kind ? `it is ${kind}, not a WAV file` : "it is not a RIFF WAV file", CONVERT);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let format: DataView | undefined;
  let data: DataView | undefined;
  for (let at = 12; at + 8 <= bytes.length && !(format && data); ) {
    const tag = tagAt(at);
    const rest = bytes.length - at - 8;
    let size = view.getUint32(at + 4, true);
    if (tag === "data" && (size >= UNKNOWN_SIZE || (size === 0 && view.getUint32(4, true) <= at))) size = rest;
    if (size > rest) break;
    if (tag === "fmt " && size >= 16) format = new DataView(bytes.buffer, bytes.byteOffset + at + 8, size);
    if (tag === "data") data = new DataView(bytes.buffer, bytes.byteOffset + at + 8, size);
    at += 8 + size + (size % 2);
  }
  if (!format || !data) throw new AssetError(name, "it is cut short or damaged", "Export it again");
  return { format, data };
}
