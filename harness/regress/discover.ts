import path from "node:path";
import { findLanguage, type LanguageTable } from "../build/languages.js";
import { listFolder } from "../support/files.js";

/** Files and folders whose names start with `_`, and type declarations, are helpers and not solutions. */
export function findSolutions(folder: string, languages: LanguageTable, depth = 4): string[] {
  return listFolder(folder).flatMap((entry) => {
    if (entry.name.startsWith("_") || /\.(d|test|spec)\.[cm]?[jt]s$/.test(entry.name)) return [];
    if (entry.isFolder) return depth > 0 ? findSolutions(path.join(folder, entry.name), languages, depth - 1) : [];
    return findLanguage(languages, entry.name) ? [entry.path] : [];
  });
}
