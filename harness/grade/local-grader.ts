import path from "node:path";
import { judgeSolution } from "../judge/judge-solution.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { errorMessage } from "../support/errors.js";
import { displayPath, explainFileError } from "../support/files.js";
import type { Grader, Judged, StagedProgram } from "./types.js";

/** What a grader does with one program, and a worker too. */
export async function judgeStaged(
  session: Session,
  problem: Problem,
  entry: StagedProgram,
  { cache = true, width }: { cache?: boolean; width: () => number },
): Promise<Judged> {
  const { folder, main, companions } = entry;
  const build = { confineTo: folder, companions: companions.map((name) => path.join(folder, name)) };
  // A close call was settled alone, and a second grading must not reopen it.
  const store = cache ? { scope: entry.hash, keepsCloseCalls: true } : undefined;
  try {
    const judgement = await judgeSolution(session, problem, path.join(folder, main), {
      all: true,
      build,
      store,
      width,
    });
    const { version } = await session.builder.toolchain(judgement.language);
    const local = (text: string | undefined): string | undefined =>
      text?.replaceAll(folder + path.sep, "").replaceAll(`${displayPath(folder)}/`, "");
    const cases = judgement.cases.map((one) => (one.stderr ? { ...one, stderr: local(one.stderr) } : one));
    return { ...judgement, message: local(judgement.message), cases, shrinkable: undefined, toolchain: version };
  } catch (error) {
    // Whatever goes wrong with one submission, the others are still graded.
    session.executor.signal?.throwIfAborted();
    return judgeError(problem, errorMessage(explainFileError(error)));
  }
}

export function judgeError(problem: Problem, message: string): Judged {
  return {
    verdict: "JE",
    message,
    problem: problem.id,
    language: "",
    limits: problem.limits,
    enforced: [],
    sandboxed: true,
    totalCases: problem.cases.length,
    cached: false,
    cases: [],
  };
}

export function localGrader(session: Session, cache: boolean | undefined): Grader {
  const { jobs } = session.executor;
  return {
    // One more than the slots, so that the next program is compiled while the others run.
    width: jobs + 1,
    judge: (problem, entry) => judgeStaged(session, problem, entry, { cache, width: () => jobs }),
    close: async () => {},
  };
}
