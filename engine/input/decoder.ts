import type { InputEvent, Reply } from "../core/input-event.ts";
import { MOD, plainKey, printable } from "./key-events.ts";
import { Paste } from "./paste.ts";
import { csiEvent, mouseEvent, ss3Event } from "./sequences.ts";
import { isCtrl } from "./shortcuts.ts";
import { Win32Keys } from "./win32-keys.ts";

/** How long after the last byte to call `flush`, which tells the Escape key from the start of a sequence. */
export const ESCAPE_TIMEOUT_MS = 30;

const BEL = 0x07;
const ESC = 0x1b;
/** A longer sequence is read to its end and dropped. */
const MAX_SEQUENCE = 4096;
/** No keystroke takes more bytes than this. */
const MAX_KEYSTROKE = 32;
const SMALLEST_OF_UTF8_LENGTH = [0, 0x80, 0x800, 0x10000];
const REPLY_FINALS = "cmnRStuxy";
/** Each kind of string by its introducer, with what replies begin with. Anything else is that key with Alt. */
const STRINGS: Readonly<Record<string, { kind: Reply["kind"]; start: RegExp }>> = {
  "]": { kind: "osc", start: /\d/ },
  P: { kind: "dcs", start: /[\d>!=$+]/ },
  _: { kind: "apc", start: /G/ },
};

type State = "ground" | "escape" | "csi" | "ss3" | "x10" | "string" | "stringEscape";

/**
 * Turns a terminal's bytes into events. Any split of the bytes gives the same events, and no bytes make it throw.
 *
 * ```ts
 * import { InputDecoder } from "glyphcade/terminal";
 *
 * const [event] = new InputDecoder().feed(new TextEncoder().encode("\x1b[A"));
 * ```
 */
export class InputDecoder {
  readonly #onReply: ((reply: Reply) => void) | undefined;
  readonly #win32 = new Win32Keys();
  #events: InputEvent[] = [];
  #state: State = "ground";
  /** The character after ESC, and all that followed it, a character for each byte. */
  #introducer = "";
  #body = "";
  /** Whether another ESC came first: Alt if a key follows, or else the Escape key. */
  #prefixed = false;
  /** Whether the timeout fell inside this sequence. A slow link may still bring the rest, or it may never come. */
  #stalled = false;
  /** Whether the timeout fell straight after an ESC, which therefore cannot mean Alt. */
  #escapeSpent = false;
  #paste: Paste | undefined;
  #utf8 = { code: 0, missing: 0, smallest: 0, bits: 0 };
  /** The first bytes since the last timeout, which show whether someone is typing into an unfinished sequence. */
  #burst: number[] = [];

  /** `onReply` gets the terminal's answers to queries, which are never events. */
  constructor(options: { onReply?: (reply: Reply) => void } = {}) {
    this.#onReply = options.onReply;
  }

  /** Whether `flush` is due once no byte has come for `ESCAPE_TIMEOUT_MS`. */
  get pending(): boolean {
    return this.#burst.length > 0 && (this.#state !== "ground" || this.#paste !== undefined);
  }

