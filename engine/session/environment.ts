import { BASIC_CAPABILITIES, type Capabilities, type ColorDepth } from "../core/capabilities.ts";
import { knownTerminal } from "./known-terminals.ts";

/** Environment variables. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** What the environment says about a terminal, before it has answered any query. */
export interface TerminalGuess {
  capabilities: Capabilities;
  /** What the player or the terminal's kind has settled, and no reply may change. */
  settled: Partial<Capabilities>;
  /** A system console or a serial terminal: it has no window, and may print the sequences that it does not know. */
  isConsole: boolean;
  /** Whether it is safe to ask about modes (DECRQM). Terminal.app prints part of the question. */
  takesModeQueries: boolean;
  /** Whether it is safe to ask about Kitty graphics. tmux and screen take the question for a title. */
  takesGraphicsQuery: boolean;
  /** Whether a network lies between, whose buffers hide how far behind the terminal is. */
  isRemote: boolean;
}

const FORCED_DEPTHS = new Map<string, ColorDepth>([
  ["0", "mono"],
  ["false", "mono"],
  ["1", "16"],
  ["true", "16"],
  ["2", "256"],
  ["3", "truecolor"],
]);

/** Reads the environment. With none, as in a browser or a test, the terminal is taken to be like xterm. */
export function guessTerminal(env: Environment = { COLORTERM: "truecolor" }): TerminalGuess {
  const term = env.TERM ?? "";
  const isScreen = Boolean(env.STY);
  const isMultiplexer = Boolean(env.TMUX || env.ZELLIJ) || isScreen || /^(tmux|screen)/.test(term);
  const isConsole = /^(linux|vt\d|cons25|wsvt|ansi)/.test(term);
  const isApple = env.TERM_PROGRAM === "Apple_Terminal";
  // A multiplexer passes on the variables of the terminal that started it, which may be long gone.
  const name = isMultiplexer || isConsole ? "" : nameOf(env);
  const capabilities = { ...BASIC_CAPABILITIES, name, colors: depthOf(env), ...knownTerminal(name) };

  const settled: Partial<Capabilities> = {};
  const colors = chosenDepth(env, capabilities.colors);
  if (colors) settled.colors = colors;
  // screen 4 garbles 24-bit colour, whatever COLORTERM it inherits.
  else if (isScreen && capabilities.colors === "truecolor") settled.colors = "256";
  if (!isUtf8(env) || /^vt\d/.test(term)) settled.glyphs = "ascii";
  else if (isConsole) settled.glyphs = "half";
  if (isConsole || isApple || term.startsWith("rxvt")) capabilities.scrolling = false;
  if (isScreen || (term.startsWith("screen") && !env.TMUX) || /^vt\d/.test(term)) capabilities.backgroundErase = false;

  return {
    capabilities,
    settled,
    isConsole,
    takesModeQueries: !isApple,
    takesGraphicsQuery: !isApple && !isMultiplexer,
    isRemote: Boolean(env.SSH_CONNECTION || env.SSH_TTY),
  };
}

function nameOf(env: Environment): string {
  if (env.TERM_PROGRAM) return `${env.TERM_PROGRAM} ${env.TERM_PROGRAM_VERSION ?? ""}`.trim();
  const named = /kitty|ghostty|foot|alacritty|wezterm/.exec(env.TERM ?? "");
  if (named) return named[0];
  if (env.VTE_VERSION) return `VTE(${env.VTE_VERSION})`;
  if (env.KONSOLE_VERSION) return "Konsole";
  return env.WT_SESSION ? "Windows Terminal" : "";
}

function depthOf(env: Environment): ColorDepth {
  const term = env.TERM ?? "";
  if (/^(dumb|vt\d)|-m(ono)?$/.test(term)) return "mono";
  if (/^(truecolor|24bit)$/i.test(env.COLORTERM ?? "") && term !== "linux") return "truecolor";
  if (/-(direct|truecolor)/.test(term)) return "truecolor";
  return term === "" || term.includes("256") || env.COLORTERM ? "256" : "16";
}

/** FORCE_COLOR beats NO_COLOR and has levels, as in Node. An empty variable counts as unset. */
function chosenDepth({ FORCE_COLOR, NO_COLOR }: Environment, detected: ColorDepth): ColorDepth | undefined {
  if (FORCE_COLOR) return FORCED_DEPTHS.get(FORCE_COLOR) ?? (detected === "mono" ? "16" : detected);
  return NO_COLOR ? "mono" : undefined;
}

/** Containers and Windows set no locale at all, and their terminals do speak UTF-8. */
function isUtf8(env: Environment): boolean {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  return !locale || /utf-?8/i.test(locale);
}
