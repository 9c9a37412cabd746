import { withIo } from "../judge/io/io.js";
import { type Selection, selectSolutions } from "../regress/select.js";
import { type TestOptions, type TestReport, testAll } from "../regress/test-all.js";
import type { SolutionResult } from "../regress/test-solution.js";
import { renderJunitXml } from "../report/junit.js";
import { PLAIN } from "../report/terminal.js";
import type { Session } from "../session/session.js";
import { mapInParallel } from "../support/parallel.js";
import { runCommand, withShortPaths } from "./command.js";
import { prepareProblem } from "./prepare.js";

/** Judges every solution of a workspace against its `@expect`. */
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
  const suites = await mapInParallel(selection.suites, session.executor.jobs, async ({ problem, solutions }) => {
    options.onEvent?.({ type: "prepare", problem: problem.id });
    return { solutions, problem: problem.unfinished ? withIo(problem) : await prepareProblem(session, problem) };
  });
  return withShortPaths(await testAll(session, { ...selection, suites }, options));
}

/** A report as JUnit XML. `flags` are added to the commands that reproduce a failure. */
export function renderJunit(report: TestReport, flags: string[] = []): string {
  return renderJunitXml({ ...PLAIN, cwd: process.cwd() }, report, flags);
}
