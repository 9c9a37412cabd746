import path from "node:path";
import type { LanguageTable } from "../build/language.js";
import { findLanguage } from "../build/languages.js";
import { filesBelow, listFiles, listFolder } from "../support/files.js";
import type { Problem, Solution } from "./types.js";

/** Files and folders whose names start with `_`, type declarations and unit tests are not solutions. */
export function findSolutionFiles(folder: string, languages: LanguageTable): string[] {
  return listFiles(folder)
    .filter((name) => !/(^|\/)_|\.(d|test|spec)\.[cm]?[jt]s$/.test(name) && findLanguage(languages, name))
    .map((name) => path.join(folder, name));
}

/** Among a solver's files, these names are those of tools, libraries and templates. */
const NO_SOLUTION =
  /^_|\.(d|test|spec|config|setup|min|bundle|format)\.\w+$|_test\.\w+$|^(format|checker|interactor|starter|validator|gen|generate|generator|template|lib|library|utils?|helpers?|scripts?|setup|conftest|gulpfile)([-_.\d]|$)/i;

export const isSolutionName = (name: string): boolean => !NO_SOLUTION.test(name);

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

/** The code that students start from: starter.*, or all in starter/. */
export function starterFilesOf({ folder }: Pick<Problem, "folder">): string[] {
  return listFolder(folder).flatMap(({ name, path: place, isFolder }) => {
    if (isFolder) return name === "starter" ? filesBelow(place) : [];
    return /^starter\.\w+$/.test(name) ? place : [];
  });
}
