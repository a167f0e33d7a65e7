/** As much of Node's `Buffer` as reading a PNG takes. In a page, only the PNG reader is given it. */
export class Buffer extends Uint8Array {
  static alloc(length: number): Buffer {
    return new Buffer(new ArrayBuffer(length));
  }

  static concat(pieces: readonly Uint8Array[]): Buffer {
    const whole = Buffer.alloc(pieces.reduce((length, piece) => length + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
      whole.set(piece, at);
      at += piece.length;
    }
    return whole;
  }

  static override from(source: unknown, start?: unknown, length?: unknown): Buffer {
    if (typeof source === "string") return Buffer.concat([new TextEncoder().encode(source)]);
    return new Buffer(source as ArrayBuffer, start as number, length as number);
  }

  /** A view, as in Node. A copy for each row would make reading quadratic. */
  override slice(start?: number, end?: number): Uint8Array<ArrayBuffer> {
    return this.subarray(start, end) as Uint8Array<ArrayBuffer>;
  }

  readUInt16BE(at: number): number {
    return (this[at] << 8) | this[at + 1];
  }

  readInt32BE(at: number): number {
    return (this.readUInt16BE(at) << 16) | this.readUInt16BE(at + 2);
  }

  readUInt32BE(at: number): number {
    return this.readInt32BE(at) >>> 0;
  }
}
