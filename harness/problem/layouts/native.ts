import path from "node:path";
import { parseComparison } from "../../compare/comparison.js";
import { InputError } from "../../support/errors.js";
import { displayPath, isFile, listFolder } from "../../support/files.js";
import { SettingsFile } from "../../support/settings.js";
import { parseDuration, parseMebibytes } from "../../support/units.js";
import { readCases } from "../case-files.js";
import { filesOf, type Manifest, readManifest } from "../generated/manifest.js";
import { type ProblemSettings, problemSchema } from "../schema.js";
import { type Case, DEFAULT_LIMITS, type Problem } from "../types.js";

/** tsjudge's own layout. With every part optional, it also reads a plain folder of cases. */
export function readNative(folder: string): Problem {
  const id = path.basename(folder);
  const file = path.join(folder, "problem.json");
  const source = isFile(file) ? new SettingsFile(file, problemSchema) : undefined;
  const settings: ProblemSettings = source?.value ?? {};
  const what = (key: keyof ProblemSettings): string => `${source?.place(key)}: "${key}"`;
  const read = <T>(
    key: "timeLimit" | "memoryLimit" | "outputLimit",
    parse: (value: string | number, what: string) => T,
  ): T | undefined => (settings[key] === undefined ? undefined : parse(settings[key], what(key)));

  const workspace = path.basename(path.dirname(folder)) === "problems" ? path.resolve(folder, "../..") : undefined;
  const solutionsFolder = workspace ? path.join(workspace, "solutions", id) : path.join(folder, "solutions");
  const ownCasesFolder = workspace ? path.join(workspace, "cases", id) : path.join(folder, "cases");

  const manifest = readManifest(folder);

  const findSolution = (role: "reference" | "brute"): string | undefined => {
    const name = settings[role];
    if (name === undefined) {
      const named = listFolder(solutionsFolder).filter(
        (entry) => path.parse(entry.name).name === role && !entry.isFolder,
      );
      return (named.find((entry) => entry.name.endsWith(".ts")) ?? named[0])?.path;
    }
    const found = [solutionsFolder, folder, workspace ?? folder].map((base) => path.resolve(base, name)).find(isFile);
    if (found) return found;
    throw new InputError(
      `${what(role)} is "${name}", but ${displayPath(solutionsFolder)} has no such file. Correct the name.`,
    );
  };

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
    cases: readAllCases(folder, ownCasesFolder, manifest),
    format: ["format.ts", "format.js"].map((name) => path.join(folder, name)).find(isFile),
    manifest,
    inputFile: settings.inputFile,
    reference: findSolution("reference"),
    brute: findSolution("brute"),
    solutionsFolder,
    ownCasesFolder,
  };
}

/** Samples, then the user's own cases, which are small and have caught something before, then the tests. */
function readAllCases(folder: string, ownCasesFolder: string, manifest: Manifest | undefined): Case[] {
  const inProblem = ownCasesFolder.startsWith(folder + path.sep);
  // The manifest's cases count even while their files are missing, since those are made on first use.
  const generated = Object.keys(manifest?.cases ?? {}).map(
    (name): Case => ({ name: `tests/${name}`, kind: "test", ...filesOf(folder, name) }),
  );
  const found = [...generated, ...readCases(folder, "test", "", new Set(generated.map(({ name }) => name)))];
  const cases = found.map((one): Case => {
    if (/^sample/i.test(one.name))
      return { ...one, kind: "sample", name: one.name.replace(/^samples?(?=\/)|^sample/i, "sample") };
    if (inProblem && one.name.startsWith("cases/")) return { ...one, kind: "own" };
    return { ...one, group: /^tests\/([^/]+)\//.exec(one.name)?.[1] };
  });
  const ofKind = (kind: Case["kind"]): Case[] => cases.filter((one) => one.kind === kind);
  return [
    ...ofKind("sample"),
    ...(inProblem ? ofKind("own") : readCases(ownCasesFolder, "own", "cases/")),
    ...ofKind("test"),
  ];
}
