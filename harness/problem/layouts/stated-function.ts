// Which of a solution's functions a statement's examples call. The sites do not say.

import {
  functionsIn,
  isVariadic,
  readSignatures,
  takesCyclePosition,
  uncalledFunctionsIn,
} from "../../build/function/signatures.js";
import type { Signature, ValueType } from "../../build/function/types.js";
import { isNode } from "../../build/function/value-types.js";
import { kindOf, parseJson } from "../../support/json-values.js";
import { readText } from "../../support/saved-text.js";
import { plural } from "../../support/text.js";
import { classOf, type Example } from "../statement/examples.js";
import type { Problem } from "../types.js";

const INVERSE_PAIRS = [
  ["serialize", "deserialize"],
  ["encode", "decode"],
];

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");

function chooseFunction(file: string, defined: string[], { names, values }: Example, slug: string): string | undefined {
  if (defined.length < 2) return defined[0];
  const uncalled = uncalledFunctionsIn(file);
  const scoreOf = (name: string): number => {
    const [{ parameters = [] } = {}] = readSignatures(file, name);
    const signs: [weight: number, holds: boolean][] = [
      [4, parameters.map((parameter) => parameter.name).join() === names.join()],
      [3, uncalled.includes(name)],
      [2, letters(slug) === letters(name)],
      [2, parameters.length === values.length],
      [1, !/^[A-Z]/.test(name)],
    ];
    return signs.reduce((total, [weight, holds]) => total + (holds ? weight : 0), 0);
  };
  const scores = defined.map(scoreOf);
  return defined[scores.indexOf(Math.max(...scores))];
}

function fits(type: ValueType, json: string): boolean {
  const kind = kindOf(parseJson(json));
  if (kind === "null" || (isNode(type) && !type.endsWith("]"))) return kind !== "string";
  if (type.endsWith("[]")) return kind === "list";
  if (/^(number|float|bigint)$/.test(type)) return kind === "number";
  return type === "string" || type === "boolean" ? kind === type : true;
}

/** Why the site must do more with an example than call the function with it, if it must. */
function misfitOf({ name, parameters, returns }: Signature, example: Example): string | undefined {
  const { values, answer, inPlace } = example;
  if (takesCyclePosition(parameters, values)) return undefined;
  if (isVariadic(parameters)) return `${name} takes any number of arguments`;
  if (values.length > parameters.length)
    return `an example has ${plural(values.length, "value")}, and ${name} takes ${plural(parameters.length, "argument")}`;
  const odd = parameters.find(({ type }, at) => at < values.length && !fits(type, values[at]!));
  if (odd) return `an example's value for ${odd.name} is no ${odd.type}`;
  return inPlace || fits(returns, answer) ? undefined : `an example's answer is no ${returns}, which ${name} returns`;
}

/** `url` is the statement's. The result is `unfinished` where the examples cannot be given to this solution. */
export function statedFunction(file: string, examples: Example[], url = ""): Pick<Problem, "function" | "unfinished"> {
  const first = examples[0]!;
  if (!url.includes("leetcode") && (url || functionsIn(file).includes("solution")))
    return { function: { name: "solution" } };
  const called = classOf(first);
  if (called) return { function: { name: called } };
  const slug = url.split("/").at(-1)!;
  const defined = functionsIn(file);
  const name =
    chooseFunction(file, defined, first, slug) ??
    (slug.replace(/-(.)/g, (_, next) => next.toUpperCase()) || "solution");
  const [signature, method] = readSignatures(file, name);
  const extendsBuiltIn =
    !signature && /^\w+\.prototype\.\w+ *=/m.test(readText(file)) && "the solution extends a built-in type";
  const pair = INVERSE_PAIRS.find((names) => names.every((own) => defined.includes(own)));
  const misfit =
    extendsBuiltIn ||
    (pair && `it calls ${pair.join(" and then ")}`) ||
    (method ? `the examples do not call the class ${name}` : signature && misfitOf(signature, first));
  const unfinished =
    misfit &&
    `${file}: the site does more than call one function, as ${misfit}. Add a problem.json with a "driver" beside it.`;
  const inPlace = first.inPlace && (signature?.parameters[first.names.indexOf(first.inPlace)]?.name ?? true);
  return { function: { name, inPlace }, unfinished };
}
