import path from "node:path";
import { judgeSolution } from "../judge/judge-solution.js";
import type { JudgeEvent, Judgement } from "../judge/types.js";
import { savedBy, withOneCase } from "../problem/cases.js";
import { firstFailure } from "../problem/expectation.js";
import { entryHintsOf } from "../problem/program-files.js";
import type { Problem } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";
import type { Session } from "../session/session.js";
import { asUserFault } from "../support/errors.js";
import { isFolder } from "../support/files.js";
import { listFirst } from "../support/text.js";
import { runCommand, withShortPaths } from "./command.js";
import { prepareProblem } from "./prepare.js";

export interface JudgeOptions extends CommonOptions {
  /** An id, a path, or what `loadProblem` gave. Default: the one that the solution's path points to. */
  problem?: string | Problem;
  /** Go on after a failing case. */
  all?: boolean;
  /** The name of the only case to judge. */
  case?: string;
  /** The name of a case to try before the others. It does not change the verdict. */
  first?: string;
  onEvent?: (event: JudgeEvent) => void;
}

/** Judges one solution, a file or a folder. Rejects with InputError if a file is unusable or a toolchain is missing. */
export function judge(solution: string, options: JudgeOptions = {}): Promise<Judgement> {
  return runCommand(options, async (session, { all, first, onEvent, case: only }) => {
    const place = path.resolve(session.cwd, solution);
    // A folder points to its problem as a file within it would.
    const found = await session.findProblem(
      options.problem,
      isFolder(place) ? path.join(place, "main") : session.file(solution),
    );
    const named = session.solution(solution, entryHintsOf(found));
    const { file, companions } = found.solutions?.find(({ original }) => original === named.file) ?? named;
    const ready = await prepareProblem(session, found);
    const problem = only === undefined ? ready : withOneCase(ready, only);
    if (problem.guess) session.notice(problem.guess);
    if (problem.inputsOnly?.length)
      session.notice(`These inputs have no answer, and are not judged: ${listFirst(problem.inputsOnly, 3)}.`);
    const judgement = await judgeSolution(session, problem, file, { all, first, onEvent, build: { companions } });
    await checkFailedCase(session, problem, judgement);
    return withShortPaths(judgement);
  });
}

/** A format that does not load must not cost the verdict. */
async function checkFailedCase(session: Session, { format, cases }: Problem, judgement: Judgement): Promise<void> {
  const name = firstFailure(judgement.cases)?.name;
  if (!format || !name || !savedBy(name)) return;
  const [{ warnIfInvalid }, { withFormat }] = await Promise.all([
    import("../authoring/validate.js"),
    import("../session/format/loaded-format.js"),
  ]);
  const failed = cases.find((testCase) => testCase.name === name)!;
  await withFormat(session, format, (loaded) => warnIfInvalid(loaded, failed)).catch(asUserFault);
}
