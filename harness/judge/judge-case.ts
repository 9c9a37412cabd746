import type { Slot } from "../exec/slot.js";
import type { Case } from "../problem/types.js";
import { JudgeError } from "../support/errors.js";
import { type Attempt, attempt, type Contestant } from "./attempt.js";
import type { Session } from "./session.js";
import type { CaseResult } from "./types.js";
import { deservesSecondTry } from "./verdict.js";

/** Judges one case. A close call on time is repeated with the machine to itself, and that run counts. */
export async function judgeCase(
  session: Session,
  contestant: Contestant,
  one: Case,
  signal?: AbortSignal,
): Promise<CaseResult> {
  const { executor, files } = session;
  const run = (slot: Slot): Promise<Attempt> =>
    attempt(slot, contestant, { name: one.name, input: files.input(one.input), answer: files.answer(one.answer) });
  try {
    const first = await executor.withSlot(run, { signal });
    if (first.result.verdict !== "TLE" || !deservesSecondTry(first.measured, contestant.limits)) return first.result;
    const second = await executor.withSlot(run, { signal, alone: true });
    return { ...second.result, closeCall: true };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { name: one.name, verdict: "JE", cpuMs: null, wallMs: null, peakBytes: null, message: error.message };
  }
}
