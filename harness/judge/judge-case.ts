import type { Case } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";
import { readHead } from "../support/files.js";
import { MIB } from "../support/text.js";
import { type Attempt, attempt, type Runnable } from "./attempt.js";
import { checkRuntime } from "./runtime-check.js";
import type { CaseResult } from "./types.js";
import { deservesSecondTry, stoppingPoints } from "./verdict.js";

const GLANCE_MS = 120;
const KEPT_OUTPUT_BYTES = 16 * MIB;

export interface CaseOptions {
  signal?: AbortSignal;
  keepOutput?: (text: string) => void;
  /** Stop the run after this much CPU time, and never repeat it. */
  stopMs?: number;
}

/** Judges one case. A close call on time is repeated with the machine to itself, and that run counts. */
export function judgeCase(
  session: Session,
  runnable: Runnable,
  one: Case,
  options: CaseOptions = {},
): Promise<CaseResult> {
  return orJudgeError(one, async () => {
    const first = await attemptCase(session, runnable, one, options);
    if (first.result.verdict === "RE") await checkRuntime(session, runnable.built.program.language);
    if (first.result.verdict !== "TLE" || options.stopMs || !deservesSecondTry(first.measured, runnable.limits))
      return first.result;
    return { ...(await attemptCase(session, runnable, one, { ...options, alone: true })).result, closeCall: true };
  });
}

/** Runs a case for a small part of the time limit. Undefined if it did not finish in that. */
export async function glanceAt(
  session: Session,
  runnable: Runnable,
  one: Case,
  options: CaseOptions,
): Promise<CaseResult | undefined> {
  const result = await judgeCase(session, runnable, one, {
    ...options,
    stopMs: Math.max(GLANCE_MS, runnable.limits.timeMs / 10),
  });
  return result.verdict === "TLE" ? undefined : result;
}

function attemptCase(
  { executor, files }: Session,
  runnable: Runnable,
  one: Case,
  options: CaseOptions & { alone?: boolean },
): Promise<Attempt> {
  const clean = {
    ...one,
    input: runnable.readsInPlace ? files.inputInPlace(one.input) : files.input(one.input),
    answer: files.answer(one.answer),
  };
  return executor.withSlot(async (slot) => {
    const made = await attempt(slot, runnable, clean, {
      ...stoppingPoints(runnable.limits),
      ...(options.stopMs && { cpuMs: options.stopMs }),
    });
    if (made.output)
      options.keepOutput?.(readHead(made.output, Math.min(made.measured.outputBytes, KEPT_OUTPUT_BYTES)).toString());
    return made;
  }, options);
}

async function orJudgeError<T>({ name }: Case, work: () => Promise<T>): Promise<T | CaseResult> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { name, verdict: "JE", cpuMs: null, wallMs: null, peakBytes: null, message: error.message };
  }
}
