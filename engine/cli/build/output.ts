import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../../assets/asset-file.ts";

/** Every build holds this, by which a later one knows that it may replace it. */
export const BUILD_MARK = "made by glyphcade build";
/** How a built page begins. */
export const PAGE_START = `<!doctype html>\n<!-- ${BUILD_MARK} -->\n`;

/** How programs begin on Linux, macOS and Windows. */
const PROGRAM_STARTS = ["\x7fELF", "\xcf\xfa\xed\xfe", "MZ"];
const MAX_BUILD_BYTES = 1 << 30;

/** Throws if something is at a path, unless it is an earlier build. */
export function checkReplaceable(path: string): void {
  const stats = writing(path, () => lstatSync(path, { throwIfNoEntry: false }));
  if (!stats) return;
  if (stats.isFile() && stats.size < MAX_BUILD_BYTES) {
    const bytes = writing(path, () => readFileSync(path));
    const start = bytes.toString("latin1", 0, PAGE_START.length);
    if (start === PAGE_START) return;
    if (PROGRAM_STARTS.some((magic) => start.startsWith(magic)) && bytes.includes(BUILD_MARK)) return;
  }
  throw new Error(`Cannot write ${path}: it exists and is not an earlier build. Name another file with --out`);
}

/** Has a file written beside its place and then moves it there, so that a failure leaves the earlier build whole. */
export async function replace(path: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  writing(path, () => mkdirSync(dirname(path), { recursive: true }));
  try {
    await write(draft);
    renameSync(draft, path);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? refusal(path, error) : error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw refusal(path, cause);
  }
}

function refusal(path: string, cause: unknown): Error {
  return new Error(`Cannot write ${path}: ${messageOf(cause)}`, { cause });
}
