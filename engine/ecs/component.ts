import { isPlainData } from "../core/plain-data.ts";
import { type ViewClass, viewClass } from "./view.ts";

/** The key of what the engine knows about a component. */
export const SCHEMA = Symbol("schema");

/** One field of a component. */
export interface Field {
  readonly name: string;
  readonly initial: unknown;
  /** Whether each entity gets its own copy of `initial`. */
  readonly isCopied: boolean;
}

/** What the engine knows about a component. It holds no entity's data, which belongs to a world. */
export interface Schema<Values> {
  readonly defaults: Values;
  readonly fields: readonly Field[];
  readonly exclusion: Exclusion;
  /** Built on first use, so that defining a component costs next to nothing. */
  readonly view: () => ViewClass;
}

/** Any component that has these values, however it is called. */
export interface ComponentOf<Values = object> {
  readonly [SCHEMA]: Schema<Values>;
}

/** A kind of data that entities can have. Calling it makes a part to spawn with. */
export interface Component<Values = object, Args extends unknown[] = [values?: Partial<Values>]>
  extends ComponentOf<Values> {
  (...args: Args): Part;
}

/** A component with the values for one entity. */
export interface Part {
  readonly component: ComponentOf;
  readonly values: object | undefined;
}

/** A term of a query that leaves out the entities that have a component. */
export interface Exclusion {
  readonly excludes: ComponentOf;
}

/**
 * Defines a component by its fields' defaults, or with none a tag. `fromArgs` gives it a call of its own.
 *
 * ```ts
 * import { component } from "glyphcade";
 *
 * export const Health = component({ points: 3 });
 * export const Frozen = component();
 * export const Name = component({ text: "" }, (text: string) => ({ text }));
 * ```
 */
export function component<Values extends object = object, Args extends unknown[] = [values?: Partial<Values>]>(
  defaults: Values = {} as Values,
  fromArgs?: (...args: Args) => Partial<NoInfer<Values>>,
): Component<Values, Args> {
  if (typeof defaults !== "object" || defaults === null || Array.isArray(defaults)) {
    throw new TypeError(`Cannot define a component from ${defaults}: expected its fields, such as { speed: 60 }`);
  }
  const fields = Object.entries(defaults).map(([name, initial]) => ({
    name,
    initial,
    isCopied: typeof initial === "object" && !Object.isFrozen(initial) && isPlainData(initial),
  }));
  const call = fromArgs
    ? (...args: Args): Part => ({ component: made, values: fromArgs(...args) })
    : (values?: object): Part => ({ component: made, values });
  const made = call as Component<Values, Args>;
  let view: ViewClass | undefined;
  const schema: Schema<Values> = {
    defaults,
    fields,
    exclusion: { excludes: made },
    view: () => (view ??= viewClass(fields.map(({ name }) => name))),
  };
  return Object.assign(made, { [SCHEMA]: schema });
}

/** In a query, leaves out the entities that have this component. */
export function not(excluded: ComponentOf): Exclusion {
  return schemaOf(excluded).exclusion;
}

/** Whether `component` made this. */
export function isComponent(value: unknown): value is ComponentOf {
  return typeof value === "function" && SCHEMA in value;
}

/** A component's schema, or a clear error for anything else. */
export function schemaOf(value: ComponentOf): Schema<object> {
  const schema = value?.[SCHEMA];
  if (schema) return schema;
  const isPart = typeof value === "object" && value !== null && "component" in value;
  const found = isPart ? "a component that has been called" : typeof value === "object" ? "an object" : String(value);
  throw new TypeError(`Cannot use ${found} here: expected a component, such as Position`);
}

/** Components have no names, so messages and the inspector show their fields. */
export function describeComponent(described: ComponentOf): string {
  const { fields } = schemaOf(described);
  return fields.length === 0 ? "a tag" : `{ ${fields.map(({ name }) => name).join(", ")} }`;
}
