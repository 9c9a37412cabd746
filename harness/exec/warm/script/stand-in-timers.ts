import { promisify } from "node:util";
import { trap } from "./guard.js";
import { current, type Round, type Task } from "./round.js";

const LONGEST_DELAY_MS = 2 ** 31 - 1;
/** Not zero, so that an endless chain of them comes to the time limit. */
const IMMEDIATE_MS = 0.001;
const NAMES_A_CLOCK = /\b(Date|DateTimeFormat|performance|hrtime|uptime)\b/;

const tasks = new WeakMap<object, Task>();
const clockReaders = new WeakMap<object, boolean>();

function start(kind: Task["kind"], delayMs: number, callback: unknown, args: unknown[]): object {
  const round: Round = current.round!;
  if (typeof callback !== "function") round.giveUp("a timer without a function");
  const handle = trap("a timer's handle", false);
  const run = (): void => {
    if (kind === "interval") round.schedule(task);
    Reflect.apply(callback, handle, args);
  };
  const task: Task = { kind, delayMs, run };
  round.schedule(task);
  tasks.set(handle, task);
  return handle;
}

function delayOf(ms: unknown = 1): number {
  const round: Round = current.round!;
  const { script } = round;
  if (!clockReaders.has(script)) clockReaders.set(script, NAMES_A_CLOCK.test(script.code));
  // Timers do not wait here, which any clock would show.
  if (clockReaders.get(script)) round.giveUp("timers together with a clock");
  if (typeof ms !== "number" || !(ms >= 0 && ms <= LONGEST_DELAY_MS)) round.giveUp("this delay for a timer");
  return Math.max(1, Math.floor(ms));
}

function clear(handle: unknown, isImmediate: boolean): void {
  if (handle === undefined || handle === null) return;
  const round: Round = current.round!;
  const task = tasks.get(handle);
  if (!task || (task.kind === "immediate") !== isImmediate) round.giveUp("this way to clear a timer");
  round.cancel(task);
}

/** Timers are globals of the context, and act on whichever round is running. */
export const TIMERS = {
  setTimeout: (callback: unknown, ms: unknown, ...args: unknown[]): object =>
    start("timeout", delayOf(ms), callback, args),
  setInterval: (callback: unknown, ms: unknown, ...args: unknown[]): object =>
    start("interval", delayOf(ms), callback, args),
  setImmediate: (callback: unknown, ...args: unknown[]): object => start("immediate", IMMEDIATE_MS, callback, args),
  clearTimeout: (handle: unknown): void => clear(handle, false),
  clearInterval: (handle: unknown): void => clear(handle, false),
  clearImmediate: (handle: unknown): void => clear(handle, true),
};

for (const timer of [TIMERS.setTimeout, TIMERS.setImmediate])
  Object.defineProperty(timer, promisify.custom, { get: (): never => current.round!.giveUp("a promisified timer") });
