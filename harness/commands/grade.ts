import fs from "node:fs";
import path from "node:path";
import { gradeClass } from "../grade/grade.js";
import type { Gradebook, GradebookOptions } from "../grade/types.js";
import type { ReadyProblem } from "../judge/io/io.js";
import type { Problem } from "../problem/types.js";
import { renderGradescope } from "../report/feedback.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { statOf, writeAtomically } from "../support/files.js";
import { isInside } from "../support/paths.js";
import { runCommand, withShortPaths } from "./command.js";
import { readSamples, writeGradebook } from "./gradebook-files.js";
import { prepareProblem } from "./prepare.js";

/** Grades a folder or a zip of submissions, and writes the files that are asked for. */
export function grade(submissions: string, given: GradebookOptions): Promise<Gradebook> {
  const started = performance.now();
  return runCommand(given, async (session, options) => {
    const source = path.resolve(session.cwd, submissions);
    const [out, gradescope] = [options.out, options.gradescope].map((name) =>
      name === undefined ? name : path.resolve(session.cwd, name),
    );
    if (!statOf(source)) throw new InputError(`${source}: no such file or folder. Check the path.`);
    if (out && isInside(source, out))
      throw new InputError(
        `${out}: this lies among the submissions, and would be taken for a student. Choose another --out.`,
      );
    // Made first, so that a folder that cannot be written is found out before the judging.
    if (out) fs.mkdirSync(out, { recursive: true });
    const problems = await prepareProblems(session, [options.problems ?? []].flat());

    const { single = Boolean(gradescope) } = options;
    const { sourcesOf, ...graded } = await gradeClass(session, source, problems, { ...options, single });
    const grading = withShortPaths({ ...graded, elapsedMs: Math.round(performance.now() - started) });
    const context = { problems, samplesOnly: Boolean(options.samplesOnly), sourcesOf };
    const { changes = [], files = [] } = out ? writeGradebook(out, grading, context, options.onNotice) : {};
    if (gradescope) writeAtomically(gradescope, renderGradescope(grading.submissions[0]!, problems.map(readSamples)));
    return { ...grading, changes, files: gradescope ? [...files, gradescope] : files };
  });
}

async function prepareProblems(session: Session, wanted: (string | Problem)[]): Promise<ReadyProblem[]> {
  if (wanted.length === 0)
    throw new InputError("Name the problem to grade on, with --problem or the `problems` option.");
  const problems: ReadyProblem[] = [];
  for (const given of wanted) {
    const problem = await prepareProblem(session, await session.findProblem(given));
    if (problems.some(({ id }) => id === problem.id))
      throw new InputError(`Two of the problems are called ${problem.id}. Name each once.`);
    problems.push(problem);
  }
  return problems;
}
