/** What Wavefront's OBJ and MTL files have in common: lines of a keyword and its words. */
import { AssetError } from "./asset-file.ts";
import { fileKind } from "./file-kind.ts";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NOT_FINITE = /^[+-]?(nan|inf)/i;
const LONGEST_QUOTE = 40;

/** One statement of a file. */
export class Statement {
  /** In lower case. */
  readonly keyword: string;
  /** All that follows the keyword. Names keep their spaces and any `#`. */
  readonly rest: string;
  readonly #file: string;
  readonly #line: number;

  constructor(text: string, file: string, line: number) {
    const gap = text.search(/\s|$/);
    this.keyword = text.slice(0, gap).toLowerCase();
    this.rest = text.slice(gap).trimStart();
    this.#file = file;
    this.#line = line;
  }

  /** What follows the keyword, up to a comment. */
  get words(): string[] {
    const comment = this.rest.indexOf("#");
    const text = comment < 0 ? this.rest : this.rest.slice(0, comment).trimEnd();
    return text === "" ? [] : text.split(/\s+/);
  }

  /** The words as numbers, of which there must be at least `least`. */
  numbers(least: number): number[] {
    const { words } = this;
    if (words.length < least) this.fail(`has ${words.length} numbers after "${this.keyword}"`, `Give it ${least}`);
    return words.map((word) => {
      const number = decimal(word);
      if (Number.isFinite(number)) return number;
      // Exporters write these for the normals and texture points of faces with no area.
      if (NOT_FINITE.test(word) && this.keyword !== "v") return 0;
      return this.fail(`has ${quote(word)} for a number`, "Write numbers such as -1.25, with a full stop");
    });
  }

  /** Throws an error that names the file and the line. */
  fail(problem: string, remedy: string, options?: ErrorOptions): never {
    throw new AssetError(this.#file, `line ${this.#line} ${problem}`, remedy, options);
  }
}

/** Whether a word is a decimal number. */
export function isNumber(word: string): boolean {
  return Number.isFinite(decimal(word));
}

function decimal(word: string): number {
  return DECIMAL.test(word) ? Number(word) : Number.NaN;
}

/** A file's own text, short enough for an error. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** A file's statements, without blank lines or comments. A backslash at the end of a line continues it. */
export function* statementsOf(bytes: Uint8Array, file: string): Generator<Statement> {
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\0")) {
    throw new AssetError(file, `it is ${fileKind(bytes) ?? "not UTF-8 text"}`, "Export it as Wavefront OBJ, in UTF-8");
  }
  let [line, firstLine, begun] = [0, 0, ""];
  for (const [whole] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    line++;
    const trimmed = whole.trim();
    if (trimmed.startsWith("#")) continue;
    if (begun === "") firstLine = line;
    if (trimmed.endsWith("\\")) {
      begun += `${trimmed.slice(0, -1)} `;
      continue;
    }
    const statement = begun === "" ? trimmed : (begun + trimmed).trim();
    begun = "";
    if (statement !== "") yield new Statement(statement, file, firstLine);
  }
}
