import path from "node:path";
import { findLanguage, languageTable } from "../../build/languages.js";
import { parseComparison } from "../../compare/comparison.js";
import { namesOf } from "../../support/collections.js";
import { InputError } from "../../support/errors.js";
import { isFile, listFolder } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import { SettingsFile } from "../../support/settings.js";
import { parseDuration, parseMebibytes } from "../../support/units.js";
import { readCases } from "../case-files.js";
import { filesOf, type Manifest, readManifest } from "../manifest.js";
import { type ProblemSettings, problemSchema } from "../schema.js";
import { type Case, DEFAULT_LIMITS, type Judging, type Problem } from "../types.js";
import { readDrivers, readFunction } from "./native-calling.js";
import { readScoring } from "./native-scoring.js";

const BUILT_IN = languageTable();

/** Where a problem's solutions and own cases are kept: beside problems/ in a workspace, and otherwise within it. */
export function homeOf(folder: string): { solutionsFolder: string; ownCasesFolder: string; inWorkspace: boolean } {
  const inWorkspace = path.basename(path.dirname(folder)) === "problems";
  const place = (part: string): string =>
    inWorkspace ? path.resolve(folder, "../..", part, path.basename(folder)) : path.join(folder, part);
  return { solutionsFolder: place("solutions"), ownCasesFolder: place("cases"), inWorkspace };
}

/**
 * tsjudge's own layout. With every part optional, it also reads a plain folder of cases.
 * With `defaults`, it is a solver's folder, and the cases that lie in it are left to the caller.
 */
export function readNative(folder: string, defaults?: ProblemSettings): Problem {
  const id = path.basename(folder);
  const file = path.join(folder, "problem.json");
  const source = isFile(file) ? new SettingsFile(file, problemSchema) : undefined;
  const settings: ProblemSettings = { ...defaults, ...source?.value };
  const what = (key: keyof ProblemSettings): string => `${source?.place(key)}: "${key}"`;
  const read = <T>(
    key: "timeLimit" | "memoryLimit" | "outputLimit",
    parse: (value: string | number, what: string) => T,
  ): T | undefined => (settings[key] === undefined ? undefined : parse(settings[key], what(key)));

  const { solutionsFolder, ownCasesFolder } = homeOf(folder);
  const entries = listFolder(folder);

  const manifest = readManifest(folder);

  const findSolution = (role: "reference" | "brute"): string | undefined => {
    const name = settings[role];
    if (name === undefined) {
      const named = listFolder(solutionsFolder).filter(
        (entry) => path.parse(entry.name).name === role && !entry.isFolder,
      );
      return (named.find((entry) => entry.name.endsWith(".ts")) ?? named[0])?.path;
    }
    const found = [solutionsFolder, folder, path.resolve(folder, "../..")]
      .map((base) => path.resolve(base, name))
      .find(isFile);
    if (found) return found;
    throw new InputError(`${what(role)} is "${name}", but ${solutionsFolder} has no such file. Correct the name.`);
  };

  const findJudging = (role: "checker" | "interactor"): Judging | undefined => {
    const given = settings[role];
    const file = given
      ? path.resolve(folder, given.file)
      : entries.find(({ name }) => path.parse(name).name === role && findLanguage(BUILT_IN, name))?.path;
    if (!file) return undefined;
    if (!isFile(file)) throw new InputError(`${what(role)} names ${file}, which does not exist. Correct the name.`);
    const protocol =
      given?.protocol ??
      (/\.[cm]?[jt]s$/.test(file) ? "tsjudge" : readText(file).includes("testlib.h") ? "testlib" : undefined);
    if (protocol && !(role === "interactor" && protocol === "boj")) return { file, protocol };
    const example = JSON.stringify({ file: path.basename(file), protocol: "icpc" });
    throw new InputError(
      `${file}: cannot tell how to call this ${role}. In problem.json, add "${role}": ${example}, with testlib, icpc${role === "checker" ? " or boj" : ""} as it fits.`,
    );
  };
  const [checker, interactor] = [findJudging("checker"), findJudging("interactor")];

  const cases = readAllCases(folder, ownCasesFolder, manifest, {
    searches: !defaults,
    answerless: Boolean(interactor),
    groups: settings.groups?.map(({ name }) => name) ?? [],
  });

  return {
    id,
    title: settings.title ?? id,
    tags: settings.tags ?? [],
    folder,
    limits: {
      timeMs: read("timeLimit", parseDuration) ?? DEFAULT_LIMITS.timeMs,
      memoryMiB: read("memoryLimit", parseMebibytes) ?? DEFAULT_LIMITS.memoryMiB,
      outputMiB: read("outputLimit", parseMebibytes) ?? DEFAULT_LIMITS.outputMiB,
    },
    comparison: settings.compare === undefined ? { mode: "lines" } : parseComparison(settings.compare, what("compare")),
    cases,
    scoring: readScoring(settings, cases, (...keys) => source!.place(...keys)),
    checkers: checker && [checker],
    checkerArgs: (settings.interactor ?? settings.checker)?.args,
    interactor,
    function: readFunction(settings, what("function")),
    drivers: readDrivers(folder, settings, what("driver")),
    unfinished:
      settings.interactive && !interactor
        ? `${what("interactive")} is true, but there is no interactor. Add interactor.ts.`
        : undefined,
    outputFile: settings.outputFile,
    allowStdio: settings.allowStdio,
    format: entries.find(({ name }) => /^format\.[jt]s$/.test(name))?.path,
    statement: entries.find(({ name }) => /^statement\.(md|html?|txt)$/i.test(name))?.path,
    seed: settings.seed,
    manifest,
    inputFile: settings.inputFile,
    reference: findSolution("reference"),
    brute: findSolution("brute"),
    solutionsFolder,
    ownCasesFolder,
  };
}

/** Samples, then the user's own cases, which are small and have caught something before, then the tests, group by group. */
function readAllCases(
  folder: string,
  ownCasesFolder: string,
  manifest: Manifest | undefined,
  { searches, answerless, groups }: { searches: boolean; answerless: boolean; groups: string[] },
): Case[] {
  const inProblem = ownCasesFolder.startsWith(folder + path.sep);
  // The manifest's cases count even while their files are missing, since those are made on first use.
  const generated = Object.keys(manifest?.cases ?? {}).map(
    (name): Case => ({ name: `tests/${name}`, kind: "test", ...filesOf(folder, name) }),
  );
  const except = new Set(namesOf(generated));
  const found = [...generated, ...(searches ? readCases(folder, "test", "", { answerless, except }) : [])];
  const cases = found.map((testCase): Case => {
    if (/^sample/i.test(testCase.name))
      return { ...testCase, kind: "sample", name: testCase.name.replace(/^samples?(?=\/)|^sample/i, "sample") };
    if (inProblem && testCase.name.startsWith("cases/")) return { ...testCase, kind: "own" };
    return { ...testCase, group: /^tests\/([^/]+)\//.exec(testCase.name)?.[1] };
  });
  const rank = ({ group = "" }: Case): number => (groups.includes(group) ? groups.indexOf(group) : groups.length);
  const ofKind = (kind: Case["kind"]): Case[] => cases.filter((testCase) => testCase.kind === kind);
  return [
    ...ofKind("sample"),
    ...(inProblem ? ofKind("own") : readCases(ownCasesFolder, "own", "cases/", { answerless })),
    ...ofKind("test").sort((a, b) => rank(a) - rank(b)),
  ];
}
