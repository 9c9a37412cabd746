import type { Problem } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";

export type GradeEvent =
  | { type: "intake"; students: number }
  /** `judged` counts those of `done` that had to be run. */
  | { type: "progress"; done: number; total: number; judged: number }
  | { type: "search"; done: number; total: number };

export interface GradeOptions extends CommonOptions {
  /** Ids, paths, or what `loadProblem` gave. */
  problems: string | Problem | (string | Problem)[];
  /** The path is one student's submission, and not a class's. */
  single?: boolean;
  /** Reuse stored results. Default: true. */
  cache?: boolean;
  /** The URL of a Redis through which workers do the judging. Empty for the TSJUDGE_REDIS_URL variable. */
  redis?: string;
  /** The course's own sheet of students, and in it the heading of this assignment's column. */
  roster?: string;
  column?: string;
  /** A CSV file of the teacher's decisions. */
  adjust?: string;
  /** A penalty, such as "10%/day". */
  late?: string;
  /** The deadline, for a course that gives times and no lateness. */
  due?: string;
  /** Asked before a download of doubtful layout is judged. False stops the grading. Default: the doubt is a notice. */
  confirm?: (doubt: string) => Promise<boolean>;
  /** Search this long for each failing program's smallest failing input. */
  counterexampleMs?: number;
  /** Feedback shows the secret cases that failed. */
  reveal?: boolean;
  onEvent?: (event: GradeEvent) => void;
}

export interface GradebookOptions extends GradeOptions {
  /** The folder for grades.csv, results.json, report.html, the feedback and upload.csv. */
  out?: string;
  /** Write Gradescope's results.json to this path. The submissions are then one student's. */
  gradescope?: string;
  /** When Gradescope shows the cases that are no samples. Default: visible. */
  visibility?: "visible" | "hidden" | "after_due_date" | "after_published";
  /** Grade only these students, by id or number, into the gradebook that is in `out`. */
  only?: string[];
  /** Look for similar submissions. Default: true. */
  similar?: boolean;
  /** Files or folders of code that the students were given. */
  starter?: string[];
}
