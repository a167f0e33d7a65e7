import { contentsOf } from "../../core/plain-data.ts";
import type { Bindings } from "./bindings.ts";

const MAX_DEPTH = 8;

/** What each object of a game's old modules has become: the one that the new modules have under the same name. */
export class Successors {
  readonly pairs = new Map<unknown, unknown>();
  readonly #updated = new Set<object>();

  constructor(old: Bindings, next: Bindings) {
    for (const [name, value] of old) this.#pair(value, next.get(name), 0);
  }

  /** The value's successor, or else the value itself, with all that it holds brought up to date in place. */
  update<Value>(value: Value): Value {
    if (this.pairs.has(value)) return this.pairs.get(value) as Value;
    if (typeof value !== "object" || value === null || this.#updated.has(value)) return value;
    this.#updated.add(value);
    if (value instanceof Map || value instanceof Set) {
      const entries = [...value.entries()];
      value.clear();
      for (const [key, item] of entries) {
        if (value instanceof Map) value.set(this.update(key), this.update(item));
        else value.add(this.update(item));
      }
    } else if (contentsOf(value) || this.#adoptsNewClass(value)) {
      for (const [key, item] of Object.entries(value)) Reflect.set(value, key, this.update(item));
    }
    return value;
  }

  /** Private fields belong to the class that made them, so such an object keeps its old methods. */
  #adoptsNewClass(value: object): boolean {
    const next = this.pairs.get(value.constructor);
    if (typeof next !== "function") return false;
    if (!/\.#\w/.test(String(next))) Reflect.setPrototypeOf(value, next.prototype);
    return true;
  }

  #pair(old: unknown, next: unknown, depth: number): void {
    if (old === next || this.pairs.has(old) || Object(old) !== old || kindOf(old) !== kindOf(next)) return;
    this.pairs.set(old, next);
    if (typeof old !== "object" || old === null || ArrayBuffer.isView(old) || depth === MAX_DEPTH) return;
    if (old instanceof Map && next instanceof Map) {
      for (const [key, item] of old) this.#pair(item, next.get(key), depth + 1);
    }
    for (const [key, item] of Object.entries(old)) this.#pair(item, Reflect.get(next as object, key), depth + 1);
  }
}

/** `"[object Number]"`, `"[object Array]"` and so on. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}
