/** Reading and checking the text files that editors export. */
import * as v from "valibot";
import { AssetError, type AssetFile, messageOf } from "./asset-file.ts";
import { fileKind } from "./file-kind.ts";

const MAX_QUOTE = 40;

/** A whole number in a range. */
export function whole(min: number, max = 2 ** 31 - 1) {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

/** A file's text, less any byte order mark. `remedy` is for a file that is plainly something else. */
export async function readText(file: AssetFile, remedy: string): Promise<string> {
  const bytes = await file.read();
  const kind = fileKind(bytes);
  if (kind) throw new AssetError(file.name, `it is ${kind}`, remedy);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new AssetError(file.name, "it is not UTF-8 text", remedy, { cause });
  }
}

/** `JSON.parse`, with an error that names the file. */
export function parseJson(text: string, file: AssetFile, remedy: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new AssetError(file.name, `it is not valid JSON (${messageOf(cause)})`, remedy, { cause });
  }
}

/** Gives a value that fits a schema, with its defaults. Otherwise it throws what `fail` makes of the first misfit. */
export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  fail: (problem: string) => Error,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = v.getDotPath(issue) ?? "its content";
  if (issue.input === undefined) throw fail(`${place} is missing`);
  throw fail(
    `${place} is ${issue.received.slice(0, MAX_QUOTE)}, expected ${issue.expected ?? `a valid ${issue.type}`}`,
  );
}
