import path from "node:path";
import { judgeSolution } from "../judge/judge-solution.js";
import { runInOrder } from "../judge/schedule.js";
import { type CommonOptions, type Session, withSession } from "../judge/session.js";
import type { Judgement, Verdict } from "../judge/types.js";
import type { Problem } from "../problem/types.js";
import { MissingToolchainError } from "../support/errors.js";
import { toPosix } from "../support/files.js";
import { type Expectation, findBreach, readExpectation } from "./expectation.js";
import { selectSolutions } from "./select.js";

export interface SolutionResult {
  /** From the workspace's root, with `/`. */
  path: string;
  problem: string;
  expected: string;
  /** Null if it was not judged. */
  verdict: Verdict | null;
  status: "passed" | "failed" | "skipped";
  /** Every case's result was reused from an earlier run. */
  cached: boolean;
  /** Why it failed or was skipped. */
  reason?: string;
  /** The case that shows it. */
  failedCase?: string;
  judgement?: Judgement;
}

export interface TestReport {
  ok: boolean;
  /** What the solutions' paths are relative to. */
  root: string;
  elapsedMs: number;
  solutions: SolutionResult[];
}

export type TestEvent =
  | { type: "start"; paths: string[] }
  /** Solutions are reported in order. `cases` names all of the problem's cases. */
  | { type: "solution"; result: SolutionResult; title: string; cases: string[] };

export interface TestOptions extends CommonOptions {
  /** Problem ids, paths, or parts of paths. */
  filters?: string[];
  /** Test only this problem, given by id or path. */
  problem?: string;
  /** Run every case, even after a failing one. */
  all?: boolean;
  /** Count a solution whose toolchain is missing as a failure. */
  failOnSkip?: boolean;
  onEvent?: (event: TestEvent) => void;
}

interface Task {
  file: string;
  path: string;
  problem: Problem;
  expectation: Expectation;
}

/** Judges every solution of a workspace against its `@expect`. */
export function testWorkspace(options: TestOptions = {}): Promise<TestReport> {
  return withSession(options, (session) => runTests(session, options));
}

async function runTests(session: Session, options: TestOptions): Promise<TestReport> {
  const started = performance.now();
  const { root, suites, orphans } = await selectSolutions(session, options.filters ?? [], options.problem);
  const nameOf = (file: string): string => toPosix(path.relative(root, file));
  const tasks: Task[] = [];
  for (const suite of suites) {
    const problem = await session.prepare(suite.problem);
    tasks.push(
      ...suite.solutions.map((file) => ({ file, path: nameOf(file), problem, expectation: readExpectation(file) })),
    );
  }
  options.onEvent?.({
    type: "start",
    paths: [...tasks.map((task) => task.path), ...orphans.map(({ file }) => nameOf(file))],
  });

  const { jobs, signal } = session.executor;
  // With enough solutions to fill the slots, running ahead on one's cases would only waste time after a failure.
  const width = tasks.length >= 4 * jobs ? 1 : jobs;
  const judged = await runInOrder(
    tasks,
    async (task) => ({ task, result: await testSolution(session, task, { ...options, width }) }),
    {
      width: jobs,
      signal,
      isFinal: () => false,
      onResult: ({ task: { problem }, result }) =>
        options.onEvent?.({
          type: "solution",
          result,
          title: problem.title,
          cases: problem.cases.map((one) => one.name),
        }),
    },
  );
  const solutions = judged.map(({ result }) => result);
  for (const { file, reason } of orphans) {
    const problem = nameOf(file).split("/")[1]!;
    const result: SolutionResult = {
      path: nameOf(file),
      problem,
      expected: readExpectation(file).text,
      verdict: null,
      status: "failed",
      cached: false,
      reason,
    };
    solutions.push(result);
    options.onEvent?.({ type: "solution", result, title: problem, cases: [] });
  }
  const ok = solutions.every(({ status }) => status !== "failed");
  return { ok, root, elapsedMs: Math.round(performance.now() - started), solutions };
}

async function testSolution(
  session: Session,
  task: Task,
  options: TestOptions & { width: number },
): Promise<SolutionResult> {
  const { file, problem, expectation } = task;
  const about = { path: task.path, problem: problem.id, expected: expectation.text };
  try {
    const judgement = await judgeSolution(session, problem, file, { all: options.all, width: options.width });
    const breach = findBreach(expectation, judgement);
    const status = breach ? "failed" : "passed";
    return {
      ...about,
      verdict: judgement.verdict,
      status,
      cached: false,
      reason: breach?.reason,
      failedCase: breach?.caseName,
      judgement,
    };
  } catch (error) {
    if (!(error instanceof MissingToolchainError)) throw error;
    return {
      ...about,
      verdict: null,
      status: options.failOnSkip ? "failed" : "skipped",
      cached: false,
      reason: error.message,
    };
  }
}
