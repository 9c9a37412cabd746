import path from "node:path";
import type { LanguageTable } from "../build/language.js";
import { findSolutionFiles, solutionsOf } from "../problem/solutions.js";
import type { Problem } from "../problem/types.js";
import { findWorkspace, isWorkspace, problemIds } from "../problem/workspace.js";
import type { Session } from "../session/session.js";
import { asUserFault, InputError } from "../support/errors.js";
import { isFolder, listFolder, statOf } from "../support/files.js";
import { isInside, toPosix } from "../support/paths.js";
import { didYouMean } from "../support/suggest.js";
import { Discovery } from "./discover.js";
import { blockedBy, type Selection, type Unjudged } from "./selection.js";

export interface SolutionFilter {
  /** Problem ids, paths, parts of paths, or `tag:NAME`. A solution needs to match only one. */
  filters?: string[];
  /** Only problems with one of these tags. */
  tags?: string[];
  /** Only this problem, given by id or path. */
  problem?: string;
}

const hasTag = (problem: Problem | undefined, tag: string): boolean =>
  problem?.tags.some((own) => own.toLowerCase() === tag.toLowerCase()) ?? false;

function findOrphans(root: string, ids: Set<string>, languages: LanguageTable): Unjudged[] {
  return listFolder(path.join(root, "solutions")).flatMap(({ name: id, path: folder, isFolder }) => {
    if (!isFolder || ids.has(id) || id.startsWith("_")) return [];
    const remedy = didYouMean(id, [...ids]) || ` Add that problem, or call the folder _${id} if it holds a library.`;
    const reason = `there is no problems/${id}.${remedy}`;
    return findSolutionFiles(folder, languages).map((file) => ({ id, file, status: "failed" as const, reason }));
  });
}

/** Those of the workspace. Outside one, and for folders that are no part of it, those that are found where they lie. */
export function selectSolutions(session: Session, filter: SolutionFilter): Promise<Selection> {
  const { filters = [], problem } = filter;
  const workspace = findWorkspace(session.cwd);
  if (problem !== undefined) return selectInWorkspace(session, session.cwd, filter);
  const isOutside = (given: string): boolean => {
    const place = path.resolve(session.cwd, given);
    const parts = ["problems", "solutions"].map((part) => path.join(workspace!, part));
    return (
      Boolean(statOf(place)) &&
      !problemIds(workspace!).includes(given) &&
      !parts.some((part) => isInside(part, place) || isInside(place, part))
    );
  };
  const isInWorkspace = workspace && isWorkspace(workspace) && !filters.some(isOutside);
  return isInWorkspace ? selectInWorkspace(session, workspace, filter) : selectInPlace(session, filter);
}

async function selectInPlace(session: Session, { filters = [], tags = [] }: SolutionFilter): Promise<Selection> {
  const { cwd } = session;
  const named = filters.map((filter) => path.resolve(cwd, filter)).filter(statOf);
  const parts = filters.filter((filter) => !statOf(path.resolve(cwd, filter)));
  const unused = new Set(parts);
  const isWanted = (file: string): boolean => {
    const matching = parts.filter((part) => toPosix(path.relative(cwd, file)).normalize().includes(part.normalize()));
    for (const part of matching) unused.delete(part);
    return filters.length === 0 || matching.length > 0 || named.some((place) => isInside(place, file));
  };
  const places = named.length === 0 || parts.length > 0 ? [cwd, ...named] : named;
  const discovery = new Discovery(session, places, isWanted);
  const folders = places.map((place) => (isFolder(place) ? place : path.dirname(place)));
  for (const folder of folders) await discovery.walk(folder);
  const { unjudged } = discovery.found;
  const suites = discovery.found.suites.filter(
    ({ problem }) => tags.length === 0 || tags.some((tag) => hasTag(problem, tag)),
  );
  const [unmatched] = unused;
  if (unmatched !== undefined)
    throw new InputError(`No solution matches "${unmatched}". Give a folder, a file, or a part of a path.`);
  if (suites.length + unjudged.length === 0)
    throw new InputError(
      `There is no solution in ${folders[0]} or below it. Go to a folder of solutions, or make a workspace with "tsjudge init".`,
    );
  const root = folders.every((folder) => isInside(cwd, folder)) || folders.length > 1 ? cwd : folders[0]!;
  return { root, suites, unjudged, inPlace: true };
}

