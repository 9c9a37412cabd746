import type { Problem, Solution } from "../problem/types.js";

/** A solution that will get no verdict. */
export interface Unjudged {
  id: string;
  file: string;
  status: "failed" | "skipped" | "untested";
  reason: string;
  /** What is wrong with its problem, if anything is. */
  error?: Error;
}

export interface Selection<P = Problem> {
  /** What paths in results are relative to. */
  root: string;
  suites: { problem: P; solutions: Solution[] }[];
  unjudged: Unjudged[];
  /** They were found where they lie, and not in a workspace. */
  inPlace?: boolean;
}

/** The solutions of a problem that cannot be read or prepared. */
export function blockedBy(error: Error, id: string, files: string[]): Unjudged[] {
  return files.map((file) => ({ id, file, status: "failed", reason: error.message, error }));
}
