import type { BuildOptions } from "../build/types.js";
import { firstFailure } from "../problem/expectation.js";
import { scoringOf } from "../problem/groups.js";
import type { Case, Limits } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { namesOf } from "../support/collections.js";
import { JudgeError } from "../support/errors.js";
import { runInOrder } from "../support/parallel.js";
import { MIB } from "../support/text.js";
import { callerFor } from "./io/caller.js";
import { callingOf, type ProblemSpec } from "./io/io.js";
import { type Judgeable, judgeBriefly, judgeCase } from "./judge-case.js";
import { limitsFor } from "./limits.js";
import { ResultStore } from "./result-store.js";
import { summarise } from "./summary.js";
import type { CaseResult, JudgeEvent, Judgement } from "./types.js";

const WORTH_SHRINKING_BYTES = 200;

export interface JudgeSettings {
  /** Go on after a failing case. */
  all?: boolean;
  /** Whether a case gets only a part of the time limit, given the results so far. If it needs more, it is left out. */
  isBrief?: (testCase: Case, soFar: CaseResult[]) => boolean;
  /** The name of a case to try before the others. */
  first?: string;
  /** Reuse and keep results. They are shared among programs of the same content and the same `scope`. */
  store?: { scope: string; keepsCloseCalls?: boolean };
  /** How many of its cases may run at once. Default: all slots. */
  width?: () => number;
  build?: BuildOptions;
  onEvent?: (event: JudgeEvent) => void;
}

/** Builds a solution and judges it on a prepared problem. */
export async function judgeSolution(
  session: Session,
  problem: ProblemSpec,
  file: string,
  settings: JudgeSettings = {},
): Promise<Judgement> {
  const { builder, executor } = session;
  const language = await builder.languageOf(file);
  const limits = limitsFor(problem.limits, session.solutionRow(language));
  const runner = await executor.runner();
  const enforced = (session.solutionRow(language).kind === "script" && runner.enforcedInNode) || runner.enforced;
  const sandboxed = await session.isSandboxed();
  const facts = { problem: problem.id, language, limits, enforced, sandboxed, totalCases: problem.cases.length };
  try {
    await builder.toolchain(language);
    const names = namesOf(problem.cases);
    settings.onEvent?.({ type: "start", problem: problem.id, title: problem.title, limits, cases: names });
    const caller = await callerFor(session, problem);
    const built = await session.build(file, { ...settings.build, ...callingOf(problem.io) });
    if (!built.ok) {
      const { message, transient } = built;
      const score = { score: 0, maxScore: scoringOf(problem).points };
      const cached = Boolean(settings.store && built.cached);
      return { verdict: "CE", message, transient, ...facts, ...score, cached, cases: [] };
    }
    const solution = { built, problem, limits, caller, readsInPlace: sandboxed && !settings.build?.confineTo };
    const conditions = [built.program.id, limits, settings.store?.scope, (await executor.runner()).name, sandboxed];
    const store = settings.store && new ResultStore(session, problem, caller, conditions);
    const { cases, cached } = await judgeCases(session, solution, settings, store).finally(() => store?.save());
    const { verdict, ...score } = summarise(problem, cases);
    return { verdict, ...facts, ...score, cached, cases, shrinkable: inputToShrink(problem, cases) };
  } catch (cause) {
    const error = executor.explain(cause);
    if (error instanceof JudgeError)
      return { verdict: "JE", message: error.message, ...facts, cached: false, cases: [] };
    throw error;
  }
}

function inputToShrink({ format, cases }: ProblemSpec, results: CaseResult[]): string | undefined {
  const failed = firstFailure(results);
  if (!format || !failed || failed.verdict === "JE" || (failed.input?.bytes ?? 0) <= WORTH_SHRINKING_BYTES)
    return undefined;
  return cases.find(({ name }) => name === failed.name)?.input;
}

/** Where several answers are right, only a checker could call an output wrong. No output at all is still WA. */
function withoutBlame({ anyAnswer }: ProblemSpec, result: CaseResult): CaseResult {
  if (!anyAnswer || result.verdict !== "WA" || !result.difference || result.output?.bytes === 0) return result;
  const message =
    "The output differs from the sample's, but the statement allows several answers. Add a checker.ts beside the solution to decide";
  return { ...result, verdict: "JE", undecided: true, message };
}

/** Whether another run could fall on the other side of the time limit or the memory limit. */
function isNearLimit({ verdict, closeCall, peakBytes }: CaseResult, { memoryMiB }: Limits): boolean {
  return closeCall || (verdict !== "MLE" && (peakBytes ?? 0) > 0.95 * memoryMiB * MIB);
}

async function judgeCases(
  session: Session,
  solution: Judgeable,
  settings: JudgeSettings,
  store: ResultStore | undefined,
): Promise<{ cases: CaseResult[]; cached: boolean }> {
  const { executor } = session;
  const { cases } = solution.problem;
  const isFinal = (result: CaseResult | undefined): boolean => !settings.all && result?.verdict !== "AC";
  const done = new Map<Case, CaseResult | undefined>();
  const soFar: CaseResult[] = [];
  const report = (result: CaseResult | undefined): void => {
    if (result) settings.onEvent?.({ type: "case", result: withoutBlame(solution.problem, result) });
  };
  const recall = (testCase: Case): boolean => {
    const stored = done.has(testCase) ? undefined : store?.get(testCase);
    if (typeof stored === "object") soFar.push(stored);
    if (typeof stored === "object" || (stored && settings.isBrief?.(testCase, soFar)))
      done.set(testCase, stored === "unfinished" ? undefined : stored);
    return done.has(testCase);
  };
  // Tracing costs a run, so it is for a failure that no earlier case has shown.
  let firstTraced = cases.length;
  const mayTrace = (testCase: Case): boolean => {
    firstTraced = Math.min(firstTraced, cases.indexOf(testCase));
    return cases[firstTraced] === testCase;
  };
  const judgeOne = async (testCase: Case, signal?: AbortSignal): Promise<CaseResult | undefined> => {
    if (recall(testCase)) return done.get(testCase);
    const judge = settings.isBrief?.(testCase, soFar) ? judgeBriefly : judgeCase;
    const result = await judge(session, solution, testCase, { signal, mayTrace: () => mayTrace(testCase) });
    if (result) soFar.push(result);
    done.set(testCase, result);
    if (!result || settings.store?.keepsCloseCalls || !isNearLimit(result, solution.limits))
      store?.set(testCase, result ?? "unfinished");
    return result;
  };

  // Stored results are taken first, without the scheduler, as most solutions need nothing else.
  const results: (CaseResult | undefined)[] = [];
  const finished = (): boolean => results.length === cases.length || (results.length > 0 && isFinal(results.at(-1)));
  while (store && !finished() && recall(cases[results.length]!)) {
    results.push(done.get(cases[results.length]!));
    report(results.at(-1));
  }
  const cached = finished();
  const first = !cached && cases.slice(results.length + 1).find(({ name }) => name === settings.first);
  const early = first && (await judgeOne(first));
  if (early) settings.onEvent?.({ type: "early", result: withoutBlame(solution.problem, early) });
  // One more than the slots, so that a case's files are ready by the time that one is free.
  const schedule = { width: settings.width ?? executor.jobs + 1, signal: executor.signal, isFinal, onResult: report };
  if (!cached) results.push(...(await runInOrder(cases.slice(results.length), judgeOne, schedule)));

  return { cases: results.flatMap((result) => (result ? withoutBlame(solution.problem, result) : [])), cached };
}
