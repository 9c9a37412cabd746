import path from "node:path";
import type { ProblemSpec } from "../judge/io/io.js";
import { judgeSolution } from "../judge/judge-solution.js";
import type { Session } from "../session/session.js";
import { errorMessage, explainFileError } from "../support/errors.js";
import type { Grader, Judged, StagedProgram } from "./types.js";

/** What a grader does with one program, and a worker too. */
export async function judgeStaged(
  session: Session,
  problem: ProblemSpec,
  staged: StagedProgram,
  cache = true,
): Promise<Judged> {
  const { folder, main, companions } = staged;
  const build = { confineTo: folder, companions: companions.map((name) => path.join(folder, name)) };
  // Results near a limit are kept too, so that grading again does not change a student's score.
  const store = cache ? { scope: staged.hash, keepsCloseCalls: true } : undefined;
  try {
    const settings = { all: true, build, store, width: () => session.executor.jobs };
    const judgement = await judgeSolution(session, problem, path.join(folder, main), settings);
    const { version } = await session.builder.toolchain(judgement.language);
    return { ...replaceInMessages(judgement, folder + path.sep, ""), shrinkable: undefined, toolchain: version };
  } catch (error) {
    // Whatever goes wrong with one submission, the others are still graded.
    session.executor.signal.throwIfAborted();
    const message = errorMessage(explainFileError(session.executor.explain(error)));
    return judgeError(problem, message.replaceAll(folder + path.sep, ""));
  }
}

/** Replaces a text in what the compiler and the program said. */
export function replaceInMessages(judged: Judged, from: string | RegExp, to: string): Judged {
  const replace = (text: string | undefined): string | undefined => text?.replaceAll(from, () => to);
  const cases = judged.cases.map((result) => (result.stderr ? { ...result, stderr: replace(result.stderr) } : result));
  return { ...judged, message: replace(judged.message), cases };
}

export function judgeError(problem: ProblemSpec, message: string): Judged {
  const facts = { problem: problem.id, language: "", limits: problem.limits, totalCases: problem.cases.length };
  return { verdict: "JE", message, ...facts, enforced: [], sandboxed: true, cached: false, cases: [] };
}

export function localGrader(session: Session, cache: boolean | undefined): Grader {
  return {
    // One more than the slots, so that the next program is compiled while the others run.
    width: session.executor.jobs + 1,
    judge: (problem, staged) => judgeStaged(session, problem, staged, cache),
    close: async () => {},
  };
}
