import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { createTarGzip } from "nanotar";
import { messageOf } from "../assets/asset-file.ts";
import { plainLine } from "../session/plain-text.ts";
import { buildName } from "./build/file-name.ts";
import { UsageError } from "./command.ts";
import { manifest, ownRoot } from "./own-package.ts";

type Files = Map<string, string | Uint8Array>;

/** `glyphcade new`. */
export async function execute([folder]: string[]): Promise<void> {
  const title = basename(resolve(folder));
  if (folder.trim() === "" || title === "") throw new UsageError('Cannot do "new": NAME is empty');
  const files = await projectFiles(title);
  const taken = files.keys().find((name) => existsSync(join(folder, name)));
  if (taken) throw new Error(`Cannot make a game in ${folder}: ${taken} is there already. Nothing was changed`);
  try {
    for (const [name, contents] of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), contents, { flag: "wx" });
    }
  } catch (cause) {
    throw new Error(`Cannot make a game in ${folder}: ${messageOf(cause)}`, { cause });
  }
  console.log(`Made ${plainLine(resolve(folder), 1000)}. In that folder:\n\n  npm install\n  npm run dev\n`);
  if (!existsSync(join(ownRoot(), "dist"))) {
    console.log("This copy of glyphcade was never built, so the game runs on Bun only: use bun in place of npm.");
  }
}

async function projectFiles(title: string): Promise<Files> {
  const { version, devDependencies = {} } = manifest();
  const tarball = `vendor/glyphcade-${version}.tgz`;
  const files = filesIn(join(ownRoot(), "games", "starter"), ["."]);
  const rename = (name: string, from: string, to: string): void => {
    files.set(
      name,
      String(files.get(name)).replace(from, () => to),
    );
  };
  rename("index.ts", '"starter"', JSON.stringify(title));
  rename("README.md", "Starter", title);

  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const project = {
    name: packageName(title),
    private: true,
    type: "module",
    scripts: { start: "glyphcade run .", dev: "glyphcade dev .", test: "node --test", check: "tsc" },
    dependencies: { glyphcade: `file:${tarball}` },
    devDependencies: { "@types/node": devDependencies["@types/node"], typescript: devDependencies.typescript },
  };
  const compilerOptions = {
    target: "esnext",
    module: "nodenext",
    types: ["node"],
    strict: true,
    erasableSyntaxOnly: true,
    verbatimModuleSyntax: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  };
  const builds = ["", ".exe", ".html"].map((suffix) => `/${buildName(title)}${suffix}`);
  return files
    .set("package.json", json(project))
    .set("tsconfig.json", json({ compilerOptions }))
    .set(".gitignore", `${["node_modules/", "*.actual.png", "*.diff.png", ...builds].join("\n")}\n`)
    .set(tarball, await ownTarball());
}

/** glyphcade is on no registry, so a project carries the copy that made it, and installs wherever it is sent. */
function ownTarball(): Promise<Uint8Array> {
  const { scripts: _, ...shipped }: ReturnType<typeof manifest> & { scripts?: unknown } = manifest();
  const files = filesIn(ownRoot(), [...shipped.files, "LICENSE"]).set("package.json", JSON.stringify(shipped, null, 2));
  return createTarGzip([...files].map(([name, data]) => ({ name: `package/${name}`, data })));
}

function filesIn(root: string, entries: string[]): Files {
  const names = globSync(
    entries.flatMap((entry) => [entry, `${entry}/**`]),
    { cwd: root },
  );
  const files = names.filter((name) => statSync(join(root, name)).isFile()).sort();
  return new Map(files.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(root, name))]));
}

/** npm takes only lower-case ASCII, and a package cannot depend on its own name. */
function packageName(title: string): string {
  const words =
    title
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const name = words.join("-");
  return name === "" || name === "glyphcade" ? "game" : name;
}
