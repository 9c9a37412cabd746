import { firstFailure } from "../problem/expectation.js";
import type { ProblemSpec } from "./io/io.js";
import { scoreOf } from "./score.js";
import type { CaseResult, Judgement } from "./types.js";

/** What a solution's cases come to: the verdict of the first that fails and, unless one is JE, the score. */
export function summarise(
  problem: ProblemSpec,
  cases: CaseResult[],
): Pick<Judgement, "verdict" | "message" | "score" | "maxScore" | "groups"> {
  const verdict = firstFailure(cases)?.verdict ?? "AC";
  const { fault, ...score } =
    (cases.some((result) => result.verdict === "JE") ? undefined : scoreOf(problem, cases)) ?? {};
  return fault ? { verdict: "JE", message: fault } : { verdict, ...score };
}
