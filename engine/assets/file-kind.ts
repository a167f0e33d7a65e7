/** How the files that people mistake for one another begin, read as Latin-1. */
const SIGNATURES: readonly [start: RegExp, kind: string][] = [
  [/^$/, "empty"],
  [/^\x89PNG/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^GIF8/, "a GIF image"],
  [/^BM/, "a BMP image"],
  [/^RIFF....WEBP/s, "a WebP image"],
  [/^8BPS/, "a Photoshop document"],
  [/^....\xe0\xa5/s, "an Aseprite document"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer (run `git lfs pull`)"],
  [/^\s*<(!doctype )?html/i, "a web page"],
];

/** What a file is, such as "a JPEG image", if its first bytes say. */
export function fileKind(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}
