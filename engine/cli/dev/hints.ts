/** What a game's code may use, the systems of which it then needs one, and what to say if it names none. */
const NEEDS: readonly (readonly [use: RegExp, system: RegExp, hint: string])[] = [
  [/\bBody\(/, /\b(moveBodies|sweep)\b/, "A Body needs moveBodies in update"],
  [/\b(playClip|Animated)\(/, /\banimate\b/, "A clip needs animate in update"],
  [/\bcamera\(g\)\.(follow|shake)\(/, /\bmoveCamera\b/, "The camera needs moveCamera in update"],
  [/\bcamera\(g\)\.(follow|shake|lookAt)\(/, /\b(applyCamera|drawMap)\b/, "The camera needs applyCamera in draw"],
  [/\bMesh\(/, /\bdrawMeshes\b/, "A Mesh needs drawMeshes in draw"],
];

/** Names a system that a game's code has forgotten, which is no error but would make it silently do nothing. */
export function missingSystem(sources: readonly string[]): string | undefined {
  const code = sources.join("\n");
  return NEEDS.find(([use, system]) => use.test(code) && !system.test(code))?.[2];
}
