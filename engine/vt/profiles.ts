/** The terminals that a virtual one can stand in for. */
export type ProfileName = "kitty" | "xterm" | "16-color" | "silent";

/** What a kind of terminal knows, and admits to. */
export interface Profile {
  /** The variables that its shell would have. */
  readonly env: Readonly<Record<string, string>>;
  /** Its answer to DA1. Without one it answers nothing at all. */
  readonly attributes?: string;
  /** Its answer to XTVERSION. With one it also answers questions about modes, sizes and colours. */
  readonly version?: string;
  /** The private modes that it has beyond those that all have. */
  readonly extraModes: readonly number[];
  readonly kittyKeyboard: boolean;
  /** Whether a grapheme of several code points takes one place. */
  readonly joinsGraphemes: boolean;
}

const LANG = "en_US.UTF-8";
const LEGACY = { extraModes: [], kittyKeyboard: false, joinsGraphemes: false };

const PROFILES: Readonly<Record<ProfileName, Profile>> = {
  kitty: {
    env: { TERM: "xterm-kitty", COLORTERM: "truecolor", LANG },
    attributes: "62;",
    version: "kitty(0.47.0)",
    extraModes: [1016, 2026, 2048],
    kittyKeyboard: true,
    joinsGraphemes: true,
  },
  xterm: {
    ...LEGACY,
    env: { TERM: "xterm-256color", LANG },
    attributes: "64;1;2;6;9;15;16;17;18;21;22;28",
    version: "XTerm(390)",
    extraModes: [1016],
  },
  "16-color": { ...LEGACY, env: { TERM: "xterm-16color", LANG }, attributes: "1;2" },
  silent: { ...LEGACY, env: { TERM: "xterm-256color", LANG } },
};

/** The profile of that name. */
export function profileNamed(name: ProfileName): Profile {
  if (Object.hasOwn(PROFILES, name)) return PROFILES[name];
  const names = Object.keys(PROFILES).map((known) => `"${known}"`);
  throw new RangeError(`Cannot use ${JSON.stringify(name)} as a profile: expected one of ${names.join(", ")}`);
}
