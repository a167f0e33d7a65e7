/** Named texts that outlive a run: files for a player, local storage in a browser, memory in tests and replays. */
export interface Storage {
  /** The text stored under a name, if any. */
  read(name: string): string | undefined;
  /** Replaces a text whole or not at all, and throws if it cannot. */
  write(name: string, text: string): void;
  /** Moves a text out of the way, overwriting nothing, and says where it went. */
  setAside(name: string): string;
}

/** Throws for a game with no name: all such games would share one place, and overwrite each other's saves. */
export function checkGameName(name: string): void {
  if (name === "") throw new Error('the game has no name. Give it one, as in defineGame({ name: "snake" })');
}

/** Where to set a text aside: `first`, or else the first of `first-2`, `first-3` and so on that is free. */
export function freePlace(first: string, isTaken: (place: string) => boolean): string {
  let place = first;
  for (let count = 2; isTaken(place); count++) place = `${first}-${count}`;
  return place;
}

/** Samples a second in all sound, which is mono. */
export const SAMPLE_RATE = 44100;

/** Where sound comes from: it fills a block with its next samples, from -1 to 1, and says whether any more follow. */
export type SoundSource = (block: Float32Array) => boolean;

/** A host's loudspeaker. */
export interface Speaker {
  /** Pulls from the source, on the host's own clock, until it runs dry. Playing the same source again resumes it. */
  play(source: SoundSource): void;
}

/** What a host lends to a game. */
export interface Services {
  storage: Storage;
  speaker: Speaker;
  /** Tells the player something without disturbing the screen. */
  log(message: string): void;
}

/** Storage that lasts as long as its map. */
export function memoryStorage(texts = new Map<string, string>()): Storage {
  return {
    read: (name) => texts.get(name),
    write: (name, text) => void texts.set(name, text),
    setAside(name) {
      let aside = `${name}.damaged`;
      while (texts.has(aside)) aside += "+";
      texts.set(aside, texts.get(name) ?? "");
      texts.delete(name);
      return aside;
    },
  };
}
