import { type Recording, recordAnswers } from "../authoring/record.js";
import { withIo } from "../judge/io/io.js";
import { readExpectation } from "../problem/expectation.js";
import { applyOverrides } from "../problem/overrides.js";
import type { Problem } from "../problem/types.js";
import { selectSolutions } from "../regress/select.js";
import type { CommonOptions } from "../session/options.js";
import { append } from "../support/collections.js";
import { asUserFault, InputError } from "../support/errors.js";
import { mapInParallel } from "../support/parallel.js";
import { pathIn } from "../support/paths.js";
import { runCommand, withShortPaths } from "./command.js";
import { prepareProblem } from "./prepare.js";

export interface RecordOptions extends CommonOptions {
  /** How many inputs to make for a problem that has none without an answer. Default: 10. */
  count?: number;
  /** Replace the answers that were recorded before. */
  update?: boolean;
  onEvent?: (event: { done: number; total: number }) => void;
}

export interface RecordResult extends Recording {
  path: string;
  /** Why nothing was recorded. */
  reason?: string;
}

interface Candidate {
  problem: Problem;
  file: string;
}

/** The reference comes first. A solution that is marked as wrong counts only if no other was chosen. */
function inOrderOfTrust(candidates: Candidate[]): Candidate[] {
  const isReference = ({ problem, file }: Candidate): number => Number(file === problem.reference);
  return candidates
    .filter(({ file }) => candidates.length === 1 || readExpectation(file).text === "AC")
    .toSorted((a, b) => isReference(b) - isReference(a));
}

/** Keeps the outputs of solutions that are known to be right as answers. `filters` are those of `testWorkspace`. */
export function recordSolutions(filters: string[], options: RecordOptions = {}): Promise<RecordResult[]> {
  return runCommand(options, async (session, { count = 10, update, onEvent }) => {
    if (!(count >= 1 && count <= 1000)) throw new InputError(`--count is ${count}. Give a number from 1 to 1000.`);
    const { root, suites, unjudged } = await selectSolutions(session, { filters });
    // Solutions of one problem share its cases, so the first that can gives the answers.
    const problems = new Map<string, Candidate[]>();
    for (const { problem, solutions } of suites)
      for (const { file } of solutions) append(problems, problem.ownCasesFolder, { problem, file });
    const candidates = [...problems.values()].map(inOrderOfTrust).filter(({ length }) => length > 0);
    let done = 0;
    const recordOne = async ({ problem, file }: Candidate): Promise<RecordResult> => {
      const path = pathIn(root, file);
      try {
        const ready =
          problem.cases.length > 0 ? await prepareProblem(session, problem) : withIo(applyOverrides(problem, options));
        return { path, ...(await recordAnswers(session, ready, file, { count, update })) };
      } catch (error) {
        return { path, added: 0, updated: 0, reason: asUserFault(error).message.replace(`${file}: `, "") };
      }
    };
    const results = await mapInParallel(candidates, session.executor.jobs, async ([first, ...others]) => {
      let result = await recordOne(first!);
      for (const other of others) if (result.reason) result = await recordOne(other);
      onEvent?.({ done: ++done, total: candidates.length });
      return result;
    });
    const blocked = unjudged.map(({ file, reason }) => ({ path: pathIn(root, file), added: 0, updated: 0, reason }));
    return withShortPaths([...results, ...blocked]);
  });
}
