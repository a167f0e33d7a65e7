import { type IUnicodeVersionProvider, Terminal } from "@xterm/headless";
import { codePointWidth, graphemes, graphemeWidth } from "../../cells/text-width.ts";
import type { InputModes } from "../../vt/input-modes.ts";
import { BROWSER_CAPABILITIES } from "./capabilities.ts";

const PIXEL_MOUSE = 1016;
const CLIPBOARD = 52;
/** Ends a pile of marks, whose every addition is segmented again. */
const MAX_GRAPHEME_LENGTH = 256;

/** What a terminal tells its window. */
export interface EmulatorListener {
  reply(bytes: Uint8Array): void;
  title(text: string): void;
  copy(text: string): void;
}

/** xterm.js, set up to agree with the engine. It reads the session's output and holds the cells. */
export class Emulator {
  readonly terminal: Terminal = new Terminal({ scrollback: 0, allowProposedApi: true, logLevel: "off" });
  #isMouseInPixels = false;

  constructor({ reply, title, copy }: EmulatorListener) {
    const { terminal } = this;
    const widths = engineWidths();
    terminal.unicode.register(widths);
    terminal.unicode.activeVersion = widths.version;
    terminal.onData((text) => text && reply(new TextEncoder().encode(text)));
    terminal.onTitleChange(title);
    terminal.parser.registerOscHandler(CLIPBOARD, (request) => {
      copy(new TextDecoder().decode(Uint8Array.fromBase64(request.slice(request.indexOf(";") + 1))));
      return true;
    });
    for (const final of "hl") {
      terminal.parser.registerCsiHandler({ prefix: "?", final }, (modes) => {
        if (modes.includes(PIXEL_MOUSE)) this.#isMouseInPixels = final === "h";
        return false;
      });
    }
  }

  /** What the session has asked for. xterm.js has no Kitty keyboard, so the host gives that without being asked. */
  get modes(): InputModes {
    const { mouseTrackingMode, sendFocusMode, bracketedPasteMode } = this.terminal.modes;
    return {
      keyboardFlags: BROWSER_CAPABILITIES.keyboardFlags,
      applicationCursor: false,
      mouseTracking: mouseTrackingMode === "none" ? "off" : "motion",
      mouseEncoding: this.#isMouseInPixels ? "pixels" : "sgr",
      focusReports: sendFocusMode,
      bracketedPaste: bracketedPasteMode,
    };
  }

  /** Reads output, and calls back when the cells show it. */
  write(bytes: Uint8Array, done: () => void): void {
    // Output that follows input is read at once. Any other waits for a timer, and so would miss this frame.
    this.terminal.input("", true);
    this.terminal.write(bytes.slice(), done);
  }
}

/** The engine's own widths and graphemes, in place of xterm.js's tables from Unicode 6. */
function engineWidths(): IUnicodeVersionProvider {
  let grapheme = "";
  return {
    version: "glyphcade",
    wcwidth: codePointWidth,
    // The result has a bit to say that it is not the first, two for the width, and one for joining the cell before.
    charProperties(code, preceding) {
      const character = String.fromCodePoint(code);
      const standsAlone = preceding === 0 || code < 0xa9 || (code >= 0x2500 && code < 0x25aa);
      const joins =
        !standsAlone && grapheme.length < MAX_GRAPHEME_LENGTH && [...graphemes(grapheme + character)].length === 1;
      grapheme = joins ? grapheme + character : character;
      return 8 | ((joins ? graphemeWidth(grapheme) : codePointWidth(code)) << 1) | Number(joins);
    },
  };
}