async function selectInWorkspace(
  session: Session,
  root: string,
  { filters = [], tags = [], problem: only }: SolutionFilter,
): Promise<Selection> {
  const { languages } = session.builder;
  const named = only === undefined ? undefined : await session.findProblem(only);
  const ids = new Set(named ? [named.id] : problemIds(root));
  if (!named) for (const part of ["problems", "solutions"]) session.dependsOn(path.join(root, part), "entries");

  const unused = new Set(filters);
  const places = new Map(
    filters.map((filter) => [filter, path.resolve(session.cwd, filter)] as const).filter(([, place]) => statOf(place)),
  );
  const matches = (filter: string, id: string, file: string, problem?: Problem): boolean => {
    if (ids.has(filter)) return filter === id;
    if (filter.startsWith("tag:")) return hasTag(problem, filter.slice(4));
    const place = places.get(filter);
    if (place) return isInside(place, file) || isInside(place, path.join(root, "problems", id));
    return toPosix(path.relative(root, file)).normalize().includes(filter.normalize());
  };
  const isChosen = (id: string, file: string, problem?: Problem): boolean => {
    const matching = filters.filter((filter) => matches(filter, id, file, problem));
    for (const filter of matching) unused.delete(filter);
    return (
      (filters.length === 0 || matching.length > 0) && (tags.length === 0 || tags.some((tag) => hasTag(problem, tag)))
    );
  };
  // A problem that no filter can reach is not even read, so a fault in it stops nothing else.
  const isReachable = (id: string): boolean =>
    filters.length === 0 ||
    filters.some((filter) => {
      const place = places.get(filter);
      if (ids.has(filter) || !place) return !ids.has(filter) || filter === id;
      return ["problems", "solutions"]
        .map((part) => path.join(root, part, id))
        .some((folder) => isInside(place, folder) || isInside(folder, place));
    });

  const selection: Selection = { root, suites: [], unjudged: [] };
  for (const id of [...ids].filter((candidate) => named || isReachable(candidate))) {
    const folder = path.join(root, "problems", id);
    const problem = named ?? (await session.readProblem(folder).catch(asUserFault));
    if (problem instanceof Error) {
      const files = findSolutionFiles(path.join(root, "solutions", id), languages);
      const blocked = (files.length > 0 ? files : [folder]).filter((file) => isChosen(id, file) || tags.length > 0);
      selection.unjudged.push(...blockedBy(problem, id, blocked));
      continue;
    }
    if (problem.solutionsFolder) session.dependsOn(problem.solutionsFolder, "tree");
    const solutions = solutionsOf(problem, languages).filter(({ file }) => isChosen(id, file, problem));
    if (solutions.length > 0) selection.suites.push({ problem, solutions });
  }
  if (!named)
    selection.unjudged.push(...findOrphans(root, ids, languages).filter(({ id, file }) => isChosen(id, file)));
  const [unmatched] = unused;
  if (unmatched !== undefined) {
    throw new InputError(
      `No solution matches "${unmatched}".${didYouMean(unmatched, [...ids]) || " Give a problem's id, a part of a path, or tag:NAME."}`,
    );
  }
  if (selection.suites.length + selection.unjudged.length > 0) return selection;
  if (tags.length > 0)
    throw new InputError(`No solution is for a problem tagged ${tags.join(" or ")}. Tags are in each problem.json.`);
  throw new InputError(
    `There is nothing to test. Put solutions in ${named?.solutionsFolder ?? path.join(root, "solutions", "<id>")}.`,
  );
}
