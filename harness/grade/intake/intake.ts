// Finds the program that a student handed in for each problem. Nothing is guessed at or dropped in silence.

import type { LanguageTable } from "../../build/language.js";
import type { Problem } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { errorCode, errorMessage, InputError } from "../../support/errors.js";
import { compareText } from "../../support/files.js";
import { lettersAndDigits, listFirst } from "../../support/text.js";
import type { DownloadedFile } from "../download.js";
import type { Student } from "../students.js";
import { Gathering, type HandedFile, sourceNameOf } from "./gather.js";
import { restoreNames } from "./names.js";
import { type Handed, isGitignore, Submission } from "./submission.js";

export interface Intake extends Omit<Student, "items" | "earlier"> {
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
      words.some(
        (__, to) => to >= from && lettersAndDigits(words.slice(from, to + 1).join("")) === lettersAndDigits(id),
      ),
    );
  };
  const longestFirst = problemIds.toSorted((a, b) => b.length - a.length);
  return parts.map((part) => longestFirst.find((id) => names(part.slice(0, 80), id))).findLast(Boolean);
}

/** The student's own name of a chosen file, which may be given by the end of its path. */
function resolveChoice({ file, place }: Choice, files: HandedFile[], languages: LanguageTable, id: string): string {
  const sources = files.flatMap(({ own, content }) => (content && sourceNameOf(languages, own) ? own : []));
  const wanted = file.replaceAll("\\", "/").replace(/^\.\//, "");
  const found = sources.includes(wanted) ? [wanted] : sources.filter((own) => own.endsWith(`/${wanted}`));
  if (found.length === 1) return found[0]!;
  const remedy =
    sources.length > 0
      ? `Give one of: ${listFirst(sources, 12)}`
      : "Give a score instead, or save the file with its language's ending and grade it with --only";
  throw new InputError(
    `${place}: ${id} has ${found.length > 0 ? "several sources" : "no source"} named ${file}. ${remedy}.`,
  );
}

/** Students often upload one file at a time, so what earlier attempts have is kept at hand. A file that a later one replaces is put in a folder. */
async function gatherEarlier(
  { executor, builder }: Session,
  attempts: DownloadedFile[][],
  last: HandedFile[],
): Promise<HandedFile[]> {
  const taken = new Set(last.map(({ own }) => own));
  const files: HandedFile[] = [];
  for (const [at, items] of [...attempts.entries()].reverse()) {
    const gathering = new Gathering(executor.temporary, builder.languages);
    await gathering.add(items).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    for (const file of gathering.files.values()) {
      if (file.content)
        files.push({ ...file, own: taken.has(file.own) ? `attempt ${at + 1}/${file.own}` : file.own, isEarlier: true });
      taken.add(file.own);
    }
  }
  return files;
}

/** `choices` are in the order of the problems. */
export async function takeIn(
  session: Session,
  { items, earlier = [], ...student }: Student,
  problems: Problem[],
  choices: (Choice | undefined)[] = [],
): Promise<Intake> {
  const { languages } = session.builder;
  const problemIds = problems.map((problem) => problem.id);
  const notes = [
    student.late ? "late" : [],
    earlier.length > 0 ? `the last of ${earlier.length + 1} attempts` : [],
  ].flat();
  // Outside the `try`, as a temporary folder that cannot be made is not the student's fault.
  const gathering = new Gathering(session.executor.temporary, languages);
  try {
    await gathering.add(items);
  } catch (error) {
    if (!(error instanceof InputError) && errorCode(error) !== "EACCES") throw error;
    return { ...student, notes, handed: problemIds.map(() => ({ reason: errorMessage(error), candidates: [] })) };
  }
  const files = [...gathering.files.values()];
  const before = await gatherEarlier(session, earlier, files);
  const chosen = choices.map((choice) => choice && resolveChoice(choice, [...files, ...before], languages, student.id));
  const naming = {
    languages,
    isCanvas: student.system === "canvas",
    problemIds,
    chosen: chosen.flatMap((own) => own ?? []),
  };
  const named = restoreNames(files, naming);
  for (const file of before) if (!named.files.has(file.own)) named.files.set(file.own, file);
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
