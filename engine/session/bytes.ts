/** Nothing to write. */
export const NO_BYTES: Uint8Array = new Uint8Array(0);

/** Joins bytes and text. A lone part is passed on uncopied, which is the usual case for a frame. */
export function joinBytes(...parts: (Uint8Array | string)[]): Uint8Array {
  const chunks = parts
    .filter((part) => part.length > 0)
    .map((part) => (typeof part === "string" ? new TextEncoder().encode(part) : part));
  if (chunks.length <= 1) return chunks[0] ?? NO_BYTES;
  const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}
