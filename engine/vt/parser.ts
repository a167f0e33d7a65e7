/** The most parameters kept from one sequence, as in xterm. Later ones are dropped. */
const MAX_PARAMS = 32;
const MAX_PARAM_VALUE = 0x7fffffff;
/** A longer OSC, DCS or APC string is dropped whole. */
const MAX_STRING_BYTES = 1024 * 1024;
const MAX_INTERMEDIATES = 2;

const BEL = 0x07;
const CAN = 0x18;
const SUB = 0x1a;
const ESC = 0x1b;
const DEL = 0x7f;
const REPLACEMENT = 0xfffd;

const GROUND = 0;
const UTF8 = 1;
const ESCAPE = 2;
const CSI = 3;
const STRING = 4;

/** Which sink method gets the string that each byte after ESC starts. SOS and PM strings go nowhere. */
const STRING_KINDS: Readonly<Record<string, "osc" | "dcs" | "apc" | "none">> = {
  "]": "osc",
  P: "dcs",
  _: "apc",
  X: "none",
  "^": "none",
};

/** One control sequence. The parser reuses it, so it is valid only during the call that reports it. */
export class Csi {
  /** One of `<=>?`, or `""`. */
  prefix = "";
  intermediates = "";
  /** The final byte. */
  final = 0;
  /** The first `length` are valid. One that was left out is 0. */
  readonly params = new Int32Array(MAX_PARAMS);
  length = 0;
  /** Bit n is set when parameter n follows a colon, and so belongs to the one before it. */
  subParams = 0;

  /** A parameter, or `fallback` if it is missing or 0. */
  param(index: number, fallback = 0): number {
    return (index < this.length && this.params[index]) || fallback;
  }

  /** Whether a parameter follows a colon. */
  isSubParam(index: number): boolean {
    return index < this.length && (this.subParams & (1 << index)) !== 0;
  }
}

/** What a parser reports to. */
export interface ParserSink {
  print(code: number): void;
  /** A run of printable ASCII. A sink without this gets `print` for each byte. */
  printAscii?(bytes: Uint8Array, start: number, end: number): void;
  control(code: number): void;
  csi(sequence: Csi): void;
  /** All that follows ESC: `"7"`, `"(0"`. */
  esc(sequence: string): void;
  /** A string's body, without its introducer and terminator. */
  osc(body: string): void;
  dcs(body: string): void;
  apc(body: string): void;
}

/**
 * Splits a terminal's UTF-8 input into characters and sequences (ECMA-48). It keeps its place between calls, holds a
 * bounded amount and throws nothing of its own. As in most UTF-8 terminals, C1 controls are ignored.
 */
export class Parser {
  readonly #sink: ParserSink;
  readonly #csi = new Csi();
  #state = GROUND;
  /** The code point or the parameter being read. */
  #value = 0;
  #bytesLeft = 0;
  #leastCode = 0;
  #paramIndex = 0;
  #csiIsEmpty = true;
  #intermediates = "";
  #malformed = false;
  #stringKind: (typeof STRING_KINDS)[string] = "none";
  #string = new Uint8Array(64);
  #stringLength = 0;

  constructor(sink: ParserSink) {
    this.#sink = sink;
  }

  /** Reads some bytes, which may start or end anywhere in a sequence. */
  feed(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; ) {
      const state = this.#state;
      if (state === GROUND) at = this.#readGround(bytes, at);
      else if (state === CSI) at = this.#readCsi(bytes, at);
      else if (state === STRING) at = this.#readString(bytes, at);
      else if (state === ESCAPE) this.#readEscape(bytes[at++]);
      else if (this.#continueUtf8(bytes[at])) at++;
    }
  }

