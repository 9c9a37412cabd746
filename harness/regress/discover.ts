// Finds the solutions below a folder, where they lie, and the problem of each.

import fs from "node:fs";
import path from "node:path";
import { findLanguage } from "../build/languages.js";
import { CASE_FOLDER } from "../problem/layouts/cases-beside.js";
import { findCphFile } from "../problem/layouts/cph.js";
import { SolverFolder } from "../problem/layouts/in-place.js";
import { isProblemFolder } from "../problem/locate.js";
import { isSolutionName, solutionsOf } from "../problem/solutions.js";
import type { Problem } from "../problem/types.js";
import { isWorkspace } from "../problem/workspace.js";
import type { Session } from "../session/session.js";
import { asUserFault, InputError } from "../support/errors.js";
import { type FolderEntry, listFolder } from "../support/files.js";
import { isInside, stemOf } from "../support/paths.js";
import { readText } from "../support/saved-text.js";
import { blockedBy, type Selection } from "./selection.js";

const NO_SOLUTIONS =
  /^_|^(libs?|library|templates?|snippets?|utils?|scripts?|dist|build|target|bin|obj|vendor|coverage|venv|third[-_]party)$/i;
const LOCAL_IMPORT = /(?:from|import|require\(|include)\s*["'](?:\.\/)?([^"'/]+)["']|^(?:from|import) (\w+)/gm;
const MOST_FOLDERS = 100_000;

/** A file that its neighbour imports is a part of that program. */
function withoutImported(sources: string[]): string[] {
  if (new Set(sources.map(stemOf)).size < 2) return sources;
  const family = (file: string): string => path.extname(file).replace(/\.[cm]?[jt]s/, ".js");
  const imported = new Set(
    sources.flatMap((source) =>
      [...readText(source).matchAll(LOCAL_IMPORT)]
        .map(([, quoted, module]) => stemOf(quoted ?? module!))
        .flatMap((stem) => (stem === stemOf(source) ? [] : stem + family(source))),
    ),
  );
  return sources.filter((source) => !imported.has(stemOf(source) + family(source)));
}

export class Discovery {
  readonly found: Pick<Selection, "suites" | "unjudged"> = { suites: [], unjudged: [] };
  readonly #visited = new Set<string>();

  /** Only what `isWanted` is read. `places` are entered even where their names suggest that they hold no solutions. */
  constructor(
    readonly session: Session,
    readonly places: string[],
    readonly isWanted: (file: string) => boolean,
  ) {}

  async walk(folder: string): Promise<void> {
    const real = fs.realpathSync.native(folder);
    if (this.#visited.has(real)) return;
    if (this.#visited.add(real).size > MOST_FOLDERS)
      throw new InputError(
        `There are more than ${MOST_FOLDERS} folders below here. Name the one that holds the solutions.`,
      );
    const entries = await this.#attempt(folder, [folder], () => listFolder(folder));
    if (!entries) return;
    if (isProblemFolder(folder, entries)) return this.#addProblem(folder, this.#sourcesIn(entries));
    const inWorkspace = entries.some(({ name }) => name === "problems") && isWorkspace(folder);
    if (inWorkspace)
      for (const entry of listFolder(path.join(folder, "problems")))
        if (entry.isFolder) await this.#addProblem(entry.path, []);
    const sources = this.#sourcesIn(entries);
    if (sources.length > 0) await this.#addSources(folder, entries, sources);
    else this.session.dependsOn(folder, "entries");
    for (const { name, path: inner, isFolder } of entries) {
      if (!isFolder || (inWorkspace && /^(problems|solutions|cases)$/.test(name))) continue;
      const isNamed = this.places.some((place) => isInside(inner, place));
      const isBelow = this.places.some((place) => isInside(place, inner));
      if (isNamed || (isBelow && !NO_SOLUTIONS.test(name) && !CASE_FOLDER.test(name))) await this.walk(inner);
    }
  }

  #sourcesIn(entries: FolderEntry[]): string[] {
    const { languages } = this.session.builder;
    const isSource = ({ name, isFolder, path: file }: FolderEntry): boolean =>
      !isFolder && (isSolutionName(name) || this.places.includes(file)) && Boolean(findLanguage(languages, name));
    return entries.filter(isSource).map((entry) => entry.path);
  }

  /** A fault in what `read` reads fails these files, and no others. */
  async #attempt<T>(folder: string, files: string[], read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      this.found.unjudged.push(...blockedBy(asUserFault(error), path.basename(folder), files.filter(this.isWanted)));
      return undefined;
    }
  }

  async #addProblem(folder: string, sources: string[]): Promise<void> {
    const problem = await this.#attempt(folder, sources.length > 0 ? sources : [folder], () =>
      this.session.readProblem(folder),
    );
    if (!problem) return;
    const beside = problem.solutions ? [] : withoutImported(sources).filter((file) => !problem.drivers?.includes(file));
    const all = [...solutionsOf(problem, this.session.builder.languages), ...beside.map((file) => ({ file }))];
    const solutions = all.filter(({ file }) => this.isWanted(file));
    if (solutions.length > 0) this.found.suites.push({ problem, solutions });
  }

  async #addSources(folder: string, entries: FolderEntry[], sources: string[]): Promise<void> {
    const { session } = this;
    const read = await this.#attempt(folder, sources, () => ({
      solver: new SolverFolder(folder, session.cache, session.builder.languages, entries),
      wanted: withoutImported(sources).filter(this.isWanted),
    }));
    if (!read) return;
    session.dependsOnFolder(read.solver);
    for (const file of read.wanted) {
      const problemOf = (): Problem | Promise<Problem> => {
        const cph = findCphFile(file);
        return cph ? session.readProblem(cph) : read.solver.problemFor(file, { claims: false });
      };
      const problem = await this.#attempt(folder, [file], problemOf);
      if (problem && !problem.drivers?.includes(file))
        this.found.suites.push({ problem, solutions: [{ file, unsupported: problem.unfinished }] });
    }
  }
}
