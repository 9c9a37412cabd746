import { type ReadyProblem, withIo } from "../judge/io/io.js";
import { wayToAddCases } from "../problem/cases.js";
import { selectSolutions } from "../regress/select.js";
import { blockedBy, type Selection, type Unjudged } from "../regress/selection.js";
import { type TestOptions, type TestReport, testAll } from "../regress/test-all.js";
import type { SolutionResult } from "../regress/test-solution.js";
import { renderJunitXml } from "../report/junit.js";
import { PLAIN } from "../report/terminal.js";
import type { Session } from "../session/session.js";
import { asUserFault } from "../support/errors.js";
import { mapInParallel } from "../support/parallel.js";
import { runCommand, withShortPaths } from "./command.js";
import { prepareProblem } from "./prepare.js";

type Suite = Selection<ReadyProblem>["suites"][number];

/** Judges every solution of a workspace, or below a folder, against its `@expect`. */
export function testWorkspace(given: TestOptions = {}): Promise<TestReport> {
  const started = performance.now();
  return runCommand(given, async (session, options) => {
    const selection = await selectSolutions(session, options);
    const solutions = await testSelection(session, selection, options);
    const ok = solutions.every(({ status }) => status !== "failed");
    return { ok, root: selection.root, elapsedMs: Math.round(performance.now() - started), solutions };
  });
}

export async function testSelection(
  session: Session,
  selection: Selection,
  options: TestOptions,
): Promise<SolutionResult[]> {
  const { suites, inPlace } = selection;
  const prepare = async ({ problem, solutions }: Selection["suites"][number]): Promise<Suite | Unjudged[]> => {
    const { id, unfinished, cases } = problem;
    const files = solutions.map(({ file }) => file);
    if (unfinished) return { solutions, problem: withIo(problem) };
    if (cases.length === 0 && (inPlace || suites.length > 1)) {
      const reason = `There are no cases. ${wayToAddCases(problem, inPlace ? "FILE" : id)}`;
      return files.map((file) => ({ id, file, status: "untested", reason }));
    }
    options.onEvent?.({ type: "prepare", problem: id });
    const ready = await prepareProblem(session, problem).catch(asUserFault);
    return ready instanceof Error ? blockedBy(ready, id, files) : { solutions, problem: ready };
  };
  const prepared = await mapInParallel(suites, session.executor.jobs, prepare);
  const unjudged = [...selection.unjudged, ...prepared.filter((item) => Array.isArray(item)).flat()];
  const ready = prepared.filter((item): item is Suite => !Array.isArray(item));
  return withShortPaths(await testAll(session, { ...selection, suites: ready, unjudged }, options));
}

/** A report as JUnit XML. `flags` are added to the commands that reproduce a failure. */
export function renderJunit(report: TestReport, flags: string[] = []): string {
  return renderJunitXml({ ...PLAIN, cwd: process.cwd() }, report, flags);
}
