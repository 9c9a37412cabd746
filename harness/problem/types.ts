import type { FunctionSpec } from "../build/function/types.js";
import type { Comparison } from "../compare/comparison.js";
import type { Expectation } from "./expectation.js";
import type { Manifest } from "./manifest.js";

/** An input and its answer, both files. */
export interface Case {
  /** Unique in its problem. A sample's starts with `sample`. */
  name: string;
  input: string;
  answer: string;
  /** `own` is a case that the user added, or that a search saved. */
  kind: "sample" | "test" | "own";
  /** The folder of tests/ that it lies in. */
  group?: string;
  /** What it is worth, where its group does not decide that. */
  points?: number;
  /** In place of the problem's. */
  comparison?: Comparison;
  checkerArgs?: string[];
  /** For the solution's command line. */
  args?: string[];
  /** Files for the solution's folder, by the name that they get there. */
  files?: Record<string, string>;
}

/** Cases, or other groups, that are scored together. */
export interface Group {
  name: string;
  /** `all` gives its points only if every part passes; the others combine the parts' scores. */
  rule: "all" | "sum" | "min" | "avg" | "max";
  /** The most that it can give. */
  points: number;
  /** What one of its cases is worth. */
  casePoints: number;
  cases: string[];
  groups: Group[];
  /** Groups that must pass for this one to score. */
  dependsOn: string[];
  /** The rest are for ICPC packages. An unbounded group's cases are worth what the validator says. */
  unbounded?: boolean;
  alwaysPasses?: boolean;
  stopsAtFailure?: boolean;
  passesWithAny?: boolean;
  failedCasePoints?: number;
  /** The scores that it may give. Any other is the problem's fault. */
  range?: [min: number | null, max: number | null];
}

export const PROTOCOLS = ["tsjudge", "testlib", "icpc", "boj"] as const;

/** How a checker or an interactor is called, and how it gives its verdict. */
export type Protocol = (typeof PROTOCOLS)[number];

/** A checker or an interactor. */
export interface Judging {
  file: string;
  protocol: Protocol;
  companions?: string[];
  includes?: string[];
  /** `file` is a script called build or run, and `companions` are the other files of its folder. */
  hasShellScripts?: boolean;
  /** A testlib checker's points are a percentage of the case's. */
  givesPercent?: boolean;
}

export interface Solution {
  file: string;
  /** More source files of the same program. */
  companions?: string[];
  /** What its package expects of it. Default: its `@expect` comment. */
  expectation?: Expectation;
  /** What to call it, where its path would mean nothing to the user. */
  label?: string;
  /** @internal The package's own file, where `file` is a copy with constants filled in. */
  original?: string;
  /** Why it cannot be judged. */
  unsupported?: string;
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
  /** Absent: every case is worth the same, and all together 100. */
  scoring?: Group;
  checkers?: Judging[];
  checkerArgs?: string[];
  interactor?: Judging;
  /** The solution is run again for as long as `interactor` gives it another input. Unless interactive, that only sees each output. */
  passes?: { most: number; isInteractive: boolean };
  /** For the checkers and the interactor, where they get more than usual. */
  checkerLimits?: Pick<Limits, "timeMs" | "memoryMiB">;
  /** The function or class that solutions define, in place of reading stdin. */
  function?: Omit<FunctionSpec, "reference">;
  /** The problem's own main programs, which are built together with a solution, and their other files. */
  drivers?: string[];
  /** What it lacks before anything can be judged on it. */
  unfinished?: string;
  /** How to work the time limit out from solutions, for a package that states none. */
  derivedTimeLimit?: { from: (Solution & { timedCases: string[] })[]; factor: number; stepMs: number };
  /** Solutions that came in its package. */
  solutions?: Solution[];
  inputFile?: string;
  outputFile?: string;
  allowStdio?: boolean;
  format?: string;
  /** The file that states it. */
  statement?: string;
  /** The statement allows several answers and there is no checker, so an output that differs may be right. */
  anyAnswer?: boolean;
  /** Inputs that lie beside a solution and have no answer. */
  inputsOnly?: string[];
  /** @internal The solution that it was read for, in a solver's folder. */
  source?: string;
  /** @internal Where its format would be, in a folder of several problems. */
  placeForFormat?: string;
  /** @internal What was assumed in reading it, for the user to check. */
  guess?: string;
  /** @internal What it has that is not honoured, or that looks like a slip. */
  notes?: string[];
  /** @internal What makes its generated cases its own. */
  seed?: string;
  /** @internal What to do if it has no cases. */
  wayToCases?: string;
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
  /** Call the function or class of this name, with each line of a case as an argument. */
  function?: string;
  /** `lines`, `tokens`, `exact`, `unordered` or `float:1e-6`. It also takes the place of a checker. */
  compare?: string;
  /** A name under which the solution also finds the input. */
  inputFile?: string;
  /** The file that the solution writes, in place of stdout. */
  outputFile?: string;
  /** A solution that writes no `outputFile` is judged by its stdout. */
  allowStdio?: boolean;
  samplesOnly?: boolean;
}

export interface SavedCase {
  /** The input's path. */
  file: string;
  /** False if the same input was there already. */
  isNew: boolean;
}
