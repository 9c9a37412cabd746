import path from "node:path";
import * as v from "valibot";
import { parseComparison } from "../compare/comparison.js";
import { InputError } from "../support/errors.js";
import { displayPath, isFolder } from "../support/files.js";
import { readNative } from "./layouts/native.js";
import { fileName } from "./schema.js";
import type { Problem, ProblemOverrides } from "./types.js";

/** Reads whatever layout lies at a path. */
export async function readProblem(place: string): Promise<Problem> {
  if (path.basename(place) === "problem.json") return readNative(path.dirname(place));
  if (isFolder(place)) return readNative(place);
  throw new InputError(`${displayPath(place)}: this file is not a problem. Give the folder that holds the cases.`);
}

export function applyOverrides(problem: Problem, overrides: ProblemOverrides): Problem {
  const { timeLimitMs, memoryLimitMiB, outputLimitMiB, compare, inputFile, samplesOnly } = overrides;
  for (const [name, limit] of Object.entries({ timeLimitMs, memoryLimitMiB, outputLimitMiB })) {
    if (limit !== undefined && !(limit > 0 && Number.isFinite(limit)))
      throw new InputError(`${name} is ${limit}. Give a number above 0.`);
  }
  if (inputFile !== undefined && !v.is(fileName, inputFile)) {
    throw new InputError(`--input-file is "${inputFile}". Give a name inside the run's folder, such as input.txt.`);
  }
  const cases = samplesOnly ? problem.cases.filter((one) => one.kind === "sample") : problem.cases;
  if (cases.length === 0 && problem.cases.length > 0) {
    throw new InputError(
      `${displayPath(problem.folder)}: no case is a sample. Leave out --samples-only, or put some in samples/.`,
    );
  }
  return {
    ...problem,
    limits: {
      timeMs: timeLimitMs ?? problem.limits.timeMs,
      memoryMiB: memoryLimitMiB ?? problem.limits.memoryMiB,
      outputMiB: outputLimitMiB ?? problem.limits.outputMiB,
    },
    comparison: compare === undefined ? problem.comparison : parseComparison(compare, "--compare"),
    inputFile: inputFile ?? problem.inputFile,
    cases,
  };
}

export function requireCases(problem: Problem): void {
  if (problem.cases.length > 0) return;
  throw new InputError(
    `${displayPath(problem.folder)}: there are no cases here. Add pairs such as samples/1.in and samples/1.ans.`,
  );
}
