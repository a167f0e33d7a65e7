import { COMMANDS } from "./commands.ts";

const ABOUT_GAME = "GAME is a module that default-exports a game, a folder with an index.ts, or a bundled game's name.";

/** The help of the whole program. */
export function overview(): string {
  const commands = Object.entries(COMMANDS).map(([name, { words, summary }]) => [[name, ...words].join(" "), summary]);
  const flags = [
    ["-h, --help", "Show this, or after a command its flags"],
    ["-v, --version", "Show the version"],
  ];
  return ["Usage: glyphcade COMMAND [FLAGS]", table([...commands, ...flags]), ABOUT_GAME].join("\n\n");
}

/** The help of one command. */
export function helpOf(name: string): string {
  const { words, summary, flags } = COMMANDS[name];
  const rows = Object.entries(flags).map(([flag, meaning]) => [`--${flag}`, meaning]);
  const usage = ["Usage: glyphcade", name, ...words, rows.length > 0 ? "[FLAGS]" : ""].join(" ").trim();
  const takesGame = [...words, ...Object.keys(flags)].some((word) => word.includes("GAME"));
  return [usage, `${summary}.`, table(rows), takesGame ? ABOUT_GAME : ""].filter(Boolean).join("\n\n");
}

function table(rows: string[][]): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, meaning]) => `  ${label.padEnd(width)}  ${meaning}`).join("\n");
}
