/** A file that a host can read: on disk, or embedded in a page or a binary. */
export interface AssetFile {
  /** What errors call it. Two files with one name are the same file. */
  readonly name: string;
  /** Its bytes, or an error that names it. */
  read(): Promise<Uint8Array>;
  /** The file that this one refers to by a path. */
  beside(path: string): AssetFile;
}

/** A host's decompressor. It throws on damaged data, and stops with a `RangeError` once past `maxBytes`. */
export type Inflate = (bytes: Uint8Array, format: "zlib" | "gzip" | "zstd", maxBytes: number) => Uint8Array;

/** A missing, damaged or unsupported file. */
export class AssetError extends Error {
  override name = "AssetError";
  /** The file's name. */
  readonly file: string;

  constructor(file: string, problem: string, remedy: string, options?: ErrorOptions) {
    // A problem may quote the file, whose control characters must not reach a terminal.
    super(`Cannot load ${file}: ${problem}. ${remedy}.`.replace(/\p{Cc}/gu, "\ufffd"), options);
    this.file = file;
  }
}

/** A path as Windows and macOS compare it, so that a game made there finds its files everywhere. */
export function foldPath(path: string): string {
  return path.normalize().toLowerCase();
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
