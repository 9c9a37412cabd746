import path from "node:path";
import { runInOrder } from "../judge/schedule.js";
import type { CaseResult } from "../judge/types.js";
import { readExpectation } from "../problem/expectation.js";
import { type Choice, type Selection, selectSolutions } from "../regress/select.js";
import { type SolutionResult, type Task, taskFor, testSolution } from "../regress/test-solution.js";
import { type CommonOptions, type Session, withSession } from "../session/session.js";
import { toPosix } from "../support/files.js";
import { mapInParallel } from "../support/parallel.js";

export interface TestReport {
  ok: boolean;
  /** What the solutions' paths are relative to. */
  root: string;
  elapsedMs: number;
  solutions: SolutionResult[];
}

export type TestEvent =
  | { type: "prepare"; problem: string }
  | { type: "start"; paths: string[] }
  /** The result of a case that `first` asked for, ahead of its solution's. */
  | { type: "early"; path: string; result: CaseResult }
  /** Solutions are reported in order. `cases` names all of the problem's cases. */
  | { type: "solution"; result: SolutionResult; title: string; cases: string[] };

export interface TestOptions extends CommonOptions, Choice {
  /** Run every case to its end, even after a failing one. */
  all?: boolean;
  /** Reuse the results of what has not changed. Default: true. */
  cache?: boolean;
  /** Count a solution whose toolchain is missing as a failure. */
  failOnSkip?: boolean;
  /** By a solution's path, the name of a case to try before its others. */
  first?: Record<string, string | undefined>;
  onEvent?: (event: TestEvent) => void;
}

/** Judges every solution of a workspace against its `@expect`. */
export function testWorkspace(options: TestOptions = {}): Promise<TestReport> {
  const started = performance.now();
  return withSession(options, async (session) => {
    const selection = await selectSolutions(session, options);
    const solutions = await testSelection(session, selection, options);
    const ok = solutions.every(({ status }) => status !== "failed");
    return { ok, root: selection.root, elapsedMs: Math.round(performance.now() - started), solutions };
  });
}

export const pathIn = (root: string, file: string): string =>
  toPosix(file.startsWith(root + path.sep) ? file.slice(root.length + 1) : path.relative(root, file));

export async function testSelection(
  session: Session,
  { root, suites, orphans }: Selection,
  options: TestOptions,
): Promise<SolutionResult[]> {
  const { onEvent } = options;
  const { jobs, signal } = session.executor;
  const prepared = await mapInParallel(suites, jobs, async (suite) => {
    onEvent?.({ type: "prepare", problem: suite.problem.id });
    const problem = suite.problem.unfinished ? suite.problem : await session.prepare(suite.problem);
    return suite.solutions.map((one) =>
      taskFor(one, one.label ?? pathIn(root, one.file), problem, Boolean(options.samplesOnly)),
    );
  });
  const tasks = prepared.flat();
  onEvent?.({
    type: "start",
    paths: [...tasks.map((task) => task.path), ...orphans.map(({ file }) => pathIn(root, file))],
  });

  // While many solutions are under way, running ahead on one's cases would only waste time after a failure.
  let running = 0;
  const test = async (task: Task): Promise<[Task, SolutionResult]> => {
    running++;
    const result = await testSolution(session, task, {
      ...options,
      width: () => Math.ceil(jobs / running),
      first: options.first?.[task.path],
      onEvent: (event) => event.type === "early" && onEvent?.({ ...event, path: task.path }),
    });
    running--;
    return [task, result];
  };
  const onResult = ([{ problem }, result]: [Task, SolutionResult]): void =>
    onEvent?.({ type: "solution", result, title: problem.title, cases: problem.cases.map((one) => one.name) });
  const results = (await runInOrder(tasks, test, { width: jobs, signal, isFinal: () => false, onResult })).map(
    ([, result]) => result,
  );

  for (const { file, reason } of orphans) {
    const name = pathIn(root, file);
    const problem = name.split("/")[1]!;
    results.push({
      path: name,
      problem,
      expected: readExpectation(file).text,
      verdict: null,
      status: "failed",
      cached: false,
      reason,
    });
    onEvent?.({ type: "solution", result: results.at(-1)!, title: problem, cases: [] });
  }
  return results;
}
