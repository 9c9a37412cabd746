// What the harness and a warm process say to each other.

import type { ProgramInput } from "../types.js";

/** The warm process keeps the number of its current run at the start of its stdout, or this while it waits. */
export const IDLE = -1;

/** Added to the number of a run, it stands for that run or one that started within a moment of it. */
export const APPROXIMATE_RUN = 2 ** 30;

/** How many levels a feature can have. */
export const FEATURE_LEVELS = 110;

/** Asks for a run's new features, in a round of the search with this number; or for its cost, up to a limit. */
export type ProbeRequest = { search: number; round: number } | { mostSteps: number };

export interface ProbedInput extends ProgramInput {
  probe?: ProbeRequest;
}

/** A program is loaded in up to three forms: as it is, and instrumented for each kind of request. */
export type Form = "plain" | "features" | "cost";

export const formFor = ({ probe }: ProbedInput): Form => (!probe ? "plain" : "round" in probe ? "features" : "cost");

/** Something that a run did. */
export interface Feature {
  counter: number;
  /** 0: `level` is how often it was reached. 1 and 2: it is how narrowly a comparison missed, from below or from above. */
  side: number;
  level: number;
  operands?: [number, number];
}

export interface Trace {
  steps: number;
  features?: Feature[];
  /** By counter. */
  counts?: number[];
  /** With `counts`. Unlike the run's own time, it leaves out any wait for a core. */
  cpuMs?: number;
  /** It was stopped at its limit of steps, so its output means nothing. */
  unfinished?: boolean;
}

export interface WarmScript {
  code: string;
  /** How many counters it has, if it is instrumented. */
  counters?: number;
  isModule: boolean;
  /** What the program would find in a real process. */
  path: string;
  execArgv: string[];
  inputFile: string | undefined;
  outputBytes: number;
  wallMs: number;
  /** A run that takes the process past this size is reported as `nearMemoryLimit`. */
  warnBytes: number;
}

export interface Batch {
  inputs: ProbedInput[];
  /** The number of the first run. */
  first: number;
  /** After this long, reply with the runs done so far. */
  budgetMs: number;
}

export interface WarmRequest extends Batch {
  /** Replaces these forms of the program. */
  scripts: Partial<Record<Form, WarmScript>>;
  /** A new context for each run, rather than one for all. */
  fresh: boolean;
  /** Without it, a process that has made many quick runs marks only some, with `APPROXIMATE_RUN`. */
  marksEach?: boolean;
}

export interface WarmResult {
  output: string;
  status: number;
  /** A whole number is much quicker to write as JSON. */
  micros: number;
  /** The signal that would have ended it. */
  signal?: string;
  /** The name of an uncaught error or, from C and C++, the end of stderr. */
  thrown?: string;
  /** It would never have ended, it exhausted the process, or it wrote too much. */
  fault?: "hang" | "died" | "output";
  /** How many writes a real process would have made, if they are many. */
  writes?: number;
  /** It may need more memory than it is allowed. */
  nearMemoryLimit?: boolean;
  trace?: Trace;
}

export interface WarmReply {
  results: WarmResult[];
  /** Why each run now needs a new context. The results are good. */
  needsFresh?: string;
  /** Why only a real process will do. The results are void. */
  needsReal?: string;
}
