import { checkGameName, freePlace, type Storage } from "../core/services.ts";
import { builtin, isAllowed, readEnvironment } from "./terminal/runtime.ts";

const MAX_BYTES = 64 * 1024 * 1024;
/** A temporary file this old belongs to a write that was killed. */
const ABANDONED_MS = 60_000;

/** A game's saves, as JSON files in the system's data folder. Nothing is touched until one is read or written. */
export function fileStorage(gameName: string): Storage {
  const pathOf = (name: string): string => {
    checkGameName(gameName);
    const path = builtin("node:path").join(savesFolder(), fileName(gameName));
    if (!isAllowed("read", { path }) || !isAllowed("write", { path })) {
      throw new Error(`Deno needs --allow-read and --allow-write for ${path}`);
    }
    return builtin("node:path").join(path, `${fileName(name)}.json`);
  };
  return {
    read: (name) => read(pathOf(name)),
    write: (name, text) => writeAtomically(pathOf(name), text),
    setAside(name) {
      const { existsSync, renameSync } = builtin("node:fs");
      const path = pathOf(name);
      const aside = freePlace(`${path}.kept`, existsSync);
      renameSync(path, aside);
      return aside;
    },
  };
}

function savesFolder(): string {
  const { isAbsolute, join, resolve } = builtin("node:path");
  const { GLYPHCADE_SAVES, XDG_DATA_HOME, APPDATA, HOME } = readEnvironment();
  if (GLYPHCADE_SAVES) return resolve(GLYPHCADE_SAVES);
  const chosen = process.platform === "win32" ? APPDATA : XDG_DATA_HOME;
  if (chosen && isAbsolute(chosen)) return join(chosen, "glyphcade");
  const usual = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
  if (!HOME) throw new Error("HOME is not set, or Deno lacks --allow-env. Set HOME or GLYPHCADE_SAVES");
  return join(HOME, usual, "glyphcade");
}

/** A name that is safe on every file system, and that differs for names that differ only in case or punctuation. */
function fileName(name: string): string {
  if (/^[a-z\d][a-z\d_-]{0,63}$/.test(name) && !/^(con|prn|aux|nul|com\d|lpt\d)$/.test(name)) return name;
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const hash = builtin("node:crypto").createHash("sha256").update(JSON.stringify(name.normalize())).digest("hex");
  return `${words.join("-").slice(0, 40)}+${hash.slice(0, 12)}`;
}

function read(path: string): string | undefined {
  const { readFileSync, statSync } = builtin("node:fs");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error(`${path} is not a file of at most 64 MiB`);
  return new TextDecoder().decode(readFileSync(path));
}

/** The old file stays whole until the new one is safely on the disk. */
function writeAtomically(path: string, text: string): void {
  const { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } = builtin("node:fs");
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > MAX_BYTES) throw new Error(`found ${bytes.length} bytes, and the limit is 64 MiB`);
  const folder = builtin("node:path").dirname(path);
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  removeAbandoned(folder);
  const file = openSync(temporary, "w");
  try {
    try {
      writeFileSync(file, bytes);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function removeAbandoned(folder: string): void {
  const { readdirSync, rmSync, statSync } = builtin("node:fs");
  for (const name of readdirSync(folder).filter((each) => /\.json\.\d+\.tmp$/.test(each))) {
    const path = builtin("node:path").join(folder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) rmSync(path, { force: true });
  }
}
