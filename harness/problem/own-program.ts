// A user's own program of several files. What belongs to it is decided as for a submission.

import path from "node:path";
import type { LanguageTable } from "../build/language.js";
import { findLanguage } from "../build/languages.js";
import type { BuildOptions } from "../build/types.js";
import { explainFileError, InputError } from "../support/errors.js";
import { filesBelow, isFile } from "../support/files.js";
import { isInside } from "../support/paths.js";
import { readText } from "../support/saved-text.js";
import { type EntryHints, type FoundProgram, findProgram } from "./program-files.js";

/** A linker's words for a name that no source defines, and Go's for a package. Neither is likely to be a typing error. */
const LINKER_LACKS = /undefined (reference|symbol)|cannot find package/i;
/** The same from the compilers of Java, Go, Kotlin and C#, where it is as often a typing error. */
const COMPILER_LACKS =
  /(?:symbol: +\w+ |package (?=\S+ does not exist)|: undefined: |unresolved reference:? '?|CS0(?:103|234|246):[^`']*[`'])([\p{L}\p{N}_.]+)/giu;
const DECLARES =
  /\b(?:class|interface|enum|record|struct|object|func?|type|typealias|va[rl]|const|namespace|package)\s+(?:<.*?>\s*)?([\p{L}\p{N}_.]+)|^\t(\w+) +=/gmu;
/** With more sources than this below it, a folder is a collection of programs, and only its own files are looked at. */
const MOST_SOURCES = 200;
const DEEPEST = 3;

/** The one program in a folder. */
export function programIn(folder: string, languages: LanguageTable, hints: EntryHints): FoundProgram {
  const program = findProgram(filesBelow(folder), { languages, ...hints });
  if ("reason" in program) throw new InputError(`${folder}: this folder ${program.reason}. Name the file to run.`);
  return program;
}

/** The top of the folders that a source's `package` line names, and how many those are. */
function sourceRootOf(file: string): { root: string; levels: number } {
  const parts =
    /^\s*package\s+([\p{L}\p{N}_.]+)/mu.exec(file.endsWith(".go") ? "" : readText(file))?.[1]?.split(".") ?? [];
  const folder = path.dirname(file);
  const levels = folder.endsWith(path.sep + parts.join(path.sep)) ? parts.length : 0;
  return { root: path.resolve(folder, "../".repeat(levels)), levels };
}

/** The sources to add to a file that did not compile alone, if the compiler's `complaint` suggests that it has any. */
export function missingCompanions(file: string, complaint: string, languages: LanguageTable): string[] | undefined {
  const lacking = new Set([...complaint.matchAll(COMPILER_LACKS)].map(([, name]) => name));
  if (lacking.size === 0 && !LINKER_LACKS.test(complaint)) return undefined;
  const declaresOne = (other: string): boolean =>
    [...readText(other).matchAll(DECLARES)].some(([, name = "", listed]) =>
      [name, listed, ...name.split(".")].some((part) => lacking.has(part)),
    );
  try {
    const program = findProgram([file, ...sourcesAround(file, languages)], { languages, entry: file });
    const companions = "reason" in program ? undefined : program.companions;
    return lacking.size === 0 || companions?.some(declaresOne) ? companions : undefined;
  } catch (error) {
    // A folder nearby that cannot be read must not hide the compiler's own words.
    if (explainFileError(error) instanceof InputError) return undefined;
    throw error;
  }
}

function sourcesAround(file: string, languages: LanguageTable): string[] {
  const language = findLanguage(languages, file);
  // Another file of the same name is another program.
  const isCandidate = (other: string): boolean =>
    path.basename(other) !== path.basename(file) && findLanguage(languages, other) === language;
  const { root, levels } = sourceRootOf(file);
  const all = filesBelow(root, levels + DEEPEST).filter(isCandidate);
  return all.length > MOST_SOURCES ? filesBelow(path.dirname(file), 0).filter(isCandidate) : all;
}

/** The folder of a project's headers, if the compiler's `complaint` is that it lacks one that lies there. */
function headerFolderFor(file: string, complaint: string, confineTo: string | undefined): string | undefined {
  const header = /fatal error: '?(.+?)(: No such file|' file not found)/.exec(complaint)?.[1];
  const folders = [".", ".."].flatMap((up) =>
    ["include", "inc", "headers"].map((name) => path.resolve(file, "..", up, name)),
  );
  return folders.find(
    (folder) =>
      header &&
      (!confineTo || isInside(confineTo, path.resolve(folder, header))) &&
      isFile(path.resolve(folder, header)),
  );
}

/** Another choice of files with which a program that failed may compile. `isNeeded` if the failure was for want of it. */
export function anotherChoice(
  file: string,
  tried: BuildOptions,
  complaint: string,
  languages: LanguageTable,
): { options: BuildOptions; isNeeded: boolean } | undefined {
  const { companions, includes, confineTo } = tried;
  const headers = !includes && headerFolderFor(file, complaint, confineTo);
  if (headers) return { options: { ...tried, includes: [headers] }, isNeeded: true };
  // With a driver no solution has a main, so the others in its folder would pass for its parts.
  const missing = !companions && !confineTo && !tried.drivers && missingCompanions(file, complaint, languages);
  if (missing) return { options: { ...tried, companions: missing }, isNeeded: true };
  // A draft that the program does not use should not cost it its verdict.
  const sound = companions?.filter((other) => !complaint.includes(path.basename(other)));
  return sound && sound.length < companions!.length
    ? { options: { ...tried, companions: sound }, isNeeded: false }
    : undefined;
}
