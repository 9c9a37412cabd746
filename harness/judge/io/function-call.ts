// A function problem's cases and results. The solution was built into a program that reads the one and writes the other.

import fs from "node:fs";
import { isVariadic, readSignatures, takesCyclePosition } from "../../build/function/signatures.js";
import type { FunctionSpec } from "../../build/function/types.js";
import type { Comparison } from "../../compare/comparison.js";
import { findValueDifference } from "../../compare/value-difference.js";
import { findValueMismatch, valueRules } from "../../compare/values.js";
import { JudgeError } from "../../support/errors.js";
import { isListOfCalls, type Json, NotJson, parseArguments, parseJson } from "../../support/json-values.js";
import { clip, plural } from "../../support/text.js";
import { describeNotJson, jsonRemedy, showInput } from "../../support/value-text.js";
import type { Check } from "../checkers/protocols.js";

/** What some of LeetCode's problems define for their solutions. */
const LACKS_SITE_NAME =
  /^(?:ReferenceError: |NameError: name ')(_?Node|NestedInteger|guess|isBadVersion|knows|rand7|read4)'? is not defined/m;

/** The texts of one run. */
export interface CallTexts {
  input: string;
  answer: string;
  output: string;
}

/** Why an output holds no result, if it does not. A result that has no JSON form ends in a line `!what it was`. */
export function missingResult(output: string): string | undefined {
  if (output === "") return "it gave no result: the program ended before the function had returned";
  const last = output.endsWith("\n") ? -1 : output.lastIndexOf("\n!");
  return last < 0 ? undefined : `it returned ${clip(output.slice(last + 2), 100)}`;
}

export function checkForResult(output: string): Check | undefined {
  const message = missingResult(fs.readFileSync(output, "utf8"));
  return message === undefined ? undefined : { verdict: "WA", message };
}

function tryToParse(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** An input's calls, if it is a class's. Most inputs are not, and those are not parsed. */
function callsIn(input: string, name: string): [string[], Json[][]] | undefined {
  const values = input.slice(0, name.length + 20).includes(`"${name}"`) ? parseArguments(input) : [];
  return isListOfCalls(values, name) ? values : undefined;
}

/** The quick form of `checkResult`, for a search. Whatever is in doubt does not match. */
export function resultMatches(name: string, { input, answer, output }: CallTexts, comparison: Comparison): boolean {
  try {
    const isClass = comparison.mode === "unordered" && callsIn(input, name) !== undefined;
    return !findValueMismatch(parseJson(output), parseJson(answer), valueRules(comparison, isClass));
  } catch {
    return false;
  }
}

export function checkResult(name: string, { input, answer, output }: CallTexts, comparison: Comparison): Check {
  const [actual, expected] = [output, answer].map(tryToParse);
  if (expected === undefined) {
    const fault = answer.trim() ? `is ${clip(answer.trim(), 40)}, which is not one JSON value` : "is empty";
    return { verdict: "JE", message: `The answer ${fault}. ${jsonRemedy(answer)}.` };
  }
  if (actual === undefined)
    return { verdict: "WA", message: `the output, ${clip(output.trim(), 40)}, is not one JSON value` };
  try {
    const calls = callsIn(input, name);
    const difference = findValueDifference(actual, expected, valueRules(comparison, Boolean(calls)), calls);
    return difference ? { verdict: "WA", message: difference.summary, difference } : { verdict: "AC" };
  } catch (error) {
    if (error instanceof RangeError) return { verdict: "WA", message: "the result is nested too deeply to compare" };
    throw error;
  }
}

/** The solution needs something of its site's. That is no fault of its own, nor one of the machine. */
export class NotSuppliedError extends JudgeError {}

/** Throws NotSuppliedError if a solution crashed only for want of something that the site would have given it. */
export function checkSupplied(stderr = ""): void {
  const name = LACKS_SITE_NAME.exec(stderr)?.[1];
  if (name)
    throw new NotSuppliedError(
      `The solution uses ${name}, which LeetCode defines for some problems and tsjudge does not. If it belongs to this one, define it in a "driver".`,
    );
}

/**
 * The call that a solution failed on, as in `f([1,2], 3)`. `last` is the position of a class's last call to show.
 * Throws JudgeError if it is the case that is at fault.
 */
export function describeFailedCall(spec: FunctionSpec, source: string, input: string, last?: number): string {
  const { name, stated, reference } = spec;
  let values: Json[];
  try {
    values = parseArguments(input);
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    throw new JudgeError(`In line ${error.line} of the input, ${describeNotJson(error)}.`);
  }
  const { parameters } = [stated, reference?.[0], readSignatures(source, name)[0]].find((it) => it?.parameters) ?? {};
  const first = parameters?.[0]?.type ?? "";
  if (first.endsWith("Node") && values.length > 0 && values[0] !== null && !Array.isArray(values[0]))
    throw new JudgeError(`The input's first line is no list, and ${name} takes a ${first}. Write it as in [1,2,3].`);
  const takesAny = !parameters || isVariadic(parameters);
  const fits =
    takesAny ||
    takesCyclePosition(parameters, values) ||
    isListOfCalls(values, name) ||
    values.length <= parameters.length;
  if (fits && values.length >= (stated?.parameters?.length ?? 0)) return showInput(name, values, last);
  const remedy = isListOfCalls(values)
    ? `The case calls the class ${clip(values[0][0]!, 40)}: correct it, or the name in "function"`
    : 'Give one line for each parameter or, if the site builds the arguments from these lines, add a "driver"';
  throw new JudgeError(
    `The input has ${plural(values.length, "value")}, and ${name} takes ${plural(parameters!.length, "argument")}. ${remedy}.`,
  );
}
