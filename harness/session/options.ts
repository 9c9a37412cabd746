import type { Profile } from "../build/language.js";
import type { ExecutorOptions } from "../exec/executor.js";
import type { ProblemOverrides } from "../problem/types.js";

/** What every function of the library accepts. */
export interface CommonOptions extends ExecutorOptions, ProblemOverrides {
  /** The folder that relative paths and the search for a workspace start from. */
  cwd?: string;
  /** Default: the TSJUDGE_CACHE variable, or else the user's cache folder. */
  cacheFolder?: string;
  /** Another judge's allowances and compiler flags. */
  profile?: Profile;
  /** Make type errors in TypeScript solutions CE. */
  typecheck?: boolean;
  /** Define ONLINE_JUDGE for solutions. Default: what tsjudge.json says, or else true. */
  onlineJudge?: boolean;
  /** Build C and C++ solutions with checks for memory errors and undefined behaviour, under wider limits. */
  sanitize?: boolean;
  /** Give JavaScript and TypeScript only the stack that Node has by default, as some judges do. */
  nodeStack?: boolean;
  /** The language to use for an extension that several share, such as `pypy`. */
  language?: string;
  /** Stops the work. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with what the user should know, though the work goes on. */
  onNotice?: (message: string) => void;
  /** Called with each path that the result depends on. `watch` supplies it. */
  onDependency?: (place: string, kind: Dependency) => void;
}

/** One path, a folder's entries, all below a folder, or a path that the harness itself writes. */
export type Dependency = "file" | "entries" | "tree" | "ignored";
