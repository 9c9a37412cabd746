import path from "node:path";
import { withoutDriverCopies } from "../build/driver/choose.js";
import type { LanguageTable } from "../build/language.js";
import { findLanguage, languageTable } from "../build/languages.js";
import { stemOf } from "../support/paths.js";
import { readText } from "../support/saved-text.js";
import { escapeRegExp, listFirst } from "../support/text.js";
import type { Problem } from "./types.js";

const MAIN_NAME = /^(main|__main__)$/i;
/** Unit tests and tools' settings, which lie beside a program without being part of it. */
const NOT_OF_THE_PROGRAM =
  /\.(test|spec|config)\.\w+$|^test_.*\.py$|_test\.(py|go)$|.Tests?\.java$|^(module|package)-info\.java$/;
/** What a build of a C# project leaves. */
const GENERATED = /(^|[\\/])obj[\\/](Debug|Release|x64|x86)[\\/].*\.cs$/;
const COMMENTS = /(?<![:"'])\/\/.*|(?<!["'])\/\*[\s\S]*?(?:\*\/|$)/g;
/** A `Main`, or a statement outside any class. */
const CSHARP_MAIN = /\bstatic\s[^;(){}]*\bMain\s*\(|^(Console\.|var |await )/m;
const HAS_MAIN: Record<string, RegExp> = {
  c: /\bmain\s*\(/,
  cpp: /\bmain\s*\(/,
  java: /\bvoid\s+main\s*\(/,
  go: /\bfunc\s+main\s*\(/,
  kotlin: /\bfun\s+main\s*\(/,
  csharp: CSHARP_MAIN,
  mono: CSHARP_MAIN,
  rust: /\bfn\s+main\s*\(/,
};
/** These are given all their sources; the others find theirs from the entry. */
const TAKES_ALL = ["c", "cpp", "java", "go", "kotlin", "csharp", "mono"];

/** By their names, or where those are alike, by their paths. */
function listed(files: string[]): string {
  const names = files.map((file) => path.basename(file));
  return listFirst(new Set(names).size < files.length ? files : names, 5);
}

export const isOfProgram = (file: string): boolean =>
  !NOT_OF_THE_PROGRAM.test(path.basename(file)) && !GENERATED.test(file);

/** Those that lie in the fewest folders. */
function topmost(files: string[]): string[] {
  const depths = files.map((file) => file.split(/[\\/]/).length);
  return files.filter((_, at) => depths[at] === Math.min(...depths));
}

const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");

/** Matches the name by which other files refer to this one. */
function namePattern(file: string): string {
  const stem = /^(index|__init__)$/.test(stemOf(file)) ? path.basename(path.dirname(file)) : stemOf(file);
  return `(?<![\\w-])${stem.replace(/[^\p{L}\p{N}_]/gu, ".")}(?![\\w-])`;
}

/** An import is a statement that starts with its keyword or, in scripts, a keyword and then a quoted path. */
function importPattern(language: string, name: string): RegExp {
  return /script$/.test(language)
    ? new RegExp(`\\b(import|from|require)[\\s(]*["'\`][./@~][^"'\`\\n]{0,200}?${name}`, "u")
    : new RegExp(`(^|[;:])[ \\t]*(import|from|require)\\b[^\\n;]{0,200}?${name}`, "mu");
}

/** What settles a choice between several files. */
export interface EntryHints extends Pick<Problem, "drivers" | "function"> {
  /** What the entry is likely to be called. */
  entryName?: string;
}

export const entryHintsOf = (problem: Problem): EntryHints => ({
  entryName: problem.id,
  drivers: problem.drivers,
  function: problem.function,
});

export interface ProgramHints extends EntryHints {
  languages?: LanguageTable;
  /** The entry itself, where that is known. */
  entry?: string;
  textOf?: (file: string) => string;
}

export interface FoundProgram {
  file: string;
  companions?: string[];
  /** Sources that are not part of it. */
  unused: string[];
}

/** The one program that some files make up. Where that would be a guess, the reason, as the rest of a sentence. */
export function findProgram(
  files: string[],
  { languages = languageTable(), entryName, entry, textOf = readText, drivers, function: called }: ProgramHints = {},
): FoundProgram | { reason: string } {
  const all = files.filter((file) => findLanguage(languages, file) && !/\.d\.[cm]?ts$/.test(file));
  // A .js beside a .ts of the same name is what tsc made of it.
  const written = all.filter(
    (file) => file === entry || !file.endsWith(".js") || !all.includes(file.replace(/\.js$/, ".ts")),
  );
  const proper = written.filter((file) => file === entry || isOfProgram(file));
  const sources = withoutDriverCopies(proper.length > 0 ? proper : written, drivers);
  if (sources.length === 0)
    return { reason: files.length === 0 ? "is empty" : `has no file in a supported language, only ${listed(files)}` };
  if (sources.length === 1) return { file: sources[0]!, unused: all.filter((file) => file !== sources[0]) };

  const languageOf = (file: string): string => findLanguage(languages, file)!;
  const texts = new Map(
    sources.map((file) => [
      file,
      textOf(file).replace(languages[languageOf(file)]!.kind === "python" ? /#.*/g : COMMENTS, " "),
    ]),
  );
  const isImported = (file: string): boolean =>
    sources.some(
      (other) => other !== file && importPattern(languageOf(other), namePattern(file)).test(texts.get(other)!),
    );
  const starts = sources.filter(
    (file) =>
      path.basename(file) === "Program.cs" || (HAS_MAIN[languageOf(file)]?.test(texts.get(file)!) ?? !isImported(file)),
  );
  const runnable = sources.filter((file) => starts.includes(file) || !HAS_MAIN[languageOf(file)]);
  const isNamed = (file: string): boolean =>
    [stemOf(file), path.basename(file)].some((name) => entryName && plain(name) === plain(entryName));
  const defining =
    called && new RegExp(`\\b(function|def|class|const|let|var)\\s+${escapeRegExp(called.name)}(?![\\w$])`);
  const candidates = [
    sources.filter((file) => defining?.test(texts.get(file)!)),
    sources.filter((file) => (drivers || called) && plain(stemOf(file)) === "solution"),
    starts.filter(isNamed),
    runnable.filter((file) => MAIN_NAME.test(stemOf(file))),
    starts,
    topmost(runnable.filter((file) => MAIN_NAME.test(stemOf(file)))),
    // Where the driver has the main, and all the files are compiled together, any of them will do.
    sources.filter((file) => drivers && TAKES_ALL.includes(languageOf(file))).slice(0, 1),
  ];
  const file = entry ?? candidates.find((found) => found.length === 1)?.[0];
  if (!file)
    return { reason: `has several files that could be the program: ${listed(starts.length > 1 ? starts : sources)}` };

  const language = languageOf(file);
  const text = texts.get(file)!;
  // A Java helper may have a main of its own.
  const isOtherProgram = (other: string): boolean =>
    starts.includes(other) && !(language === "java" && new RegExp(namePattern(other), "u").test(text));
  const others = all.filter((other) => other !== file);
  const isForeign = (other: string): boolean =>
    TAKES_ALL.includes(language) && languageOf(other) !== language && !text.includes(`${path.basename(other)}"`);
  const unused = others.filter((other) => !sources.includes(other) || isOtherProgram(other) || isForeign(other));
  const companions = others.filter(
    (other) => !unused.includes(other) && languageOf(other) === language && !text.includes(`${path.basename(other)}"`),
  );
  return TAKES_ALL.includes(language) && companions.length > 0 ? { file, companions, unused } : { file, unused };
}
