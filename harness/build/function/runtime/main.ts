// Joined to a solution in JavaScript or TypeScript. It reads a case, calls the solution and writes the result.

import type fs from "node:fs";
import { isListOfCalls, type Json, parseArguments } from "../../../support/json-values.js";
import type { CallPlan } from "../types.js";
import { type Link, makeArguments, type NodeClasses } from "./arguments.js";
import { divertPrinting, type Printing } from "./printing.js";
import { convert, NotAValue, writeValue } from "./result.js";

const PART_LENGTH = 1 << 16;
const UNTYPED = { takes: [], returns: "any" };

type Callable = ((...values: unknown[]) => unknown) & (new (...values: unknown[]) => Record<string, Callable>);

/**
 * The calls of one case. `take` is given what `call` returned, so one loop serves whether results are waited for or not.
 * A generator would be plainer, but making one anew in each warm round takes longer than the rest of the round.
 */
interface Steps {
  count: number;
  call(at: number): unknown;
  take(result: unknown, at: number): void;
}

interface Run extends NodeClasses {
  plan: CallPlan;
  write(part: string): void;
  warn(text: string): void;
}

function writeResult(result: unknown, type: string, { plan, write }: Run): void {
  writeValue(plan.converts ? convert(result, type) : result, type, write);
}

function functionSteps(target: Callable, given: Json[], run: Run): Steps {
  const { takes, returns } = run.plan.signatures[0]!;
  const made = makeArguments(given, takes, run, returns !== "void");
  const { values, cycle } = made;
  // A function that returns nothing is given one node of the list, by its value, and not a cycle.
  const call = (): unknown =>
    cycle && returns === "void" ? target(cycle.find(({ val }) => val === given[1])) : target(...values);
  return { count: 1, call, take: (result) => writeReturned(result, made, run) };
}

function writeReturned(
  returned: unknown,
  { values, namesNodes, cycle }: ReturnType<typeof makeArguments>,
  run: Run,
): void {
  const { takes, returns } = run.plan.signatures[0]!;
  let result = returned;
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

function classSteps(target: Callable, [names, lists]: [string[], Json[][]], run: Run): Steps {
  const signatures = new Map(run.plan.signatures.map((signature) => [signature.name, signature]));
  let instance: Record<string, Callable> | undefined;
  const naming = <T>(at: number, work: () => T): T => {
    let hasFailed = true;
    try {
      const result = work();
      hasFailed = false;
      return result;
    } finally {
      if (hasFailed) run.warn(`In call ${at + 1}, to ${names[at]}:`);
    }
  };
  const call = (at: number): unknown => {
    const name = names[at]!;
    const { values } = makeArguments(lists[at]!, (signatures.get(name) ?? UNTYPED).takes, run);
    if (instance && typeof instance[name] !== "function") throw new TypeError(`${names[0]} has no method "${name}"`);
    if (instance) return instance[name]!(...values);
    instance = new target(...values);
    return null;
  };
  const take = (result: unknown, at: number): void => {
    const { returns } = signatures.get(names[at]!) ?? UNTYPED;
    run.write(at === 0 ? "[" : ",");
    if (at === 0 || returns === "void") run.write("null");
    else writeResult(result, returns, run);
    if (at === names.length - 1) run.write("]");
  };
  return {
    count: names.length,
    call: (at) => naming(at, () => call(at)),
    take: (result, at) => naming(at, () => take(result, at)),
  };
}

/** Runs before the solution's own code. What it returns is for the code that follows the solution. */
export default function prepare(
  files: typeof fs,
  plan: CallPlan,
  printing: Printing,
): (target: Callable, classes: NodeClasses) => Steps {
  const { writeSync } = files;
  const input = files.readFileSync(0, "utf8");
  const warn = divertPrinting(files, printing);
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
  return (target, { ListNode, TreeNode }) => {
    const run = { plan, write, warn, ListNode, TreeNode };
    const given = parseArguments(input);
    if (typeof target !== "function") throw new TypeError(`${plan.name} is not a function`);
    const steps = isListOfCalls(given, plan.name) ? classSteps(target, given, run) : functionSteps(target, given, run);
    const { take } = steps;
    steps.take = (result, at) => {
      try {
        take(result, at);
        if (at < steps.count - 1) return;
        text += "\n";
      } catch (error) {
        if (!(error instanceof NotAValue)) throw error;
        text += `\n!${error.what}`;
        steps.count = 0;
      }
      flush();
    };
    return steps;
  };
}
