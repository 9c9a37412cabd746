import { types } from "node:util";

type Watched = Record<PropertyKey, unknown>;

interface Recorded {
  name: string;
  object: Watched;
  prototype: unknown;
  isExtensible: boolean;
  keyCount: number;
  values: [PropertyKey, unknown][];
  /** Kept apart, as reading one could run code. */
  accessors: [PropertyKey, PropertyDescriptor][];
}

const isObject = (value: unknown): value is Watched =>
  (typeof value === "object" && value !== null) || typeof value === "function";

/** The state of some built-in objects and all that they lead to, for noticing a program that changes them. */
export class Snapshot {
  readonly #records: Recorded[] = [];
  readonly #seen = new Set<unknown>();

  /** What `other` already watches is left to it. */
  constructor(private readonly other?: Snapshot) {}

  /** Watches `root` from now on, but for its members in `except`. */
  add(rootName: string, root: unknown, except: PropertyKey[] = []): this {
    if (this.#seen.has(root)) return this;
    const pending = [{ name: rootName, object: root }];
    for (const { name, object } of pending) {
      if (!isObject(object) || this.watches(object) || types.isProxy(object)) continue;
      this.#seen.add(object);
      const record = recordOf(name, object, object === root ? except : []);
      this.#records.push(record);
      const prefix = name === "globalThis" ? "" : `${name}.`;
      for (const [key, value] of record.values) pending.push({ name: prefix + String(key), object: value });
      pending.push({ name: `${prefix}__proto__`, object: record.prototype });
    }
    return this;
  }

  /** The name of something that is no longer as it was. */
  findChange(): string | undefined {
    return this.#records.find(hasChanged)?.name;
  }

  watches(object: object): boolean {
    return this.#seen.has(object) || Boolean(this.other?.watches(object));
  }
}

function recordOf(name: string, object: Watched, except: PropertyKey[]): Recorded {
  const keys = Reflect.ownKeys(object);
  const values: Recorded["values"] = [];
  const accessors: Recorded["accessors"] = [];
  for (const key of keys) {
    // Assignment cannot change these, and they would be most of the work.
    if (except.includes(key) || (typeof object === "function" && (key === "name" || key === "length"))) continue;
    const descriptor = Object.getOwnPropertyDescriptor(object, key)!;
    if ("value" in descriptor) values.push([key, descriptor.value]);
    else if (descriptor.configurable) accessors.push([key, descriptor]);
  }
  const prototype: unknown = Object.getPrototypeOf(object);
  return {
    name,
    object,
    prototype,
    isExtensible: Object.isExtensible(object),
    keyCount: keys.length,
    values,
    accessors,
  };
}

function hasChanged({ object, prototype, isExtensible, keyCount, values, accessors }: Recorded): boolean {
  if (Reflect.ownKeys(object).length !== keyCount || Object.getPrototypeOf(object) !== prototype) return true;
  if (Object.isExtensible(object) !== isExtensible) return true;
  for (const [key, value] of values) if (!Object.is(object[key], value)) return true;
  return accessors.some(([key, { get, set }]) => {
    const now = Object.getOwnPropertyDescriptor(object, key);
    return !now || now.get !== get || now.set !== set;
  });
}
