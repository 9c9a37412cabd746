import path from "node:path";
import { functionsIn } from "../build/function/signatures.js";
import { findLanguage, languageTable } from "../build/languages.js";
import type { Cache } from "../support/cache.js";
import { namesOf } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { isFile, isFolder, listFolder, readHead } from "../support/files.js";
import { toPosix } from "../support/paths.js";
import { readCases } from "./case-files.js";
import { readCph } from "./layouts/cph.js";
import { SolverFolder } from "./layouts/in-place.js";
import { homeOf, readNative } from "./layouts/native.js";
import { findProblemUrl } from "./statement/header.js";
import type { Problem } from "./types.js";

const isArchive = (place: string): boolean => /\.(zip|kpp)$/i.test(place) && isFile(place);

export function packageKind(folder: string): "icpc" | "polygon" | undefined {
  if (isFile(path.join(folder, "problem.json"))) return undefined;
  if (isFile(path.join(folder, "problem.yaml")) || isFolder(path.join(folder, "data/secret"))) return "icpc";
  return isFile(path.join(folder, "problem.xml")) ? "polygon" : undefined;
}

/** Whether a folder is one of LeetHub or BaekjoonHub, or is like them: the solution lies in it, and its README has the samples. */
export function hasStatedCases(folder: string, entries = listFolder(folder)): boolean {
  const readme = entries.find(({ name, isFolder }) => !isFolder && /^readme\.md$/i.test(name));
  const hasCaseFiles = entries.some(({ name }) => /^(samples|tests)$|\.in$/.test(name));
  return Boolean(readme && !hasCaseFiles && findProblemUrl(readHead(readme.path, 400).toString()));
}

/** The problem of the solution in a folder. One that can be called says the most about it. */
function readSolverFolder(folder: string, cache: Cache): Problem {
  const found = new SolverFolder(folder, cache);
  const solution = found.sources.find((source) => functionsIn(source).length > 0) ?? found.sources[0];
  return found.problemFor(solution ?? path.join(folder, "solution"));
}

/** Reads whatever layout lies at a path. A solution's own path stands for what lies beside it. Each reader is loaded only when it is needed. */
export async function readProblem(place: string, cache: Cache, languages = languageTable()): Promise<Problem> {
  if (isFolder(place)) {
    const kind = packageKind(place);
    if (!kind) return hasStatedCases(place) ? readSolverFolder(place, cache) : readNative(place);
    const read =
      kind === "icpc"
        ? (await import("./layouts/icpc/read.js")).readIcpc
        : (await import("./layouts/polygon.js")).readPolygon;
    const { ownCasesFolder, solutionsFolder, inWorkspace } = homeOf(place);
    return withOwnCases({
      ...read(place, cache),
      ownCasesFolder,
      solutionsFolder: inWorkspace ? solutionsFolder : undefined,
    });
  }
  if (/^problem\.(json|yaml|xml)$/.test(path.basename(place))) return readProblem(path.dirname(place), cache);
  if (place.endsWith(".prob")) return withOwnCases(readCph(place, cache));
  if (findLanguage(languages, place)) return new SolverFolder(path.dirname(place), cache, languages).problemFor(place);
  if (!isArchive(place))
    throw new InputError(
      `${place}: this file is not a problem. Give a folder of cases, a package, its zip, or a .prob file.`,
    );

  const problem = await readProblem(await (await import("./layouts/archive.js")).unpackProblem(place, cache), cache);
  const id = path.parse(place).name;
  const solutions = problem.solutions?.map((solution) => ({
    ...solution,
    label: `${path.basename(place)}/${toPosix(path.relative(problem.folder, solution.original ?? solution.file))}`,
  }));
  const title = problem.title === problem.id ? id : problem.title;
  const ownCasesFolder = path.join(path.dirname(place), "cases", id);
  return withOwnCases({ ...problem, id, title, solutions, ownCasesFolder });
}

/** They come after a package's cases, whose order is fixed, and count for its score only where all must pass. */
function withOwnCases(problem: Problem): Problem {
  const known = new Set(namesOf(problem.cases));
  const own = readCases(problem.ownCasesFolder, "own", "cases/").filter(({ name }) => !known.has(name));
  let { scoring } = problem;
  if (scoring?.rule === "all") scoring = { ...scoring, cases: [...scoring.cases, ...namesOf(own)] };
  return { ...problem, cases: [...problem.cases, ...own], scoring };
}
