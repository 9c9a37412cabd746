import type { JudgedSolution } from "../../authoring/export/icpc-submissions.js";
import type { ReadyProblem } from "../../judge/io/io.js";
import { solutionsOf } from "../../problem/solutions.js";
import { testAll } from "../../regress/test-all.js";
import type { Session } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { pathIn } from "../../support/paths.js";

/** On every case, as the folder that a solution is filed in speaks for them all. Throws InputError if one is not as expected. */
export async function judgeSolutions(
  session: Session,
  problem: ReadyProblem,
  hasOtherLimits: boolean,
): Promise<JudgedSolution[]> {
  const solutions = solutionsOf(problem, session.builder.languages).map((solution) => ({
    ...solution,
    label: undefined,
  }));
  const root = session.cwd;
  const results =
    solutions.length > 0
      ? await testAll(session, { root, suites: [{ problem, solutions }], unjudged: [] }, { all: true })
      : [];
  return solutions.flatMap((solution) => {
    const { status, reason, judgement } = results.find(({ path }) => path === pathIn(root, solution.file))!;
    if (status === "failed" && hasOtherLimits) {
      session.notice(`${solution.file} is left out: under the limits that you gave, ${reason}.`);
      return [];
    }
    if (status === "failed")
      throw new InputError(`${solution.file}: ${reason}. Mend it or its @expect, and export again.`);
    if (!judgement) session.notice(`${solution.file} is left out: ${reason}`);
    return judgement ? { ...solution, judgement } : [];
  });
}
