import { checkGameName, freePlace, type Storage } from "../../core/services.ts";

/** The part of the browser's storage that is needed. */
type Store = Pick<globalThis.Storage, "getItem" | "setItem" | "removeItem">;

/**
 * A game's saves, in local storage. `open` is called on each use, because a browser that refuses storage throws as
 * soon as it is named. `onRefused` hears of each use that fails.
 */
export function localSaves(gameName: string, open: () => Store, onRefused: () => void): Storage {
  const keyOf = (name: string): string => {
    // Pages of one site share their storage, as do all pages on a disk.
    checkGameName(gameName);
    return `glyphcade/${encodeURIComponent(gameName.toWellFormed())}/${encodeURIComponent(name.toWellFormed())}`;
  };
  const attempt = <Result>(work: (store: Store) => Result): Result => {
    try {
      return work(open());
    } catch (cause) {
      onRefused();
      const isFull = (cause as Error).name === "QuotaExceededError";
      throw new Error(isFull ? "the browser's local storage is full" : "the browser refuses local storage", { cause });
    }
  };
  return {
    read(name) {
      const key = keyOf(name);
      return attempt((store) => store.getItem(key) ?? undefined);
    },
    write(name, text) {
      const key = keyOf(name);
      attempt((store) => store.setItem(key, text));
    },
    setAside(name) {
      const key = keyOf(name);
      return attempt((store) => {
        const aside = freePlace(`${key}/kept`, (place) => store.getItem(place) !== null);
        store.setItem(aside, store.getItem(key) ?? "");
        store.removeItem(key);
        return aside;
      });
    },
  };
}
