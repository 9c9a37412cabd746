import type { Comparison } from "../compare/comparison.js";
import type { Manifest } from "./generated/manifest.js";

/** An input and its answer, both files. */
export interface Case {
  /** Unique in its problem. A sample's starts with `sample`. */
  name: string;
  input: string;
  answer: string;
  /** `own` is a case that the user added, or that a search saved. */
  kind: "sample" | "test" | "own";
  group?: string;
}

export interface Limits {
  timeMs: number;
  memoryMiB: number;
  outputMiB: number;
}

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryMiB: 256, outputMiB: 64 };

/** A problem, whatever layout it was read from. Every path is absolute. */
export interface Problem {
  id: string;
  title: string;
  tags: string[];
  folder: string;
  limits: Limits;
  comparison: Comparison;
  /** In judging order. */
  cases: Case[];
  inputFile?: string;
  format?: string;
  /** @internal */
  manifest?: Manifest;
  reference?: string;
  brute?: string;
  /** Where its solutions are kept. */
  solutionsFolder?: string;
  /** Where the user's own cases are kept. */
  ownCasesFolder: string;
}

/** Settings that take the place of the problem's own. */
export interface ProblemOverrides {
  timeLimitMs?: number;
  memoryLimitMiB?: number;
  outputLimitMiB?: number;
  /** `lines`, `tokens`, `exact` or `float:1e-6`. */
  compare?: string;
  /** A name under which the solution also finds the input. */
  inputFile?: string;
  samplesOnly?: boolean;
}
