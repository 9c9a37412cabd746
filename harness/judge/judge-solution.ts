import { type Language, requireLanguage } from "../build/languages.js";
import type { BuildOptions } from "../build/types.js";
import type { Case, Limits, Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";
import type { Runnable } from "./attempt.js";
import { glanceAt, judgeCase } from "./judge-case.js";
import { ResultStore } from "./result-store.js";
import { runInOrder } from "./schedule.js";
import { scoreOf, scoringOf } from "./score.js";
import type { CaseResult, JudgeEvent, Judgement } from "./types.js";

const WORTH_SHRINKING_BYTES = 200;

export interface JudgeSettings {
  /** Go on after a failing case. */
  all?: boolean;
  /** Whether a case gets only a short look, given the results so far. If it does not finish in that, it is left out. */
  glances?: (one: Case, soFar: CaseResult[]) => boolean;
  /** The name of a case to try before the others. */
  first?: string;
  /** Reuse and keep results. They are shared among programs of the same content and the same `scope`. */
  store?: { scope: string; keepsCloseCalls?: boolean };
  /** How many of its cases may run at once. Default: all slots. */
  width?: () => number;
  build?: BuildOptions;
  onEvent?: (event: JudgeEvent) => void;
}

export function limitsFor({ limits }: Problem, language: Language): Limits {
  return {
    timeMs: limits.timeMs * (language.timeFactor ?? 1) + (language.extraTimeMs ?? 0),
    memoryMiB: limits.memoryMiB * (language.memoryFactor ?? 1) + (language.extraMemoryMiB ?? 0),
    outputMiB: limits.outputMiB,
  };
}

/** Builds a solution and judges it on a prepared problem. */
export async function judgeSolution(
  session: Session,
  problem: Problem,
  file: string,
  settings: JudgeSettings = {},
): Promise<Judgement> {
  const { builder, executor } = session;
  const language = requireLanguage(builder.languages, file);
  const limits = limitsFor(problem, builder.languages[language]!);
  const { enforced } = await executor.runner();
  const facts = {
    problem: problem.id,
    language,
    limits,
    enforced,
    sandboxed: await session.isSandboxed(),
    totalCases: problem.cases.length,
  };
  try {
    await builder.toolchain(language);
    settings.onEvent?.({
      type: "start",
      problem: problem.id,
      title: problem.title,
      limits,
      cases: problem.cases.map((one) => one.name),
    });
    const evaluator = await session.evaluator(problem);
    const built = await builder.build(file, { typecheck: session.options.typecheck, ...settings.build });
    if (!built.ok) {
      return {
        verdict: "CE",
        message: built.message,
        ...facts,
        score: 0,
        maxScore: scoringOf(problem).points,
        cached: Boolean(settings.store && built.cached),
        cases: [],
      };
    }
    const { cases, cached } = await judgeCases(
      session,
      { built, problem, limits, evaluator, readsInPlace: facts.sandboxed && !settings.build?.confineTo },
      settings,
    );
    const failed = cases.find((result) => result.verdict !== "AC");
    const large =
      problem.format && failed && failed.verdict !== "JE" && (failed.input?.bytes ?? 0) > WORTH_SHRINKING_BYTES;
    const shrinkable = large ? problem.cases.find((one) => one.name === failed.name)?.input : undefined;
    const score = cases.some((result) => result.verdict === "JE") ? undefined : scoreOf(problem, cases);
    return { verdict: failed?.verdict ?? "AC", ...facts, ...score, cached, cases, shrinkable };
  } catch (error) {
    if (error instanceof JudgeError)
      return { verdict: "JE", message: error.message, ...facts, cached: false, cases: [] };
    throw error;
  }
}

async function judgeCases(
  session: Session,
  runnable: Runnable,
  settings: JudgeSettings,
): Promise<{ cases: CaseResult[]; cached: boolean }> {
  const { executor } = session;
  const { cases } = runnable.problem;
  const store =
    settings.store &&
    new ResultStore(
      session,
      runnable,
      [settings.store.scope, (await executor.runner()).name, await session.isSandboxed()],
      settings.store.keepsCloseCalls,
    );
  const isFinal = (result: CaseResult | undefined): boolean => !settings.all && result?.verdict !== "AC";
  const done = new Map<Case, CaseResult | undefined>();
  const soFar: CaseResult[] = [];
  const report = (result: CaseResult | undefined): void => {
    if (result) settings.onEvent?.({ type: "case", result });
  };
  const recall = (one: Case): boolean => {
    const stored = done.has(one) ? undefined : store?.get(one);
    if (typeof stored === "object") soFar.push(stored);
    if (typeof stored === "object" || (stored && settings.glances?.(one, soFar)))
      done.set(one, stored === "unfinished" ? undefined : stored);
    return done.has(one);
  };
  const judgeOne = async (one: Case, signal?: AbortSignal): Promise<CaseResult | undefined> => {
    if (recall(one)) return done.get(one);
    const result = await (settings.glances?.(one, soFar) ? glanceAt : judgeCase)(session, runnable, one, { signal });
    if (result) soFar.push(result);
    done.set(one, result);
    store?.set(one, result ?? "unfinished");
    return result;
  };

  // The stored results come first, without any scheduling: for most solutions they are all that there is.
  const results: (CaseResult | undefined)[] = [];
  const finished = (): boolean => results.length === cases.length || (results.length > 0 && isFinal(results.at(-1)));
  while (store && !finished() && recall(cases[results.length]!)) {
    results.push(done.get(cases[results.length]!));
    report(results.at(-1));
  }
  const cached = finished();
  try {
    const first = cached ? undefined : cases.slice(results.length + 1).find((one) => one.name === settings.first);
    const early = first && (await judgeOne(first));
    if (early) settings.onEvent?.({ type: "early", result: early });
    // One more than the slots, so that a case's files are ready by the time that one is free.
    const schedule = { width: settings.width ?? executor.jobs + 1, signal: executor.signal, isFinal, onResult: report };
    if (!cached) results.push(...(await runInOrder(cases.slice(results.length), judgeOne, schedule)));
  } finally {
    store?.save();
  }
  return { cases: results.filter((result) => result !== undefined), cached };
}
