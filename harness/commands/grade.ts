import fs from "node:fs";
import path from "node:path";
import { changesSince } from "../grade/changes.js";
import { readClass } from "../grade/class.js";
import { decisionOnLayout, decisionsOn } from "../grade/decisions.js";
import { gradeClass, requireSandbox } from "../grade/grade.js";
import { noteGraded } from "../grade/graded-before.js";
import { readSources } from "../grade/intake/stage.js";
import type { GradebookOptions, GradeOptions } from "../grade/options.js";
import { checkRegradable, withRegraded } from "../grade/regrade.js";
import { findSimilar, starterFiles } from "../grade/similar/similar.js";
import type { Gradebook, Listing, ProblemGrade } from "../grade/types.js";
import type { ReadyProblem } from "../judge/io/io.js";
import { isRecorded, savedBy } from "../problem/cases.js";
import { starterFilesOf } from "../problem/solutions.js";
import type { Problem } from "../problem/types.js";
import { renderGradescope, renderGradescopeFailure } from "../report/gradescope.js";
import type { Session } from "../session/session.js";
import { errorMessage, InputError } from "../support/errors.js";
import { statOf, writeAtomically } from "../support/files.js";
import { isInside } from "../support/paths.js";
import { listFirst } from "../support/text.js";
import { runCommand, withShortPaths } from "./command.js";
import { readCaseTexts, readEarlier, writeGradebook } from "./grade/gradebook-files.js";
import { prepareProblem } from "./prepare.js";

/** Grades a folder or a zip of submissions, and writes the files that are asked for. */
export async function grade(submissions: string, given: GradebookOptions): Promise<Gradebook> {
  const started = performance.now();
  try {
    return await runCommand(given, (session, options) => gradeAndWrite(session, submissions, options, started));
  } catch (error) {
    // Without this file, Gradescope tells the student only that the autograder failed.
    if (given.gradescope !== undefined)
      writeAtomically(path.resolve(given.cwd ?? ".", given.gradescope), renderGradescopeFailure(errorMessage(error)));
    throw error;
  }
}

async function gradeAndWrite(
  session: Session,
  submissions: string,
  options: GradebookOptions,
  started: number,
): Promise<Gradebook> {
  const source = downloadAt(session, submissions);
  const [out, gradescope] = [options.out, options.gradescope].map((name) =>
    name === undefined ? name : path.resolve(session.cwd, name),
  );
  if (out && isInside(source, out))
    throw new InputError(
      `${out}: this lies among the submissions, and would be taken for a student. Choose another --out.`,
    );
  // Made first, so that a folder that cannot be written is found out before the judging.
  if (out) fs.mkdirSync(out, { recursive: true });
  const problems: ReadyProblem[] = [];
  for (const problem of await findProblems(session, options)) problems.push(await prepareProblem(session, problem));
  const searching = options.counterexampleMs === undefined ? undefined : await import("./grade/counterexamples.js");
  searching?.requireSearchable(problems);
  const starter = [...starterFiles(session, options.starter ?? []), ...problems.flatMap(starterFilesOf)];
  const earlier = out === undefined ? undefined : readEarlier(out);
  const regrading = options.only?.length
    ? { earlier: checkRegradable(earlier, problems, out), only: options.only }
    : undefined;
  if (options.redis === undefined || searching) await requireSandbox(session);

  const { single = Boolean(gradescope) } = options;
  const theClass = await readClass(session, source, problems, { ...options, single }, regrading);
  if (theClass.layoutDoubt) await question(session, theClass.layoutDoubt, options);
  if (!earlier) warnOfSavedCases(session, problems);
  const own = await gradeClass(session, source, theClass, problems, options);
  await searching?.addCounterexamples(session, theClass, own.submissions, problems, options);
  for (const problem of problems) noteGraded(session.cache, problem);

  const graded = regrading ? withRegraded(earlier!, own) : own;
  const compares = options.similar !== false && graded.submissions.length > 1;
  const similar = compares ? await findSimilar(session, graded.submissions, problems, starter) : [];
  const grading = withShortPaths({ ...graded, similar, elapsedMs: Math.round(performance.now() - started) });
  const isComparable = earlier?.problems.every(({ id }) => problems.some((problem) => problem.id === id));
  const changes = isComparable ? changesSince(earlier!, grading) : [];
  const context = {
    problems,
    samplesOnly: Boolean(options.samplesOnly),
    reveal: Boolean(options.reveal),
    cases: problems.map(readCaseTexts),
    sourcesOf: (program: ProblemGrade) => readSources(session.cache, program),
  };
  const files = out
    ? writeGradebook(out, { ...grading, changes }, context, {
        earlier,
        roster: theClass.roster,
        onNotice: options.onNotice,
      })
    : [];
  if (gradescope) writeAtomically(gradescope, renderGradescope(grading.submissions[0]!, context, options.visibility));
  return { ...grading, changes, files: gradescope ? [...files, gradescope] : files };
}

/** Who handed in what. Nothing is judged or written. */
export function listSubmissions(submissions: string, given: GradeOptions): Promise<Listing> {
  return runCommand(given, async (session, options) => {
    const source = downloadAt(session, submissions);
    const problems = await findProblems(session, options);
    const ids = problems.map(({ id }) => id);
    const theClass = await readClass(session, source, problems, options);
    return withShortPaths({
      submissions: theClass.members.map(({ id, courseId, notes, handed }) => ({
        ...{ id, courseId, notes },
        problems: handed.map((one, at) => ({
          problem: ids[at]!,
          ...("reason" in one ? { reason: one.reason } : { file: one.file }),
        })),
      })),
      decisions: [
        ...decisionOnLayout(theClass),
        ...theClass.members.flatMap((member) => decisionsOn(member, theClass, ids)),
      ],
    });
  });
}

function downloadAt(session: Session, submissions: string): string {
  const source = path.resolve(session.cwd, submissions);
  if (!statOf(source)) throw new InputError(`${source}: no such file or folder. Check the path.`);
  session.executor.protect(source);
  return source;
}

async function findProblems(session: Session, options: GradeOptions): Promise<Problem[]> {
  const wanted = [options.problems ?? []].flat();
  if (wanted.length === 0)
    throw new InputError("Name the problem to grade on, with --problem or the `problems` option.");
  const problems: Problem[] = [];
  for (const given of wanted) {
    const problem = await session.findProblem(given);
    if (problems.some(({ id }) => id === problem.id))
      throw new InputError(`Two of the problems are called ${problem.id}. Name each once.`);
    problems.push(problem);
  }
  return problems;
}

async function question(session: Session, doubt: string, { confirm }: GradeOptions): Promise<void> {
  const message = `The download may be misread: ${doubt}.`;
  if (!confirm) session.notice(`${message} --dry-run shows who handed in what.`);
  else if (!(await confirm(message)))
    throw new InputError(
      "Nothing was judged. --dry-run shows who handed in what. A folder for each student is always read rightly.",
    );
}

/** With an earlier gradebook, the scores that they change are listed instead. */
function warnOfSavedCases(session: Session, problems: Problem[]): void {
  const saved = problems.flatMap(({ cases }) =>
    cases.flatMap(({ name }) => (savedBy(name) && !isRecorded(name) ? name : [])),
  );
  if (saved.length > 0) session.notice(`Cases that a search saved count in these scores: ${listFirst(saved, 4)}.`);
}
