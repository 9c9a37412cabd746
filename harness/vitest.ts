import { describe, type TestContext, test } from "vitest";
import { runCommand } from "./commands/command.js";
import { type JudgeOptions, judge } from "./commands/judge.js";
import { stress } from "./commands/stress.js";
import { testSelection } from "./commands/test-workspace.js";
import type { Judgement } from "./judge/types.js";
import type { Verdict } from "./problem/expectation.js";
import { selectSolutions } from "./regress/select.js";
import type { Selection } from "./regress/selection.js";
import type { TestOptions } from "./regress/test-all.js";
import { renderCause } from "./report/case-text.js";
import { renderCounterexample } from "./report/stress-text.js";
import { PLAIN } from "./report/terminal.js";
import { renderBreach } from "./report/test-text.js";
import type { StressOptions, StressResult } from "./search/results.js";
import { pathIn } from "./support/paths.js";

/** The judge has limits of its own, so vitest's need only be out of the way. */
const TIMEOUT_MS = 30 * 60_000;

/** Declares a vitest test for each solution of a workspace. Call it once, at the top of a test file. */
export function testSolutions(options: TestOptions = {}): void {
  const { failOnSkip = Boolean(process.env.CI) } = options;
  const declare = (name: string, selection: Selection): void =>
    test(name, { timeout: TIMEOUT_MS }, async (context: TestContext) => {
      const onNotice = options.onNotice ?? ((message: string): void => void context.annotate?.(message));
      const [result] = await runCommand(
        { signal: context.signal, ...options, onNotice, failOnSkip },
        (session, settings) => testSelection(session, selection, settings),
      );
      if (result!.status === "skipped" || result!.status === "untested") context.skip(result!.reason);
      if (result!.status === "failed")
        throw new Error(renderBreach({ ...PLAIN, cwd: process.cwd() }, selection.root, result!, []).join("\n"));
    });

  describe("solutions", async () => {
    const { root, suites, unjudged, inPlace } = await runCommand(options, (session) =>
      selectSolutions(session, options),
    );
    const none = { root, suites: [], unjudged: [], inPlace };
    for (const { problem, solutions } of suites) {
      for (const solution of solutions)
        declare(solution.label ?? pathIn(root, solution.file), {
          ...none,
          suites: [{ problem, solutions: [solution] }],
        });
    }
    for (const left of unjudged) declare(pathIn(root, left.file), { ...none, unjudged: [left] });
  });
}

/** Judges a solution, and fails the test with the judge's diff unless it gets this verdict. */
export async function expectVerdict(
  solution: string,
  verdict: Verdict,
  options: JudgeOptions = {},
): Promise<Judgement> {
  const judgement = await judge(solution, options);
  if (judgement.verdict === verdict) return judgement;
  throw new Error(
    [`${solution}: expected ${verdict}, but got ${judgement.verdict}`, ...renderCause(PLAIN, judgement)].join("\n"),
  );
}

/** Stress tests a solution, and fails the test with the smallest counterexample. By default: 1,000 rounds of seed 1. */
export async function expectNoCounterexample(solution: string, options: StressOptions = {}): Promise<StressResult> {
  const result = await stress(solution, { seed: 1, ...(options.timeMs === undefined && { rounds: 1000 }), ...options });
  if (!result.found) return result;
  throw new Error(
    [`${solution} fails with seed ${result.seed}`, ...renderCounterexample(PLAIN, result.found)].join("\n"),
  );
}
