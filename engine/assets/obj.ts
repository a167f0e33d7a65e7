import type { Image } from "../core/image.ts";
import { type Geometry, GeometryBuilder, MAX_CORNERS, MAX_TRIANGLES } from "../raster/3d/geometry.ts";
import { AssetError, type AssetFile, messageOf } from "./asset-file.ts";
import { fileKind } from "./file-kind.ts";
import { type MtlMap, type MtlMaterial, parseMtl } from "./mtl.ts";
import { quote, type Statement, statementsOf } from "./obj-text.ts";

/** How a model is loaded. */
export interface ObjOptions {
  /** Centres the model on the origin and scales it so that its longest side is this long. */
  size?: number;
  /** Whether to read its MTL files and their textures. Default true. */
  materials?: boolean;
}

type Material = MtlMaterial & { texture?: Image };

const PLAIN: Material = { color: 0xffffff };
/** What exporters call the material of faces that have none. */
const NO_MATERIAL = /^(|\(null\)|none|default)$/i;
const CORNER = /^([+-]?\d+)(?:\/([+-]?\d+)?(?:\/([+-]?\d+)?)?)?$/;
/** Statements that are valid but add no face: names, lines, points and hints for other renderers. */
const IGNORED =
  /^(o|g|l|p|vp|vc|mg|lod|bevel|[cd]_interp|(use|shadow_|trace_)(map|obj)|maplib|[cs]tech|cstype|deg|curv|parm|end)$/;
const MAX_POINTS = 3 * MAX_TRIANGLES;
const CORNER_FORMS = "Write each corner as v, v/vt, v//vn or v/vt/vn";
const EXPORT_AGAIN = "Export the model again as Wavefront OBJ";

/** Reads an OBJ file, with the MTL files and textures that it names, as one geometry. */
export async function readObj(
  file: AssetFile,
  readImage: (file: AssetFile) => Promise<Image>,
  { size, materials: withMaterials = true }: ObjOptions = {},
): Promise<Geometry> {
  if (size !== undefined && !(size > 0 && size < Infinity)) {
    throw new RangeError(`Cannot load a model at size ${size}: expected a number above 0`);
  }
  const bytes = await file.read();
  const kind = fileKind(bytes);
  if (kind) throw new AssetError(file.name, `it is ${kind}`, EXPORT_AGAIN);
  const library = new MaterialLibrary(file, readImage);
  const reader = new FaceReader();
  for (const statement of statementsOf(bytes, file.name)) {
    if (statement.keyword === "mtllib") {
      if (withMaterials) await library.add(statement);
    } else if (statement.keyword === "usemtl") {
      if (withMaterials) reader.use(await library.find(statement));
    } else {
      reader.read(statement);
    }
  }
  const geometry = reader.builder.finish();
  if (geometry.triangles.length === 0) throw new AssetError(file.name, "it has no faces", EXPORT_AGAIN);
  if (size !== undefined) fit(geometry.positions, size);
  return geometry;
}

/** The materials that a model's MTL files define. A texture is read when it is first used. */
class MaterialLibrary {
  readonly #model: AssetFile;
  readonly #readImage: (file: AssetFile) => Promise<Image>;
  readonly #materials = new Map<string, MtlMaterial & { file: AssetFile }>();
  readonly #files = new Set<string>();
  readonly #textures = new Map<string, Promise<Image>>();
  #wasMissed = false;

  constructor(model: AssetFile, readImage: (file: AssetFile) => Promise<Image>) {
    this.#model = model;
    this.#readImage = readImage;
  }

