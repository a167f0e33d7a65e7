/** One field's values, by entity id. */
export type Column = Float64Array | unknown[];

/** Makes the objects through which a game reads and writes one entity's row of a component's columns. */
export interface ViewClass {
  new (columns: Column[], id: number): object;
  /** Moves a view onto a private copy of its row, so that it never shows the entity that gets the id next. */
  detach(view: object): void;
}

/**
 * The class is compiled from text because each field needs accessors of its own: ones that share a function's code are
 * many times slower. They are own properties, so that `{ ...position }` and `JSON.stringify` see them.
 */
export function viewClass(names: readonly string[]): ViewClass {
  const descriptors = names.map(
    (_, field) => `{
      enumerable: true,
      get() { return this.#columns[${field}][this.#id]; },
      set(value) { this.#columns[${field}][this.#id] = value; },
    }`,
  );
  const definitions = names.map(
    (name, field) => `Object.defineProperty(this, ${JSON.stringify(name)}, Values.#descriptors[${field}]);`,
  );
  // Bun shares compiled code between equal texts, which would make Position and Velocity slow each other fivefold.
  return new Function(`/* ${Math.random()} */ return class Values {
    static #descriptors = [${descriptors.join()}];
    #columns;
    #id;
    constructor(columns, id) {
      this.#columns = columns;
      this.#id = id;
      ${definitions.join("")}
    }
    static detach(view) {
      view.#columns = view.#columns.map((column) => [column[view.#id]]);
      view.#id = 0;
    }
    [Symbol.for("nodejs.util.inspect.custom")]() { return { ...this }; }
  }`)();
}
