// A solver's own folder, as it lies: the solutions, the cases beside them, and a README or a statement.

import path from "node:path";
import { findLanguage, languageTable } from "../../build/languages.js";
import { parseComparison } from "../../compare/comparison.js";
import type { Cache } from "../../support/cache.js";
import { type FolderEntry, listFolder, readHead } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import { completeCase } from "../case-files.js";
import type { ProblemSettings } from "../schema.js";
import { isSolutionName } from "../solutions.js";
import { casesIn, parseStatement, type Statement } from "../statement/statement.js";
import { storedSamples } from "../stored-samples.js";
import type { Case, Problem } from "../types.js";
import { type CaseBeside, findCasesBeside, keysOf, namesAProblem, problemNameOf } from "./cases-beside.js";
import { readNative } from "./native.js";
import { statedFunction } from "./stated-function.js";

const BUILT_IN = languageTable();
const STATEMENT_NAMES = [/^(statement|problem|task|question)\.(md|html?|txt)$/i, /^readme\.md$/i, /\.html?$/i];
/** Words in a source's name that say what part it has in a problem. */
const ROLE =
  /(^|[-_ .])(main|index|sol(ution|ve)?|ref(erence)?|brute(force)?|naive|slow|fast|gen(erator)?|wa|tle|old|new|copy)\d*($|[-_ .])/i;
const SAMPLE = /(^|\/)sample/i;
const STATEMENT_LIMIT_MIB = 16;
const GUESSED_TOLERANCE = "float:1e-6";

/** A README or a page counts only if it is about one problem. */
export function findStatement(entries: FolderEntry[]): { file: string; parsed: Statement } | undefined {
  for (const [rank, pattern] of STATEMENT_NAMES.entries()) {
    const file = entries.find(({ name, isFolder }) => !isFolder && pattern.test(name))?.path;
    const parsed = file && parseStatement(readText(file, STATEMENT_LIMIT_MIB));
    if (
      parsed &&
      (rank === 0 || parsed.samples.length > 0 || (parsed.url && (parsed.input || parsed.examples.length > 0)))
    )
      return { file, parsed };
  }
  return undefined;
}

/** Answers with this many decimals are all but always judged within a tolerance. */
const hasLongDecimals = ({ answer }: Case): boolean =>
  /(^|\s)-?\d+\.\d{6,}(\s|$)/.test(readHead(answer, 200).toString());

/** A folder is read once, however many solutions it holds. */
export class SolverFolder {
  readonly sources: string[];
  /** Each source solves a problem of its own, as in a contest's folder. */
  readonly hasSeveralProblems: boolean;
  readonly #cases: CaseBeside[];
  readonly #statement: ReturnType<typeof findStatement>;
  #settings: Problem | undefined;
  #samples: Case[] | undefined;

  constructor(
    readonly folder: string,
    readonly cache: Cache,
    languages = BUILT_IN,
    readonly entries = listFolder(folder),
  ) {
    const isSource = ({ name, isFolder }: FolderEntry): boolean =>
      !isFolder && isSolutionName(name) && Boolean(findLanguage(languages, name));
    this.sources = entries.filter(isSource).map((entry) => entry.path);
    this.#statement = findStatement(entries);
    this.#cases = findCasesBeside(folder, entries, this.sources);
    const names = new Set(this.sources.flatMap((source) => problemNameOf(source) ?? []));
    const areNamedAfterSources = this.sources.length > 1 && this.#cases.some(({ owner }) => owner);
    // Where nothing says that two sources solve one problem, a case that is added to one must not fail the other.
    const stems = new Set(this.sources.map((source) => path.parse(source).name).filter((stem) => !ROLE.test(stem)));
    const areUnrelated = stems.size > 1 && this.isEmpty && !entries.some(({ name }) => name === "problem.json");
    this.hasSeveralProblems = !this.#statement && (names.size >= 3 || areNamedAfterSources || areUnrelated);
  }

  /** Whether anything here belongs to a problem. */
  get isEmpty(): boolean {
    return (
      !this.#statement && this.#cases.length === 0 && !this.entries.some(({ name }) => /^format\.[jt]s$/.test(name))
    );
  }

