interface Recorded {
  name: string;
  object: Record<PropertyKey, unknown>;
  prototype: unknown;
  keyCount: number;
  /** Only properties that hold a value: reading a getter could run code. */
  keys: PropertyKey[];
  values: unknown[];
}

const isObject = (value: unknown): value is Record<PropertyKey, unknown> =>
  (typeof value === "object" && value !== null) || typeof value === "function";

/** The state of some built-in objects and what they hold, to a depth, for noticing a program that changes them. */
export class Snapshot {
  readonly #records: Recorded[] = [];

  constructor(roots: Record<string, unknown>, depth: number, except: PropertyKey[] = []) {
    const seen = new Set<unknown>();
    const pending = Object.entries(roots).map(([name, object]) => ({ name, object, level: 0 }));
    for (const { name, object, level } of pending) {
      if (!isObject(object) || seen.has(object)) continue;
      seen.add(object);
      const all = Reflect.ownKeys(object);
      const keys = all.filter(
        (key) => !(level === 0 && except.includes(key)) && "value" in Object.getOwnPropertyDescriptor(object, key)!,
      );
      const values = keys.map((key) => object[key]);
      const prototype = Object.getPrototypeOf(object);
      this.#records.push({ name, object, prototype, keyCount: all.length, keys, values });
      for (const [at, value] of level < depth ? values.entries() : []) {
        // Plain methods are too many to watch, and programs do not keep state on them.
        if (typeof value === "function" && !Object.hasOwn(value, "prototype")) continue;
        const inner = `${name}.${String(keys[at])}`.replace(/^globalThis\./, "");
        pending.push({ name: inner, object: value, level: level + 1 });
      }
    }
  }

  /** The name of something that is no longer as it was. */
  findChange(): string | undefined {
    return this.#records.find(({ object, prototype, keyCount, keys, values }) => {
      if (Reflect.ownKeys(object).length !== keyCount || Object.getPrototypeOf(object) !== prototype) return true;
      return !Object.isExtensible(object) || keys.some((key, at) => !Object.is(object[key], values[at]));
    })?.name;
  }
}
