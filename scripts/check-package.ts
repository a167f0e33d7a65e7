/**
 * Installs the package outside the checkout in each way that the docs offer, and uses it there on every runtime.
 * It needs Bun, for a pseudo-terminal, and a registry. The git install takes the last commit.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, runtimes } from "./runtimes.ts";

const MAX_PACKED_BYTES = 1_000_000;
const [bun] = runtimes.bun.run;
const [deno] = runtimes.deno.run;
const USERS = {
  bun: { run: [bun], test: [bun, "test"] },
  node: { run: ["node"], test: ["node", "--test"] },
  deno: { run: [deno, "run", "-qA"], test: [deno, "test", "-qA", "--no-check"] },
};

/** Each line under a `@ts-expect-error` fails the check if the package's types have decayed to `any`. */
const TYPES_PROBE = `import { defineGame, Position } from "glyphcade";
export * as kit from "glyphcade/kit";
export * as solid from "glyphcade/3d";
export * as terminal from "glyphcade/terminal";
defineGame({
  state: () => ({ score: 0 }),
  update(g) {
    // @ts-expect-error
    g.state.lives++;
    // @ts-expect-error
    g.each([Position], (position) => position.z);
  },
});`;

using folder = mkdtempDisposableSync(join(tmpdir(), "glyphcade-package-"));
const env = {
  ...process.env,
  PATH: `${process.env.PATH}${delimiter}${dirname(bun)}`,
  CI: "true",
  TERM: "xterm-256color",
  GLYPHCADE_SAVES: folder.path,
  GLYPHCADE_MUTE: "1",
};

function succeed(cwd: string, [program, ...args]: string[]): string {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** Starts a game on a pseudo-terminal, and quits it once it shows a text. */
async function playUntil(cwd: string, command: string[], text: string): Promise<void> {
  let output = "";
  const data = (terminal: Bun.Terminal, bytes: Uint8Array): void => {
    const wasShown = output.includes(text);
    output += Buffer.from(bytes).toString();
    if (!wasShown && output.includes(text)) terminal.write("q");
  };
  const child = Bun.spawn(command, { cwd, env, timeout: 30_000, terminal: { cols: 80, rows: 24, data } });
  assert.equal(await child.exited, 0, `${command.join(" ")} printed ${JSON.stringify(output.slice(-2000))}`);
  assert.ok(output.includes(text), `${command.join(" ")} never showed ${text}`);
  child.terminal?.close();
}

async function use(project: string, users = Object.values(USERS)): Promise<void> {
  const bin = join("node_modules", "glyphcade", "engine", "cli", "bin.js");
  for (const { run, test } of users) {
    succeed(project, test);
    await playUntil(project, [...run, "index.ts"], "Score");
    await playUntil(project, [...run, bin, "run", "platformer"], "\x1b[?1049h");
    succeed(project, [...run, bin, "build", ".", "--web", "--out", "page.html"]);
  }
  console.log(`ok ${project}`);
}

function install(name: string, command: string[]): string {
  const project = join(folder.path, name);
  mkdirSync(project);
  cpSync(join(root, "games", "starter"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  succeed(project, command);
  return project;
}

// The README's first commands, before and after an install.
const clone = join(folder.path, "clone");
succeed(root, ["git", "clone", "--quiet", ".", clone]);
await playUntil(clone, [bun, "run", "games/snake"], "\x1b[?1049h");
for (const cwd of [clone, root]) await playUntil(cwd, [deno, "task", "snake"], "\x1b[?1049h");
await playUntil(root, ["npm", "start"], "\x1b[?1049h");

const [packed] = JSON.parse(succeed(root, ["npm", "pack", "--json", "--pack-destination", folder.path]));
assert.ok(packed.size < MAX_PACKED_BYTES, `The tarball has ${packed.size} bytes`);
const gitUrl = `git+${pathToFileURL(root)}#${succeed(root, ["git", "rev-parse", "HEAD"]).trim()}`;
const fromTarball = install("tarball", ["npm", "install", join(folder.path, packed.filename)]);
await use(fromTarball);
await use(install("git", ["npm", "install", gitUrl]));

const made = join(folder.path, "my game");
succeed(fromTarball, ["npx", "glyphcade", "new", made]);
succeed(made, ["npm", "install"]);
writeFileSync(join(made, "probe.ts"), TYPES_PROBE);
succeed(made, ["npm", "run", "check"]);
await use(made);
await playUntil(made, ["npm", "start"], "Score");
succeed(made, ["npx", "glyphcade", "build", ".", "--out", "program"]);
await playUntil(tmpdir(), [join(made, "program")], "Score");
// Another copy of the command must hand the game over to the project's own.
await playUntil(fromTarball, ["npx", "glyphcade", "run", made], "Score");

const withBun = join(folder.path, "bun game");
succeed(root, [bun, join("engine", "cli", "bin.js"), "new", withBun]);
succeed(withBun, [bun, "install"]);
await use(withBun, [USERS.bun]);
