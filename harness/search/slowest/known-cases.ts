// The problem's own cases, which the search for a slow input may never come upon.

import type { Built } from "../../build/types.js";
import type { Case } from "../../problem/types.js";
import { JudgeError } from "../../support/errors.js";
import { statOf } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import { type Engine, type Outcome, runOnce } from "../engines/engine.js";
import { describeRun } from "./describe-run.js";
import type { SlowestResult } from "./types.js";

export interface CaseRun {
  testCase: Case;
  input: string;
  outcome: Outcome;
}

/** Runs the largest first, up to one that fails. `left` counts those that are not on disk, or that had no time. */
export async function slowestCase(
  engine: Engine,
  cases: Case[],
  { deadline, signal }: { deadline: number; signal: AbortSignal },
): Promise<{ slowest?: CaseRun; tried: number; left: number }> {
  const runnable = cases
    .flatMap((testCase) => {
      const bytes = statOf(testCase.input)?.size;
      return bytes === undefined || testCase.args || testCase.files ? [] : { testCase, bytes };
    })
    .sort((a, b) => b.bytes - a.bytes);
  let slowest: CaseRun | undefined;
  let tried = 0;
  for (const { testCase } of runnable) {
    if (signal.aborted || (slowest && performance.now() > deadline)) break;
    const input = readText(testCase.input);
    const outcome = await runOnce(engine.real, { input });
    tried++;
    if (outcome.failure === "JE") throw new JudgeError(`On ${testCase.name}: ${outcome.attempt!.decision.message}`);
    if (outcome.failure) return { slowest: { testCase, input, outcome }, tried, left: 0 };
    if (outcome.ms > (slowest?.outcome.ms ?? -1)) slowest = { testCase, input, outcome };
  }
  return { slowest, tried, left: cases.length - tried };
}

/** By more than noise. A design is the better answer otherwise, as its growth can be measured. */
export const isClearlySlower = ({ outcome }: CaseRun, cpuMs: number): boolean =>
  Boolean(outcome.failure) || outcome.ms > 1.5 * cpuMs + 30;

/** A case has only one size, so nothing can be said of growth. */
export function describeCase(
  { testCase, input, outcome }: CaseRun,
  built: Built,
): Pick<SlowestResult, "slowest" | "growth" | "hotLines"> {
  return {
    slowest: describeRun(built, input, outcome, `the problem's case ${testCase.name}`),
    growth: { exponent: null, rough: true, points: [] },
    hotLines: [],
  };
}
