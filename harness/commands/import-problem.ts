import path from "node:path";
import { copyIntoWorkspace, idFrom } from "../authoring/import.js";
import { requireCases } from "../problem/cases.js";
import { requireWorkspace } from "../problem/workspace.js";
import type { CommonOptions } from "../session/options.js";
import { InputError } from "../support/errors.js";
import { statOf } from "../support/files.js";
import { runCommand } from "./command.js";

/** Copies a package, a zip, a folder of cases or a CPH file into the workspace. */
export function importProblem(
  source: string,
  options: CommonOptions & { id?: string } = {},
): Promise<{ id: string; folder: string; cases: number }> {
  return runCommand(options, async (session) => {
    const workspace = requireWorkspace(session.cwd);
    const place = path.resolve(session.cwd, source);
    if (!statOf(place)) throw new InputError(`${place}: no such file or folder. Check the path.`);
    const problem = await session.readProblem(place);
    requireCases(problem);
    // oj's folder is always called test.
    const id =
      options.id ?? (idFrom(problem.id === "test" ? path.basename(path.dirname(place)) : problem.id) || "problem");
    const folder = copyIntoWorkspace(problem, workspace, id, !place.endsWith(".prob"));
    return { id, folder, cases: problem.cases.length };
  });
}