  /** The events that these bytes complete. */
  feed(bytes: Uint8Array): InputEvent[] {
    this.#burst.push(...bytes.subarray(0, MAX_KEYSTROKE + 1 - this.#burst.length));
    for (let at = 0; at < bytes.length; ) {
      if (this.#paste) {
        at = this.#paste.read(bytes, at, this.#events);
        if (this.#paste.ended) this.#leavePaste();
      } else this.#read(bytes[at++]);
    }
    return this.#takeEvents();
  }

  /** The escape timeout: the events that were waiting to see whether more would follow. */
  flush(): InputEvent[] {
    if (!this.pending) return [];
    const burst = Uint8Array.from(this.#burst);
    this.#burst = [];
    if (this.#paste) this.#timeOutPaste(this.#paste, burst);
    else if (this.#state === "escape") {
      this.#events.push(plainKey(ESC, this.#prefixed ? MOD.alt : 0));
      this.#reset();
      this.#escapeSpent = true;
    } else if (this.#state === "stringEscape" || (this.#state === "string" && this.#body !== "")) {
      this.#timeOutString(burst);
    } else if (this.#body === "" && this.#state !== "x10") {
      const mayResume = this.#state === "csi" && !this.#escapeSpent;
      this.#introducerAsKey();
      if (mayResume) this.#state = "csi";
      this.#stalled = mayResume;
    } else if (this.#state === "ss3") this.#finish();
    else this.#stalled = true;
    return this.#takeEvents();
  }

  #takeEvents(): InputEvent[] {
    const events = this.#events;
    this.#events = [];
    return events;
  }

  #read(byte: number): void {
    if (this.#state === "ground") this.#readGround(byte);
    else if (this.#state === "escape") this.#readEscape(byte);
    else if (this.#state === "csi") this.#readCsi(byte);
    else if (this.#state === "ss3") this.#readSs3(byte);
    else if (this.#state === "x10") this.#readX10(byte);
    else this.#readString(byte);
  }

  #readGround(byte: number): void {
    if (this.#escapeSpent && byte === 0x5b) {
      this.#state = "csi";
      this.#introducer = "[";
      return;
    }
    this.#escapeSpent = false;
    if (byte === ESC) {
      this.#state = "escape";
      this.#utf8.missing = 0;
    } else this.#readCharacter(byte, 0);
  }

  /** Decodes UTF-8 by hand, because sequences interrupt it and mouse reports hold raw bytes. Bad bytes are dropped. */
  #readCharacter(byte: number, bits: number): void {
    const utf8 = this.#utf8;
    if (byte < 0x80) {
      utf8.missing = 0;
      this.#events.push(plainKey(byte, bits));
    } else if (byte >= 0xc0) {
      const missing = byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : byte < 0xf8 ? 3 : 0;
      this.#utf8 = { code: byte & (0x3f >> missing), missing, smallest: SMALLEST_OF_UTF8_LENGTH[missing], bits };
    } else if (utf8.missing > 0) {
      utf8.code = (utf8.code << 6) | (byte & 0x3f);
      if (--utf8.missing === 0 && utf8.code >= utf8.smallest && printable(utf8.code)) {
        this.#events.push(plainKey(utf8.code, utf8.bits));
      }
    }
  }

  #readEscape(byte: number): void {
    const character = String.fromCharCode(byte);
    if (byte === ESC) {
      if (this.#prefixed) this.#events.push(plainKey(ESC, MOD.alt));
      this.#prefixed = !this.#prefixed;
    } else if (character === "[" || character === "O" || character in STRINGS) {
      this.#introducer = character;
      this.#state = character === "[" ? "csi" : character === "O" ? "ss3" : "string";
    } else {
      this.#finish();
      this.#readCharacter(byte, MOD.alt);
    }
  }

  #readCsi(byte: number): void {
    const character = String.fromCharCode(byte);
    const body = this.#body;
    if (body === "" && (this.#stalled || this.#escapeSpent) && !/[\d<>?A-D]/.test(character)) this.#abandon(byte);
    else if (byte < 0x20 || byte > 0x7e) this.#abandon(byte);
    else if (body === "" && character === "M") this.#state = "x10";
    else if (continuesCsi(body, character)) this.#append(character);
    else this.#endCsi(body, character);
  }

  #endCsi(body: string, final: string): void {
    if (body === "200" && final === "~") {
      this.#finish();
      this.#paste = new Paste();
      return;
    }
    const fits = body.length < MAX_SEQUENCE;
    const alt = this.#prefixed ? MOD.alt : 0;
    const event = !fits ? undefined : final === "_" ? this.#win32.read(body) : csiEvent(body, final, alt);
    const isReply = fits && !event && REPLY_FINALS.includes(final) && /^[\d?>=]/.test(body);
    if (event?.type === "key" && final !== "_") this.#prefixed = false;
    // After a stall, a letter that makes no sense as an ending was typed.
    if (this.#stalled && !event && !isReply && /[a-z]/.test(final)) this.#abandon(final.charCodeAt(0));
    else this.#finish(event);
    if (isReply) this.#onReply?.({ kind: "csi", body: body + final });
  }

  #readSs3(byte: number): void {
    const character = String.fromCharCode(byte);
    if (/[\d;]/.test(character)) {
      this.#append(character);
      return;
    }
    const event = ss3Event(this.#body, character, this.#prefixed ? MOD.alt : 0);
    if (event) {
      this.#prefixed = false;
      this.#finish(event);
    } else this.#abandon(byte);
  }

  #readX10(byte: number): void {
    // A place past the encoding's limit is sent as 0. No other control byte belongs in a report.
    if (byte > 0 && byte < 0x20) {
      this.#abandon(byte);
      return;
    }
    this.#append(String.fromCharCode(byte));
    if (this.#body.length < 3) return;
    const [code, x, y] = Array.from(this.#body, (character) => (character.charCodeAt(0) || 256) - 32);
    this.#finish(mouseEvent(code, x, y, false));
  }

  #readString(byte: number): void {
    const character = String.fromCharCode(byte);
    const { kind, start } = STRINGS[this.#introducer];
    if (this.#body === "" && !start.test(character)) this.#abandon(byte);
    else if (this.#state === "stringEscape" ? character === "\\" : byte === BEL) {
      const bytes = Uint8Array.from(this.#body, (each) => each.charCodeAt(0));
      this.#finish();
      if (bytes.length < MAX_SEQUENCE) this.#onReply?.({ kind, body: new TextDecoder().decode(bytes) });
    } else if (this.#state === "stringEscape") {
      const state = this.#escapeSpent ? "ground" : "escape";
      this.#finish();
      this.#state = state;
      this.#read(byte);
    } else if (byte === ESC) this.#state = "stringEscape";
    else if (byte < 0x20) this.#abandon(byte);
    else this.#append(character);
  }

  /** A reply may come in slow pieces, but a lone keystroke between two silences means that it will never end. */
  #timeOutString(burst: Uint8Array): void {
    const keystroke = this.#stalled ? loneKeystroke(burst) : undefined;
    this.#stalled = true;
    this.#escapeSpent = this.#state === "stringEscape";
    if (keystroke) this.#finish(keystroke);
  }

  /** Nothing in a paste is a key, except Ctrl+C alone between two silences: the way out when its end was lost. */
  #timeOutPaste(paste: Paste, burst: Uint8Array): void {
    const keystroke = this.#stalled ? loneKeystroke(burst) : undefined;
    this.#stalled = true;
    if (!keystroke || !isCtrl(keystroke, "c")) return;
    paste.end(this.#events, burst.length);
    this.#leavePaste();
    this.#events.push(keystroke);
  }

  #leavePaste(): void {
    this.#paste = undefined;
    this.#reset();
  }

  #append(character: string): void {
    if (this.#body.length < MAX_SEQUENCE) this.#body += character;
  }

  /** Gives up on a sequence, and reads afresh the byte that cannot belong to it. */
  #abandon(byte: number): void {
    if (this.#body === "" && !this.#stalled && this.#state !== "x10") this.#introducerAsKey();
    else this.#finish();
    this.#readGround(byte);
  }

  #introducerAsKey(): void {
    this.#finish(plainKey(this.#introducer.charCodeAt(0), this.#escapeSpent ? 0 : MOD.alt));
  }

  #finish(event?: InputEvent): void {
    if (this.#prefixed) this.#events.push(plainKey(ESC, 0));
    if (event) this.#events.push(event);
    this.#reset();
  }

  #reset(): void {
    this.#state = "ground";
    this.#body = "";
    this.#prefixed = this.#stalled = this.#escapeSpent = false;
  }
}

/** ECMA-48 ends a CSI at the first byte from `@` up. These are the terminals' departures from that. */
function continuesCsi(body: string, character: string): boolean {
  if (body === "[") return false;
  // The Linux console's function keys have a second bracket.
  if (character === "[") return body === "";
  // rxvt ends a shifted key with `$`, which elsewhere comes before a reply's final byte.
  if (character === "$") return !/^\d{1,2}$/.test(body);
  // xterm.js has sent NaN as a mouse position.
  return character < "@" || (body[0] === "<" && (character === "N" || character === "a"));
}

/** The key that these bytes begin with, if they are no more than the events of one keystroke. */
function loneKeystroke(bytes: Uint8Array): InputEvent | undefined {
  if (bytes.length > MAX_KEYSTROKE) return undefined;
  const events = new InputDecoder().feed(bytes);
  const presses = events.filter((event) => event.type !== "key" || event.action !== "release");
  return presses.length === 1 && presses[0].type === "key" ? presses[0] : undefined;
}