  /** With `claims`, a solution that has no cases of its own gets those that are named after no source. */
  problemFor(solution: string, { claims = true } = {}): Problem {
    const several = this.hasSeveralProblems;
    this.#settings ??= this.#readSettings();
    const base = this.#settings;
    const keys = keysOf(solution);
    const own = this.#cases.filter(({ owner }) => !several || (owner && keys.includes(owner)));
    const shared = several && claims && own.every(({ name }) => name.startsWith("cases/"));
    const found = shared ? [...own, ...this.#cases.filter(({ owner, name }) => !owner && !namesAProblem(name))] : own;
    const cases = [...this.#statedSamples(found), ...casesOf(found)];
    const stem = path.parse(solution).name;
    const isCopied = (input: string): boolean =>
      found.some(({ name }) => name.endsWith(`/recorded-${path.parse(input).name}`));
    const problem: Problem = {
      ...base,
      ...(several && {
        id: `${base.id}/${stem}`,
        title: `${base.id}/${stem}`,
        ownCasesFolder: path.join(this.folder, "cases", keys[0]!),
        format: this.entries.find(({ name }) => name === `${stem}.format.ts`)?.path,
        placeForFormat: path.join(this.folder, `${stem}.format.ts`),
      }),
      ...this.#calling(solution, base),
      source: solution,
      cases: [
        ...new Map([...cases, ...(several ? [] : base.cases)].map((testCase) => [testCase.input, testCase])).values(),
      ],
      inputsOnly: found.flatMap(({ input, answer }) => (input && !answer && !isCopied(input) ? input : [])),
    };
    if (problem.function || problem.checkers || problem.comparison.mode !== "lines" || !cases.some(hasLongDecimals))
      return problem;
    const guess = `Its answers have long decimals, so they are compared as ${GUESSED_TOLERANCE}. --compare changes that.`;
    return { ...problem, comparison: parseComparison(GUESSED_TOLERANCE, ""), guess };
  }

  /** The statement's, unless the user has downloaded them. */
  #statedSamples(found: CaseBeside[]): Case[] {
    if (!this.#statement || found.some(({ name }) => SAMPLE.test(name))) return [];
    this.#samples ??= storedSamples(casesIn(this.#statement.parsed), this.cache);
    return this.#samples;
  }

  #calling(solution: string, base: Problem): Partial<Problem> {
    const { examples = [], url } = this.#statement?.parsed ?? {};
    if (base.function || base.drivers || examples.length === 0) return {};
    const readable = examples.filter((example) => example !== undefined);
    if (readable.length > 0) return statedFunction(solution, readable, url);
    return {
      unfinished: `${this.#statement!.file}: its examples are not JSON values. Add a problem.json with a "function", and cases.`,
    };
  }

  /** A problem.json, a format or a checker may lie beside the solutions or in oj's test/. Each overrides the statement. */
  #readSettings(): Problem {
    const { file, parsed } = this.#statement ?? {};
    const tests = this.entries.find(({ name, isFolder }) => isFolder && name === "test")?.path;
    const isSetting = ({ name }: FolderEntry): boolean => /^(problem\.json$|(format|checker|interactor)\.)/.test(name);
    const home = tests && listFolder(tests).some(isSetting) ? tests : this.folder;
    const defaults: ProblemSettings = {
      title: parsed?.title ?? path.basename(this.folder),
      timeLimit: parsed?.timeMs && `${parsed.timeMs}ms`,
      memoryLimit: parsed?.memoryMiB,
      compare: parsed?.compare,
    };
    const native = readNative(home, defaults);
    const named = (pattern: RegExp): string | undefined =>
      this.sources.find((source) => pattern.test(path.parse(source).name));
    return {
      ...native,
      id: path.basename(this.folder),
      folder: this.folder,
      statement: file,
      anyAnswer: parsed?.anyAnswer && !native.checkers,
      reference: native.reference ?? named(/^reference$/i),
      brute: native.brute ?? named(/^(brute([-_]?force)?|naive)$/i),
      unfinished:
        parsed?.interactive && !native.interactor
          ? `${file}: the problem is interactive. Add an interactor.ts beside it.`
          : native.unfinished,
    };
  }
}

function casesOf(found: CaseBeside[]): Case[] {
  const cases = found.flatMap(({ owner: _, ...files }) => {
    const kind = SAMPLE.test(files.name) ? "sample" : files.name.startsWith("cases/") ? "own" : "test";
    return files.answer ? completeCase(files, kind) : [];
  });
  return ["sample", "own", "test"].flatMap((kind) => cases.filter((testCase) => testCase.kind === kind));
}
