// Node's globals for a realm. They come from the engine's realm, and a real process has only one.

import { types } from "node:util";
import vm from "node:vm";
import { guardFor } from "./guard.js";
import { lend } from "./lent.js";
import { current } from "./round.js";
import { TIMERS } from "./stand-in-timers.js";

type Global = Record<string, unknown>;

/** About what a real process's clock shows when the program starts. */
const START_UP_MS = 25;
const PERFORMANCE_GUARD = guardFor("performance", performance);
const BORROWED = { Buffer, TextDecoder, TextEncoder, URL, atob, btoa, queueMicrotask, ...TIMERS };
/** The types of what Node's functions return or throw. */
const CROSSING = [
  ...[Object, Function, Array, Promise, ArrayBuffer, Uint8Array],
  ...[Error, TypeError, RangeError, SyntaxError, URIError],
];
const isInstance = Function.prototype[Symbol.hasInstance];

for (const type of CROSSING) lend(type.name, type);
for (const [name, value] of Object.entries(BORROWED)) lend(name, value);

/** The built-ins that no global leads to. */
const HIDDEN = new vm.Script(`[
  [].keys(), ""[Symbol.iterator](), new Map().keys(), new Set().keys(), "".matchAll(/(?:)/g),
  function* () {}, async function () {}, async function* () {},
].map(Object.getPrototypeOf)`);

export const hiddenBuiltInsOf = (global: Global): unknown[] => HIDDEN.runInContext(global);

/** Makes `instanceof` hold in `global` for what the engine's realm made, such as a Buffer or an error of Node's. */
export function joinTypes(global: Global): void {
  for (const outer of CROSSING) {
    const inner = global[outer.name];
    const hasInstance = {
      value(this: unknown, value: unknown): boolean {
        return isInstance.call(this, value) || (this === inner && value instanceof outer);
      },
    };
    Object.defineProperty(inner, Symbol.hasInstance, hasInstance);
  }
}

/** Gives a clone, and all in it, the prototypes of the program's realm. */
function adopt(clone: unknown, global: Global): unknown {
  const pending = new Set([clone]);
  const add = (value: unknown): unknown => typeof value === "object" && pending.add(value);
  for (const value of pending) {
    if (typeof value !== "object" || value === null) continue;
    const type = global[Object.getPrototypeOf(value).constructor.name] as { prototype: object } | undefined;
    if (!type || types.isNativeError(value)) return current.round!.giveUp("structuredClone of such a value");
    if (types.isMap(value)) for (const entry of value) entry.forEach(add);
    else if (types.isSet(value)) value.forEach(add);
    else if (ArrayBuffer.isView(value)) add(value.buffer);
    else Object.values(value).forEach(add);
    Object.setPrototypeOf(value, type.prototype);
  }
  return clone;
}

export function globalsFor(global: Global): Global {
  const clock = {
    __proto__: PERFORMANCE_GUARD,
    now(): number {
      const round = current.round!;
      return this === clock ? START_UP_MS + performance.now() - round.startedMs : round.giveUp("a detached now()");
    },
  };
  const clone = (...args: [unknown]): unknown => adopt(structuredClone(...args), global);
  return { ...BORROWED, performance: clock, structuredClone: clone };
}
