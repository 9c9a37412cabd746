import { traceToSource } from "../build/trace.js";
import type { Built } from "../build/types.js";
import type { Measurement } from "../exec/types.js";
import type { Case } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";
import { excerptOf, readHead, statOf } from "../support/files.js";
import { MIB } from "../support/text.js";
import { type Attempt, attempt, type Runnable } from "./attempt.js";
import { hintFor } from "./hints.js";
import { callerFor } from "./io/caller.js";
import type { ProblemSpec } from "./io/io.js";
import { limitsFor, stoppingPoints } from "./limits.js";
import { checkRuntime } from "./runtime-check.js";
import { checkPoints } from "./score.js";
import type { CaseResult } from "./types.js";
import { deservesSecondTry, isCloseCall } from "./verdict.js";

const BRIEF_MS = 120;
const KEPT_OUTPUT_BYTES = 16 * MIB;
const SAMPLE_OUTPUT_BYTES = 8192;

/** A solution on a problem. */
export interface Judgeable extends Runnable {
  problem: ProblemSpec;
  /** It gets each case's own input file instead of a copy. That is safe for the user's own program in the sandbox. */
  readsInPlace?: boolean;
}

export interface CaseOptions {
  signal?: AbortSignal;
  keepOutput?: (text: string) => void;
  /** Stop the run after this much CPU time, and never repeat it. */
  stopMs?: number;
}

/** The solution as it is held to the problem's limits, with its language's allowance. */
export async function judgeableFor(session: Session, problem: ProblemSpec, built: Built): Promise<Judgeable> {
  const limits = limitsFor(problem.limits, session.builder.languages[built.program.language]!);
  return { built, problem, limits, caller: await callerFor(session, problem) };
}

/** Judges one case. A close call on time is repeated with the machine to itself, and that run counts. */
export async function judgeCase(
  session: Session,
  solution: Judgeable,
  testCase: Case,
  options: CaseOptions = {},
): Promise<CaseResult> {
  try {
    const [result, measured] = await runCase(session, solution, testCase, options);
    if (result.verdict === "RE") await checkRuntime(session.builder, solution.built.program.language);
    if (result.verdict !== "TLE" || options.stopMs || !deservesSecondTry(measured, solution.limits)) return result;
    const [repeated] = await runCase(session, solution, testCase, { ...options, alone: true });
    return { ...repeated, closeCall: true };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { name: testCase.name, verdict: "JE", cpuMs: null, wallMs: null, peakBytes: null, message: error.message };
  }
}

/** Runs a case for a small part of the time limit. Undefined if it did not finish in that. */
export async function judgeBriefly(
  session: Session,
  solution: Judgeable,
  testCase: Case,
  options: CaseOptions,
): Promise<CaseResult | undefined> {
  const stopMs = Math.max(BRIEF_MS, solution.limits.timeMs / 10);
  const result = await judgeCase(session, solution, testCase, { ...options, stopMs });
  return result.verdict === "TLE" ? undefined : result;
}

function runCase(
  { executor, files }: Session,
  solution: Judgeable,
  testCase: Case,
  options: CaseOptions & { alone?: boolean },
): Promise<[CaseResult, Measurement]> {
  const input = solution.readsInPlace ? files.inputInPlace(testCase.input) : files.input(testCase.input);
  const clean = { ...testCase, input, answer: files.answer(testCase.answer) };
  const stops = { ...stoppingPoints(solution.limits), ...(options.stopMs && { cpuMs: options.stopMs }) };
  return executor.withSlot(async (slot) => {
    const made = await attempt(slot, { ...solution, stops }, clean);
    const { output, measured } = made;
    if (output) options.keepOutput?.(readHead(output, Math.min(measured.outputBytes, KEPT_OUTPUT_BYTES)).toString());
    return [checkPoints(solution.problem, describeAttempt(made, solution, clean, Boolean(slot.sandbox))), measured];
  }, options);
}

/** An attempt as it is reported. What a failure shows is read now, as the slot's next run overwrites it. */
function describeAttempt(made: Attempt, { built, limits }: Judgeable, testCase: Case, confined: boolean): CaseResult {
  const { measured, output, dialogue } = made;
  const { verdict, ...reasons } = made.decision;
  if (verdict === "RE" && !statOf(built.program.script?.file ?? built.folder))
    throw new JudgeError("The cache was cleared while the solution was being judged. Run the command again.");
  const tenths = (ms: number): number => Math.round(ms * 10) / 10;
  const { cpuMs, wallMs, peakBytes, stderr } = measured;
  const figures = { cpuMs: cpuMs === null ? null : tenths(cpuMs), wallMs: tenths(wallMs), peakBytes };
  const result: CaseResult = { name: testCase.name, verdict, ...figures, ...reasons };
  if (stderr) result.stderr = traceToSource(built, stderr);
  if (isCloseCall(measured, limits)) result.closeCall = true;
  if (verdict === "AC") return result;

  const hint = verdict === "RE" && hintFor(stderr, confined);
  if (hint) result.message += `. ${hint}`;
  result.input = excerptOf(testCase.input);
  if (!output) return { ...result, transcript: dialogue?.transcript };
  if (verdict === "WA" && !result.difference)
    Object.assign(result, { output: excerptOf(output), answer: excerptOf(testCase.answer) });
  if (testCase.kind === "sample") result.output = excerptOf(output, SAMPLE_OUTPUT_BYTES);
  return result;
}
