import { type Json, kindOf, parseArguments, parseJson } from "../support/json-values.js";
import { showValue } from "../support/value-text.js";
import { accepts, type Judge, serveTexts, wrong } from "./checkers.js";

export interface FunctionCheckerContext<Args, Result> {
  /** As the case gives them: a list or a tree is an array. */
  args: Args;
  result: Result;
  /** The reference's result. */
  answer: Result;
}

/** A result of another type than the answer would make the checker throw, and so turn a WA into a JE. */
function checkType(result: Json, answer: Json): void {
  if (kindOf(result) !== kindOf(answer))
    wrong(`expected a value such as ${showValue(answer, 40)}, found ${showValue(result, 40)}`);
  if (!Array.isArray(answer) || answer.length === 0 || answer.some((item) => kindOf(item) !== kindOf(answer[0]!)))
    return;
  // A tree has nulls among its numbers.
  for (const item of result as Json[]) if (item !== null || typeof answer[0] === "object") checkType(item, answer[0]!);
}

/** The default export of a function problem's checker.ts. A result that is not of the answer's type is WA already. */
export function functionChecker<Args extends unknown[] = Json[], Result = Json>(
  judge: Judge<FunctionCheckerContext<Args, Result>>,
): void {
  serveTexts((read) => {
    const answer = parseJson(read("answer"));
    let result: Json;
    try {
      result = parseJson(read("output"));
    } catch {
      wrong("the result is not one JSON value");
    }
    checkType(result, answer);
    accepts(judge({ args: parseArguments(read("input")) as Args, result: result as Result, answer: answer as Result }));
  });
}
