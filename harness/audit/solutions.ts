import fs from "node:fs";
import type { Built } from "../build/types.js";
import { callingOf, type ProblemSpec, type ReadyProblem } from "../judge/io/io.js";
import { judgeableFor, judgeCase } from "../judge/judge-case.js";
import { judgeSolution } from "../judge/judge-solution.js";
import type { CaseResult } from "../judge/types.js";
import { type Expectation, readExpectation } from "../problem/expectation.js";
import { solutionsOf } from "../problem/solutions.js";

import type { Session } from "../session/session.js";
import { JudgeError, UnsupportedError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";
import { ROOM_FOR_TOO_SLOW } from "./margin.js";
import type { TimeMargin } from "./types.js";

export interface Marked {
  built: Built;
  companions?: string[];
  /** What its expectation says that it is. */
  kind: "accepted" | "slow" | "wrong";
}

function kindOf({ rules }: Expectation): Marked["kind"] | undefined {
  const rule = rules.find(({ group, pattern }) => !group && !pattern);
  const verdicts = rule?.first ?? rule?.required ?? (rule?.permitted?.length === 1 ? rule.permitted : []);
  if (verdicts.includes("AC")) return verdicts.length === 1 ? "accepted" : undefined;
  if (verdicts.length === 0 || verdicts.includes("CE")) return undefined;
  return verdicts.includes("TLE") && !verdicts.includes("WA") ? "slow" : "wrong";
}

/** The problem's solutions that compile here and are expected either to pass or to fail. */
export async function buildSolutions(session: Session, problem: ReadyProblem): Promise<Marked[]> {
  const all = solutionsOf(problem, session.builder.languages).filter((solution) => !solution.unsupported);
  const marked = await settleAll(
    all.map(async ({ file, companions, expectation = readExpectation(file) }): Promise<Marked[]> => {
      const kind = kindOf(expectation);
      if (!kind) return [];
      try {
        const built = await session.build(file, { companions, ...callingOf(problem.io) });
        if (built.ok) return [{ built, companions, kind }];
        session.notice(`${file} is left out, as it does not compile.`);
      } catch (error) {
        if (!(error instanceof UnsupportedError)) throw error;
        session.notice(error.message);
      }
      return [];
    }),
  );
  return marked.flat();
}

/** A run's time, as it would be for a language with no allowance. */
function timeOf(session: Session, { program }: Built, { cpuMs, wallMs }: CaseResult): number {
  const { timeFactor = 1, extraTimeMs = 0 } = session.solutionRow(program.language);
  return Math.max(1, ((cpuMs ?? wallMs ?? 0) - extraTimeMs) / timeFactor);
}

/** Its slowest case, or undefined if it does not pass after all. */
export async function timeAccepted(
  session: Session,
  problem: ProblemSpec,
  { built, companions }: Marked,
): Promise<TimeMargin["slowestAccepted"]> {
  const { verdict, message, cases } = await judgeSolution(session, problem, built.source, {
    build: { companions },
    store: { scope: built.source },
  });
  if (verdict === "JE") throw new JudgeError(message ?? cases.at(-1)!.message);
  if (verdict !== "AC")
    return void session.notice(`${built.source} is left out: it is expected to pass, and gets ${verdict}.`);
  return cases
    .map((result) => ({ solution: built.source, case: result.name, ms: timeOf(session, built, result) }))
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
  problem: ProblemSpec,
  { built, kind }: Marked,
  signal: AbortSignal,
): Promise<Catching> {
  const solution = await judgeableFor(session, problem, built);
  const bySize = problem.cases.toSorted((a, b) => fs.statSync(a.input).size - fs.statSync(b.input).size);
  const safeMs = ROOM_FOR_TOO_SLOW * problem.limits.timeMs;
  const caughtBy: string[] = [];
  let slowest: Catching["slowest"];
  let fault: string | undefined;
  for (const testCase of kind === "slow" ? bySize.reverse() : bySize) {
    const timing = kind === "slow" && (slowest?.ms ?? 0) < safeMs;
    if (caughtBy.length >= 2 && !timing) break;
    const stopMs = solution.limits.timeMs * (timing ? ROOM_FOR_TOO_SLOW + 0.05 : 1);
    const result = await judgeCase(session, solution, testCase, { signal, stopMs });
    if (result.verdict === "JE") fault = result.message;
    else if (result.verdict !== "AC") caughtBy.push(testCase.name);
    const ms = timeOf(session, built, result);
    if (kind === "slow" && ms > (slowest?.ms ?? 0))
      slowest = { solution: built.source, ms, atLeast: (result.cpuMs ?? 0) >= stopMs };
  }
  // It cannot be said to pass every case if one could not be judged.
  if (fault && caughtBy.length === 0) throw new JudgeError(fault);
  return { caughtBy, slowest };
}
