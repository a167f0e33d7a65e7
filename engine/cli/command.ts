/** The flags that were given, by name. */
export type Flags = Readonly<Record<string, string | boolean | undefined>>;

/** What a command's module exports. It gets the words after its name, already counted. */
export interface CommandModule {
  execute(words: string[], flags: Flags): Promise<void>;
}

/** A mistake in the command line, which exits with 2. */
export class UsageError extends Error {}

/** A flag's text, if it was given. */
export function textFlag(flags: Flags, name: string): string | undefined {
  const value = flags[name];
  return typeof value === "string" ? value : undefined;
}

/** A flag's number, if it was given. */
export function wholeFlag(flags: Flags, name: string): number | undefined {
  const text = textFlag(flags, name);
  if (text === undefined || /^\d+$/.test(text)) return text === undefined ? undefined : Number(text);
  throw new UsageError(`Cannot use --${name}: found ${JSON.stringify(text)}, expected a whole number`);
}