  /** Frames are short texts between CSI sequences, so both are read here without a trip through `feed`. */
  #readGround(bytes: Uint8Array, start: number): number {
    const sink = this.#sink;
    const end = bytes.length;
    let at = start;
    while (at < end) {
      const byte = bytes[at++];
      if (byte === ESC) {
        if (at < end && bytes[at] === 0x5b) {
          this.#startCsi();
          at = this.#readCsi(bytes, at + 1);
        } else this.#startEscape();
        if (this.#state !== GROUND) break;
      } else if (byte < 0x20) sink.control(byte);
      else if (byte < DEL) {
        const first = at - 1;
        if (sink.printAscii) while (at < end && bytes[at] >= 0x20 && bytes[at] < DEL) at++;
        if (at - first > 1) sink.printAscii?.(bytes, first, at);
        else sink.print(byte);
      } else if (byte > 0xe0 && byte < 0xed && at + 1 < end && isTrailing(bytes[at]) && isTrailing(bytes[at + 1])) {
        // U+1000 to U+CFFF, which holds the blocks, braille and CJK, has no invalid forms to check for.
        sink.print(((byte & 0x0f) << 12) | ((bytes[at] & 0x3f) << 6) | (bytes[at + 1] & 0x3f));
        at += 2;
      } else if (byte > DEL) {
        this.#startUtf8(byte);
        while (this.#state === UTF8 && at < end && this.#continueUtf8(bytes[at])) at++;
        if (this.#state !== GROUND) break;
      }
    }
    return at;
  }

  #startUtf8(lead: number): void {
    if (lead < 0xc2 || lead > 0xf4) {
      this.#sink.print(REPLACEMENT);
      return;
    }
    this.#state = UTF8;
    this.#bytesLeft = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    this.#leastCode = lead < 0xe0 ? 0x80 : lead < 0xf0 ? 0x800 : 0x10000;
    this.#value = lead & (0x3f >> this.#bytesLeft);
  }

  /** Says whether the byte belonged to the character. */
  #continueUtf8(byte: number): boolean {
    if (!isTrailing(byte)) {
      this.#state = GROUND;
      this.#sink.print(REPLACEMENT);
      return false;
    }
    const code = (this.#value << 6) | (byte & 0x3f);
    this.#value = code;
    if (--this.#bytesLeft > 0) return true;
    this.#state = GROUND;
    if (code < this.#leastCode || code > 0x10ffff || (code & ~0x7ff) === 0xd800) this.#sink.print(REPLACEMENT);
    else if (code >= 0xa0) this.#sink.print(code);
    return true;
  }

  #startEscape(): void {
    this.#state = ESCAPE;
    this.#intermediates = "";
    this.#malformed = false;
  }

  #readEscape(byte: number): void {
    if (byte < 0x30 || byte >= DEL) {
      this.#readOther(byte);
      return;
    }
    const sequence = this.#intermediates + String.fromCharCode(byte);
    if (sequence === "[") this.#startCsi();
    else if (Object.hasOwn(STRING_KINDS, sequence)) {
      this.#state = STRING;
      this.#stringKind = STRING_KINDS[sequence];
      this.#stringLength = 0;
    } else {
      this.#state = GROUND;
      if (sequence !== "\\" && !this.#malformed) this.#sink.esc(sequence);
    }
  }

  /** An intermediate, or a byte that is no part of the sequence that it came in. */
  #readOther(byte: number): void {
    if (byte === ESC) this.#startEscape();
    else if (byte === CAN || byte === SUB || byte > DEL) this.#state = GROUND;
    else if (byte < 0x20) this.#sink.control(byte);
    else if (byte === DEL) return;
    else if (this.#intermediates.length < MAX_INTERMEDIATES) this.#intermediates += String.fromCharCode(byte);
    else this.#malformed = true;
  }

  #startCsi(): void {
    this.#state = CSI;
    this.#value = 0;
    this.#paramIndex = 0;
    this.#csiIsEmpty = true;
    this.#intermediates = "";
    this.#malformed = false;
    this.#csi.prefix = "";
    this.#csi.subParams = 0;
  }

  #readCsi(bytes: Uint8Array, start: number): number {
    const csi = this.#csi;
    const params = csi.params;
    const end = bytes.length;
    let value = this.#value;
    let index = this.#paramIndex;
    let at = start;
    // Most of a frame's bytes pass through this loop, so it touches only locals and leaves all rare cases for later.
    for (; at < end; at++) {
      const digit = bytes[at] - 0x30;
      if (digit >>> 0 < 10) value = value < 100_000_000 ? value * 10 + digit : MAX_PARAM_VALUE;
      else if (digit === 11 || digit === 10) {
        if (index < MAX_PARAMS) params[index++] = value;
        if (digit === 10 && index < MAX_PARAMS) csi.subParams |= 1 << index;
        value = 0;
      } else break;
    }
    if (at > start) {
      this.#csiIsEmpty = false;
      if (this.#intermediates !== "") this.#malformed = true;
    }
    const byte = at < end ? bytes[at] : -1;
    if (byte >= 0x40 && byte < DEL) {
      if (index < MAX_PARAMS && !this.#csiIsEmpty) params[index++] = value;
      csi.length = index;
      csi.final = byte;
      csi.intermediates = this.#intermediates;
      this.#state = GROUND;
      if (!this.#malformed) this.#sink.csi(csi);
      return at + 1;
    }
    this.#value = value;
    this.#paramIndex = index;
    if (byte < 0) return at;
    if (byte < 0x30 || byte >= DEL) this.#readOther(byte);
    else if (this.#csiIsEmpty && csi.prefix + this.#intermediates === "") csi.prefix = String.fromCharCode(byte);
    else this.#malformed = true;
    return at + 1;
  }

  #readString(bytes: Uint8Array, start: number): number {
    let at = start;
    while (at < bytes.length && bytes[at] >= 0x20) at++;
    this.#keep(bytes.subarray(start, at));
    if (at === bytes.length) return at;

    const byte = bytes[at];
    const kind = this.#stringKind;
    if (byte === CAN || byte === SUB) this.#state = GROUND;
    else if (byte === ESC || (byte === BEL && kind === "osc")) {
      // As in DEC's terminals, ESC ends a string at once, and the backslash of ST is then a sequence with no effect.
      if (byte === ESC) this.#startEscape();
      else this.#state = GROUND;
      if (kind !== "none") this.#sink[kind](new TextDecoder().decode(this.#string.subarray(0, this.#stringLength)));
    }
    return at + 1;
  }

  #keep(part: Uint8Array): void {
    const length = this.#stringLength + part.length;
    if (length > MAX_STRING_BYTES) this.#stringKind = "none";
    if (this.#stringKind === "none") return;
    if (length > this.#string.length) {
      const larger = new Uint8Array(Math.min(2 * length, MAX_STRING_BYTES));
      larger.set(this.#string);
      this.#string = larger;
    }
    this.#string.set(part, this.#stringLength);
    this.#stringLength = length;
  }
}

/** Whether a byte continues a UTF-8 character. */
function isTrailing(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}
