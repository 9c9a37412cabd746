import type { ProblemSpec } from "../judge/io/io.js";
import type { CaseResult, GroupResult, Judgement } from "../judge/types.js";
import type { Verdict } from "../problem/expectation.js";
import type { Problem } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";

/** One student's program for one problem, staged in a folder that is named after its content. */
export interface StagedProgram {
  hash: string;
  folder: string;
  /** Paths within the folder, with `/`. */
  files: string[];
  main: string;
  companions: string[];
}

export interface Judged extends Judgement {
  toolchain?: string;
  /** The worker's name, where one judged it. */
  worker?: string;
}

/** Where entries are judged: on this machine, or behind a queue. */
export interface Grader {
  /** How many entries to have under way at once. */
  width: number;
  judge(problem: ProblemSpec, program: StagedProgram): Promise<Judged>;
  close(): Promise<void>;
}

/** One student on one problem. */
export interface ProblemGrade {
  problem: string;
  /** CE also stands for a submission that could not be judged at all; `reason` then says why. */
  verdict: Verdict;
  /** Null after JE: a fault of the judge is never a zero. */
  score: number | null;
  maxScore: number;
  reason?: string;
  /** The compiler's words for CE, the cause for JE. */
  message?: string;
  /** The student's own name for the file that was run. */
  file?: string;
  language?: string;
  toolchain?: string;
  worker?: string;
  /** The same for identical sources. */
  sourceHash?: string;
  groups?: GroupResult[];
  /** Only failing samples and the first other failure keep their details. */
  cases: CaseResult[];
}

export interface Grade {
  /** The student's or the file's name. */
  id: string;
  /** JE if any problem's is; otherwise that of the first problem that is not AC. */
  verdict: Verdict;
  score: number | null;
  maxScore: number;
  /** That it was late, or that files were left aside. */
  notes: string[];
  problems: ProblemGrade[];
}

export interface Grading {
  problems: { id: string; title: string; maxScore: number; cases: string[] }[];
  submissions: Grade[];
  /** Distinct programs, and how many of them needed no run because their results were stored. */
  programs: { distinct: number; reused: number };
  elapsedMs: number;
}

export type GradeEvent =
  | { type: "intake"; students: number }
  /** `judged` counts those of `done` that had to be run. */
  | { type: "progress"; done: number; total: number; judged: number };

export interface GradeOptions extends CommonOptions {
  /** Ids, paths, or what `loadProblem` gave. */
  problems: string | Problem | (string | Problem)[];
  /** The path is one student's submission, and not a class's. */
  single?: boolean;
  /** Reuse stored results. Default: true. */
  cache?: boolean;
  /** The URL of a Redis through which workers do the judging. Empty for the TSJUDGE_REDIS_URL variable. */
  redis?: string;
  onEvent?: (event: GradeEvent) => void;
}

export interface ScoreChange {
  id: string;
  before: number | null;
  after: number | null;
}

export interface GradebookOptions extends GradeOptions {
  /** The folder for grades.csv, results.json, report.html and feedback/. */
  out?: string;
  /** Write Gradescope's results.json to this path. The submissions are then one student's. */
  gradescope?: string;
}

export interface Gradebook extends Grading {
  /** Against the results.json that was in `out` before. */
  changes: ScoreChange[];
  /** What was written. */
  files: string[];
}

/** What reports need besides the grades. */
export interface GradingContext {
  problems: ProblemSpec[];
  samplesOnly: boolean;
  /** The text of a judged program's files, by its `sourceHash`. */
  sourcesOf: (sourceHash: string) => Record<string, string>;
}

export type WorkerEvent =
  | { type: "ready"; name: string; address: string; jobs: number }
  | { type: "judged"; problem: string; verdict: Judged["verdict"] }
  | { type: "failed"; reason: string };

export interface WorkerOptions
  extends Pick<CommonOptions, "jobs" | "cwd" | "cacheFolder" | "runner" | "sandbox" | "onNotice"> {
  /** Empty for the TSJUDGE_REDIS_URL variable. */
  redis: string;
  /** Recorded with each result. Default: the host's name and the process's id. */
  name?: string;
  /** How long it may be silent before its jobs go to others. Default: 10 s. */
  lockMs?: number;
  /** Ends the worker, once the work in hand is done. */
  signal: AbortSignal;
  onEvent?: (event: WorkerEvent) => void;
}
