// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these patterns exist to remove control characters

/** A CSI sequence, a terminated string (OSC, DCS, APC and their kin), or a short escape. */
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])/g;
/** Controls other than a tab or a line feed, and the marks that reverse the direction of text. */
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text with nothing left in it that a terminal would obey, apart from tabs and line feeds. */
export function plainText(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "").toWellFormed();
}

/** Plain text on one line, of at most `length` UTF-16 units. */
export function plainLine(text: string, length: number): string {
  return plainText(text)
    .replace(/[\t\n]/g, " ")
    .slice(0, length)
    .toWellFormed();
}
