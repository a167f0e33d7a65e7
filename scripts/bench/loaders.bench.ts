import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { loadObj } from "../../engine/3d.ts";
import { encodePng } from "../../engine/assets/png.ts";
import { loadAseprite, loadImage, loadTiledMap, Random } from "../../engine/index.ts";
import { median, printTable } from "./measure.ts";

using folder = mkdtempDisposableSync(join(tmpdir(), "glyphcade-bench-"));
const random = new Random(1);

function write(name: string, content: string | Uint8Array): string {
  const path = join(folder.path, name);
  writeFileSync(path, content);
  return path;
}

/** Runs of a few colours, as pixel art has. */
function picture(name: string, size: number): string {
  const words = new Uint32Array(size * size);
  for (let at = 0; at < words.length; at += 4) words.fill(0xff000000 | (random.int(0, 15) * 0x0f0b07), at, at + 4);
  return write(name, encodePng({ width: size, height: size, data: new Uint8Array(words.buffer) }));
}

const cells = (size: number) => Uint32Array.from({ length: size * size }, () => random.int(0, 64));
picture("tiles.png", 64);

function tmx(size: number, content: string): string {
  const tileset = '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>';
  return write(
    "map.tmx",
    `<map width="${size}" height="${size}" tilewidth="8" tileheight="8">${tileset}${content}</map>`,
  );
}

const layer = (size: number, attributes: string, data: string) =>
  tmx(size, `<layer name="ground"><data ${attributes}>${data}</data></layer>`);

function aseprite(size: number): string {
  picture("sheet.png", size);
  const across = size >> 4;
  const frames = Array.from({ length: across * across }, (_, index) => ({
    frame: { x: 16 * (index % across), y: 16 * Math.floor(index / across), w: 16, h: 16 },
  }));
  return write("sheet.json", JSON.stringify({ frames, meta: { image: "sheet.png" } }));
}

function tmj(size: number): string {
  const tilesets = [{ firstgid: 1, tilewidth: 8, tileheight: 8, image: "tiles.png" }];
  const layers = [{ type: "tilelayer", data: [...cells(size)] }];
  return write("map.tmj", JSON.stringify({ width: size, height: size, tilewidth: 8, tileheight: 8, tilesets, layers }));
}

function objects(size: number): string {
  const object = '<object x="1" y="2" gid="3"><properties><property name="a" value="b"/></properties></object>';
  return tmx(size, `<objectgroup>${object.repeat((size * size) / 100)}</objectgroup>`);
}

/** A grid of quads, each corner with its own texture point and normal. */
function obj(size: number): string {
  const side = Math.ceil(size / 4);
  const number = () => random.float(-1, 1).toFixed(6);
  const corner = (index: number) => `${index}/${index}/${index}`;
  const points = Array.from(
    { length: side * side },
    (_, index) => `v ${index % side} ${Math.floor(index / side)} ${number()}\nvt ${number()} 0\nvn 0 ${number()} 1`,
  );
  const faces = points
    .slice(side + 1)
    .map((_, at) => `f ${[1, 2, side + 2, side + 1].map((k) => corner(at + k)).join(" ")}`);
  return write("model.obj", [...points, ...faces].join("\n"));
}

const FILES: [string, (path: string) => Promise<unknown>, (size: number) => string][] = [
  ["PNG", loadImage, (size) => picture("image.png", size)],
  ["Aseprite, 16×16 frames", loadAseprite, aseprite],
  ["Tiled XML, CSV", loadTiledMap, (size) => layer(size, 'encoding="csv"', cells(size).join())],
  [
    "Tiled XML, zlib",
    loadTiledMap,
    (size) => layer(size, 'encoding="base64" compression="zlib"', deflateSync(cells(size)).toBase64()),
  ],
  ["Tiled JSON", loadTiledMap, tmj],
  ["Tiled XML, an object for every 100 cells", loadTiledMap, objects],
  ["OBJ, a quad for every 16 cells", loadObj, obj],
];

async function time(load: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await load();
  return performance.now() - start;
}

const rows: Record<string, string | number>[] = [];
for (const [name, load, make] of FILES) {
  const small = make(32);
  const row: Record<string, string | number> = { "Load, ms": name, "first call": await time(() => load(small)) };
  for (const size of [32, 316, 1000]) {
    const path = make(size);
    const times: number[] = [];
    for (let run = 0; run < 7; run++) times.push(await time(() => load(path)));
    row[`${size}×${size}`] = median(times);
  }
  rows.push(row);
}
printTable(rows);
