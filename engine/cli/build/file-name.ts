/** What a game's builds are called. A game's name is any text, so only its letters and digits reach the file's. */
export function buildName(title: string): string {
  const words = title.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ["game"];
  return [...words.join("-")].slice(0, 60).join("");
}
