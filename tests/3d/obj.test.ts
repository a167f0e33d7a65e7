import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Random, sprite } from "glyphcade";
import { loadObj } from "glyphcade/3d";
import { AssetError } from "../../engine/assets/asset-file.ts";
import { readObj } from "../../engine/assets/obj.ts";
import { covered, FLAT_CAMERA, ink, pixelAt, render } from "./support.ts";

const TEXTURE = sprite(["rb"], { r: "red", b: "blue" });

/** Reads "a.obj" from among some texts. Every PNG that is listed is `TEXTURE`. */
function read(obj, others = {}, options?) {
  const texts = { "a.obj": obj, ...others };
  const file = (name) => ({
    name,
    beside: file,
    async read() {
      if (!Object.hasOwn(texts, name)) throw new AssetError(name, "there is no such file", "Check the path");
      return typeof texts[name] === "string" ? new TextEncoder().encode(texts[name]) : texts[name];
    },
  });
  return readObj(file("a.obj"), (png) => png.read().then(() => TEXTURE), options);
}

const CORNERS = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\n";
const OBJ = `mtllib a.mtl\n${CORNERS}vt 0 0\nvt 1 0\nvt 1 1\nvn 0 0 1
usemtl Red paint\nf 1/1/1 2/2/1 3/3/1
usemtl Wood\nf 1/1 3/3 4/1\n`;
const MTL = "newmtl Red paint\nKd 1.0 0.5 0\nnewmtl Wood\nmap_Kd wood grain.png\n";
const FILES = { "a.mtl": MTL, "wood grain.png": "" };
const flat = (geometry) => render([{ geometry, shading: "unlit" }], { camera: FLAT_CAMERA });

test("a file in Blender's form loads from disk, with its colours and its texture", async () => {
  const house = await loadObj("fixtures/tiny house.obj", { size: 2 });
  assert.equal(house.triangles.length / 3, 16);
  assert.deepEqual(
    house.parts.map(({ color, texture }) => [color, texture?.width]),
    [
      [0xffffff, 2],
      [0xcc3319, undefined],
    ],
  );
  assert.deepEqual([Math.min(...house.positions), Math.max(...house.positions)], [-1, 1]);
  const model = { geometry: house, yaw: 0.7, pitch: 0.5 };
  assert.ok(covered(render([model])) > 80);
  assert.deepEqual(render([model]).data, render([{ ...model, doubleSided: true }]).data);
  await assert.rejects(loadObj("fixtures/none.obj"), /fixtures.none\.obj: there is no such file/);
});

test("each material colours its own faces", async () => {
  const canvas = flat(await read(OBJ, FILES));
  assert.deepEqual(
    [pixelAt(canvas, 3, 23), pixelAt(canvas, 0, 21), pixelAt(canvas, 2, 20)],
    [
      [255, 128, 0, 255],
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ],
  );
});

test("files as people save them give the same model", async () => {
  const clean = await read(OBJ, FILES);
  const changes = [
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.replaceAll("\n", "\r"),
    (text) => text.trimEnd(),
    (text) => `# C:\\models\\\n\n${text.replaceAll("\n", " \t\n\n  ")}`,
    (text) =>
      text.replace(/^(v|f|Kd) (.*)/gm, (_, keyword, rest) => `${keyword}\t${rest.replaceAll(" ", "  ")} # note`),
    (text) => text.replace(/^\w+/gm, (keyword) => keyword.toUpperCase()),
    (text) => text.replace(/^(f \S+) /gm, "$1 \\\n"),
    (text) => text.replace("v 4 4 0", "v +4.0e0 40E-1 -0e0 0.5 0.5 0.5").replace("-0e0", ".0"),
    (text) => text.replace("f 1/1 3/3 4/1", "o Thing\ng a b\ns off\nl 1 2\nf -4/-3 -2/-1 -1/-3"),
    (text) => text.replace("wood grain", "-bm 0.5 -s 1 1 -clamp on C:\\Users\\me\\wood grain"),
    (text) => text.replace("a.mtl", '"a.mtl"'),
    (text) => text.replace("a.mtl", "a.mtl a.mtl"),
  ];
  for (const change of changes) {
    assert.deepEqual(await read(change(OBJ), { ...FILES, "a.mtl": change(MTL) }), clean, String(change));
  }
});

test("a texture's scale and offset move its points", async () => {
  const { uvs } = await read(OBJ, { ...FILES, "a.mtl": MTL.replace("map_Kd", "map_Kd -o 0.5 -1 0 -s 2 3 1") });
  assert.deepEqual([...uvs.slice(6)], [0.5, -1, 2.5, 2, 0.5, -1]);
});

