import { Cursor } from "./cursor.ts";
import { Mode, Modes } from "./modes.ts";
import type { Csi, ParserSink } from "./parser.ts";
import { applySgr } from "./pen.ts";
import type { Profile } from "./profiles.ts";
import { answerCsi, answerOsc, sizeReport } from "./queries.ts";
import { Screen } from "./screen.ts";

const SGR = "m".charCodeAt(0);
const CUP = "H".charCodeAt(0);
const MAX_TITLE_STACK = 10;
const MAX_REPEATS = 65535;
/** Replies past this many characters are dropped until they are taken, as by a full pipe. */
const MAX_UNREAD_REPLIES = 65536;

/** Gives sequences their meaning, after xterm's "Control Sequences". Any that it does not know do nothing. */
export class Interpreter implements ParserSink {
  readonly profile: Profile;
  screen: Screen;
  modes: Modes;
  title = "";
  directory = "";
  clipboard = "";
  bells = 0;
  replies = "";
  #cursor: Cursor;
  #translating = false;
  #lastPrinted = 0;
  #newlineReturns = false;
  readonly #titles: string[] = [];
  readonly #scrollbackLimit: number;

  constructor(cols: number, rows: number, scrollbackLimit: number, profile: Profile) {
    this.profile = profile;
    this.#scrollbackLimit = scrollbackLimit;
    this.screen = this.#newScreen(cols, rows);
    this.modes = new Modes(profile);
    this.#cursor = new Cursor(this.screen, this.modes);
  }

  resize(cols: number, rows: number): void {
    this.screen.resize(cols, rows);
    if (this.modes.isOn(Mode.sizeReports)) this.#reply(sizeReport(this.screen));
  }

