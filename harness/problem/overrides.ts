import * as v from "valibot";
import { parseComparison } from "../compare/comparison.js";
import { InputError } from "../support/errors.js";
import { samplesOf } from "./cases.js";
import { fileName, functionName } from "./schema.js";
import type { Problem, ProblemOverrides } from "./types.js";

export function checkFunctionName(name: string | undefined): void {
  if (name !== undefined && !v.is(functionName, name))
    throw new InputError(`--function is "${name}". Give just the name, such as twoSum.`);
}

function checkOverrides({
  timeLimitMs,
  memoryLimitMiB,
  outputLimitMiB,
  inputFile,
  outputFile,
  function: called,
}: ProblemOverrides): void {
  checkFunctionName(called);
  for (const [name, limit] of Object.entries({ timeLimitMs, memoryLimitMiB, outputLimitMiB })) {
    if (limit !== undefined && !(limit > 0 && Number.isFinite(limit)))
      throw new InputError(`${name} is ${limit}. Give a number above 0.`);
  }
  for (const [flag, name] of Object.entries({ "--input-file": inputFile, "--output-file": outputFile })) {
    if (name !== undefined && !v.is(fileName, name))
      throw new InputError(`${flag} is "${name}". Give a name inside the run's folder, such as data.txt.`);
  }
}

export function applyOverrides(problem: Problem, overrides: ProblemOverrides): Problem {
  checkOverrides(overrides);
  const { timeLimitMs, memoryLimitMiB, outputLimitMiB, compare, inputFile, outputFile, samplesOnly } = overrides;
  const cases = samplesOnly ? samplesOf(problem).map((sample) => ({ ...sample, points: undefined })) : problem.cases;
  if (cases.length === 0 && problem.cases.length > 0) {
    throw new InputError(`${problem.folder}: no case is a sample. Leave out --samples-only, or put some in samples/.`);
  }
  return {
    ...problem,
    limits: {
      timeMs: timeLimitMs ?? problem.limits.timeMs,
      memoryMiB: memoryLimitMiB ?? problem.limits.memoryMiB,
      outputMiB: outputLimitMiB ?? problem.limits.outputMiB,
    },
    comparison: compare === undefined ? problem.comparison : parseComparison(compare, "--compare"),
    function: overrides.function ? { ...problem.function, name: overrides.function } : problem.function,
    inputFile: inputFile ?? problem.inputFile,
    outputFile: outputFile ?? problem.outputFile,
    allowStdio: overrides.allowStdio ?? problem.allowStdio,
    derivedTimeLimit: timeLimitMs === undefined ? problem.derivedTimeLimit : undefined,
    checkers: compare === undefined ? problem.checkers : undefined,
    ...(compare !== undefined && { anyAnswer: false, guess: undefined }),

    scoring: samplesOnly ? undefined : problem.scoring,
    cases: compare === undefined ? cases : cases.map((testCase) => ({ ...testCase, comparison: undefined })),
  };
}
