import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextLayer } from "../../cells/text-layer.ts";
import { deno } from "../../hosts/terminal/runtime.ts";
import { wrapText } from "../../kit/ui/wrap.ts";
import { plainText } from "../../session/plain-text.ts";
import { isGameFile, unversioned } from "./loader.ts";
import { checkWithNode } from "./syntax.ts";

/** What Bun adds to a syntax error, and to an import that it cannot find. */
interface Thrown extends Error {
  position?: { file: string; line: number } | null;
  errors?: Thrown[];
}

/** A path or a file URL (Deno leaves its spaces in), then a line: in a stack, or in a message. */
const PLACE = /(file:\/\/.+?|(?<=^|\(|at |async )(?:\/|[A-Z]:\\).+?):(\d+)/gm;

/** An error as lines to show: what happened, then the place in the game's own code and the line that is there. */
export function describeProblem(thrown: unknown, lastRead?: string): string[] {
  const error: Thrown = (thrown as Thrown)?.errors?.[0] ?? Object(thrown);
  const message = unversioned(error.message === undefined ? `Threw ${String(thrown)}` : error.message);
  const { position, name, stack } = error;
  const isNode = typeof Bun === "undefined" && !deno;
  const place =
    placeIn(unversioned(position ? `${position.file}:${position.line}` : `${stack}\n${message}`)) ??
    (name === "SyntaxError" && !("code" in error) && lastRead && isNode ? placeIn(checkWithNode(lastRead)) : undefined);
  const summary = plainText(message.split("\n")[0]);
  if (!place) return [summary];
  const code = readFileSync(place.path, "utf8").split("\n")[place.line - 1] ?? "";
  return [`${relative(".", place.path)}:${place.line}`, summary, plainText(code).trim()];
}

function placeIn(text: string): { path: string; line: number } | undefined {
  return text
    .matchAll(PLACE)
    .map(([, file, line]) => ({ path: file.startsWith("file:") ? fileURLToPath(file) : file, line: Number(line) }))
    .find(({ path }) => isGameFile(path) && existsSync(path));
}

/** Shows a problem in a band across the top. */
export function drawProblem(text: TextLayer, lines: readonly string[]): void {
  const rows = [...lines, "", "Save a file to go on, or press F5 to restart."].flatMap((line) =>
    line === "" ? line : wrapText(line, Math.max(1, text.cols - 4)),
  );
  text.fill(0, 0, text.cols, rows.length + 2, " ", { background: "#600000" });
  for (const [index, row] of rows.entries()) text.write(2, index + 1, row, { color: "white", bold: index === 0 });
}
