import type { ObjOptions } from "../assets/obj.ts";
import type { Geometry } from "../raster/3d/geometry.ts";
import { findFile } from "./files.ts";
import { readImage } from "./loaders.ts";

/** Loads a Wavefront OBJ model, with the colours and PNG textures of its MTL files. */
export async function loadObj(path: string | URL, options?: ObjOptions): Promise<Geometry> {
  const file = findFile(path, loadObj);
  const { readObj } = await import("../assets/obj.ts");
  return readObj(file, readImage, options);
}
