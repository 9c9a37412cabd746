import path from "node:path";
import { findLanguage, type LanguageTable } from "../build/languages.js";
import { listFolder } from "../support/files.js";
import type { Problem, Solution } from "./types.js";

/** Files and folders whose names start with `_`, type declarations and unit tests are not solutions. */
export function findSolutionFiles(folder: string, languages: LanguageTable, depth = 4): string[] {
  return listFolder(folder).flatMap((entry) => {
    if (entry.name.startsWith("_") || /\.(d|test|spec)\.[cm]?[jt]s$/.test(entry.name)) return [];
    if (entry.isFolder) return depth > 0 ? findSolutionFiles(entry.path, languages, depth - 1) : [];
    return findLanguage(languages, entry.name) ? [entry.path] : [];
  });
}

/** Those that came in its package, then those in its folder of solutions. */
export function solutionsOf(
  { solutions = [], solutionsFolder, unfinished }: Problem,
  languages: LanguageTable,
): Solution[] {
  const own = solutionsFolder ? findSolutionFiles(solutionsFolder, languages) : [];
  const packaged = solutions.map((solution) => {
    const unsupported = `No language has the extension of ${path.basename(solution.file)}. Add one in tsjudge.json.`;
    return solution.unsupported || findLanguage(languages, solution.file) ? solution : { ...solution, unsupported };
  });
  return [...packaged, ...own.map((file) => ({ file, unsupported: unfinished }))];
}
