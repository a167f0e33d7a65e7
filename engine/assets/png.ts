import { PNG } from "pngjs";
import { type Image, MAX_IMAGE_PIXELS } from "../core/image.ts";
import { AssetError, type Inflate, messageOf } from "./asset-file.ts";
import { fileKind } from "./file-kind.ts";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const HEADER_BYTES = 13;
/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12;
const CHANNELS_OF_COLOR_TYPE: Readonly<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** Each pass's first column, first row and steps across and down (PNG specification, 8.1). */
const ADAM7_PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const SINGLE_PASS = [[0, 0, 1, 1]];

interface Outline {
  width: number;
  height: number;
  /** The size of the pixel data once inflated. */
  inflatedBytes: number;
  compressed: Uint8Array[];
  /** Where the image ends. Viewers accept bytes after that, and pngjs does not. */
  end: number;
}

/**
 * Reads a PNG of any colour type, depth and interlacing. `name` is for errors.
 * Pass `inflate` for files from elsewhere: pngjs checks checksums, but not that the pixel data has the right length.
 */
export function decodePng(bytes: Uint8Array, name: string, inflate?: Inflate): Image {
  if (!SIGNATURE.every((byte, index) => bytes[index] === byte)) {
    const kind = bytes[0] === SIGNATURE[0] ? "damaged at its start" : (fileKind(bytes) ?? "not a PNG image");
    throw new AssetError(name, `it is ${kind}`, "Export it as a PNG from an image editor; renaming is not enough");
  }
  try {
    const { width, height, inflatedBytes, compressed, end } = outline(bytes, name);
    if (inflate && inflate(Buffer.concat(compressed), "zlib", inflatedBytes).length < inflatedBytes) {
      throw new Error("some pixels are missing");
    }
    const { data } = PNG.sync.read(Buffer.from(bytes.buffer, bytes.byteOffset, end));
    return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
  } catch (cause) {
    if (cause instanceof AssetError) throw cause;
    // pngjs reports a bad checksum or header as the bytes that it then leaves unread.
    const detail = messageOf(cause).replace("unrecognised content at end of stream", "a bad checksum or header");
    throw new AssetError(name, `the PNG is damaged (${detail})`, "Export or copy it again", { cause });
  }
}

/** Writes an image as an 8-bit RGBA PNG. */
export function encodePng({ width, height, data }: Image): Uint8Array {
  const png = Object.assign(new PNG(), { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) });
  return new Uint8Array(PNG.sync.write(png, { deflateStrategy: 0, deflateLevel: 6 }));
}

/** Walks the chunks, so that the size is known before anything is inflated. */
function outline(bytes: Uint8Array, name: string): Outline {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const compressed: Uint8Array[] = [];
  let end = SIGNATURE.length;
  for (let type = ""; type !== "IEND"; ) {
    const start = end;
    const length = start + CHUNK_OVERHEAD <= bytes.length ? view.getUint32(start) : 0;
    end += CHUNK_OVERHEAD + length;
    if (end > bytes.length) throw new Error("it is cut short");
    type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    const misplaced = start === SIGNATURE.length ? type !== "IHDR" || length !== HEADER_BYTES : type === "IHDR";
    if (misplaced) throw new Error("it needs one header, at the start");
    if (type === "IDAT") compressed.push(bytes.subarray(start + 8, end - 4));
  }

  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  const [depth, colorType, , , interlaced] = bytes.subarray(24, 29);
  const bitsPerPixel = depth * CHANNELS_OF_COLOR_TYPE[colorType];
  if (!(width * height > 0 && depth <= 16 && bitsPerPixel > 0)) throw new Error("its header is invalid");
  if (width * height > MAX_IMAGE_PIXELS) {
    const problem = `it is ${width}×${height}, and the limit is ${MAX_IMAGE_PIXELS} pixels (8192×8192)`;
    throw new AssetError(name, problem, "Scale it down or split it");
  }
  let inflatedBytes = 0;
  for (const [left, top, stepX, stepY] of interlaced ? ADAM7_PASSES : SINGLE_PASS) {
    const rowBytes = Math.ceil((Math.ceil((width - left) / stepX) * bitsPerPixel) / 8);
    if (rowBytes > 0) inflatedBytes += (1 + rowBytes) * Math.ceil((height - top) / stepY);
  }
  return { width, height, inflatedBytes, compressed, end };
}
