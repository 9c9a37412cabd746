import path from "node:path";
import { InputError } from "../support/errors.js";
import { isFile, isFolder, listFolder, statOf } from "../support/files.js";
import { ancestors } from "../support/paths.js";
import { didYouMean } from "../support/suggest.js";
import { findCphFile } from "./layouts/cph.js";
import { packageKind } from "./load.js";
import { findWorkspace, problemIds } from "./workspace.js";

/** The path of a problem given by id or by path. */
export function locateProblem(name: string, cwd: string, solution?: string): string {
  const workspaces = [cwd, ...(solution ? [path.dirname(solution)] : [])].flatMap((from) => findWorkspace(from) ?? []);
  const byId = /[\\/]|^\.*$/.test(name)
    ? undefined
    : workspaces.map((workspace) => path.join(workspace, "problems", name)).find(isFolder);
  const byPath = path.resolve(cwd, name);
  if (byId || statOf(byPath)) return byId ?? byPath;
  const ids = workspaces.flatMap(problemIds);
  const remedy =
    didYouMean(name, ids) ||
    ` Give the path of a folder of cases${ids.length ? `, or one of: ${ids.slice(0, 12).join(", ")}` : ""}.`;
  throw new InputError(`There is no problem "${name}".${remedy}`);
}

/** The path of the problem that a solution's own path points to, if it points to one. */
export function problemBeside(solution: string): string | undefined {
  const cph = findCphFile(solution);
  if (cph) return cph;
  for (const folder of ancestors(path.dirname(solution))) {
    const parent = path.dirname(folder);
    if (path.basename(parent) === "solutions") {
      const problem = path.resolve(parent, "../problems", path.basename(folder));
      if (isFolder(problem)) return problem;
    }
    if (isFile(path.join(folder, "problem.json")) || packageKind(folder)) return folder;
    if (folder !== path.dirname(solution)) continue;
    // oj downloads into test/.
    const beside = ["samples", "test"].find((name) =>
      listFolder(path.join(folder, name)).some((entry) => entry.name.endsWith(".in")),
    );
    if (beside) return beside === "test" ? path.join(folder, beside) : folder;
  }
  return undefined;
}

export function inferProblem(solution: string): string {
  const found = problemBeside(solution);
  if (found) return found;
  throw new InputError(
    `${solution}: cannot tell which problem this solves. Add --problem with an id or a folder of cases, or keep the file in solutions/<id>/.`,
  );
}
