import fs from "node:fs";
import { uncalledFunctionsIn } from "../build/function/signatures.js";
import { traceToSource } from "../build/trace.js";
import type { Built } from "../build/types.js";
import type { Case } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError, MachineError } from "../support/errors.js";
import { excerptOf, readHead } from "../support/files.js";
import { MIB } from "../support/text.js";
import { type Attempt, attempt, type Runnable } from "./attempt.js";
import { type Clues, hintsFor } from "./hints.js";
import { callerFor } from "./io/caller.js";
import { checkSupplied, describeFailedCall, NotSuppliedError } from "./io/function-call.js";
import type { ProblemSpec } from "./io/io.js";
import { limitsFor, stoppingPoints } from "./limits.js";
import { checkRuntime } from "./runtime-check.js";
import { checkPoints } from "./score.js";
import { isWorthTracing, traceFailure } from "./trace-failure.js";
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
  /** Asked before a failed case is run again to see what the sandbox refused it. Absent: it is not. */
  mayTrace?: () => boolean;
}

/** The solution as it is held to the problem's limits, with its language's allowance. */
export async function judgeableFor(session: Session, problem: ProblemSpec, built: Built): Promise<Judgeable> {
  const limits = limitsFor(problem.limits, session.solutionRow(built.program.language));
  return { built, problem, limits, caller: await callerFor(session, problem) };
}

/** Judges one case. Whatever the machine or the problem did wrong comes back as JE. */
export async function judgeCase(
  session: Session,
  solution: Judgeable,
  testCase: Case,
  options: CaseOptions = {},
): Promise<CaseResult> {
  try {
    const clean = cleanCase(session, solution, testCase);
    const run = await runOnceOrTwice(session, solution, clean, options);
    if (run.result.verdict === "AC") return run.result;
    const result = withCall(run.result, solution, clean);
    if (result.verdict === "JE") return result;
    if (mayBeRuntimesFault(solution, run)) await checkRuntime(session, solution.built.program.language, run.measured);
    const hints = hintsFor(await gatherClues(session, solution, clean, run, options));
    return hints.length > 0 ? { ...result, message: [result.message ?? [], ...hints].flat().join(". ") } : result;
  } catch (cause) {
    const error = session.executor.explain(cause);
    if (!(error instanceof JudgeError)) throw error;
    const unmeasured = { cpuMs: null, wallMs: null, peakBytes: null };
    return {
      name: testCase.name,
      verdict: "JE",
      ...unmeasured,
      message: error.message,
      ...(error instanceof NotSuppliedError && { unsupported: true }),
    };
  }
}

/** Throws JudgeError if a function cannot be called with this case. */
function withCall(result: CaseResult, { caller: { io }, built }: Judgeable, { input }: Case): CaseResult {
  if (io.kind !== "function") return result;
  // A reference that passes shows that the name is not the problem's.
  if (result.verdict === "RE" && !io.function.reference) checkSupplied(result.stderr);
  const [wrongCall] = result.difference?.path ?? [];
  // This line of stderr is written by build/function/runtime/main.ts and build/python/call_function.py.
  const last = Number(wrongCall ?? Number(/^In call (\d+), to /m.exec(result.stderr ?? "")?.[1]) - 1);
  const text = fs.readFileSync(input, "utf8");
  return {
    ...result,
    call: describeFailedCall(io.function, built.source, text, Number.isNaN(last) ? undefined : last),
  };
}

/** Runs a case for a small part of the time limit. Undefined if it did not finish in that. */
export async function judgeBriefly(
  session: Session,
  solution: Judgeable,
  testCase: Case,
  options: CaseOptions,
): Promise<CaseResult | undefined> {
  const stopMs = Math.max(BRIEF_MS, solution.limits.timeMs / 10);
  const result = await judgeCase(session, solution, testCase, { ...options, stopMs, mayTrace: undefined });
  return result.verdict === "TLE" ? undefined : result;
}

/** One run of a case, with what is read from its files before the slot's next run overwrites them. */
interface CaseRun extends Pick<Attempt, "measured" | "decision"> {
  result: CaseResult;
  written: string[];
}

function cleanCase({ files }: Session, { readsInPlace }: Judgeable, testCase: Case): Case {
  const input = readsInPlace ? files.inputInPlace(testCase.input) : files.input(testCase.input);
  return { ...testCase, input, answer: files.answer(testCase.answer) };
}

