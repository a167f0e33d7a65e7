import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { Canvas, loadImage, loadTiledMap } from "../../engine/index.ts";
import { drawTilemap } from "../../engine/kit.ts";
import { fixture, fuzzText, refuses, scratch } from "./support.ts";

const TILESET = '<tileset firstgid="1" source="tiles.tsx"/>';
const tmx = (content, attributes = "") =>
  `<map width="2" height="2" tilewidth="4" tileheight="4" ${attributes}>${TILESET}${content}</map>`;
const layer = (data, attributes = 'encoding="csv"') =>
  `<layer name="ground"><data ${attributes}>${data}</data></layer>`;
const tmj = (...layers) => ({
  ...{ width: 2, height: 2, tilewidth: 4, tileheight: 4 },
  tilesets: [{ firstgid: 1, source: "tiles.tsx" }],
  layers,
});

async function load(content, others = {}) {
  using files = scratch();
  for (const [name, other] of Object.entries(others)) files.write(name, other);
  return await loadTiledMap(files.write("level.tmx", content));
}

// features.tmj and features-by-tiled.png are what Tiled 1.8.2 exports and renders from features.tmx.
test("a map is drawn as Tiled draws it: flips, tall tiles, offsets, groups, tints and tile objects", async () => {
  const expected = await loadImage("fixtures/features-by-tiled.png");
  const canvas = new Canvas(expected.width, expected.height);
  drawTilemap(canvas, await loadTiledMap("fixtures/features.tmx"));
  const wrong = expected.data.findIndex((value, at) => Math.abs(value - canvas.data[at]) > 2);
  assert.equal(wrong, -1);
});

test("XML and JSON give the same map, however the text was saved", async () => {
  const map = await loadTiledMap("fixtures/features.tmx");
  assert.deepEqual(await loadTiledMap("fixtures/features.tmj"), map);
  for (const name of ["features.tmx", "features.tmj"]) {
    assert.deepEqual(await load(`\ufeff\n${fixture(name)}`.replaceAll("\n", "\r\n")), map);
  }
});

test("properties keep their types, and groups pass theirs down", async () => {
  const { properties, layers } = await loadTiledMap("fixtures/features.tmx");
  assert.deepEqual(properties, { code: "007", gravity: 9.5, sky: "#102030", story: "Café & <b>\nsecond line" });
  assert.deepEqual([layers[2].name, layers[2].groups, layers[2].properties], ["2", ["outer", "inner"], { depth: 1 }]);

  const nested = `<properties>
    <property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
    <property name="loot" type="list"><item type="bool" value="true"/><item value="a&#10;&amp;lt;"/></property>
  </properties>`;
  assert.deepEqual((await load(tmx(nested))).properties, { stats: { hp: 3 }, loot: [true, "a\n&lt;"] });
});

test("tiles have their class, blocking and animation", async () => {
  const map = await loadTiledMap("fixtures/features.tmx");
  assert.deepEqual(
    [3, 8, 9].map((col) => map.blockingAt(col, 0)),
    ["solid", "oneWay", "none"],
  );
  assert.deepEqual(map.tileAt(9, 0).clip, {
    frames: [map.tiles[8].image, map.tiles[9].image],
    durations: [0.1, 0.3],
    plays: Infinity,
  });
});

test("objects have their shapes, and inherit from their template and its tile", async () => {
  const { objects } = (await loadTiledMap("fixtures/features.tmx")).layers[4];
  const [coin, door, , , polygon, , label] = objects;
  const shapes = ["tile", "rectangle", "ellipse", "point", "polygon", "polyline", "text"];
  assert.deepEqual(
    objects.map(({ shape }) => shape),
    shapes,
  );
  assert.deepEqual([coin.name, coin.type, coin.tile.id, coin.x, coin.y], ["penny", "coin", 7, 8, 8]);
  assert.deepEqual(coin.properties, { shiny: true, metal: "copper", worth: 50 });
  assert.deepEqual([door.type, door.x, door.y, door.width, door.height], ["exit", 1.5, 2, 3, 4]);
  assert.deepEqual([polygon.points[1], label.text], [{ x: 4, y: -2.5 }, " Hello "]);
});

test("a template brings its tileset to a map that lacks it", async () => {
  const objects = [{ template: "kit/coin.tj", x: 0, y: 0 }];
  const map = await load(tmj({ type: "objectgroup", objects }), {
    "kit/coin.tj": { type: "template", tileset: { firstgid: 1, source: "big.tsj" }, object: { gid: 1 } },
    "kit/big.tsj": { tilewidth: 6, tileheight: 8, image: "../tall.png", objectalignment: "center" },
  });
  const [{ x, y, width, height }] = map.objects;
  assert.deepEqual([x, y, width, height], [-3, -4, 6, 8]);
});

