import path from "node:path";
import { findLanguage, type LanguageTable, languageTable } from "../build/languages.js";
import { readText } from "../support/text.js";

const MAIN_NAME = /^(main|__main__)$/i;
const HAS_MAIN: Record<string, RegExp> = {
  c: /\bmain\s*\(/,
  cpp: /\bmain\s*\(/,
  java: /\bvoid\s+main\s*\(/,
  go: /\bfunc\s+main\s*\(/,
  rust: /\bfn\s+main\s*\(/,
};
/** These are given all their sources; the others find theirs from the entry. */
const TAKES_ALL = ["c", "cpp", "java", "go"];

const listed = (files: string[]): string =>
  `${files
    .slice(0, 5)
    .map((file) => path.basename(file))
    .join(", ")}${files.length > 5 ? ", …" : ""}`;
const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
const stemOf = (file: string): string => path.parse(file).name;

export interface ProgramHints {
  languages?: LanguageTable;
  /** What the entry is likely to be called. */
  entryName?: string;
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
  { languages = languageTable(), entryName, textOf = readText }: ProgramHints = {},
): FoundProgram | { reason: string } {
  const all = files.filter((file) => findLanguage(languages, file) && !/\.d\.[cm]?ts$/.test(file));
  // A .js beside a .ts of the same name is what tsc made of it.
  const sources = all.filter((file) => !all.includes(file.replace(/\.js$/, ".ts")) || !file.endsWith(".js"));
  if (sources.length === 0)
    return { reason: files.length === 0 ? "is empty" : `has no file in a supported language, only ${listed(files)}` };
  if (sources.length === 1) return { file: sources[0]!, unused: all.filter((file) => file !== sources[0]) };

  const texts = new Map(sources.map((file) => [file, textOf(file)]));
  const isImported = (file: string): boolean => {
    const stem = /^(index|__init__)$/.test(stemOf(file)) ? path.basename(path.dirname(file)) : stemOf(file);
    const mention = new RegExp(
      `\\b(import|from|require|include)\\b[^\\n;]*?(?<![\\w-])${stem.replace(/[^\p{L}\p{N}_]/gu, ".")}(?![\\w-])`,
      "u",
    );
    return sources.some((other) => other !== file && mention.test(texts.get(other)!));
  };
  const starts = sources.filter(
    (file) => HAS_MAIN[findLanguage(languages, file)!]?.test(texts.get(file)!) ?? !isImported(file),
  );
  const named = (wanted: (file: string) => boolean): string[] => (starts.length > 0 ? starts : sources).filter(wanted);
  const wanted = [
    named((file) => [stemOf(file), path.basename(file)].some((name) => entryName && plain(name) === plain(entryName))),
    starts,
    named((file) => MAIN_NAME.test(stemOf(file))),
  ];
  const [file] = wanted.find((candidates) => candidates.length === 1) ?? [];
  if (!file)
    return { reason: `has several files that could be the program: ${listed(starts.length > 1 ? starts : sources)}` };

  const language = findLanguage(languages, file)!;
  const isIncluded = (other: string): boolean => texts.get(file)!.includes(`${path.basename(other)}"`);
  const companions = sources.filter(
    (other) =>
      other !== file && !starts.includes(other) && findLanguage(languages, other) === language && !isIncluded(other),
  );
  const unused = all.filter((other) => other !== file && (starts.includes(other) || !sources.includes(other)));
  return TAKES_ALL.includes(language) && companions.length > 0 ? { file, companions, unused } : { file, unused };
}
