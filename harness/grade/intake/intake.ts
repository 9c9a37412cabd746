// Finds the program that a student handed in for each problem. Nothing is guessed at or dropped in silence.

import path from "node:path";
import { findLanguage } from "../../build/languages.js";
import { entryHintsOf, findProgram, isOfProgram } from "../../problem/program-files.js";
import type { Problem } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { errorCode, errorMessage, InputError } from "../../support/errors.js";
import { compareText } from "../../support/files.js";
import { decodeText } from "../../support/saved-text.js";
import { listFirst } from "../../support/text.js";
import { type Student, simplify } from "../students.js";
import type { StagedProgram } from "../types.js";
import { Gathering, type HandedFile } from "./gather.js";
import { type Named, restoreNames } from "./names.js";
import { Project } from "./project.js";
import { stageProgram } from "./stage.js";

/** A program. `file` and `candidates` are the student's own names. */
export interface HandedProgram {
  entry: StagedProgram;
  file: string;
  /** Its sources among the staged files, the main one first. */
  sources: string[];
  /** What had to be guessed, if anything. */
  guess?: string;
  /** Other files that a teacher might have count. */
  candidates: string[];
}

/** What a student handed in for one problem: a program, or the reason that there is none. */
export type Handed =
  | HandedProgram
  | {
      reason: string;
      candidates: string[];
      /** Every file is plainly for another problem, so there is nothing to decide. */
      isUnattempted?: boolean;
    };

export interface Intake extends Omit<Student, "items"> {
  notes: string[];
  /** In the order of the problems. */
  handed: Handed[];
}

/** A file that the teacher has chosen. `place` is where, for a message. */
export interface Choice {
  file: string;
  place: string;
}

/** A file is for the problem that it, or a folder that it lies in, is named after. */
function problemOf(name: string, problemIds: string[]): string | undefined {
  const parts = name.replace(/\.[^./]*$/, "").split("/");
  const names = (part: string, id: string): boolean => {
    const words = part.split(/[^\p{L}\p{N}]+/u);
    return words.some((_, from) =>
      words.some((__, to) => to >= from && simplify(words.slice(from, to + 1).join("")) === simplify(id)),
    );
  };
  const longestFirst = problemIds.toSorted((a, b) => b.length - a.length);
  return parts.map((part) => longestFirst.find((id) => names(part.slice(0, 80), id))).findLast(Boolean);
}

class Submission {
  /** The student's own names of the files that went into a program. */
  readonly used = new Set<string>();
  readonly #project: Project;

  constructor(
    readonly session: Session,
    readonly named: Named,
  ) {
    this.#project = new Project(named.files.values());
  }

  #file = (name: string): HandedFile => this.named.files.get(name)!;
  #own = (name: string): string => this.#file(name).own;
  #isSource = (name: string): boolean => findLanguage(this.session.builder.languages, name) !== undefined;
  #textOf = (name: string): string => decodeText(this.#file(name).content!);

