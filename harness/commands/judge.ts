import { judgeSolution } from "../judge/judge-solution.js";
import type { JudgeEvent, Judgement } from "../judge/types.js";
import type { Problem } from "../problem/types.js";
import { type CommonOptions, withSession } from "../session/session.js";

export interface JudgeOptions extends CommonOptions {
  /** An id, a path, or what `loadProblem` gave. Default: the one that the solution's path points to. */
  problem?: string | Problem;
  /** Go on after a failing case. */
  all?: boolean;
  /** The name of a case to try before the others. It does not change the verdict. */
  first?: string;
  onEvent?: (event: JudgeEvent) => void;
}

/** Judges one solution. Rejects with InputError if a file is unusable or a toolchain is missing. */
export function judge(solution: string, options: JudgeOptions = {}): Promise<Judgement> {
  return withSession(options, async (session) => {
    const file = session.file(solution);
    const problem = await session.prepare(await session.findProblem(options.problem, file));
    return judgeSolution(session, problem, file, { all: options.all, first: options.first, onEvent: options.onEvent });
  });
}

/** Reads a problem, given by id or path, and readies its cases. */
export function loadProblem(problem: string, options: CommonOptions = {}): Promise<Problem> {
  return withSession(options, async (session) => session.prepare(await session.findProblem(problem)));
}