test("every encoding and compression gives the same cells", async () => {
  const cells = Uint32Array.of(1, 0, 0xc0000002, 6);
  const bytes = Buffer.from(cells.buffer);
  const packed = { "": bytes, zlib: deflateSync(bytes), gzip: gzipSync(bytes), zstd: zstdCompressSync(bytes) };
  const maps = [
    tmx(layer("\n1,0,\n3221225474,6\n")),
    tmx(layer('<tile gid="1"/><tile/><tile gid="3221225474"/><tile gid="6"/>', "")),
    tmj({ type: "tilelayer", data: [...cells] }),
    ...Object.entries(packed).flatMap(([compression, data]) => [
      tmx(layer(`\n  ${data.toBase64()}\n`, `encoding="base64" compression="${compression}"`)),
      tmj({ type: "tilelayer", encoding: "base64", compression, data: data.toBase64() }),
    ]),
  ];
  for (const map of maps) assert.deepEqual((await load(map)).layers[0].data, cells);
});

test("gid 3221225756 is tile 284, flipped both ways", async () => {
  const tileset = '<tileset firstgid="281" source="tiles.tsx"/>';
  const map = await load(tmx(`${tileset}<objectgroup><object gid="3221225756"/></objectgroup>`));
  const [{ tile, flipX, flipY }] = map.objects;
  assert.deepEqual([tile.id, flipX, flipY], [284, true, true]);
});

test("an infinite map's chunks keep their places, negative ones too", async () => {
  const chunks =
    '<chunk x="-4" y="-1" width="2" height="1">1,2</chunk><chunk x="2" y="3" width="1" height="2">3,4</chunk>';
  const map = await load(tmx(layer(chunks) + layer(""), 'infinite="1"'));
  assert.deepEqual(map.bounds, { x: -16, y: -4, width: 28, height: 24 });
  const ids = [
    [-4, -1],
    [-3, -1],
    [2, 4],
    [0, 0],
  ].map(([col, row]) => map.tileAt(col, row)?.id);
  assert.deepEqual(ids, [1, 2, 4, undefined]);
});

test("parallax multiplies through groups, and scrolls from the map's origin", async () => {
  const content = `<group parallaxx="0.5"><layer parallaxx="0.5"><data encoding="csv">0,1,0,0</data></layer></group>`;
  const map = await load(tmx(content, 'parallaxoriginx="4" backgroundcolor="#000080"'));
  const canvas = new Canvas(8, 1);
  canvas.camera(8, 0);
  drawTilemap(canvas, map);
  const [navy, red] = [0xff800000, 0xff0000ff];
  assert.deepEqual([...new Uint32Array(canvas.data.buffer)], [navy, navy, red, red, red, navy, navy, navy]);
  assert.equal(map.blockingAt(1, 0), "none");
});

test("tiles can be drawn at the size of the grid", async () => {
  const tileset = { firstgid: 1, tilewidth: 6, tileheight: 8, image: "tall.png", tilerendersize: "grid" };
  const { image } = (await load({ ...tmj(), tilesets: [tileset] })).tiles[1];
  assert.deepEqual([image.width, image.height], [4, 4]);
});

test("a faulty map is refused with its file, the cause and a remedy", async () => {
  const bomb = deflateSync(new Uint8Array(10_000_000)).toBase64();
  const far =
    '<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="99999" y="99999" width="1" height="1">1</chunk>';
  for (const [content, pattern] of [
    [tmx("", 'orientation="isometric"'), /"isometric", and only orthogonal.*Map Properties/],
    [tmx(layer("1,2,3")), /layer "ground", there are 3 cells, expected 4/],
    [tmx(layer("1,2,x,4")), /cell 3 is not a tile number/],
    [tmx(layer("1,2,3,7")), /tile 7 is in no tileset/],
    [tmx(layer(bomb, 'encoding="base64" compression="zlib"')), /more than the 16 bytes/],
    [tmx(layer("", 'encoding="base64" compression="lzma"')), /compression is "lzma"/],
    [tmx(layer(far), 'infinite="1"'), /100000×100000 cells take the map past the limit/],
    [tmj({ type: "tilelayer", width: 1e5, height: 1e5, data: bomb }), /past the limit/],
    [tmx(`${"<group>".repeat(70)}${"</group>".repeat(70)}`), /nest more than 64/],
    [tmx(`${"<group>".repeat(20_000)}${"</group>".repeat(20_000)}`), /nested/i],
    [tmx(layer("1,2,3,4")).slice(0, -9), /not valid XML/],
    [fixture("tiles.tsx"), /a "tileset", expected a "map"/],
    [fixture("tiles.png"), /a PNG image/],
  ]) {
    await refuses(load(content), "level.tmx", pattern);
  }
  await refuses(load(tmx("").replace("tiles.tsx", "gone.tsx")), "gone.tsx", /no such file.*level\.tmx/);
});

for (const name of ["features.tmx", "features.tmj", "tiles.tsx", "coin.tx"]) {
  test(`any edit of ${name} loads and draws, or is refused`, async () => {
    using files = scratch();
    const canvas = new Canvas(40, 40);
    const use = async (text) => {
      const path = files.write(name, text);
      drawTilemap(canvas, await loadTiledMap(name.startsWith("features") ? path : `${files.folder}/features.tmx`));
    };
    await fuzzText(fixture(name).toString().replace(/\s+/g, " "), use, 150);
  });
}
