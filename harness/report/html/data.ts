import type { Decision, SimilarPair } from "../../grade/types.js";

/** What report.html's script is given. It is terse, as there is a row for each of thousands of students. */
export interface ReportData {
  problems: { id: string; title: string; groups: string[]; cases: { name: string; input: string; answer: string }[] }[];
  maxScore: number;
  rows: StudentRow[];
  decisions: Decision[];
  /** The first line of an adjustments file. */
  header: string;
  similar: SimilarPair[];
  /** Shared by the rows that point to them. */
  sources: Record<string, string>[];
  texts: string[];
}

export interface StudentRow {
  id: string;
  courseId?: string;
  score: number | null;
  /** Or why there is none. */
  verdict: string;
  remarks: string;
  parts: ProblemPart[];
}

export interface ProblemPart {
  verdict: string;
  score: number | null;
  groups?: number[];
  /** A letter for each case, its CPU time, and for one that failed, its place in `texts`. */
  marks: string;
  times: (number | null)[];
  failures: Record<number, number>;
  /** In `texts`: the compiler's words, and the counterexample. */
  message?: number;
  counterexample?: number;
  file?: string;
  source?: number;
}

export const MARK_NAMES: Record<string, string> = { A: "AC", W: "WA", T: "TLE", M: "MLE", O: "OLE", R: "RE", J: "JE" };
