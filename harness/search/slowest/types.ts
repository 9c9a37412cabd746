import type { Verdict } from "../../problem/expectation.js";
import type { Problem, SavedCase } from "../../problem/types.js";
import type { CommonOptions } from "../../session/options.js";

export interface SlowestOptions extends CommonOptions {
  problem?: string | Problem;
  /** How long to search. Measuring the result takes a few runs more. Default: 10 s. */
  timeMs?: number;
  /** Default: a new one. */
  seed?: number;
  /** Write the input to a file in the problem's folder. Default: false. */
  save?: boolean;
  /** Ends the search early. The call then resolves with the best so far, if there is any. */
  signal?: AbortSignal;
  onEvent?: (event: SlowestEvent) => void;
}

export type SlowestEvent =
  | { type: "start"; seed: number }
  | { type: "search"; tried: number; cpuMs: number }
  | { type: "measure"; size: number };

/** One run of the slowest design, at about this many elements. */
export interface GrowthPoint {
  size: number;
  cpuMs: number;
  /** It was stopped for its time, so it needs more than `cpuMs`. */
  stopped?: true;
}

export interface HotLine {
  file: string;
  line: number;
  /** Of all counted steps, from 0 to 1. */
  share: number;
  text: string;
}

export interface SlowestResult {
  seed: number;
  elapsedMs: number;
  interrupted: boolean;
  /** How many inputs were run. */
  tried: number;
  /** Known designs that there was no time for, so a slower input may well exist. */
  designsLeft: number;
  /** The problem's cases that were not run, for want of time or as they are not generated yet. */
  casesLeft: number;
  timeLimitMs: number;
  slowest: {
    /** AC says that it ended within the limits. Its output is not checked. */
    verdict: Verdict;
    cpuMs: number;
    bytes: number;
    input: string;
    /** How the input was made, in words. */
    recipe: string;
    /** Why it is smaller than the format allows, if it is. */
    shortfall?: string;
    /** Why it is not AC. */
    message?: string;
    stderr?: string;
    saved?: SavedCase;
  };
  growth: {
    /** Time is about size to this power. Null if the runs were too few or too short to tell. */
    exponent: number | null;
    /** The runs were so short that noise may have decided the exponent. */
    rough: boolean;
    points: GrowthPoint[];
    /** For a run that was stopped: how long it would take if its exponent did not rise any further. */
    projectedMs?: number;
  };
  /** For JavaScript and TypeScript. */
  hotLines: HotLine[];
}