  /** The format allows several names on a line, but Blender writes one name with its spaces. */
  async add(statement: Statement): Promise<void> {
    if (this.#wasMissed) statement.fail('names materials after a "usemtl" line has needed them', "Move it to the top");
    for (const path of statement.rest.split(/(?<=\.mtl)\s+/i)) {
      if (path.startsWith("#")) return;
      if (path === "" || this.#files.has(path)) continue;
      this.#files.add(path);
      const [file, bytes] = await readNamed(
        this.#model,
        path,
        statement,
        async (file) => [file, await file.read()] as const,
      );
      for (const [name, material] of parseMtl(bytes, file.name)) this.#materials.set(name, { ...material, file });
    }
  }

  async find(statement: Statement): Promise<Material> {
    const name = statement.rest;
    const material = this.#materials.get(name) ?? this.#materials.get(statement.words.join(" "));
    if (material) return { ...material, texture: material.map && (await this.#texture(material.file, material.map)) };
    if (NO_MATERIAL.test(name)) return PLAIN;
    this.#wasMissed = true;
    if (this.#files.size === 0) return PLAIN;
    const remedy = `Define it in ${[...this.#files].map(quote).at(-1)}, or load with { materials: false }`;
    return statement.fail(`uses the unknown material ${quote(name)}`, remedy);
  }

  #texture(library: AssetFile, { path, statement }: MtlMap): Promise<Image> {
    const read = (file: AssetFile) => this.#textures.getOrInsertComputed(file.name, () => this.#readImage(file));
    return readNamed(library, path, statement, read);
  }
}

/** Reads a file that a statement names. An absolute path is often its author's, so the file may be beside instead. */
async function readNamed<Result>(
  from: AssetFile,
  named: string,
  statement: Statement,
  read: (file: AssetFile) => Promise<Result>,
): Promise<Result> {
  const path = named.replace(/^"(.*)"$/, "$1");
  const nearby = /^([a-z]:)?[\\/]/i.test(path) ? path.split(/[\\/]/).at(-1) : undefined;
  try {
    return await read(from.beside(path)).catch((error) => (nearby ? read(from.beside(nearby)) : Promise.reject(error)));
  } catch (cause) {
    const problem = `names ${quote(path)}. ${messageOf(cause).replace(/\.$/, "")}`;
    return statement.fail(problem, "Or load with { materials: false }", { cause });
  }
}

/** Follows the statements that describe a model's shape. */
class FaceReader {
  readonly builder = new GeometryBuilder();
  readonly #positions: number[] = [];
  readonly #uvs: number[] = [];
  /** The builder's number for each of the file's normals. */
  readonly #normals: number[] = [];
  /** The normal that a smoothing group's faces share at each position. */
  readonly #smoothNormals = new Map<string, number>();
  /** The first vertex made at each position, with its texture point and normal. Most positions have only that one. */
  readonly #firstVertices: { vertex: number; uv: number; normal: number; material: number }[] = [];
  readonly #otherVertices = new Map<string, number>();
  #material = 0;
  #smoothingGroup = "";
  #map: MtlMap | undefined;
  #triangles = 0;

  use({ color, texture, map }: Material): void {
    this.builder.material(color, texture);
    this.#map = map;
    // A vertex is lit once for a frame, so two materials must not share one.
    this.#material++;
    this.#otherVertices.clear();
  }

  read(statement: Statement): void {
    const { keyword } = statement;
    if (Math.max(this.#positions.length / 3, this.#uvs.length / 2, this.#normals.length) > MAX_POINTS) {
      statement.fail(`follows more than the limit of ${MAX_POINTS} points of one kind`, "Simplify the model");
    }
    if (keyword === "f") {
      this.#face(statement);
    } else if (keyword === "v") {
      const [x, y, z] = statement.numbers(3);
      this.#positions.push(x, y, z);
      this.#firstVertices.push({ vertex: -1, uv: -1, normal: -1, material: -1 });
    } else if (keyword === "vt") {
      const [u, v = 0] = statement.numbers(1);
      this.#uvs.push(u, v);
    } else if (keyword === "vn") {
      const [x, y, z] = statement.numbers(3);
      this.#normals.push(x === 0 && y === 0 && z === 0 ? -1 : this.builder.normal(x, y, z));
    } else if (keyword === "s") {
      this.#smoothingGroup = statement.words.join().replace(/^(off|0)$/i, "");
    } else if (!IGNORED.test(keyword)) {
      statement.fail(`starts with ${quote(keyword)}, which is no part of a mesh`, `${EXPORT_AGAIN}, as polygons`);
    }
  }

  #face(statement: Statement): void {
    const { words } = statement;
    if (words.length < 3 || words.length > MAX_CORNERS) {
      statement.fail(`has a face of ${words.length} corners`, `Give it from 3 to ${MAX_CORNERS}`);
    }
    this.#triangles += words.length - 2;
    if (this.#triangles > MAX_TRIANGLES) {
      statement.fail(`passes the limit of ${MAX_TRIANGLES} triangles`, "Simplify the model");
    }
    let flatNormal: number | undefined;
    const corners = words.map((word) => {
      const [, v, vt, vn] = CORNER.exec(word) ?? statement.fail(`has the corner ${quote(word)}`, CORNER_FORMS);
      const position = indexOf(v, this.#positions.length / 3, "v", statement);
      const uv = vt === undefined ? -1 : indexOf(vt, this.#uvs.length / 2, "vt", statement);
      let normal = vn === undefined ? -1 : this.#normals[indexOf(vn, this.#normals.length, "vn", statement)];
      if (normal < 0 && this.#smoothingGroup === "") {
        flatNormal ??= this.builder.normalOfFaces();
        return this.#vertex(position, uv, flatNormal);
      }
      if (normal < 0) {
        const key = `${position} ${this.#smoothingGroup}`;
        normal = this.#smoothNormals.getOrInsertComputed(key, () => this.builder.normalOfFaces());
      }
      return this.#sharedVertex(position, uv, normal);
    });
    this.builder.face(corners);
  }

  #sharedVertex(position: number, uv: number, normal: number): number {
    const first = this.#firstVertices[position];
    if (first.material !== this.#material) {
      first.material = this.#material;
      first.uv = uv;
      first.normal = normal;
      first.vertex = this.#vertex(position, uv, normal);
    }
    if (first.uv === uv && first.normal === normal) return first.vertex;
    const key = `${position} ${uv} ${normal}`;
    return this.#otherVertices.getOrInsertComputed(key, () => this.#vertex(position, uv, normal));
  }

  #vertex(position: number, uv: number, normal: number): number {
    const { scale = [1, 1], offset = [0, 0] } = this.#map ?? {};
    const u = (uv < 0 ? 0 : this.#uvs[uv * 2]) * scale[0] + offset[0];
    const v = (uv < 0 ? 0 : this.#uvs[uv * 2 + 1]) * scale[1] + offset[1];
    const at = position * 3;
    return this.builder.vertex(this.#positions[at], this.#positions[at + 1], this.#positions[at + 2], u, v, normal);
  }
}

/** OBJ counts from 1, or back from the latest at -1. */
function indexOf(written: string, count: number, keyword: string, statement: Statement): number {
  const number = Number(written);
  const index = number < 0 ? count + number : number - 1;
  if (index >= 0 && index < count) return index;
  const remedy = count === 0 ? `Put the "${keyword}" lines above it` : `Use 1 to ${count}, or -1 to -${count}`;
  return statement.fail(`refers to "${keyword}" number ${number}, but ${count} come before it`, remedy);
}

function fit(positions: Float32Array, size: number): void {
  const least = [Infinity, Infinity, Infinity];
  const most = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < positions.length; at++) {
    least[at % 3] = Math.min(least[at % 3], positions[at]);
    most[at % 3] = Math.max(most[at % 3], positions[at]);
  }
  const scale = size / (Math.max(...most.map((end, axis) => end - least[axis])) || size);
  for (let at = 0; at < positions.length; at++) {
    positions[at] = (positions[at] - (least[at % 3] + most[at % 3]) / 2) * scale;
  }
}
