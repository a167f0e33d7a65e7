import type { GenericSchema, InferOutput } from "valibot";
import { AssetError, type AssetFile, messageOf } from "../asset-file.ts";
import { check, parseJson, readText } from "../document.ts";
import type { Properties, Property } from "../map-parts.ts";
import type { RawProperty } from "./schema.ts";

const REMEDY = "Open it in Tiled and save it again, as TMX or JSON";

/** How deep groups, and properties, may nest. */
export const MAX_NESTING = 64;

/** A place in one of Tiled's files, for reading from and for naming in errors. */
export class Source {
  readonly file: AssetFile;
  readonly #place: string;

  constructor(file: AssetFile, place = "") {
    this.file = file;
    this.#place = place;
  }

  /** A named part of the file, such as a layer. */
  part(kind: string, name: unknown): Source {
    return new Source(this.file, `in the ${kind} ${JSON.stringify(String(name ?? ""))}, `);
  }

  /** An error to throw. */
  error(problem: string, remedy = REMEDY, cause?: unknown): AssetError {
    return new AssetError(this.file.name, this.#place + problem, remedy, { cause });
  }

  /** Gives a value that fits a schema, with its defaults, or throws. */
  check<Schema extends GenericSchema>(schema: Schema, value: unknown): InferOutput<Schema> {
    return check(schema, value, (problem) => this.error(problem));
  }

  /** Reads the whole file. Its content tells XML from JSON, since Tiled lets either have any name. */
  async read<Schema extends GenericSchema>(kind: string, schema: Schema): Promise<InferOutput<Schema>> {
    const text = (await readText(this.file, `Give the path of a ${kind} saved by Tiled`)).trimStart();
    const json = text.startsWith("<") ? await this.#parseXml(text) : parseJson(text, this.file, REMEDY);
    const type = (json as { type?: unknown } | null)?.type;
    if (typeof type === "string" && type !== kind) {
      throw this.error(`it is a ${JSON.stringify(type)}, expected a "${kind}"`, `Give the path of a ${kind}`);
    }
    return this.check(schema, json);
  }

  /** Custom properties by name. */
  properties(list: readonly RawProperty[] = []): Properties {
    return Object.fromEntries(list.map(({ name, type, value }) => [name, this.#property(value, type, 0)]));
  }

  #property(value: unknown, type: unknown, depth: number): Property {
    if (depth > MAX_NESTING) throw this.error(`properties nest more than ${MAX_NESTING} deep`, "Flatten them");
    if (Array.isArray(value)) return value.map((item) => this.#property(item?.value, item?.type, depth + 1));
    if (typeof value === "object" && value !== null) {
      return Object.fromEntries(
        Object.entries(value).map(([name, item]) => [name, this.#property(item, "", depth + 1)]),
      );
    }
    // Without its alpha, an opaque colour is one that the engine can draw with.
    if (type === "color" && typeof value === "string") return value.replace(/^#ff(?=.{6}$)/i, "#");
    return (value ?? "") as Property;
  }

  async #parseXml(text: string): Promise<unknown> {
    const { xmlToJson } = await import("./xml.ts");
    try {
      return xmlToJson(text);
    } catch (cause) {
      throw this.error(`it is not valid XML (${messageOf(cause)})`, REMEDY, cause);
    }
  }
}
