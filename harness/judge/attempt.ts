import { traceToSource } from "../build/trace.js";
import type { Built } from "../build/types.js";
import { findDifference } from "../compare/difference.js";
import type { Slot } from "../exec/slot.js";
import type { Measurement, RunLimits } from "../exec/types.js";
import { runOnInput } from "../problem/trusted-runs.js";
import type { Limits, Problem } from "../problem/types.js";
import { excerptOf } from "../support/text.js";
import { hintFor } from "./hints.js";
import type { CaseResult } from "./types.js";
import { type Decision, decideVerdict, isCloseCall, stoppingPoints } from "./verdict.js";

/** A built solution and what it is held to. */
export interface Contestant {
  built: Built;
  problem: Problem;
  limits: Limits;
}

/** Clean files, ready for a program to read. */
export interface CaseData {
  name: string;
  input: string;
  answer: string;
}

export interface Attempt {
  result: CaseResult;
  measured: Measurement;
  /** The file of its output, until the slot's next run. */
  output?: string;
}

/** One run on one case, and its verdict. */
export async function attempt(
  slot: Slot,
  contestant: Contestant,
  data: CaseData,
  stops: RunLimits = stoppingPoints(contestant.limits),
): Promise<Attempt> {
  const { built, problem, limits } = contestant;
  const { program } = built;
  const run = await runOnInput(slot, problem, { program, limits: stops, input: data.input });
  let decision = decideVerdict(run, limits, program);
  if (decision.verdict === "AC") {
    const difference = findDifference({ file: run.output }, { file: data.answer }, problem.comparison);
    if (difference) {
      const message = `line ${difference.line}, column ${difference.column}: ${difference.summary}`;
      decision = decideVerdict(run, limits, { check: { verdict: "WA", message, difference } });
    }
  }
  return { result: describeResult(contestant, data, run, decision), measured: run, output: run.output };
}

function describeResult(
  { built, limits }: Contestant,
  data: CaseData,
  measured: Measurement,
  decision: Decision,
): CaseResult {
  const { verdict, ...reasons } = decision;
  const tenths = (ms: number): number => Math.round(ms * 10) / 10;
  const result: CaseResult = {
    name: data.name,
    verdict,
    cpuMs: measured.cpuMs === null ? null : tenths(measured.cpuMs),
    wallMs: tenths(measured.wallMs),
    peakBytes: measured.peakBytes,
    ...reasons,
  };
  const hint = verdict === "RE" ? hintFor(measured.stderr) : undefined;
  if (hint) result.message += `. ${hint}`;
  if (measured.stderr) result.stderr = traceToSource(built, measured.stderr);
  if (verdict !== "AC") result.input = excerptOf(data.input);
  if (isCloseCall(measured, limits)) result.closeCall = true;
  return result;
}
