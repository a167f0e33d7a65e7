import { INDEXED } from "../core/cell-grid.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "./input-modes.ts";
import { Mode, type Modes } from "./modes.ts";
import { BACKGROUND, FOREGROUND, resolveColor } from "./palette.ts";
import type { Csi } from "./parser.ts";
import type { Profile } from "./profiles.ts";
import type { Screen } from "./screen.ts";

/** What a terminal consults to answer. */
interface Answerer {
  readonly profile: Profile;
  readonly screen: Screen;
  readonly modes: Modes;
}

/** The answer to a CSI query, or `""`. `name` is its prefix, intermediates and final byte. */
export function answerCsi({ profile, screen, modes }: Answerer, name: string, csi: Csi): string {
  const subject = csi.param(0);
  if (!profile.attributes) return "";
  if (name === "c" && subject === 0) return `\x1b[?${profile.attributes}c`;
  if (name === "n" && subject === 5) return "\x1b[0n";
  if (name === "n" && subject === 6) {
    return `\x1b[${screen.row + 1 - (modes.isOn(Mode.origin) ? screen.top : 0)};${screen.cursorCol + 1}R`;
  }
  if (!profile.version) return "";
  if (name === ">q" && subject === 0) return `\x1bP>|${profile.version}\x1b\\`;
  if (name === "?$p") return `\x1b[?${subject};${modes.knows(subject) ? (modes.isOn(subject) ? 1 : 2) : 0}$y`;
  if (name === "?u" && profile.kittyKeyboard) return `\x1b[?${modes.input(screen.isAlternate).keyboardFlags}u`;
  if (name === "t" && subject === 14) return `\x1b[4;${screen.rows * CELL_HEIGHT};${screen.cols * CELL_WIDTH}t`;
  if (name === "t" && subject === 16) return `\x1b[6;${CELL_HEIGHT};${CELL_WIDTH}t`;
  if (name === "t" && subject === 18) return `\x1b[8;${screen.rows};${screen.cols}t`;
  return "";
}

/** The answer to an OSC question about a colour, or `""`. */
export function answerOsc({ profile }: Answerer, body: string): string {
  const [, subject, slot] = /^(1[01]|4;(\d{1,3}));\?$/.exec(body) ?? [];
  if (!subject || !profile.version || Number(slot) > 255) return "";
  const color = slot ? resolveColor(INDEXED | Number(slot), 0) : subject === "10" ? FOREGROUND : BACKGROUND;
  const channels = [16, 8, 0].map((shift) => (((color >> shift) & 255) * 0x101).toString(16).padStart(4, "0"));
  return `\x1b]${subject};rgb:${channels.join("/")}\x1b\\`;
}

/** The report that mode 2048 asks for. */
export function sizeReport({ cols, rows }: Screen): string {
  return `\x1b[48;${rows};${cols};${rows * CELL_HEIGHT};${cols * CELL_WIDTH}t`;
}
