/** The top-level values of a game's modules, each by `path#name`. A name is what two versions have in common. */
export type Bindings = Map<string, unknown>;

/** The global function to which an instrumented module gives its path and its top-level values. */
export const REPORTER = "__glyphcadeBindings";

const DECLARATION =
  /^(?:export )?(?:default )?(?:async )?(?:(?:class|function\*?) +([\p{ID_Continue}$]+)|(?:const|let|var) +([\p{ID_Continue}$]+|[[{][^=;]*[\]}]) *[:=])/gmu;

/** Appends a report of the names declared at the left margin. Line numbers stay as they were. */
export function instrument(source: string, path: string): string {
  const declared = source.matchAll(DECLARATION).flatMap(([, a, b]) => (a ?? b).match(/[\p{ID_Continue}$]+/gu) ?? []);
  // A match inside a comment or a string names nothing, and typeof makes that harmless.
  const entries = [...new Set(declared)]
    .filter(canBeDeclared)
    .map((name) => `["${name}", typeof ${name} === "undefined" ? undefined : ${name}]`);
  const report = `\n;globalThis.${REPORTER}(${JSON.stringify(path)}, [${entries.join()}]);`;
  // Deno's source map counts only on the last line.
  return source.replace(/\n\/\/# sourceMappingURL=\S*\s*$|$/, (sourceMap) => report + sourceMap);
}

function canBeDeclared(name: string): boolean {
  try {
    new Function(`"use strict"; async () => { let ${name}; }`);
    return true;
  } catch {
    return false;
  }
}
