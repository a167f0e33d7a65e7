/** The values inside an array, a plain object, a map or a set. Anything else is not a container. */
export function contentsOf(value: object): Iterable<unknown> | undefined {
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) return value;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null ? Object.values(value) : undefined;
}

/** Whether a value is only primitives in containers. An image, an entity or a function is not. */
export function isPlainData(value: unknown, seen = new Set<object>()): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "function" && typeof value !== "symbol";
  if (seen.has(value)) return true;
  seen.add(value);
  const contents = contentsOf(value);
  return contents !== undefined && Iterator.from(contents).every((item) => isPlainData(item, seen));
}
