import path from "node:path";
import * as v from "valibot";
import { parseComparison } from "../compare/comparison.js";
import { namesOf } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/suggest.js";
import { listFirst } from "../support/text.js";
import { fileName, functionName } from "./schema.js";
import { type Problem, type ProblemOverrides, samplesOf } from "./types.js";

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

export function requireCases(problem: Problem, { samplesOnly }: ProblemOverrides = {}): void {
  if (problem.unfinished) throw new InputError(problem.unfinished);
  const empty = problem.scoring?.groups.find(
    ({ cases, groups, points }) => points > 0 && cases.length + groups.length === 0,
  );
  if (empty && problem.cases.length > 0 && !samplesOnly) {
    throw new InputError(
      `${problem.folder}: the group "${empty.name}" has no cases. Put some in tests/${empty.name}/, or add the group to format.ts and run "tsjudge gen". --samples-only does without them.`,
    );
  }
  if (problem.cases.length > 0) return;
  const remedy = problem.inputsOnly
    ? wayToAddCases(problem, "FILE")
    : (problem.wayToCases ?? "Add pairs such as samples/1.in and samples/1.ans.");
  throw new InputError(`${problem.folder}: there are no cases here. ${remedy}`);
}

/** For a problem that has none. `solution` stands in the commands. */
export function wayToAddCases({ inputsOnly }: Problem, solution: string): string {
  const record = `If it is known to be right, "tsjudge record ${solution}" keeps its outputs as answers.`;
  if (inputsOnly?.length) return `Its inputs have no answers. ${record}`;
  return `Paste the problem's page into "tsjudge add ${solution} --statement", or give one case with "tsjudge add ${solution} IN --answer OUT". ${record}`;
}

/** The name may lack its folder or its start, as 2 does of sample/2, where that leaves no doubt. */
export function withOneCase<P extends Problem>(problem: P, wanted: string): P {
  const names = namesOf(problem.cases);
  const bare = wanted.replace(/\.(in|ans|out|txt)$/, "");
  const endings = names.filter((name) => name.endsWith(bare) && /[-_/]/.test(name.at(-bare.length - 1)!));
  const name = [wanted, bare].find((it) => names.includes(it)) ?? (endings.length === 1 ? endings[0] : undefined);
  const found = problem.cases.find((testCase) => testCase.name === name || testCase.input === path.resolve(wanted));
  if (found) return { ...problem, cases: [{ ...found, points: undefined }], scoring: undefined };
  const remedy =
    (endings.length === 0 && didYouMean(wanted, names)) ||
    ` Give one of: ${listFirst(endings.length > 0 ? endings : names, 8)}.`;
  throw new InputError(`${problem.id} has no case "${wanted}".${remedy}`);
}
