import { traceToSource } from "../build/trace.js";
import type { Built } from "../build/types.js";
import type { Slot } from "../exec/slot.js";
import type { Measurement, RunLimits } from "../exec/types.js";
import type { Case, Limits, Problem } from "../problem/types.js";
import { JudgeError } from "../support/errors.js";
import { statOf } from "../support/files.js";
import { excerptOf } from "../support/text.js";
import { hintFor } from "./hints.js";
import type { Evaluator } from "./io/evaluator.js";
import { checkPoints } from "./score.js";
import { runOnInput } from "./trusted.js";
import type { CaseResult } from "./types.js";
import { type Decision, decideDialogue, decideVerdict, isCloseCall, stoppingPoints } from "./verdict.js";

const SAMPLE_OUTPUT_BYTES = 8192;

/** A built solution and what it is held to. */
export interface Runnable {
  built: Built;
  problem: Problem;
  limits: Limits;
  evaluator: Evaluator;
  /** It may be given the cases' own files, being the user's own and confined. */
  readsInPlace?: boolean;
}

export interface Attempt {
  result: CaseResult;
  measured: Measurement;
  /** The file of its output, until the slot's next run. */
  output?: string;
}

/** One run on one case, whose files are clean, and its verdict. */
export async function attempt(
  slot: Slot,
  runnable: Runnable,
  one: Case,
  stops: RunLimits = stoppingPoints(runnable.limits),
): Promise<Attempt> {
  const { built, problem, limits, evaluator } = runnable;
  const { program } = built;
  const request = { program, limits: stops, args: one.args, files: one.files };
  if (evaluator.interactor) {
    const interaction = await evaluator.interact(slot, request, one, one);
    const result = describeResult(
      slot,
      runnable,
      one,
      interaction.solution,
      decideDialogue(interaction, limits, program),
    );
    return {
      result: result.verdict === "AC" ? result : { ...result, transcript: interaction.transcript },
      measured: interaction.solution,
    };
  }

  const run = await runOnInput(slot, problem, { ...request, input: one.input });
  let decision = decideVerdict(run, limits, program);
  if (decision.verdict === "AC") {
    const check = run.missing
      ? { verdict: "WA" as const, message: `it wrote no ${run.missing}` }
      : await evaluator.check(slot, { ...one, output: run.output }, one);
    decision = decideVerdict(run, limits, { check });
  }
  const result = describeResult(slot, runnable, one, run, decision);
  if (result.verdict === "WA" && !result.difference)
    Object.assign(result, { output: excerptOf(run.output), answer: excerptOf(one.answer) });
  if (result.verdict !== "AC" && one.kind === "sample") result.output = excerptOf(run.output, SAMPLE_OUTPUT_BYTES);
  return { result, measured: run, output: run.output };
}

function describeResult(
  slot: Slot,
  { built, limits, problem }: Runnable,
  one: Case,
  measured: Measurement,
  { verdict, ...reasons }: Decision,
): CaseResult {
  if (verdict === "RE" && !statOf(built.program.script ?? built.folder)) {
    throw new JudgeError("The cache was cleared while the solution was being judged. Run the command again.");
  }
  const tenths = (ms: number): number => Math.round(ms * 10) / 10;
  const { cpuMs, wallMs, peakBytes, stderr } = measured;
  const result: CaseResult = {
    name: one.name,
    verdict,
    cpuMs: cpuMs === null ? null : tenths(cpuMs),
    wallMs: tenths(wallMs),
    peakBytes,
    ...reasons,
  };
  const hint = verdict === "RE" ? hintFor(stderr, Boolean(slot.sandbox)) : undefined;
  if (hint) result.message += `. ${hint}`;
  if (stderr) result.stderr = traceToSource(built, stderr);
  if (verdict !== "AC") result.input = excerptOf(one.input);
  if (isCloseCall(measured, limits)) result.closeCall = true;
  return checkPoints(problem, result);
}
