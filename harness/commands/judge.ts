import path from "node:path";
import { judgeSolution } from "../judge/judge-solution.js";
import type { JudgeEvent, Judgement } from "../judge/types.js";
import { entryHintsOf } from "../problem/program-files.js";
import type { Problem } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";
import { isFolder } from "../support/files.js";
import { runCommand, withShortPaths } from "./command.js";
import { prepareProblem } from "./prepare.js";

export interface JudgeOptions extends CommonOptions {
  /** An id, a path, or what `loadProblem` gave. Default: the one that the solution's path points to. */
  problem?: string | Problem;
  /** Go on after a failing case. */
  all?: boolean;
  /** The name of a case to try before the others. It does not change the verdict. */
  first?: string;
  onEvent?: (event: JudgeEvent) => void;
}

/** Judges one solution, a file or a folder. Rejects with InputError if a file is unusable or a toolchain is missing. */
export function judge(solution: string, options: JudgeOptions = {}): Promise<Judgement> {
  return runCommand(options, async (session, { all, first, onEvent }) => {
    const place = path.resolve(session.cwd, solution);
    // A folder points to its problem as a file within it would.
    const found = await session.findProblem(
      options.problem,
      isFolder(place) ? path.join(place, "main") : session.file(solution),
    );
    const { file, companions } = session.solution(solution, entryHintsOf(found));
    const problem = await prepareProblem(session, found);
    return withShortPaths(await judgeSolution(session, problem, file, { all, first, onEvent, build: { companions } }));
  });
}
