import type { Difference } from "../compare/difference.js";
import type { LimitName } from "../exec/types.js";
import type { Verdict } from "../problem/expectation.js";
import type { Limits } from "../problem/types.js";
import type { Excerpt } from "../support/text.js";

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
  /** In a function problem, that input as a call: `f([1,2], 3)`. Long values are cut. */
  call?: string;
  difference?: Difference;
  /** So near the time limit that another run might fall on the other side. */
  closeCall?: boolean;
  /** The share of the case's worth that a checker gave, from 0 to 1. */
  credit?: number;
  /** The points that a checker gave outright. */
  points?: number;
  /** The start of the output, on a failed sample or where there is no `difference`; where a checker failed it, the answer's too. */
  output?: Excerpt;
  answer?: Excerpt;
  /** Of a failed dialogue: `>` is the solution's line, `<` the judge's. */
  transcript?: string;
  /** The machine may have had a part in it, as when the judge did not send the signal that killed it. It is not stored. */
  transient?: boolean;
  /** For JE: the output differs from the answer, and the statement allows several. */
  undecided?: boolean;
  /** A JE, as the solution uses something that its site supplies and tsjudge does not. */
  unsupported?: boolean;
  /** Reused from an earlier run. */
  cached?: boolean;
}

export interface GroupResult {
  name: string;
  verdict: Verdict;
  score: number;
  maxScore: number;
  /** A group that it depends on and that did not pass. */
  unmet?: string;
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
  sandboxed: boolean;
  /** Absent after JE, and where it depends on cases that did not run. */
  score?: number;
  maxScore?: number;
  groups?: GroupResult[];
  /** For CE: the compiler was stopped or crashed, so the result is not stored. */
  transient?: boolean;
  /** Nothing had to be run. */
  cached: boolean;
  /** The cases that ran, in case order. */
  cases: CaseResult[];
  totalCases: number;
  /** The path of the failing input, where it is large and the problem has a format to shrink it with. */
  shrinkable?: string;
}

export type JudgeEvent =
  | { type: "start"; problem: string; title: string; limits: Limits; cases: string[] }
  /** The case that `first` named, ahead of its turn. It is reported again in its turn. */
  | { type: "early"; result: CaseResult }
  /** Cases are reported in case order. */
  | { type: "case"; result: CaseResult };
