import type { UnreachedBound } from "../format/reach.js";
import type { Verdict } from "../problem/expectation.js";
import type { CommonOptions } from "../session/options.js";

/** A wrong program that the tests accept, with the smallest input that shows it. */
export interface Exposure {
  solution: string;
  /** Absent for a solution that is marked as wrong, and passes as it is. */
  mutation?: { kind: string; line: number; before: string; after: string };
  verdict: Verdict;
  input: string;
  expected: string;
  actual: string;
}

export interface TimeMargin {
  limitMs: number;
  slowestAccepted?: { solution: string; case: string; ms: number };
  /** With `atLeast`, it was stopped there. */
  fastestTooSlow?: { solution: string; ms: number; atLeast: boolean };
  suggestedMs?: number;
  reasoning: string;
}

export interface Audit {
  problem: string;
  seed: number;
  /** No wrong program is accepted, and the checker accepts no nonsense. */
  ok: boolean;
  /** `unexamined` are those of `undecided` that there was no time for. */
  mutants: { total: number; killed: number; exposed: number; undecided: number; unexamined: number };
  exposures: Exposure[];
  /** Solutions that are expected to fail, and pass every case. */
  uncaught: { solution: string }[];
  unreachedBounds: UnreachedBound[];
  duplicates: string[][];
  /** Wrong solutions that only one case catches. */
  fragile: { solution: string; case: string }[];
  timeMargin: TimeMargin;
  checkerAccepts: { case: string; output: "empty" | "truncated" | "garbled" }[];
  /** The inputs that `fix` wrote. */
  saved: string[];
  /** Whether time ran out before all was looked at. */
  cutShort: boolean;
  /** The solutions, of those that are expected to fail, that there was no time for. */
  unexamined: { solution: string }[];
  elapsedMs: number;
}

export type AuditEvent =
  | { type: "start"; seed: number }
  | { type: "step"; step: "solutions" | "mutants" | "wrong solutions" | "fix"; done: number; total: number };

export interface AuditOptions extends CommonOptions {
  /** Save a few cases that reject every exposed program. */
  fix?: boolean;
  /** Default: two minutes. */
  timeMs?: number;
  seed?: number;
  /** A generator, for a problem without a format. */
  generator?: string;
  onEvent?: (event: AuditEvent) => void;
}
