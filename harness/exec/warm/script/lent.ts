import { Snapshot } from "./snapshot.js";

/** The engine's own objects that programs are given too. A new context would not undo a change to these. */
export const lent = new Snapshot();

/** Each object is watched from when a program first gets it, so that the others cost nothing. */
export function lend<T>(name: string, value: T): T {
  lent.add(name, value);
  return value;
}
