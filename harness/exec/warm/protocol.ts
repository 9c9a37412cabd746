// What the harness and a warm process say to each other.

import type { ProgramInput } from "../types.js";

/** The warm process keeps the number of its current run at the start of its stdout, or this while it waits. */
export const IDLE = -1;

export interface WarmScript {
  code: string;
  isModule: boolean;
  /** What the program would find in a real process. */
  path: string;
  execArgv: string[];
  inputFile: string | undefined;
  outputBytes: number;
  wallMs: number;
}

export interface WarmRequest {
  /** Replaces the program. */
  script?: WarmScript;
  /** A new context for each run, rather than one for all. */
  fresh: boolean;
  inputs: ProgramInput[];
  /** The number of the first run. */
  first: number;
  /** After this long, reply with the runs done so far. */
  budgetMs: number;
}

export interface WarmResult {
  output: string;
  status: number;
  /** A whole number is much quicker to write as JSON. */
  micros: number;
  /** The name of an uncaught error. */
  thrown?: string;
  /** It would never have ended, it exhausted the process, or it wrote too much. */
  fault?: "hang" | "died" | "output";
}

export interface WarmReply {
  results: WarmResult[];
  /** Why each run now needs a new context. The results are good. */
  needsFresh?: string;
  /** Why only a real process will do. The results are void. */
  needsReal?: string;
}
