import { ByteBuffer } from "./byte-buffer.ts";

const ADLER_MODULUS = 65521;
const LONGEST_MATCH = 258;
const END_OF_BLOCK = 256;
const PIXEL_BYTES = 3;

/**
 * Writes RGB pixels as a zlib stream (RFC 1950 and 1951, fixed codes), given as runs of one colour and repeats of a
 * line. It never sees the enlarged picture that it describes, which a general compressor would have to read through.
 */
export class RunDeflater {
  readonly #out = new ByteBuffer();
  /** Codes are held as `bits << 5 | length`. */
  readonly #literals = Int32Array.from({ length: 256 }, (_, byte) => symbolCode(byte));
  readonly #lengths = Int32Array.from({ length: LONGEST_MATCH + 1 }, (_, length) => lengthCode(length));
  readonly #lastPixel = distanceCode(PIXEL_BYTES);
  #lastLine = 0;
  #lineBytes = 0;
  /** Bits that do not yet make a byte. */
  #pending = 0;
  #pendingBits = 0;
  /** The two sums of Adler-32, for the stream and for the current line alone. Doubles hold a line's exactly. */
  #sum = 0;
  #sumOfSums = 0;
  #lineSum = 0;
  #lineSumOfSums = 0;

  /** Starts a picture. */
  begin(width: number, height: number): void {
    this.#lineBytes = width * PIXEL_BYTES;
    this.#lastLine = distanceCode(this.#lineBytes);
    this.#out.length = 0;
    this.#out.reserve(width * height * 4 + 64);
    this.#pending = this.#pendingBits = this.#sumOfSums = this.#lineSum = this.#lineSumOfSums = 0;
    this.#sum = 1;
    this.#put((0x0178 << 5) | 16);
    // The last block, with fixed codes.
    this.#put((0b011 << 5) | 3);
  }

  /** Adds `count` pixels of `0xbbggrr` to the current line. */
  run(color: number, count: number): void {
    const red = color & 255;
    const green = (color >> 8) & 255;
    const blue = color >> 16;
    this.#put(this.#literals[red]);
    this.#put(this.#literals[green]);
    this.#put(this.#literals[blue]);
    if (count > 1) this.#copy((count - 1) * PIXEL_BYTES, this.#lastPixel);
    const pixelSum = red + green + blue;
    this.#lineSumOfSums += count * (3 * this.#lineSum + 3 * red + 2 * green + blue + 1.5 * (count - 1) * pixelSum);
    this.#lineSum += count * pixelSum;
  }

  /** Ends the current line, which appears `count` times in all. */
  endLine(count: number): void {
    if (count > 1) this.#copy((count - 1) * this.#lineBytes, this.#lastLine);
    for (let i = 0; i < count; i++) {
      this.#sumOfSums = (this.#sumOfSums + this.#lineBytes * this.#sum + this.#lineSumOfSums) % ADLER_MODULUS;
      this.#sum = (this.#sum + this.#lineSum) % ADLER_MODULUS;
    }
    this.#lineSum = this.#lineSumOfSums = 0;
  }

  /** The whole stream, valid until the next `begin`. */
  finish(): Uint8Array {
    const out = this.#out;
    this.#put(symbolCode(END_OF_BLOCK));
    this.#put(7);
    out.view.setInt32(out.length, (this.#sumOfSums << 16) | this.#sum);
    out.length += 4;
    return out.written();
  }

  /** `bytes` is a multiple of 3, as the longest match is, so what is left over is never too short for a match. */
  #copy(bytes: number, distance: number): void {
    for (let left = bytes; left > 0; left -= LONGEST_MATCH) {
      this.#put(this.#lengths[Math.min(left, LONGEST_MATCH)]);
      this.#put(distance);
    }
  }

  #put(code: number): void {
    const out = this.#out;
    const bits = this.#pending | ((code >> 5) << this.#pendingBits);
    const count = this.#pendingBits + (code & 31);
    out.view.setInt32(out.length, bits, true);
    out.length += count >> 3;
    this.#pending = bits >> (count & 24);
    this.#pendingBits = count & 7;
  }
}

/** Huffman codes go out from their top bit, and all else from the bottom one. */
function huffman(value: number, length: number): number {
  let reversed = 0;
  for (let bit = 0; bit < length; bit++) reversed = (reversed << 1) | ((value >> bit) & 1);
  return (reversed << 5) | length;
}

function withExtra(code: number, extra: number, extraBits: number): number {
  return (code | ((extra & ((1 << extraBits) - 1)) << (5 + (code & 31)))) + extraBits;
}

function symbolCode(symbol: number): number {
  if (symbol < 144) return huffman(0x30 + symbol, 8);
  if (symbol < 256) return huffman(0x100 + symbol, 9);
  return symbol < 280 ? huffman(symbol - 256, 7) : huffman(0xc0 + symbol - 280, 8);
}

function lengthCode(length: number): number {
  if (length === LONGEST_MATCH) return symbolCode(285);
  const offset = Math.max(0, length - 3);
  const extraBits = Math.max(0, 29 - Math.clz32(offset));
  return withExtra(symbolCode(257 + 4 * extraBits + (offset >> extraBits)), offset, extraBits);
}

function distanceCode(distance: number): number {
  const offset = distance - 1;
  const extraBits = Math.max(0, 30 - Math.clz32(offset));
  return withExtra(huffman(2 * extraBits + (offset >> extraBits), 5), offset, extraBits);
}
