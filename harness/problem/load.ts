import path from "node:path";
import type { Cache } from "../support/cache.js";
import { namesOf } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { isFile, isFolder } from "../support/files.js";
import { toPosix } from "../support/paths.js";
import { readCases } from "./case-files.js";
import { readCph } from "./layouts/cph.js";
import { homeOf, readNative } from "./layouts/native.js";
import type { Problem } from "./types.js";

const isArchive = (place: string): boolean => /\.(zip|kpp)$/i.test(place) && isFile(place);

export function packageKind(folder: string): "icpc" | "polygon" | undefined {
  if (isFile(path.join(folder, "problem.json"))) return undefined;
  if (isFile(path.join(folder, "problem.yaml")) || isFolder(path.join(folder, "data/secret"))) return "icpc";
  return isFile(path.join(folder, "problem.xml")) ? "polygon" : undefined;
}

/** Reads whatever layout lies at a path. Each reader is loaded only when it is needed. */
export async function readProblem(place: string, cache: Cache): Promise<Problem> {
  if (isFolder(place)) {
    const kind = packageKind(place);
    if (!kind) return readNative(place);
    const read =
      kind === "icpc"
        ? (await import("./layouts/icpc/read.js")).readIcpc
        : (await import("./layouts/polygon.js")).readPolygon;
    const { ownCasesFolder, solutionsFolder, inWorkspace } = homeOf(place);
    return withOwnCases({ ...read(place), ownCasesFolder, solutionsFolder: inWorkspace ? solutionsFolder : undefined });
  }
  if (/^problem\.(json|yaml|xml)$/.test(path.basename(place))) return readProblem(path.dirname(place), cache);
  if (place.endsWith(".prob")) return withOwnCases(readCph(place, cache));
  if (!isArchive(place))
    throw new InputError(
      `${place}: this file is not a problem. Give a folder of cases, a package, its zip, or a .prob file.`,
    );

  const problem = await readProblem(await (await import("./layouts/archive.js")).unpackProblem(place, cache), cache);
  const id = path.parse(place).name;
  const solutions = problem.solutions?.map((solution) => ({
    ...solution,
    label: `${path.basename(place)}/${toPosix(path.relative(problem.folder, solution.file))}`,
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
