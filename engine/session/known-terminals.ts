import type { Capabilities } from "../core/capabilities.ts";

type Known = Partial<Pick<Capabilities, "colors" | "glyphs" | "spillingBlocks">>;

/**
 * What no query reveals: a name, the first version that the row is true of, and what that terminal does. The first
 * row that fits wins. Sextants and octants are listed only where the terminal draws them itself, without a font.
 */
const TERMINALS: readonly (readonly [name: RegExp, since: number, known: Known])[] = [
  [/^kitty/i, 0.04, { colors: "truecolor", glyphs: "octant" }],
  [/^kitty/i, 0, { colors: "truecolor", glyphs: "sextant" }],
  [/^ghostty/i, 0, { colors: "truecolor", glyphs: "octant" }],
  [/^foot/i, 1.02, { colors: "truecolor", glyphs: "octant" }],
  [/^(foot|wezterm)/i, 0, { colors: "truecolor", glyphs: "sextant" }],
  [/^vte/i, 7800, { colors: "truecolor", glyphs: "octant" }],
  [/^(vte|alacritty|iterm|konsole|vscode|xterm\.js|windows terminal)/i, 0, { colors: "truecolor", glyphs: "quadrant" }],
  // Its TERM is plain `xterm`, which says 16 colours. 24-bit colour is an option of its build.
  [/^xterm\(/i, 0, { colors: "256", glyphs: "quadrant", spillingBlocks: true }],
];

/** What a terminal is known to do, from a name such as `"kitty(0.41.1)"`. */
export function knownTerminal(name: string): Known {
  const [, major = 0, minor = 0] = /(\d+)(?:\.(\d+))?/.exec(name) ?? [];
  // 1.20 becomes 1.020, so that it sorts after 1.9.
  const version = Number(`${major}.${String(minor).padStart(3, "0")}`);
  return TERMINALS.find(([pattern, since]) => pattern.test(name) && version >= since)?.[2] ?? {};
}
