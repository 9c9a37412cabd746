import path from "node:path";
import type { LanguageTable } from "../build/language.js";
import type { Cache } from "../support/cache.js";
import { InputError } from "../support/errors.js";
import { isFile, isFolder, listFolder, statOf } from "../support/files.js";
import { ancestors } from "../support/paths.js";
import { didYouMean } from "../support/suggest.js";
import { findCphFile } from "./layouts/cph.js";
import { SolverFolder } from "./layouts/in-place.js";
import { hasStatedCases, packageKind, readProblem } from "./load.js";
import type { Problem } from "./types.js";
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
    const isOwn = folder === path.dirname(solution);
    if (isOwn ? isProblemFolder(folder) : hasSettings(folder)) return folder;
    if (isOwn && (isFile(path.join(folder, "problem.json")) || holdsInputs(path.join(folder, "test")))) return solution;
  }
  return undefined;
}

const hasSettings = (folder: string): boolean =>
  isFile(path.join(folder, "problem.json")) || Boolean(packageKind(folder));
const holdsInputs = (folder: string): boolean => listFolder(folder).some((entry) => entry.name.endsWith(".in"));

/** Whether a folder is read whole as one problem. Otherwise it is a solver's, and is read for each solution in it. */
export function isProblemFolder(folder: string, entries = listFolder(folder)): boolean {
  const has = (pattern: RegExp): boolean => entries.some(({ name }) => pattern.test(name));
  if (has(/^samples$/) && holdsInputs(path.join(folder, "samples"))) return true;
  return has(/^(problem\.(json|yaml|xml)|data)$/) && hasSettings(folder) && !hasStatedCases(folder, entries);
}

/** The problem that `run` would find for the solutions in a folder, so that a case that is added to it is used. */
export async function readOwnProblem(place: string, cache: Cache, languages?: LanguageTable): Promise<Problem> {
  const solver =
    isFolder(place) && !isProblemFolder(place) && !hasStatedCases(place)
      ? new SolverFolder(place, cache, languages)
      : undefined;
  const [source] = solver?.sources ?? [];
  if (solver?.hasSeveralProblems)
    throw new InputError(
      `${place}: this folder holds solutions of several problems. Name one of them, such as ${path.basename(source!)}.`,
    );
  const file = source ?? (isFile(place) && !isProblemFile(place) ? place : undefined);
  return readProblem(file ? (problemBeside(file) ?? file) : place, cache, languages);
}

/** A package, or the file that describes a problem, and so no solution. */
export const isProblemFile = (place: string): boolean => /\.(zip|kpp|prob|json|yaml|xml)$/i.test(place);