  /** Without build output and backups, as long as that leaves a program. */
  #current(names: string[]): string[] {
    return this.#project.signs.reduce((left, isAside) => {
      const rest = left.filter((name) => !isAside(name));
      return rest.some((name) => this.#isSource(name) && isOfProgram(name)) ? rest : left;
    }, names);
  }

  /** `names` are the files for this problem, and `shared` those for none, which may be a library. */
  programFor(problem: Problem, names: string[], shared: string[], chosen: string | undefined): Handed {
    const forced = [...this.named.files].find(([, { own }]) => own === chosen)?.[0];
    const usable = forced ? [...names, forced].filter((name) => this.#file(name).content) : names;
    const current = this.#current(usable);
    const pool = [
      ...new Set([...(forced && !current.includes(forced) ? [] : current), ...this.#beside(forced, usable)]),
    ];
    const sources = (names.length > 0 ? pool : shared).filter(this.#isSource);
    const none = (reason: string): Handed => ({
      reason,
      candidates: sources.filter((name) => this.#file(name).content).map(this.#own),
    });
    if (pool.length === 0 && [...this.named.files.keys()].some((name) => !isGitignore(name)))
      return { ...none(`it has no file or folder named after ${problem.id}`), isUnattempted: shared.length === 0 };
    const unread = pool.map(this.#file).find(({ fault }) => fault);
    if (unread) return none(`${unread.own} ${unread.fault}`);

    const hints = { languages: this.session.builder.languages, ...entryHintsOf(problem), textOf: this.#textOf };
    const usual = findProgram(pool, hints);
    // A chosen file that the usual program imports is the copy to use, and not the entry.
    const isPart = forced && "file" in usual && !usual.unused.includes(forced);
    const entry = forced ? (isPart ? undefined : forced) : this.#project.entryAmong("file" in usual ? [] : sources);
    const program = entry ? findProgram(pool, { ...hints, entry }) : usual;
    if ("reason" in program) return none(`it ${program.reason}`);
    const { file, companions = [], unused } = program;
    if (!this.#textOf(file).trim()) return none(`${this.#own(file)} is empty`);

    const parts = [file, ...pool.filter((name) => name !== file && this.#file(name).content && !unused.includes(name))];
    for (const name of parts) this.used.add(this.#own(name));
    const copied = parts.find((name) => this.named.rivals.has(name) && isCode(name));
    const rivals = copied ? this.named.rivals.get(copied)! : [];
    const others = forced ? [] : unused.filter(isOfProgram).map(this.#own);
    return {
      ...this.#stage(file, companions, [
        ...parts,
        ...this.#current([...parts, ...shared]).filter((name) => this.#isMentioned(name, parts)),
      ]),
      file: this.#own(file),
      guess: copied && `${this.#own(copied)} was judged, as it seems newer than ${listFirst(rivals, 3)}`,
      candidates: [...rivals, ...others],
    };
  }

  /** A chosen file that seemed to be a backup comes with those beside it. */
  #beside(forced: string | undefined, names: string[]): string[] {
    const folder = forced?.replace(/[^/]*$/, "");
    return folder === undefined
      ? []
      : names.filter((name) => name === forced || (folder !== "" && name.startsWith(folder)));
  }

  #isMentioned(name: string, parts: string[]): boolean {
    return (
      Boolean(this.#file(name).content) &&
      parts.some((part) => this.#textOf(part).includes(path.posix.parse(name).name))
    );
  }

  /** Everything is staged, as a file that was left aside may yet be imported. */
  #stage(file: string, companions: string[], shown: string[]): Pick<HandedProgram, "entry" | "sources"> {
    const { cache } = this.session;
    const kept = new Map(
      [...this.named.files].flatMap(([name, { content }]) =>
        content && !isGitignore(name) ? [[name, content] as const] : [],
      ),
    );
    if (kept.size > 1)
      return { entry: stageProgram(cache, kept, file, companions), sources: [...new Set(shown)].filter(isCode) };
    const main = `main${path.extname(file)}`;
    return { entry: stageProgram(cache, new Map([[main, kept.get(file)!]]), main, []), sources: [main] };
  }
}

const isGitignore = (name: string): boolean => name.endsWith(".gitignore");
const isCode = (name: string): boolean => !/\.(json|txt|gitignore)$/i.test(name);

/** The student's own name of a chosen file, which may be given by the end of its path. */
function resolveChoice({ file, place }: Choice, { files, languages }: Gathering, id: string): string {
  const sources = [...files.values()].flatMap(({ own, content }) =>
    content && findLanguage(languages, own.replace(/\.txt$/i, "")) ? own : [],
  );
  const wanted = file.replaceAll("\\", "/").replace(/^\.\//, "");
  const found = sources.includes(wanted) ? [wanted] : sources.filter((own) => own.endsWith(`/${wanted}`));
  if (found.length === 1) return found[0]!;
  const remedy = sources.length > 0 ? `Give one of: ${listFirst(sources, 12)}` : "Give a score instead";
  throw new InputError(
    `${place}: ${id} has ${found.length > 0 ? "several sources" : "no source"} named ${file}. ${remedy}.`,
  );
}

/** `choices` are in the order of the problems. */
export async function takeIn(
  session: Session,
  { items, ...student }: Student,
  problems: Problem[],
  choices: (Choice | undefined)[] = [],
): Promise<Intake> {
  const { languages } = session.builder;
  const problemIds = problems.map((problem) => problem.id);
  const { late, attempts = 1 } = student;
  const notes = [late ? "late" : [], attempts > 1 ? `the last of ${attempts} attempts` : []].flat();
  // Outside the `try`, as a temporary folder that cannot be made is not the student's fault.
  const gathering = new Gathering(session.executor.temporary, languages);
  try {
    await gathering.add(items);
  } catch (error) {
    if (!(error instanceof InputError) && errorCode(error) !== "EACCES") throw error;
    return { ...student, notes, handed: problemIds.map(() => ({ reason: errorMessage(error), candidates: [] })) };
  }
  const chosen = choices.map((choice) => choice && resolveChoice(choice, gathering, student.id));
  const files = [...gathering.files.values()];
  const naming = {
    languages,
    isCanvas: student.course === "canvas",
    problemIds,
    chosen: chosen.flatMap((own) => own ?? []),
  };
  const named = restoreNames(files, naming);
  const submission = new Submission(session, named);
  const names = [...named.files.keys()].filter((name) => !isGitignore(name)).sort(compareText);
  const namesFor = (id: string | undefined): string[] =>
    names.filter((name) => (problemIds.length === 1 ? problemIds[0] : problemOf(name, problemIds)) === id);
  const handed = problems.map((problem, at) =>
    submission.programFor(problem, namesFor(problem.id), namesFor(undefined), chosen[at]),
  );
  const unused = files.flatMap(({ own }) => (submission.used.has(own) || isGitignore(own) ? [] : own));
  const aside = [...gathering.skipped, ...unused.sort(compareText)];
  if (aside.length > 0 && (submission.used.size > 0 || problemIds.length > 1))
    notes.push(`not judged: ${listFirst(aside, 6)}`);
  return { ...student, notes: [...notes, ...named.notes], handed };
}
