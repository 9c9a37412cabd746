/** What report.html's script is given. It is terse, as there is a row for each of thousands of students. */
export interface ReportData {
  problems: { id: string; title: string; cases: string[] }[];
  maxScore: number;
  rows: StudentRow[];
  /** Shared by the rows that point to them. */
  sources: Record<string, string>[];
  failures: string[];
}

export interface StudentRow {
  id: string;
  score: number | null;
  verdict: string;
  remarks: string;
  parts: ProblemPart[];
}

export interface ProblemPart {
  verdict: string;
  score: number | null;
  /** A letter for each case. */
  marks: string;
  file?: string;
  source?: number;
  failure?: number;
}

export const MARK_NAMES: Record<string, string> = { A: "AC", W: "WA", T: "TLE", M: "MLE", O: "OLE", R: "RE", J: "JE" };
