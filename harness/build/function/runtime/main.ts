// Joined to a solution in JavaScript or TypeScript. It reads a case, calls the solution and writes the result.

import type fs from "node:fs";
import { isListOfCalls, type Json, parseArguments } from "../../../support/json-values.js";
import type { CallPlan } from "../types.js";
import { type Link, makeArguments, type NodeClasses } from "./arguments.js";
import { divertPrinting } from "./printing.js";
import { convert, NotAValue, writeValue } from "./result.js";

const PART_LENGTH = 1 << 16;
const UNTYPED = { takes: [], returns: "any" };

type Callable = ((...values: unknown[]) => unknown) & (new (...values: unknown[]) => Record<string, Callable>);
/** Yields what each call returns, and is given its value. So one loop serves, whether results are waited for or not. */
type Steps = Generator<unknown, void, unknown>;

interface Run extends NodeClasses {
  plan: CallPlan;
  write(part: string): void;
  warn(text: string): void;
}

function writeResult(result: unknown, type: string, { plan, write }: Run): void {
  writeValue(plan.converts ? convert(result, type) : result, type, write);
}

function* callFunction(target: Callable, given: Json[], run: Run): Steps {
  const { takes, returns } = run.plan.signatures[0]!;
  const { values, namesNodes, cycle } = makeArguments(given, takes, run, returns !== "void");
  // A function that returns nothing is given one node of the list, by its value, and not a cycle.
  let result = yield cycle && returns === "void"
    ? target(cycle.find(({ val }) => val === given[1]))
    : target(...values);
  let { inPlace } = run.plan;
  if (returns === "void") inPlace ??= 0;
  if (returns === "void" && result !== undefined) run.warn("It works in place, so what it returned is ignored.");
  if (inPlace === undefined && result === undefined && run.plan.mayWorkInPlace && typeof values[0] === "object") {
    run.warn("It returned nothing, so its first argument is taken for its result.");
    inPlace = 0;
  }
  let type =
    returns === "any" && result === null
      ? (takes.find((taken) => taken.includes("Node"))?.replaceAll("[]", "") ?? returns)
      : returns;
  if (inPlace !== undefined) {
    if (returns === "number" && !Number.isInteger(result)) throw new NotAValue(`${result} for a length`);
    result = returns === "number" ? (values[inPlace] as unknown[]).slice(0, result as number) : values[inPlace];
    type = takes[inPlace] ?? "any";
  } else if (cycle && typeof result === "object" && type !== "boolean") result = cycle.indexOf(result as Link);
  else if (namesNodes && typeof result === "object" && !Array.isArray(result))
    [result, type] = [(result as Link | null)?.val ?? null, "any"];
  if (result === undefined && !type.endsWith("Node")) throw new NotAValue("nothing");
  writeResult(result, type, run);
}

function* callClass(target: Callable, [names, lists]: [string[], Json[][]], run: Run): Steps {
  const signatures = new Map(run.plan.signatures.map((signature) => [signature.name, signature]));
  let instance: Record<string, Callable> | undefined;
  let at = 0;
  try {
    for (; at < names.length; at++) {
      const name = names[at]!;
      const { takes, returns } = signatures.get(name) ?? UNTYPED;
      const { values } = makeArguments(lists[at]!, takes, run);
      if (instance && typeof instance[name] !== "function") throw new TypeError(`${names[0]} has no method "${name}"`);
      const result = instance ? yield instance[name]!(...values) : null;
      instance ??= new target(...values);
      run.write(at === 0 ? "[" : ",");
      if (at === 0 || returns === "void") run.write("null");
      else writeResult(result, returns, run);
    }
    run.write("]");
  } finally {
    if (at < names.length) run.warn(`In call ${at + 1}, to ${names[at]}:`);
  }
}

/** Runs before the solution's own code. What it returns is for the code that follows the solution. */
export default function prepare(
  files: typeof fs,
  plan: CallPlan,
  writesDirectly: boolean,
): (target: Callable, classes: NodeClasses) => Steps {
  const { writeSync } = files;
  const input = files.readFileSync(0, "utf8");
  const warn = divertPrinting(files, writesDirectly);
  let text = "";
  const flush = (): void => {
    const size = Buffer.byteLength(text);
    for (let done = writeSync(1, text); done < size; ) done += writeSync(1, Buffer.from(text), done, size - done);
    text = "";
  };
  const write = (part: string): void => {
    text += part;
    if (text.length > PART_LENGTH) flush();
  };
  return function* call(target, { ListNode, TreeNode }) {
    const run = { plan, write, warn, ListNode, TreeNode };
    const given = parseArguments(input);
    try {
      if (typeof target !== "function") throw new TypeError(`${plan.name} is not a function`);
      yield* isListOfCalls(given, plan.name) ? callClass(target, given, run) : callFunction(target, given, run);
      text += "\n";
    } catch (error) {
      if (!(error instanceof NotAValue)) throw error;
      text += `\n!${error.what}`;
    }
    flush();
  };
}
