/** Stands in for hosts/files.ts in a build. Paths lie in a tree of the build's own, which holds only the assets. */
import { AssetError, type AssetFile, foldPath } from "../../assets/asset-file.ts";
import { CONTENTS } from "./contents.ts";

type Loader = (path: string | URL, ...rest: unknown[]) => unknown;

/** The file that a game asked a loader for. */
export function findFile(path: string | URL): AssetFile {
  if (!isPath(path)) throw new TypeError(`Cannot load ${path}: expected a path or a file: URL`);
  return filesIn(CONTENTS)(path);
}

/** A loader for the modules of one folder. A bundle's stack cannot say which module called, so the build does. */
export function startingAt(folder: string, loader: Loader): Loader {
  return (path, ...rest) => loader(isPath(path) ? resolve(folder, path) : path, ...rest);
}

/** Serves files from their contents in base64, by their paths. */
export function filesIn(contents: Readonly<Record<string, string>>): (path: string | URL) => AssetFile {
  const fileAt = (folder: string, path: string | URL): AssetFile => {
    const wanted = resolve(folder, path);
    const found = Object.hasOwn(contents, wanted)
      ? wanted
      : Object.keys(contents).find((name) => foldPath(name) === foldPath(wanted));
    return {
      name: (found ?? wanted).slice(1),
      async read() {
        if (found) return Uint8Array.fromBase64(contents[found]);
        const remedy = "Load it at the top of a module, by a path relative to that module, and build the game again";
        throw new AssetError(wanted.slice(1), "it is not in this build", remedy);
      },
      beside: (other) => fileAt(`${found ?? wanted}/..`, other),
    };
  };
  return (path) => fileAt("/", path);
}

function isPath(path: unknown): boolean {
  return typeof path === "string" || path instanceof URL;
}

function resolve(folder: string, location: string | URL): string {
  const text = String(location);
  const path = (text.startsWith("file://") ? decodeURIComponent(new URL(text).pathname) : text).replaceAll("\\", "/");
  const names: string[] = [];
  for (const name of (path.startsWith("/") ? path : `${folder}/${path}`).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}
