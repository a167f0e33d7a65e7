import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { AssetError } from "../../engine/index.ts";

export const FIXTURES = join(import.meta.dirname, "fixtures");
export const fixture = (name) => readFileSync(join(FIXTURES, name));

/** A scratch copy of the fixtures. `write` adds a file to it and gives its path. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "glyphcade-"));
  cpSync(FIXTURES, folder, { recursive: true });
  return {
    folder,
    write(name, content) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(
        path,
        typeof content === "string" || ArrayBuffer.isView(content) ? content : JSON.stringify(content),
      );
      return path;
    },
    [Symbol.dispose]: () => rmSync(folder, { recursive: true }),
  };
}

/** Expects an `AssetError` that names a file and matches a pattern. */
export async function refuses(loading, file, pattern) {
  await assert.rejects(loading, (error) => {
    assert.ok(error instanceof AssetError, error.stack);
    assert.ok(error.message.includes(file), error.message);
    assert.match(error.message, pattern);
    return true;
  });
}

const SPLICES = ["", "-1", "0", "1e9", "4294967296", "0.5", "null", "[]", "{}", "true", '"', "<", "\x1b", "__proto__"];

/** Swaps words of a text for awkward ones. Each result must pass `use`, or be refused with a plain `AssetError`. */
export async function fuzzText(text, use, numRuns = 300) {
  const words = text.split(/([\w.#]+)/);
  const edit = fc.tuple(fc.nat(words.length - 1), fc.oneof(fc.constantFrom(...SPLICES), fc.constantFrom(...words)));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
    const edited = [...words];
    for (const [at, word] of edits) edited[at] = word;
    await use(edited.join("")).catch((error) => {
      if (!(error instanceof AssetError) || /\p{Cc}/u.test(error.message)) throw error;
    });
  });
  await fc.assert(property, { seed: 1, numRuns });
}
