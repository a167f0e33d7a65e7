import { rgb } from "../core/color.ts";
import { isNumber, quote, type Statement, statementsOf } from "./obj-text.ts";

/** What is used of a material in an MTL file. */
export interface MtlMaterial {
  color: number;
  map?: MtlMap;
}

/** A material's diffuse texture. */
export interface MtlMap {
  path: string;
  /** What u and v are multiplied by, and then what is added to them. */
  scale: number[];
  offset: number[];
  /** Where it was named, for errors. */
  statement: Statement;
}

/** The most words that each option of a texture takes. The three that take 3 may take fewer. */
const MAP_OPTIONS: ReadonlyMap<string, number> = new Map([
  ...["blendu", "blendv", "bm", "boost", "cc", "clamp", "imfchan", "texres", "type"].map((name) => [name, 1] as const),
  ...["o", "s", "t"].map((name) => [name, 3] as const),
  ["mm", 2],
]);

/** Reads each material's diffuse colour and texture, by name. */
export function parseMtl(bytes: Uint8Array, file: string): Map<string, MtlMaterial> {
  const materials = new Map<string, MtlMaterial>();
  let material: MtlMaterial | undefined;
  for (const statement of statementsOf(bytes, file)) {
    const { keyword } = statement;
    if (keyword === "newmtl") {
      material = { color: 0xffffff };
      materials.set(statement.rest, material);
    } else if (keyword === "kd" || keyword === "map_kd") {
      if (!material) return statement.fail("comes before any material", 'Put a "newmtl" line above it');
      if (keyword === "kd") material.color = colorOf(statement);
      else material.map = mapOf(statement);
    }
  }
  return materials;
}

function colorOf(statement: Statement): number {
  const channels = statement.numbers(statement.words.length === 1 ? 1 : 3);
  const [red, green = red, blue = red] = channels;
  return rgb(red * 255, green * 255, blue * 255);
}

function mapOf(statement: Statement): MtlMap | undefined {
  // Words alternate with the gaps between them, so that a path keeps its own spaces.
  const pieces = statement.rest.split(/(\s+)/);
  const options = new Map<string, number[]>();
  let at = 0;
  while (pieces[at]?.startsWith("-") && at < pieces.length - 1) {
    const name = pieces[at].slice(1);
    const most = MAP_OPTIONS.get(name);
    if (!most) return statement.fail(`has the unknown option ${quote(pieces[at])}`, "Remove it");
    const values: number[] = [];
    for (at += 2; values.length < most && (most < 3 || isNumber(pieces[at] ?? "")); at += 2) values.push(+pieces[at]);
    options.set(name, values);
  }
  const path = pieces.slice(at).join("");
  const [scaleU = 1, scaleV = 1] = options.get("s") ?? [];
  const [offsetU = 0, offsetV = 0] = options.get("o") ?? [];
  // Blender writes "." for an image that was never saved.
  if (path === "" || path === ".") return undefined;
  return { path, scale: [scaleU, scaleV], offset: [offsetU, offsetV], statement };
}
