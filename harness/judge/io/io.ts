import { readSignatures } from "../../build/function/signatures.js";
import type { FunctionSpec } from "../../build/function/types.js";
import type { BuildOptions } from "../../build/types.js";
import type { Comparison } from "../../compare/comparison.js";
import type { Measurement } from "../../exec/types.js";
import type { Case, Judging, Problem } from "../../problem/types.js";
import { mapValues } from "../../support/collections.js";
import type { Check } from "../checkers/protocols.js";

/** What tells whether an output is right: the checkers or, where there are none, the comparison. */
interface OutputCheck {
  comparison: Comparison;
  checkers: Judging[];
  /** For the checkers and the interactor. */
  args: string[];
  checkerLimits?: Problem["checkerLimits"];
}

/**
 * How a problem calls a program. It is plain data and is used whole, as the key of stored results and as what workers
 * are sent, so a field that is added here counts in both.
 */
export type Io = OutputCheck & {
  /** The problem's own main programs, which are built together with a solution, and their other files. */
  drivers?: { file: string }[];
} & (
    | { kind: "stdio" }
    | { kind: "function"; function: FunctionSpec }
    /** Standard input and output still serve for whichever name is absent. */
    | { kind: "files"; inputFile?: string; outputFile?: string; allowStdio?: boolean }
    | { kind: "dialogue"; interactor: Judging }
    | { kind: "passes"; validator: Judging; most: number; isInteractive: boolean }
  );

/** All that the judge may know of a problem. */
export interface ProblemSpec
  extends Pick<Problem, "id" | "title" | "limits" | "cases" | "scoring" | "format" | "anyAnswer"> {
  io: Io;
}

export type ReadyProblem = Problem & ProblemSpec;

export function withIo(problem: Problem): ReadyProblem {
  const { comparison, checkers = [], checkerArgs: args = [], interactor, inputFile, outputFile, allowStdio } = problem;
  const check = {
    comparison,
    checkers,
    args,
    checkerLimits: problem.checkerLimits,
    drivers: problem.drivers?.map((file) => ({ file })),
  };
  if (problem.function) {
    const reference = problem.reference ? readSignatures(problem.reference, problem.function.name) : undefined;
    return { ...problem, io: { ...check, kind: "function", function: { ...problem.function, reference } } };
  }
  if (interactor && problem.passes)
    return { ...problem, io: { ...check, kind: "passes", validator: interactor, ...problem.passes } };
  if (interactor) return { ...problem, io: { ...check, kind: "dialogue", interactor } };
  if (inputFile || outputFile)
    return { ...problem, io: { ...check, kind: "files", inputFile, outputFile, allowStdio } };
  return { ...problem, io: { ...check, kind: "stdio" } };
}

/** What a solution is built with, so that it can be called in this way. */
export function callingOf(io: Io): Pick<BuildOptions, "function" | "drivers"> {
  return { function: io.kind === "function" ? io.function : undefined, drivers: io.drivers?.map(({ file }) => file) };
}

/** The same value with each program in it replaced. A program is any object with a `file`, at any depth. */
export function mapPrograms<T>(value: T, replace: (program: Judging) => unknown): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapPrograms(item, replace)) as T;
  if ("file" in value) return replace(value as unknown as Judging) as T;
  return mapValues(value as Record<string, unknown>, (inner) => mapPrograms(inner, replace)) as T;
}

/** What the rest of the harness needs to know of each kind. */
export interface IoTraits {
  /** A run gives an output, which an answer can be made from or compared with. */
  hasOutput: boolean;
  /** It needs nothing in its folder, so the launcher can run it many times in a row. */
  runsInSeries: boolean;
  /** What the warm engine must stand in for, where it can. */
  warm?: { inputFile?: string };
}

export function traitsOf(io: Io): IoTraits {
  switch (io.kind) {
    case "stdio":
    case "function":
      return { hasOutput: true, runsInSeries: true, warm: {} };
    case "files":
      return { hasOutput: true, runsInSeries: false, warm: io.outputFile ? undefined : { inputFile: io.inputFile } };
    case "dialogue":
    case "passes":
      return { hasOutput: false, runsInSeries: false };
  }
}

/** A case as one run needs it. Its files are clean. Without an answer, the output is not checked. */
export type CaseData = Omit<Case, "name" | "kind" | "answer"> & { answer?: string };

/** What came of calling a program once. */
export interface Call {
  measured: Measurement;
  /** The file of its output, until the slot's next run. */
  output?: string;
  /** The folder that it ran in, for as long. */
  folder?: string;
  /** Present where the call itself showed whether the program is right. */
  check?: Check;
  /** `endedFirst` if the interactor gave its verdict while the program still ran. */
  dialogue?: { endedFirst: boolean; transcript: string };
}
