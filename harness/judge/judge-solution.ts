import { type Language, requireLanguage } from "../build/languages.js";
import type { BuildOptions } from "../build/types.js";
import type { Limits, Problem } from "../problem/types.js";
import { JudgeError } from "../support/errors.js";
import { judgeCase } from "./judge-case.js";
import { runInOrder } from "./schedule.js";
import type { Session } from "./session.js";
import type { JudgeEvent, Judgement } from "./types.js";

const WORTH_SHRINKING_BYTES = 200;

export interface JudgePlan {
  /** Go on after a failing case. */
  all?: boolean;
  /** How many of its cases may run at once. Default: all slots. */
  width?: number;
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
  plan: JudgePlan = {},
): Promise<Judgement> {
  const { builder, executor } = session;
  const language = requireLanguage(builder.languages, file);
  const limits = limitsFor(problem, builder.languages[language]!);
  const { enforced } = await executor.runner();
  const facts = { problem: problem.id, language, limits, enforced, totalCases: problem.cases.length };
  try {
    await builder.toolchain(language);
    plan.onEvent?.({
      type: "start",
      problem: problem.id,
      title: problem.title,
      limits,
      cases: problem.cases.map((one) => one.name),
    });
    const built = await builder.build(file, { typecheck: session.options.typecheck, ...plan.build });
    if (!built.ok) return { verdict: "CE", message: built.message, ...facts, cases: [] };

    const cases = await runInOrder(
      problem.cases,
      (one, signal) => judgeCase(session, { built, problem, limits }, one, { signal }),
      {
        width: plan.width ?? executor.jobs,
        signal: executor.signal,
        isFinal: (result) => !plan.all && result.verdict !== "AC",
        onResult: (result) => plan.onEvent?.({ type: "case", result }),
      },
    );
    const failed = cases.find((result) => result.verdict !== "AC");
    const large =
      problem.format && failed && failed.verdict !== "JE" && (failed.input?.bytes ?? 0) > WORTH_SHRINKING_BYTES;
    const shrinkable = large ? problem.cases.find((one) => one.name === failed.name)?.input : undefined;
    return { verdict: failed?.verdict ?? "AC", ...facts, cases, shrinkable };
  } catch (error) {
    if (error instanceof JudgeError) return { verdict: "JE", message: error.message, ...facts, cases: [] };
    throw error;
  }
}
