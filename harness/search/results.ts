import type { CaseResult } from "../judge/types.js";
import type { Verdict } from "../problem/expectation.js";
import type { Problem, SavedCase } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";

/** An input that a solution fails on, confirmed in a real process. */
export interface Counterexample {
  verdict: Verdict;
  input: string;
  /** In a function problem, the input as a call: `f([1,2], 3)`. */
  call?: string;
  expected: string;
  /** Cut at 16 MiB. */
  actual: string;
  /** Why it fails. For CE, the compiler's words. */
  message?: string;
  stderr?: string;
  transcript?: string;
  difference?: CaseResult["difference"];
  /** The path of the program that gave `expected`, or of the case's answer. */
  oracle?: string;
  /** The size of the input before it was shrunk. */
  originalBytes: number;
  /** `stopped` is by the budget or an interruption; `unavailable` is where no edit is known to be valid. */
  shrinking: "complete" | "stopped" | "unavailable";
  saved?: SavedCase;
  /** The input does not fail every time. */
  flaky?: true;
  /** For a flaky one: how often it failed in real processes. */
  repeats?: Repeats;
  /** The name of the problem's case that failed, before any shrinking. */
  case?: string;
  /** Present if it was shrunk with no format, within what this many of the generator's inputs have in common. `saved` is then the input as the generator made it. */
  learntFrom?: number;
  /** It was found among the inputs designed to be costly or extreme, and not in a round. */
  designed?: true;
  /** How the input was made, in words, where it is too large to read. */
  recipe?: string;
}

export interface Repeats {
  runs: number;
  failures: number;
}

/** Something that a search without a finding does not speak for. */
export interface Unreached {
  kind: "maximum" | "condition" | "answer" | "input" | "lines" | "cases" | "designs" | "limit";
  message: string;
}

export type StressEvent =
  | { type: "start"; seed: number }
  | { type: "search"; rounds: number; elapsedMs: number; largestInputBytes: number }
  | { type: "shrink"; bytes: number; tried: number };

export interface ShrinkOptions extends CommonOptions {
  problem?: string | Problem;
  /** The program to trust. Default: the problem's brute force and reference. */
  against?: string;
  /** Add the counterexample to the problem's own cases. An input from a drafted format may not be valid. Default: false. */
  save?: boolean | "unless-drafted";
  /** The shrinker's budget. Default: 20 s. */
  shrinkTimeMs?: number;
  /** Use the warm engines, for TypeScript, JavaScript, C, C++ and Python. Default: true. */
  warm?: boolean;
  /** Stops the work early. The call then resolves with the best so far, rather than rejecting. */
  signal?: AbortSignal;
  onEvent?: (event: StressEvent) => void;
}

export interface StressOptions extends ShrinkOptions {
  /** A generator in any language, given a seed as its first argument. Default: the problem's format. */
  generator?: string;
  /** Default: 10 s, or no limit if `rounds` is given. */
  timeMs?: number;
  rounds?: number;
  /** Default: a new one. */
  seed?: number;
  /** Keep inputs from the format to about this many elements. */
  maxSize?: number;
  /** Steer the rounds by what earlier ones did. Without it there are more rounds, and fewer bugs are found. Default: true. */
  guide?: boolean;
}

export interface ShrinkResult {
  elapsedMs: number;
  interrupted: boolean;
  found: Counterexample | null;
}

export interface StressResult extends ShrinkResult {
  seed: number;
  /** There was no format.ts, so the inputs follow `assumptions`, which were made from the signature and the cases. */
  drafted: boolean;
  assumptions?: string[];
  rounds: number;
  /** The part of `elapsedMs` that went on rounds. */
  searchMs: number;
  coverage: Omit<Coverage, "rounds">;
}

export interface Coverage {
  /** Inputs that went through both programs and were compared. */
  rounds: number;
  /** Inputs too slow for every oracle, which were run only for crashes and hangs. */
  uncompared: number;
  largestInputBytes: number;
  /** Whether an input of the largest size that the format allows was compared. */
  reachedMaximum: boolean;
  /** Warm results that were checked against a real process. */
  spotChecks: number;
  /** Rounds by the oracle's path. */
  oracles: Record<string, number>;
  /** The problem's own cases that were tried first. They are not rounds. */
  cases: number;
  /** Inputs that were designed to be costly or extreme, and compared. They are not rounds. */
  largeInputs: number;
  unreached: Unreached[];
}