  print(code: number): void {
    this.#lastPrinted = code;
    this.screen.print(this.#translating ? this.#cursor.translate(code) : code);
  }

  printAscii(bytes: Uint8Array, start: number, end: number): void {
    if (this.#translating) for (let at = start; at < end; at++) this.print(bytes[at]);
    else this.screen.printAscii(bytes, start, end);
    this.#lastPrinted = bytes[end - 1];
  }

  control(code: number): void {
    const { screen } = this;
    if (code === 0x0d) screen.col = 0;
    else if (code >= 0x0a && code <= 0x0c) {
      screen.lineFeed();
      if (this.#newlineReturns) screen.col = 0;
    } else if (code === 0x08) screen.moveTo(screen.cursorCol - 1, screen.row);
    else if (code === 0x09) this.#cursor.tab(1);
    else if (code === 0x07) this.bells++;
    else if (code === 0x0e || code === 0x0f) {
      this.#cursor.shift = 0x0f - code;
      this.#noteCharset();
    }
  }

  csi(csi: Csi): void {
    const plain = csi.prefix === "" && csi.intermediates === "";
    // Frames are nearly all these two, so they skip the lookup by name.
    if (plain && csi.final === SGR) applySgr(this.screen.pen, csi);
    else if (plain && csi.final === CUP) this.#cursor.goTo(csi.param(1, 1) - 1, csi.param(0, 1) - 1);
    else {
      const name = csi.prefix + csi.intermediates + String.fromCharCode(csi.final);
      if (!plain || !(this.#move(name, csi) || this.#edit(name, csi))) this.#configure(name, csi);
    }
  }

  esc(sequence: string): void {
    const { screen } = this;
    const cursor = this.#cursor;
    if (sequence === "7") cursor.save();
    else if (sequence === "8") cursor.restore();
    else if (sequence === "D" || sequence === "E") screen.lineFeed();
    else if (sequence === "M") screen.reverseLineFeed();
    else if (sequence === "H") cursor.setTabStop(true);
    else if (sequence === "c") this.#reset();
    else if (/^[()]/.test(sequence)) cursor.drawsLines[sequence[0] === "(" ? 0 : 1] = sequence[1] === "0";
    if (sequence === "E") screen.col = 0;
    this.#noteCharset();
  }

  osc(body: string): void {
    const [command] = body.split(";", 1);
    const text = body.slice(command.length + 1);
    if (command === "0" || command === "2") this.title = text;
    else if (command === "7") this.directory = text;
    else if (command === "52") this.#copy(text.slice(text.indexOf(";") + 1));
    else this.#reply(answerOsc(this, body));
  }

  /** No profile has sixel or Kitty graphics, so their strings are skipped. */
  dcs(): void {}
  apc(): void {}

  #move(name: string, csi: Csi): boolean {
    const { screen } = this;
    const count = csi.param(0, 1);
    if (name === "C" || name === "a") screen.moveTo(screen.col + count, screen.row);
    else if (name === "D") screen.moveTo(screen.cursorCol - count, screen.row);
    else if (name === "G" || name === "`") screen.moveTo(count - 1, screen.row);
    else if (name === "A" || name === "F") screen.moveRows(-count);
    else if (name === "B" || name === "E" || name === "e") screen.moveRows(count);
    else if (name === "d") this.#cursor.goTo(screen.col, count - 1);
    else if (name === "f") this.#cursor.goTo(csi.param(1, 1) - 1, count - 1);
    else if (name === "I" || name === "Z") this.#cursor.tab(name === "I" ? count : -count);
    else return false;
    if (name === "E" || name === "F") screen.col = 0;
    return true;
  }

  #edit(name: string, csi: Csi): boolean {
    const { screen } = this;
    const { cols, row, cursorCol: col } = screen;
    const { background } = screen.pen;
    const count = csi.param(0, 1);
    if (name === "K") this.#eraseInLine(csi.param(0));
    else if (name === "X") screen.editLine().erase(col, Math.min(col + count, cols), background);
    else if (name === "b") this.#repeat(count);
    else if (name === "J") this.#eraseInScreen(csi.param(0));
    else if (name === "@") screen.editLine().insert(col, count, background);
    else if (name === "P") screen.editLine().remove(col, count, background);
    else if (name === "S") screen.scrollUp(count, screen.top, true);
    else if (name === "T") screen.scrollDown(count, screen.top);
    else if (name !== "L" && name !== "M") return false;
    else if (row >= screen.top && row <= screen.bottom) {
      if (name === "L") screen.scrollDown(count, row);
      else screen.scrollUp(count, row, false);
      screen.col = 0;
    }
    return true;
  }

  #configure(name: string, csi: Csi): void {
    const first = csi.param(0);
    const values = csi.params.subarray(0, csi.length);
    if (name === "?h" || name === "?l") for (const mode of values) this.#setMode(mode, name === "?h");
    else if (name === "h" || name === "l") {
      if (values.includes(4)) this.screen.inserting = name === "h";
      if (values.includes(20)) this.#newlineReturns = name === "h";
    } else if (name === "r") this.#setRegion(csi.param(0, 1) - 1, csi.param(1, this.screen.rows) - 1);
    else if (name === "s" || name === "u") this.esc(name === "s" ? "7" : "8");
    else if (name === "?J") this.#eraseInScreen(first);
    else if (name === "?K") this.#eraseInLine(first);
    else if (name === "g" && first === 0) this.#cursor.setTabStop(false);
    else if (name === "g" && first === 3) this.#cursor.clearTabStops();
    else if (name === "!p") this.#softReset();
    else if (name === "t" && first === 22) {
      if (this.#titles.push(this.title) > MAX_TITLE_STACK) this.#titles.shift();
    } else if (name === "t" && first === 23) this.title = this.#titles.pop() ?? this.title;
    else if (/^[<=>]u$/.test(name) && this.profile.kittyKeyboard) {
      this.modes.changeKeyboard(this.screen.isAlternate, csi.prefix, first, csi.param(1));
    } else this.#reply(answerCsi(this, name, csi));
  }

  #eraseInLine(part: number): void {
    if (part > 2) return;
    const { screen } = this;
    const line = screen.editLine();
    line.erase(part === 0 ? screen.col : 0, part === 1 ? screen.col + 1 : screen.cols, screen.pen.background);
  }

  #eraseInScreen(part: number): void {
    const { screen } = this;
    if (part === 3) screen.scrollback.clear();
    if (part > 2) return;
    this.#eraseInLine(part);
    if (part !== 0) screen.eraseRows(0, screen.row);
    if (part !== 1) screen.eraseRows(screen.row + 1, screen.rows);
  }

  #repeat(count: number): void {
    if (this.#lastPrinted === 0) return;
    for (let left = Math.min(count, MAX_REPEATS); left > 0; left--) this.print(this.#lastPrinted);
  }

  #setRegion(top: number, bottom: number): void {
    const { screen } = this;
    const last = Math.min(bottom, screen.rows - 1);
    if (top >= last) return;
    screen.top = top;
    screen.bottom = last;
    this.#cursor.goTo(0, 0);
  }

  #setMode(mode: number, on: boolean): void {
    const { screen, modes } = this;
    if (!modes.knows(mode)) return;
    modes.set(mode, on);
    if (mode === Mode.autowrap) screen.autowrap = on;
    else if (mode === Mode.origin) this.#cursor.goTo(0, 0);
    else if (mode === Mode.sizeReports && on) this.#reply(sizeReport(screen));
    else if (mode === Mode.savedCursor) this.esc(on ? "7" : "8");
    else if (mode === Mode.alternate || mode === Mode.clearedAlternate) {
      if (mode === Mode.clearedAlternate && !on && screen.isAlternate) screen.eraseRows(0, screen.rows);
      screen.useAlternate(on);
    } else if (mode === Mode.fullAlternate) {
      if (on) this.esc("7");
      screen.useAlternate(on);
      if (on) screen.eraseRows(0, screen.rows);
      else this.esc("8");
    }
  }

  #softReset(): void {
    Object.assign(this.screen, { top: 0, bottom: this.screen.rows - 1, inserting: false });
    this.#setMode(Mode.applicationCursor, false);
    this.#setMode(Mode.autowrap, true);
    this.#setMode(Mode.cursorVisible, true);
    this.#cursor.reset();
    this.#noteCharset();
  }

  #reset(): void {
    this.screen = this.#newScreen(this.screen.cols, this.screen.rows);
    this.modes = new Modes(this.profile);
    this.#cursor = new Cursor(this.screen, this.modes);
    this.#newlineReturns = false;
    this.#lastPrinted = 0;
  }

  #newScreen(cols: number, rows: number): Screen {
    const screen = new Screen(cols, rows, this.#scrollbackLimit);
    screen.joinsGraphemes = this.profile.joinsGraphemes;
    return screen;
  }

  #noteCharset(): void {
    this.#translating = this.#cursor.drawsLines[this.#cursor.shift];
  }

  #copy(base64: string): void {
    if (base64 === "?") return;
    try {
      this.clipboard = new TextDecoder().decode(Uint8Array.fromBase64(base64));
    } catch {
      // As in xterm, anything that is not base64 clears the clipboard.
      this.clipboard = "";
    }
  }

  #reply(text: string): void {
    if (this.replies.length < MAX_UNREAD_REPLIES) this.replies += text;
  }
}
