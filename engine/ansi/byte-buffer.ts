/** Output under construction. It is reused from frame to frame, and hot loops write straight into `view`. */
export class ByteBuffer {
  bytes = new Uint8Array(1024);
  view = new DataView(this.bytes.buffer);
  length = 0;
  readonly #encoder = new TextEncoder();

  /** Makes room for `count` more bytes, and for the spare ones that writing a word at a time leaves behind them. */
  reserve(count: number): void {
    const needed = this.length + count + 4;
    if (needed <= this.bytes.length) return;
    const grown = new Uint8Array(Math.max(needed, this.bytes.length * 2));
    grown.set(this.written());
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }

  /** Appends text as UTF-8. */
  text(text: string): void {
    this.reserve(text.length * 3);
    this.length += this.#encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  /** What has been written, sharing this buffer's memory. */
  written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}
