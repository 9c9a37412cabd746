import path from "node:path";
import { draftFrom, inputsOf } from "../authoring/draft-format.js";
import { findLanguage } from "../build/languages.js";
import { CannotDraft } from "../format/draft/guess.js";
import { withIo } from "../judge/io/io.js";
import { findCaseFiles } from "../problem/case-files.js";
import { problemWithoutCases } from "../problem/cases.js";
import { findStatement } from "../problem/layouts/in-place.js";
import { isProblemFile, locateProblem } from "../problem/locate.js";
import { applyOverrides } from "../problem/overrides.js";
import type { Problem } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { isFile, isFolder, listFolder, writeAtomically } from "../support/files.js";
import { runCommand } from "./command.js";

export interface DraftOptions extends CommonOptions {
  /** Write it as the problem's format.ts. Default: true. */
  write?: boolean;
}

export interface DraftResult {
  source: string;
  /** Where it was written, if it was. */
  file?: string;
  assumptions: string[];
  /** The statement's constraints that it does not hold to. */
  unread: string[];
}

/** A draft needs no answers, so a folder that has only inputs will do. So will one input, or a statement. */
async function materialAt(session: Session, place: string): Promise<{ problem: Problem; solution?: string }> {
  const alone = problemWithoutCases(isFolder(place) ? place : path.dirname(place));
  if (isFile(place) && findLanguage(session.builder.languages, place))
    return { problem: (await session.problemOf(place)) ?? alone, solution: place };
  if (/\.(md|html?)$|(statement|problem)\.txt$/i.test(place) && isFile(place)) {
    const beside = await materialAt(session, alone.folder);
    const isOwn = beside.problem.statement === place;
    return isOwn ? beside : { problem: { ...alone, statement: place } };
  }
  if (isFile(place) && !isProblemFile(place)) return { problem: { ...alone, inputsOnly: [place] } };
  const inputs = isFolder(place) ? findCaseFiles(place) : [];
  const inputsOnly = inputs.flatMap(({ input }) => input ?? []);
  const problem =
    inputs.some(({ answer }) => !answer) && !isFile(path.join(place, "problem.json"))
      ? { ...alone, inputsOnly }
      : await session.readProblem(place);
  const statement = problem.statement ?? findStatement(listFolder(problem.folder))?.file;
  return { problem: { ...problem, statement }, solution: problem.source };
}

/** Guesses a format.ts from the inputs and the statement of a problem, a folder, a solution or one file. */
export function draft(place: string, options: DraftOptions = {}): Promise<DraftResult> {
  return runCommand(options, async (session, { write = true }) => {
    const { problem, solution } = await materialAt(session, locateProblem(place, session.cwd));
    const ready = withIo(applyOverrides(problem, options));
    const file = problem.format ?? problem.placeForFormat ?? path.join(problem.folder, "format.ts");
    if (write && (isFile(file) || session.cache.holds(file)))
      throw new InputError(
        `${file}: ${isFile(file) ? "there is a format already" : "it would lie within an archive"}. Add --print to see the draft.`,
      );
    try {
      const { source, assumptions, unread } = draftFrom(ready, { solution, goesBeyondSamples: true });
      if (write) writeAtomically(file, source);
      return { source, file: write ? file : undefined, assumptions, unread };
    } catch (error) {
      if (!(error instanceof CannotDraft)) throw error;
      const remedy =
        inputsOf(ready).length > 0
          ? "Name one input, or write a format.ts by hand"
          : "Add an input, such as samples/1.in";
      throw new InputError(`${place}: no format can be drafted, as ${error.message}. ${remedy}.`);
    }
  });
}
