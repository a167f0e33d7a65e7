import { messageOf } from "../assets/asset-file.ts";
import { builtin } from "../hosts/terminal/runtime.ts";
import { type Flags, UsageError } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { OtherCopy } from "./find-game.ts";

/** Runs the `glyphcade` command. It exits with 0 on success, 1 on failure, and 2 for a mistake in the command line. */
export async function main(args: string[]): Promise<void> {
  try {
    await dispatch(args);
  } catch (error) {
    if (error instanceof OtherCopy) return error.run();
    const { report } = await import("./report.ts");
    report(error, Object.hasOwn(COMMANDS, args[0]) ? `glyphcade ${args[0]} --help` : "glyphcade --help");
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}

async function dispatch([name = "--help", ...rest]: string[]): Promise<void> {
  if (name === "--version" || name === "-v") return console.log((await import("./own-package.ts")).manifest().version);
  if (name === "help" && rest.length > 0) return dispatch([rest[0], "--help"]);
  if (["--help", "-h", "help"].includes(name)) return console.log((await import("./help.ts")).overview());
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new UsageError(`Cannot do ${JSON.stringify(name)}: expected one of ${Object.keys(COMMANDS).join(", ")}`);
  }

  const command = COMMANDS[name];
  const { values, positionals } = parse(name, rest);
  if (values.help) return console.log((await import("./help.ts")).helpOf(name));
  const missing = command.words.slice(positionals.length).find((word) => !word.startsWith("["));
  if (missing) throw new UsageError(`Cannot do "${name}": ${missing} is missing`);
  const extra = positionals[command.words.length];
  if (extra !== undefined) throw new UsageError(`Cannot do "${name}": ${JSON.stringify(extra)} is one word too many`);
  await (await command.load()).execute(positionals, values);
}

function parse(name: string, args: string[]): { values: Flags; positionals: string[] } {
  const flags = Object.keys(COMMANDS[name].flags).map((flag) => flag.split(" "));
  const options = Object.fromEntries(
    flags.map(([flag, value]) => [flag, { type: value ? "string" : "boolean" } as const]),
  );
  try {
    const help = { type: "boolean", short: "h" } as const;
    return builtin("node:util").parseArgs({ args, options: { ...options, help }, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`Cannot do "${name}": ${messageOf(error).split(/\.\s/)[0]}`);
  }
}
