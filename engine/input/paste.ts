import type { InputEvent } from "../core/input-event.ts";

/** A longer paste arrives as several events, cut at the same places however it was read. */
const PIECE_BYTES = 1024 * 1024;
const END = "\x1b[201~";
const ESC = 0x1b;

/** Collects the text of one bracketed paste. */
export class Paste {
  /** Whether the closing bracket has been read. */
  ended = false;
  readonly #utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  #text = "";
  #room = PIECE_BYTES;
  /** How much of the closing bracket the last bytes matched. */
  #matched = 0;

  /** Reads from `start` until the paste or the bytes end, and says where it stopped. */
  read(bytes: Uint8Array, start: number, events: InputEvent[]): number {
    let at = start;
    // Bytes before `start` that looked like the closing bracket were held back.
    let heldBack = this.#matched;
    let matched = heldBack;
    while (at < bytes.length && matched < END.length) {
      if (matched === 0) {
        const next = bytes.indexOf(ESC, at);
        at = next < 0 ? bytes.length : next + 1;
        matched = next < 0 ? 0 : 1;
      } else if (bytes[at] === END.charCodeAt(matched)) {
        at++;
        matched++;
      } else {
        if (heldBack > 0) this.#add(new TextEncoder().encode(END.slice(0, heldBack)), events);
        heldBack = matched = 0;
      }
    }
    if (heldBack === 0) this.#add(bytes.subarray(start, at - matched), events);
    this.#matched = matched;
    if (matched === END.length) this.end(events);
    return at;
  }

  /** Delivers what is left, without its last `unwanted` characters. */
  end(events: InputEvent[], unwanted = 0): void {
    const text = this.#text + this.#utf8.decode();
    events.push({ type: "paste", text: text.slice(0, Math.max(0, text.length - unwanted)) });
    this.ended = true;
  }

  #add(bytes: Uint8Array, events: InputEvent[]): void {
    for (let at = 0; at < bytes.length; ) {
      if (this.#room === 0) {
        events.push({ type: "paste", text: this.#text });
        this.#text = "";
        this.#room = PIECE_BYTES;
      }
      const part = bytes.subarray(at, at + this.#room);
      this.#text += this.#utf8.decode(part, { stream: true });
      this.#room -= part.length;
      at += part.length;
    }
  }
}
