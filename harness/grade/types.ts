import type { ProblemSpec } from "../judge/io/io.js";
import type { CaseResult, GroupResult, Judgement } from "../judge/types.js";
import type { Verdict } from "../problem/expectation.js";
import type { Counterexample } from "../search/results.js";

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

/** Where programs are judged: on this machine, or behind a queue. */
export interface Grader {
  /** How many programs to have under way at once. */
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
  /** The files of the program, as they were judged, the main one first. */
  sources?: string[];
  /** What the cases gave, where the teacher has set `score`. */
  rawScore?: number | null;
  /** With `counterexamples`: a small input that it fails on, and that is no secret case. */
  counterexample?: Pick<
    Counterexample,
    "verdict" | "input" | "expected" | "actual" | "call" | "message" | "stderr" | "recipe"
  >;
  groups?: GroupResult[];
  /** Only failing samples and the first other failure keep their details. */
  cases: CaseResult[];
}

export interface Grade {
  /** The student's or the file's name. */
  id: string;
  /** The course system's number or login for the student. */
  courseId?: string;
  /** JE if any problem's is; otherwise that of the first problem that is not AC. */
  verdict: Verdict;
  /** The final one. */
  score: number | null;
  maxScore: number;
  /** What the cases gave, where a late penalty or a teacher's score applies. `adjustments` then says how `score` came from it. */
  rawScore?: number | null;
  adjustments?: string[];
  lateDays?: number;
  /** The teacher's. */
  comment?: string;
  /** On the roster, with no submission. */
  absent?: boolean;
  /** Its score waits for a decision, and is left out of upload.csv. */
  undecided?: boolean;
  /** Its feedback's name in feedback.zip, where the course system asks for one. */
  feedbackName?: string;
  /** That it was late, or that files were left aside. */
  notes: string[];
  problems: ProblemGrade[];
}

/** Something that a teacher should look at. */
export interface Decision {
  kind: "unjudged" | "guess" | "unmatched" | "late" | "layout";
  /** A submission's id. */
  student?: string;
  problem?: string;
  message: string;
  /** Any one of these lines of an adjustments file settles it. */
  lines: string[];
}

export interface SimilarPair {
  /** Submissions' ids. */
  a: string;
  b: string;
  problem: string;
  /** From 0 to 1. */
  similarity: number;
  /** For each of the two, by file, the first and last lines of each stretch that they share. */
  matches: [MatchedLines, MatchedLines];
}

export type MatchedLines = Record<string, [first: number, last: number][]>;

export interface Grading {
  problems: { id: string; title: string; maxScore: number; cases: string[] }[];
  submissions: Grade[];
  decisions: Decision[];
  /** The most similar first. They never change a score. */
  similar: SimilarPair[];
  /** Distinct programs, and how many of them needed no run because their results were stored. */
  programs: { distinct: number; reused: number };
  elapsedMs: number;
}

/** Who handed in what, before any judging. */
export interface Listing extends Pick<Grading, "decisions"> {
  submissions: (Pick<Grade, "id" | "courseId" | "notes"> & {
    problems: Pick<ProblemGrade, "problem" | "file" | "reason">[];
  })[];
}

/** What results.json holds. One of the first release has no decisions. */
export type StoredGradebook = Pick<Grading, "problems" | "submissions"> & Partial<Pick<Grading, "decisions">>;

export interface ScoreChange {
  id: string;
  before: number | null;
  after: number | null;
  why: string;
}

export interface Gradebook extends Grading {
  /** Against the results.json that was in `out` before. */
  changes: ScoreChange[];
  /** What was written. */
  files: string[];
}

export type CaseTexts = Map<string, { input: string; answer: string; isSample: boolean }>;

/** What reports need besides the grades. */
export interface GradingContext {
  problems: ProblemSpec[];
  samplesOnly: boolean;
  /** The text of a judged program's files. */
  sourcesOf: (graded: ProblemGrade) => Record<string, string>;
  /** For each problem, the start of every case's input and answer. */
  cases: CaseTexts[];
  reveal: boolean;
}