test("a concave face keeps its notch, whichever corner it starts from", async () => {
  const points = "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\n";
  for (let first = 0; first < 8; first++) {
    const face = Array.from({ length: 8 }, (_, corner) => ((first + corner) % 8) + 1).join(" ");
    const rows = ink(flat(await read(`${points}f ${face}`)));
    assert.deepEqual(
      rows.slice(-3).map((row) => row.slice(0, 4)),
      ["....", "#.#.", "###."],
    );
  }
});

test("missing normals are flat, or shared within a smoothing group", async () => {
  const fold = (first, second) =>
    read(`v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 -1\nvn 0 0 0\n${first}\nf 1 3 2\n${second}\nf 1//1 2 4`);
  const firstNormal = async (...groups) => [...(await fold(...groups)).normals.slice(0, 3)].map((n) => +n.toFixed(2));
  assert.deepEqual(await firstNormal("", ""), [0, 0, 1]);
  assert.deepEqual(await firstNormal("s 1", "s 2"), [0, 0, 1]);
  assert.deepEqual(await firstNormal("s 1", ""), [-0.71, 0, 0.71]);
});

test("faces with no material are white, and materials can be left unread", async () => {
  const colors = async (...args) => (await read(...args)).parts.map(({ color }) => color);
  assert.deepEqual(await colors(OBJ.replace("Wood", "(null)"), FILES), [0xff8000, 0xffffff]);
  assert.deepEqual(await colors(OBJ, {}, { materials: false }), [0xffffff]);
  assert.deepEqual(await colors(OBJ.replace("mtllib a.mtl", "")), [0xffffff, 0xffffff]);
});

test("errors name the file and the line", async () => {
  const cases = [
    [`${CORNERS}f 1 2 5`, {}, /a\.obj: line 5 refers to "v" number 5, but 4 come before it/],
    [`${CORNERS}\r\nf 0 1 2`, {}, /line 6 refers to "v" number 0/],
    [`${CORNERS}f 1 2 -5`, {}, /line 5 refers to "v" number -5/],
    [`${CORNERS}f 1//1 2//1 3//1`, {}, /line 5 refers to "vn" number 1, but 0/],
    [`${CORNERS}f 1 2`, {}, /line 5 has a face of 2 corners/],
    [`${CORNERS}f ${"1 ".repeat(5000)}`, {}, /line 5 has a face of 5000 corners/],
    [`${CORNERS}f 1 \\\n2 x`, {}, /line 5 has the corner "x"/],
    ["usemtl Wood\nmtllib a.mtl", FILES, /line 2 names materials after/],
    ["v 1,5 0 0", {}, /line 1 has "1,5" for a number/],
    ["v 1e999 0 0", {}, /line 1 has "1e999" for a number/],
    ["v 1 2", {}, /line 1 has 2 numbers after "v"/],
    ["solid cube", {}, /line 1 starts with "solid"/],
    [CORNERS, {}, /it has no faces/],
    ["", {}, /it is empty/],
    [Uint8Array.of(0xff, 0xfe, 0x76, 0), {}, /not UTF-8 text/],
    [OBJ, {}, /a\.obj: line 1 names "a\.mtl".*no such file.*materials: false/],
    [OBJ, { "a.mtl": MTL }, /a\.mtl: line 4 names "wood grain\.png"/],
    [OBJ, { "a.mtl": "newmtl Wood" }, /a\.obj: line 10 uses the unknown material "Red paint"/],
    [OBJ, { "a.mtl": "\nKd 1 1 1" }, /a\.mtl: line 2 comes before any material/],
    [OBJ, { "a.mtl": "newmtl a\nKd red" }, /a\.mtl: line 2 has "red" for a number/],
  ];
  for (const [obj, others, message] of cases) await assert.rejects(read(obj, others), message);
});

test("a damaged file gives a model that can be drawn, or an error that names it", async () => {
  const PIECES = [
    ..."/-\\#\n \t.e0159fv\x1b",
    "99999999999999999999",
    "1e38",
    "nan",
    "usemtl ",
    "-s ",
    "\nf 1 2 3 4 1 3 ",
  ];
  const damage = (text, random) => {
    const characters = [...text];
    for (let left = random.int(0, 3); left > 0; left--) {
      characters.splice(random.int(0, characters.length), random.int(0, 2), random.pick(PIECES));
    }
    return characters.join("");
  };
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const random = new Random(seed);
    const result = await read(damage(OBJ, random), { ...FILES, "a.mtl": damage(MTL, random) }).catch((error) => error);
    if (result instanceof AssetError) return assert.match(result.message, /^Cannot load a\.(obj|mtl): \P{Cc}+$/u);
    if (result instanceof Error) throw result;
    assert.ok(result.triangles.every((vertex) => vertex * 3 < result.positions.length));
    assert.ok([...result.positions, ...result.normals].every(Number.isFinite));
    render([{ geometry: result }]);
  });
  await fc.assert(property, { seed: 7, numRuns: 1500 });
});