/** A run that is a close call on time, or that the machine may have spoilt, is repeated with nothing beside it. */
async function runOnceOrTwice(
  session: Session,
  solution: Judgeable,
  testCase: Case,
  options: CaseOptions,
): Promise<CaseRun> {
  const first = await runCase(session, solution, testCase, options).catch((error: unknown) => {
    if (!(error instanceof MachineError)) throw error;
  });
  const { verdict, transient } = first?.decision ?? {};
  const isClose = first && verdict === "TLE" && !options.stopMs && deservesSecondTry(first.measured, solution.limits);
  if (first && !isClose && !(verdict === "RE" && transient)) return first;
  const second = await runCase(session, solution, testCase, { ...options, alone: true });
  return isClose ? { ...second, result: { ...second.result, closeCall: true } } : second;
}

function runCase(
  { executor }: Session,
  solution: Judgeable,
  testCase: Case,
  options: CaseOptions & { alone?: boolean },
): Promise<CaseRun> {
  const stops = { ...stoppingPoints(solution.limits), ...(options.stopMs && { cpuMs: options.stopMs }) };
  return executor.withSlot(async (slot) => {
    const made = await attempt(slot, { ...solution, stops }, testCase);
    const { output, measured, decision } = made;
    if (output) options.keepOutput?.(readHead(output, Math.min(measured.outputBytes, KEPT_OUTPUT_BYTES)).toString());
    const result = checkPoints(solution.problem, describeAttempt(made, solution, testCase));
    return { result, measured, decision, written: filesWritten(made, solution, testCase) };
  }, options);
}

/** The files that a wrong run made in its folder, if it gave no output. */
function filesWritten(
  { decision, measured, folder }: Attempt,
  { caller: { io } }: Judgeable,
  { files = {} }: Case,
): string[] {
  if (decision.verdict !== "WA" || measured.outputBytes > 0 || !folder) return [];
  const named = [...Object.keys(files), ...(io.kind === "files" ? [io.inputFile, io.outputFile] : [])];
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isFile() && !named.includes(entry.name) ? entry.name : []));
}

function describeAttempt(made: Attempt, { built, limits, caller }: Judgeable, testCase: Case): CaseResult {
  const { measured, output, dialogue } = made;
  const { verdict, ...reasons } = made.decision;
  const tenths = (ms: number): number => Math.round(ms * 10) / 10;
  const { cpuMs, wallMs, peakBytes, stderr } = measured;
  const figures = { cpuMs: cpuMs === null ? null : tenths(cpuMs), wallMs: tenths(wallMs), peakBytes };
  const result: CaseResult = { name: testCase.name, verdict, ...figures, ...reasons };
  if (stderr) result.stderr = traceToSource(built, stderr);
  if (isCloseCall(measured, limits)) result.closeCall = true;
  if (verdict === "AC") return result;

  result.input = excerptOf(testCase.input);
  if (!output && caller.io.kind === "function") result.answer = excerptOf(testCase.answer);
  if (!output) return { ...result, transcript: dialogue?.transcript };
  if (verdict === "WA" && !result.difference) result.answer = excerptOf(testCase.answer);
  if (testCase.kind === "sample") result.output = excerptOf(output, SAMPLE_OUTPUT_BYTES);
  else if (!result.difference) result.output = excerptOf(output);
  return result;
}

/** Whether it crashed or hung, with no sign that it got as far as its own code. */
function mayBeRuntimesFault({ built }: Judgeable, { decision, measured: { ending, stderr } }: CaseRun): boolean {
  const { script } = built.program;
  if (ending.kind === "stopped" && ending.reason === "wall") return true;
  return decision.verdict === "RE" && !(script && stderr.includes(`${script.file}:`));
}

export function scriptClues({ built: { program }, limits: { memoryMiB } }: Judgeable): Clues["script"] {
  return program.script && { code: readHead(program.script.file, MIB).toString(), memoryMiB };
}

async function gatherClues(
  session: Session,
  solution: Judgeable,
  testCase: Case,
  { decision, measured, written }: CaseRun,
  { mayTrace, signal }: CaseOptions,
): Promise<Clues> {
  const { verdict, transient } = decision;
  const confined = Boolean(await session.executor.sandbox());
  // A crash that may be the machine's doing is always traced, as that can settle it.
  const isTraced =
    (verdict === "RE" && transient) || (confined && isWorthTracing(solution, decision, measured) && mayTrace?.());
  const failedCalls = isTraced ? await traceFailure(session, solution, testCase, decision, signal) : [];
  const { io } = solution.caller;
  const isSilent = verdict === "WA" && measured.outputBytes === 0 && io.kind === "stdio" && !io.drivers;
  const uncalled = isSilent ? uncalledFunctionsIn(solution.built.source) : [];
  const script = scriptClues(solution);
  return {
    ...(io.kind === "files" && io),
    script,
    uncalled,
    verdict,
    stderr: measured.stderr,
    confined,
    written,
    failedCalls,
  };
}
