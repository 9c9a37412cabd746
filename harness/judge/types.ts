import type { Difference } from "../compare/difference.js";
import type { LimitName } from "../exec/types.js";
import type { Limits } from "../problem/types.js";
import type { Excerpt } from "../support/text.js";

export const VERDICTS = ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"] as const;

/** JE is a fault of the problem or the harness, and is never charged to a solution. */
export type Verdict = (typeof VERDICTS)[number];

/** A solution on one case. A figure that was not measured is null. */
export interface CaseResult {
  name: string;
  verdict: Verdict;
  cpuMs: number | null;
  wallMs: number | null;
  peakBytes: number | null;
  /** Why it is not AC. */
  message?: string;
  stderr?: string;
  /** The start of the input, where the case failed. */
  input?: Excerpt;
  difference?: Difference;
  /** So near the time limit that another run might fall on the other side. */
  closeCall?: boolean;
}

/** A solution on a problem. */
export interface Judgement {
  /** That of the first failing case, in case order. */
  verdict: Verdict;
  /** The compiler's words for CE, the cause for JE. */
  message?: string;
  problem: string;
  language: string;
  /** With the language's allowance. */
  limits: Limits;
  /** The limits that this machine could hold the solution to. */
  enforced: LimitName[];
  /** The cases that ran, in case order. */
  cases: CaseResult[];
  totalCases: number;
  /** The path of the failing input, where it is large and the problem has a format to shrink it with. */
  shrinkable?: string;
}

export type JudgeEvent =
  | { type: "start"; problem: string; title: string; limits: Limits; cases: string[] }
  /** Cases are reported in case order. */
  | { type: "case"; result: CaseResult };
