// What stands where there is no stand-in, and gives the round up when it is used.

import { inspect } from "node:util";
import { current } from "./round.js";

/** A prototype for a stand-in. A program that uses a member which only the real object has is moved to real processes. */
export function guardFor(name: string, real: object): object {
  const get = (empty: object, key: string | symbol, receiver: unknown): unknown => {
    if (key === inspect.custom) return current.round!.giveUp(`${name} as a value`);
    if (typeof key === "symbol" || key in empty) return Reflect.get(empty, key, receiver);
    if (!(key in real)) return undefined;
    const what = `${name}.${key}`;
    const value: unknown = Object.getOwnPropertyDescriptor(real, key)?.value;
    return Object(value) === value ? trap(what, typeof value === "function") : current.round!.giveUp(what);
  };
  return new Proxy({}, { get, has: (_, key) => key in real });
}

/** A function or object that is merely imported does no harm, so the round is given up only when it is used. */
export function trap(what: string, isFunction = true): object {
  const giveUp = (): never => current.round!.giveUp(what);
  // `inspect` looks past a proxy, at its target.
  const target = Object.assign(isFunction ? class {} : {}, { [inspect.custom]: giveUp });
  // A promise asks any value for `then`.
  const get = (_: object, key: PropertyKey): undefined => (key === "then" ? undefined : giveUp());
  return new Proxy(target, { get, set: giveUp, has: giveUp, ownKeys: giveUp, apply: giveUp, construct: giveUp });
}
