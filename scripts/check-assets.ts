/**
 * Loads every PNG, Tiled map and Aseprite sheet under a folder: `node scripts/check-assets.ts DIR`.
 * A PNG named in an `expected-rgba.json.gz` there (file stem to flat RGBA values) must also have those pixels.
 */
import { globSync, readFileSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { messageOf } from "../engine/assets/asset-file.ts";
import { Canvas, loadAseprite, loadImage, loadTiledMap } from "../engine/index.ts";
import { drawTilemap } from "../engine/kit.ts";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node scripts/check-assets.ts DIR");
  process.exit(2);
}
const files = globSync("**/*", { cwd: folder }).map((file) => resolve(folder, file));
const references = new Map<string, number[]>(
  files
    .filter((file) => basename(file) === "expected-rgba.json.gz")
    .flatMap((file) => Object.entries<number[]>(JSON.parse(gunzipSync(readFileSync(file)).toString()))),
);

async function checkImage(file: string): Promise<string> {
  const { data } = await loadImage(file);
  const expected = references.get(basename(file, extname(file)));
  if (!expected) return "images";
  if (expected.length !== data.length) throw new Error(`${file} has ${data.length} values, not ${expected.length}`);
  const scale = expected.some((value) => value > 255) ? 257 : 1;
  // An invisible pixel's colour does not matter.
  const isWrong = (value: number, at: number) =>
    Math.round(value / scale) !== data[at] && (at % 4 === 3 || expected[at | 3] !== 0);
  const wrong = expected.findIndex(isWrong);
  if (wrong >= 0) throw new Error(`${file} differs from its reference at pixel ${wrong >> 2}`);
  return "images that match their references";
}

async function checkMap(file: string): Promise<string> {
  drawTilemap(new Canvas(320, 200), await loadTiledMap(file));
  return "maps";
}

async function check(file: string): Promise<string | undefined> {
  const extension = extname(file).toLowerCase();
  if (extension === ".png") return checkImage(file);
  if (extension === ".tmx" || extension === ".tmj") return checkMap(file);
  if (extension !== ".json") return undefined;
  const text = readFileSync(file, "utf8");
  if (text.includes('"orientation"') && text.includes('"layers"')) return checkMap(file);
  return text.includes('"frames"') ? loadAseprite(file).then(() => "sheets") : undefined;
}

const counts = new Map<string, number>();
for (const file of files.sort()) {
  const kind = await check(file).catch((error) => {
    console.error(messageOf(error));
    return "failures";
  });
  if (kind) counts.set(kind, (counts.get(kind) ?? 0) + 1);
}
console.log([...counts].map(([kind, count]) => `${count} ${kind}`).join(", ") || `Found no assets in ${folder}`);
if (counts.size === 0 || counts.has("failures")) process.exitCode = 1;
