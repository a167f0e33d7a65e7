import { type ComponentOf, describeComponent, type Schema, schemaOf } from "./component.ts";
import type { Column } from "./view.ts";

const FIRST_CAPACITY = 64;

/** One component's data in one world: a column for each field, numbers in typed arrays. */
export class Store {
  readonly component: ComponentOf;
  /** The columns by field name. A column is replaced when it grows. */
  readonly named: Record<string, Column> = {};
  readonly #columns: Column[];
  readonly #schema: Schema<object>;
  readonly #views: (object | undefined)[] = [];
  #present = new Uint8Array(0);

  constructor(component: ComponentOf) {
    this.component = component;
    this.#schema = schemaOf(component);
    this.#columns = this.#schema.fields.map(({ initial }) => (typeof initial === "number" ? new Float64Array(0) : []));
    this.#grow(FIRST_CAPACITY);
  }

  has(id: number): boolean {
    return this.#present[id] === 1;
  }

  /** The row as an object, the same one for as long as the entity has the component. */
  view(id: number): object {
    return this.#views[id] ?? this.#makeView(id);
  }

  /** Throws if a row could not hold these values. */
  check(values: object | undefined): void {
    if (values === undefined) return;
    if (typeof values !== "object" || values === null) {
      throw new TypeError(`Cannot make ${describeComponent(this.component)} from ${values}: expected an object`);
    }
    let isUsed = false;
    for (const { name, initial } of this.#schema.fields) {
      const value = (values as Record<string, unknown>)[name];
      if (value === undefined) continue;
      isUsed = true;
      if (typeof initial !== "number" || typeof value === "number") continue;
      throw new TypeError(`Cannot set ${name} to ${JSON.stringify(value)}: expected a number, as its default is`);
    }
    // Spare fields are allowed, as in Position(mapObject), but nothing else is likely to be a slip.
    const stray = isUsed ? undefined : Object.keys(values).find((name) => !(name in this.#schema.defaults));
    if (stray) throw new TypeError(`Cannot set ${stray}: the component is ${describeComponent(this.component)}`);
  }

  /** Sets every field of a row, so that nothing is left of the last entity with this id. */
  set(id: number, values: object | undefined): void {
    if (id >= this.#present.length) this.#grow(2 * id);
    this.#present[id] = 1;
    const { fields } = this.#schema;
    for (let field = 0; field < fields.length; field++) {
      const { name, initial, isCopied } = fields[field];
      const value = (values as Record<string, unknown> | undefined)?.[name];
      this.#columns[field][id] = value !== undefined ? value : isCopied ? structuredClone(initial) : initial;
    }
  }

  delete(id: number): void {
    this.#present[id] = 0;
    const view = this.#views[id];
    if (view) this.#schema.view().detach(view);
    this.#views[id] = undefined;
    for (const column of this.#columns) if (Array.isArray(column)) column[id] = undefined;
  }

  #makeView(id: number): object {
    const view = new (this.#schema.view())(this.#columns, id);
    this.#views[id] = view;
    return view;
  }

  #grow(capacity: number): void {
    const present = new Uint8Array(capacity);
    present.set(this.#present);
    this.#present = present;
    pad(this.#views, capacity);
    for (const [field, column] of this.#columns.entries()) {
      if (Array.isArray(column)) pad(column, capacity);
      else this.#columns[field] = new Float64Array((column.buffer as ArrayBuffer).transferToFixedLength(capacity * 8));
      this.named[this.#schema.fields[field].name] = this.#columns[field];
    }
  }
}

/** An array with a long gap becomes a slow dictionary. */
function pad(array: unknown[], length: number): void {
  while (array.length < length) array.push(undefined);
}
