import type { ReadyProblem } from "../judge/io/io.js";
import type { CaseResult } from "../judge/types.js";
import { readExpectation } from "../problem/expectation.js";
import type { CommonOptions } from "../session/options.js";
import type { Session } from "../session/session.js";
import { namesOf } from "../support/collections.js";
import { asUserFault, InputError } from "../support/errors.js";
import { runInOrder } from "../support/parallel.js";
import { pathIn } from "../support/paths.js";
import type { SolutionFilter } from "./select.js";
import { blockedBy, type Selection } from "./selection.js";
import { notJudged, type SolutionResult, type Task, taskFor, testSolution } from "./test-solution.js";

export interface TestReport {
  ok: boolean;
  /** What the solutions' paths are relative to. */
  root: string;
  elapsedMs: number;
  solutions: SolutionResult[];
}

export type TestEvent =
  | { type: "prepare"; problem: string }
  | { type: "start"; paths: string[]; inPlace?: boolean }
  /** The result of a case that `first` asked for, ahead of its solution's. */
  | { type: "early"; path: string; result: CaseResult }
  /** Solutions are reported in order. `cases` names all of the problem's cases. */
  | { type: "solution"; result: SolutionResult; title: string; cases: string[] };

export interface TestOptions extends CommonOptions, SolutionFilter {
  /** Run every case to its end, even after a failing one. */
  all?: boolean;
  /** Reuse the results of what has not changed. Default: true. */
  cache?: boolean;
  /** Count a solution that is skipped or untested as a failure. */
  failOnSkip?: boolean;
  /** By a solution's path, the name of a case to try before its others. */
  first?: Record<string, string | undefined>;
  onEvent?: (event: TestEvent) => void;
}

/** For a solution that is not judged, perhaps for the very reason that this cannot be read. */
function expectedOf(file: string): string {
  try {
    return readExpectation(file).text;
  } catch {
    return "AC";
  }
}

/** Tests the solutions of problems that are ready, many at once, and reports them in order. */
export async function testAll(
  session: Session,
  { root, suites, unjudged, inPlace }: Selection<ReadyProblem>,
  options: TestOptions,
): Promise<SolutionResult[]> {
  const { onEvent } = options;
  const { jobs, signal } = session.executor;
  const left = [...unjudged];
  const tasks = suites.flatMap(({ problem, solutions }) =>
    solutions.flatMap((solution) => {
      try {
        return taskFor(solution, solution.label ?? pathIn(root, solution.file), problem, Boolean(options.samplesOnly));
      } catch (error) {
        left.push(...blockedBy(asUserFault(error), problem.id, [solution.file]));
        return [];
      }
    }),
  );
  // With nothing else to report, such a fault is the command's own error.
  if (tasks.length === 0 && left.every(({ error }) => error?.message === left[0]!.error?.message) && left[0]?.error)
    throw left[0].error;
  const paths = [...tasks.map((task) => task.path), ...left.map(({ file }) => pathIn(root, file))];
  onEvent?.({ type: "start", paths, ...(inPlace && { inPlace }) });
  session.host.precompiler.expect(tasks.map(({ file }) => file));

  // The slots are shared out among the solutions under way, as cases that run ahead are wasted after a failure.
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
    onEvent?.({ type: "solution", result, title: problem.title, cases: namesOf(problem.cases) });
  const results = (await runInOrder(tasks, test, { width: jobs, signal, onResult })).map(([, result]) => result);

  for (const { id: problem, file, status, reason, error } of left) {
    const about = { path: pathIn(root, file), problem, expected: expectedOf(file) };
    const fault = error && (error instanceof InputError ? "input" : "judge");
    results.push({ ...notJudged(about, options.failOnSkip ? "failed" : status, reason), ...(fault && { fault }) });
    onEvent?.({ type: "solution", result: results.at(-1)!, title: problem, cases: [] });
  }
  return results;
}
