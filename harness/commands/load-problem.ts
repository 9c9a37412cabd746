import type { Problem } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";
import { runCommand } from "./command.js";
import { prepareProblem } from "./prepare.js";

/** Reads a problem, given by id or path, and readies its cases and its time limit. */
export function loadProblem(problem: string, options: CommonOptions = {}): Promise<Problem> {
  return runCommand(options, async (session) => {
    const { io: _, ...loaded } = await prepareProblem(session, await session.findProblem(problem));
    return loaded;
  });
}
