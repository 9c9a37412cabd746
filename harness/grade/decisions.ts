// What a teacher should decide, each with the lines of an adjustments file that would settle it.

import { stringify } from "csv-stringify/sync";
import type { Class, Member } from "./class.js";
import { ADJUSTMENT_COLUMNS, type Decision, type Grade } from "./types.js";

const MOST_CANDIDATES = 4;

type Cells = Partial<Record<(typeof ADJUSTMENT_COLUMNS)[number], string | number>>;

const lineOf = (cells: Cells): string => stringify([ADJUSTMENT_COLUMNS.map((column) => cells[column] ?? "")]).trimEnd();

export const isScored = ({ adjustment }: Member, at: number): boolean =>
  (adjustment?.total ?? adjustment?.scores[at]) !== undefined;

/** With a `grade`, a program that failed is questioned if another file could have been meant. */
export function decisionsOn(member: Member, { policy }: Class, problemIds: string[], grade?: Grade): Decision[] {
  const { id: student, absent, unmatched, lateness, adjustment } = member;
  const ofProblems = member.handed.flatMap((handed, at): Decision[] => {
    if (isScored(member, at) || (absent && !member.mayBeUnmatched)) return [];
    const about = { student, problem: problemIds[at]! };
    const choosing = (files: string[]): string[] =>
      files.slice(0, MOST_CANDIDATES).map((file) => lineOf({ ...about, file }));
    if ("reason" in handed) {
      if (handed.isUnattempted) return [];
      const message = absent
        ? "nothing was handed in, unless a submission that matches nobody is theirs"
        : handed.reason;
      return [
        {
          kind: "unjudged",
          ...about,
          message,
          lines: [...choosing(handed.candidates), lineOf({ ...about, score: 0 })],
        },
      ];
    }
    const hasFailed = grade !== undefined && !["AC", "JE"].includes(grade.problems[at]!.verdict);
    const message =
      handed.guess ??
      (hasFailed &&
        handed.candidates.length > 0 &&
        `${handed.file} was judged and failed, and ${handed.candidates[0]} could be the program`);
    return message && !adjustment?.files[at]
      ? [{ kind: "guess", ...about, message, lines: choosing([handed.file, ...handed.candidates]) }]
      : [];
  });
  const remedy = "Rename the submission, add the student to the roster, or give its score to the right student";
  const isVague = policy?.isDaily && lateness === "unknown" && adjustment?.lateDays === undefined;
  return [
    ...(unmatched ? [{ kind: "unmatched" as const, student, message: `${unmatched}. ${remedy}`, lines: [] }] : []),
    ...ofProblems,
    ...(isVague
      ? [
          {
            kind: "late" as const,
            student,
            message: "it is late, and the course does not say by how much. One day was counted",
            lines: [lineOf({ student, late_days: 1 })],
          },
        ]
      : []),
  ];
}

export const decisionOnLayout = ({ doubt }: Class): Decision[] =>
  doubt
    ? [{ kind: "layout", message: `${doubt}. If that is wrong, give each student a folder of their own`, lines: [] }]
    : [];
