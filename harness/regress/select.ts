import path from "node:path";
import type { Session } from "../judge/session.js";
import { readProblem } from "../problem/load.js";
import type { Problem } from "../problem/types.js";
import { problemIds, requireWorkspace } from "../problem/workspace.js";
import { InputError } from "../support/errors.js";
import { displayPath, isInside, listFolder, statOf, toPosix } from "../support/files.js";
import { didYouMean } from "../support/suggest.js";
import { findSolutions } from "./discover.js";

/** A problem and those of its solutions that are to be tested. */
export interface Suite {
  problem: Problem;
  solutions: string[];
}

export interface Selection {
  /** What paths in results are relative to. */
  root: string;
  suites: Suite[];
  /** Solutions in a folder that is named after no problem. */
  orphans: { file: string; reason: string }[];
}

/** A filter is a problem's id, a path, or a part of a solution's path. A solution needs to match only one. */
export async function selectSolutions(session: Session, filters: string[], only?: string): Promise<Selection> {
  const { languages } = session.builder;
  const named = only === undefined ? undefined : await session.findProblem(only);
  const root = named ? session.cwd : requireWorkspace(session.cwd);
  const ids = named ? [named.id] : problemIds(root);
  const unused = new Set(filters);
  const places = new Map(
    filters.map((filter) => [filter, path.resolve(session.cwd, filter)]).filter(([, place]) => statOf(place!)) as [
      string,
      string,
    ][],
  );
  const matches = (filter: string, id: string, file: string): boolean => {
    if (ids.includes(filter)) return filter === id;
    const place = places.get(filter);
    if (place) return isInside(place, file) || isInside(place, path.join(root, "problems", id));
    return toPosix(path.relative(root, file)).normalize().includes(filter.normalize());
  };
  const chosenIn = (folder: string, id: string): string[] =>
    findSolutions(folder, languages).filter((file) => {
      const matching = filters.filter((filter) => matches(filter, id, file));
      for (const filter of matching) unused.delete(filter);
      return filters.length === 0 || matching.length > 0;
    });

  const selection: Selection = { root, suites: [], orphans: [] };
  for (const id of ids) {
    const solutions = chosenIn(named?.solutionsFolder ?? path.join(root, "solutions", id), id);
    if (solutions.length > 0)
      selection.suites.push({ problem: named ?? (await readProblem(path.join(root, "problems", id))), solutions });
  }
  const known = new Set(ids);
  for (const { name, path: folder, isFolder } of named ? [] : listFolder(path.join(root, "solutions"))) {
    if (!isFolder || known.has(name) || name.startsWith("_")) continue;
    const reason = `there is no problems/${name}.${didYouMean(name, ids) || ` Add that problem, or call the folder _${name} if it holds a library.`}`;
    selection.orphans.push(...chosenIn(folder, name).map((file) => ({ file, reason })));
  }

  const [unmatched] = unused;
  if (unmatched !== undefined) {
    throw new InputError(
      `No solution matches "${unmatched}".${didYouMean(unmatched, ids) || " Give a problem's id or a part of a path."}`,
    );
  }
  if (selection.suites.length + selection.orphans.length === 0) {
    throw new InputError(
      `There is nothing to test. Put solutions in ${displayPath(named?.solutionsFolder ?? path.join(root, "solutions", "<id>"))}.`,
    );
  }
  return selection;
}
