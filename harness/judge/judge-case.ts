import type { Slot } from "../exec/slot.js";
import type { Case } from "../problem/types.js";
import { JudgeError } from "../support/errors.js";
import { readHead } from "../support/files.js";
import { MIB } from "../support/text.js";
import { type Attempt, attempt, type Contestant } from "./attempt.js";
import type { Session } from "./session.js";
import type { CaseResult } from "./types.js";
import { deservesSecondTry } from "./verdict.js";

const KEPT_OUTPUT_BYTES = 16 * MIB;

export interface CaseOptions {
  signal?: AbortSignal;
  keepOutput?: (text: string) => void;
}

/** Judges one case. A close call on time is repeated with the machine to itself, and that run counts. */
export async function judgeCase(
  session: Session,
  contestant: Contestant,
  one: Case,
  { signal, keepOutput }: CaseOptions = {},
): Promise<CaseResult> {
  const { executor, files } = session;
  const run = async (slot: Slot): Promise<Attempt> => {
    const made = await attempt(slot, contestant, {
      name: one.name,
      input: files.input(one.input),
      answer: files.answer(one.answer),
    });
    if (made.output)
      keepOutput?.(readHead(made.output, Math.min(made.measured.outputBytes, KEPT_OUTPUT_BYTES)).toString());
    return made;
  };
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
