import { plainLine } from "../session/plain-text.ts";
import { UsageError } from "./command.ts";

const MAX_MESSAGE_LENGTH = 2000;

/** Prints an error: one line if it is a refusal of the command's own, and with its stack if a game's code led to it. */
export function report(error: unknown, helpCommand: string): void {
  const isRefusal = error instanceof Error && error.message.startsWith("Cannot ") && !involvesGame(error);
  if (isRefusal) process.stderr.write(`${plainLine(error.message, MAX_MESSAGE_LENGTH)}\n`);
  else console.error(error);
  if (error instanceof UsageError) process.stderr.write(`See "${helpCommand}".\n`);
}

function involvesGame(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const engine = new URL("..", import.meta.url).pathname;
  const marks = [engine, decodeURI(engine), "/cli/bin.js", "/node_modules/", "node:", "ext:"];
  const places = (error.stack ?? "").replaceAll("\\", "/").match(/^\s+at .*\/.*/gm) ?? [];
  return places.some((place) => !marks.some((mark) => place.includes(mark))) || involvesGame(error.cause);
}
