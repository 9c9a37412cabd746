import fs from "node:fs";
import type { Built } from "../build/types.js";
import { judgeCase } from "../judge/judge-case.js";
import { judgeSolution, limitsFor } from "../judge/judge-solution.js";
import type { CaseResult } from "../judge/types.js";
import { readExpectation } from "../problem/expectation.js";
import { solutionsOf } from "../problem/solutions.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError, MissingToolchainError } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { ROOM_FOR_TOO_SLOW } from "./margin.js";
import type { TimeMargin } from "./types.js";

export interface Marked {
  built: Built;
  companions?: string[];
  /** What its expectation says that it is. */
  kind: "accepted" | "slow" | "wrong";
}

/** The problem's solutions that compile here and are expected either to pass or to fail. */
export async function buildSolutions(session: Session, problem: Problem): Promise<Marked[]> {
  const all = solutionsOf(problem, session.builder.languages).filter((one) => !one.unsupported);
  const marked = await Promise.all(
    all.map(async ({ file, companions, expectation = readExpectation(file) }): Promise<Marked[]> => {
      const [rule] = expectation.rules.filter(({ group, pattern }) => !group && !pattern);
      const verdicts = rule?.first ?? rule?.required ?? (rule?.permitted?.length === 1 ? rule.permitted : []);
      if (verdicts.length === 0 || verdicts.includes("CE") || (verdicts.includes("AC") && verdicts.length > 1))
        return [];
      const kind =
        verdicts[0] === "AC" ? "accepted" : verdicts.includes("TLE") && !verdicts.includes("WA") ? "slow" : "wrong";
      try {
        const built = await session.builder.build(file, { companions });
        if (built.ok) return [{ built, companions, kind }];
        session.notice(`${displayPath(file)} is left out, as it does not compile.`);
      } catch (error) {
        if (!(error instanceof MissingToolchainError)) throw error;
        session.notice(error.message);
      }
      return [];
    }),
  );
  return marked.flat();
}

/** A run's time, as it would be for a language with no allowance. */
function timeOf(session: Session, { program }: Built, { cpuMs, wallMs }: CaseResult): number {
  const { timeFactor = 1, extraTimeMs = 0 } = session.builder.languages[program.language]!;
  return Math.max(1, ((cpuMs ?? wallMs ?? 0) - extraTimeMs) / timeFactor);
}

/** Its slowest case, or undefined if it does not pass after all. */
export async function timeAccepted(
  session: Session,
  problem: Problem,
  { built, companions }: Marked,
): Promise<TimeMargin["slowestAccepted"]> {
  const { verdict, message, cases } = await judgeSolution(session, problem, built.source, {
    build: { companions },
    store: { scope: built.source },
  });
  if (verdict === "JE") throw new JudgeError(message ?? cases.at(-1)!.message);
  if (verdict !== "AC")
    return void session.notice(
      `${displayPath(built.source)} is left out: it is expected to pass, and gets ${verdict}.`,
    );
  return cases
    .map((one) => ({ solution: displayPath(built.source), case: one.name, ms: timeOf(session, built, one) }))
    .reduce((a, b) => (b.ms > a.ms ? b : a));
}

export interface Catching {
  /** Up to two of the cases that reject it. */
  caughtBy: string[];
  slowest?: TimeMargin["fastestTooSlow"];
}

/** Runs a wrong or slow solution until two cases have caught it, and a slow one until it is seen to miss by a safe margin. */
export async function catchWrong(
  session: Session,
  problem: Problem,
  { built, kind }: Marked,
  signal: AbortSignal,
): Promise<Catching> {
  const limits = limitsFor(problem, session.builder.languages[built.program.language]!);
  const evaluator = await session.evaluator(problem);
  const bySize = problem.cases.toSorted((a, b) => fs.statSync(a.input).size - fs.statSync(b.input).size);
  const safeMs = ROOM_FOR_TOO_SLOW * problem.limits.timeMs;
  const caughtBy: string[] = [];
  let slowest: Catching["slowest"];
  for (const one of kind === "slow" ? bySize.reverse() : bySize) {
    const timing = kind === "slow" && (slowest?.ms ?? 0) < safeMs;
    if (caughtBy.length >= 2 && !timing) break;
    const stopMs = timing ? limits.timeMs * (ROOM_FOR_TOO_SLOW + 0.05) : limits.timeMs;
    const result = await judgeCase(session, { built, problem, limits, evaluator }, one, { signal, stopMs });
    if (result.verdict !== "AC" && result.verdict !== "JE") caughtBy.push(one.name);
    const ms = timeOf(session, built, result);
    if (kind === "slow" && ms > (slowest?.ms ?? 0))
      slowest = { solution: displayPath(built.source), ms, atLeast: (result.cpuMs ?? 0) >= stopMs };
  }
  return { caughtBy, slowest };
}
