// What a teacher should decide, each with the lines of an adjustments file that would settle it.

import { stringify } from "csv-stringify/sync";
import type { Class, Member } from "./class.js";
import type { HandedProgram } from "./intake/submission.js";
import { ADJUSTMENT_COLUMNS } from "./sheets/sheet.js";
import type { Decision, ProblemGrade } from "./types.js";

const MOST_CANDIDATES = 4;

type Cells = Partial<Record<(typeof ADJUSTMENT_COLUMNS)[number], string | number>>;

const lineOf = (cells: Cells): string => stringify([ADJUSTMENT_COLUMNS.map((column) => cells[column] ?? "")]).trimEnd();

const isScored = ({ adjustment }: Member, at: number): boolean =>
  (adjustment?.total ?? adjustment?.scores[at]) !== undefined;

/** Why it may not be the program that the student meant, and the files to choose from. Without `graded`, only a guess at intake is reported. */
function doubtOf(
  { file, guess, candidates, fallbacks, unread }: HandedProgram,
  graded?: ProblemGrade,
): [string, string[]] | undefined {
  if (guess) return [guess, candidates];
  if (!graded || ["AC", "JE"].includes(graded.verdict)) return undefined;
  // A program that only does not compile has a message of its own.
  const passesNone = graded.cases.length > 0 && graded.cases.every(({ verdict }) => verdict !== "AC");
  const others = passesNone ? [...candidates, ...fallbacks] : candidates;
  if (others.length > 0) return [`${file} was judged and failed, and ${others[0]} could be the program`, others];
  return passesNone && unread.length > 0 ? [`${file} passes no case, and ${unread[0]} was not read`, []] : undefined;
}

/** The open question on one of a student's problems, if there is one. */
export function decisionOnProblem(
  member: Member,
  at: number,
  problem: string,
  graded?: ProblemGrade,
): Decision | undefined {
  const { id: student, absent, absenceDoubt, adjustment } = member;
  const handed = member.handed[at]!;
  if (isScored(member, at) || (absent && !absenceDoubt)) return undefined;
  const about = { student, problem };
  const choosing = (files: string[]): string[] =>
    files.slice(0, MOST_CANDIDATES).map((file) => lineOf({ ...about, file }));
  if ("reason" in handed) {
    const lines = [...choosing(handed.candidates), lineOf({ ...about, score: 0 })];
    return handed.isUnattempted
      ? undefined
      : { kind: "unjudged", ...about, message: absenceDoubt?.reason ?? handed.reason, lines };
  }
  const [message, others = []] = (!adjustment?.files[at] && doubtOf(handed, graded)) || [];
  return message ? { kind: "guess", ...about, message, lines: choosing([handed.file, ...others]) } : undefined;
}

export function decisionsOn(
  member: Member,
  { policy }: Class,
  problemIds: string[],
  grades: ProblemGrade[] = [],
): Decision[] {
  const { id: student, unmatched, lateness, adjustment } = member;
  const decisions = problemIds.flatMap((problem, at) => decisionOnProblem(member, at, problem, grades[at]) ?? []);
  if (unmatched) {
    const { reason, owner = "STUDENT" } = unmatched;
    const message = unmatched.owner ? reason : `${reason}. Add it there, or say which absent student's it is`;
    decisions.unshift({
      kind: "unmatched",
      student,
      message,
      lines: [lineOf({ student: owner, problem: problemIds[0], file: student })],
    });
  }
  if (policy?.isDaily && lateness === "unknown" && adjustment?.lateDays === undefined) {
    const message = "it is late, and the course does not say by how much. One day was counted";
    decisions.push({ kind: "late", student, message, lines: [lineOf({ student, late_days: 1 })] });
  }
  return decisions;
}

export const decisionOnLayout = ({ layoutDoubt: doubt }: Class): Decision[] =>
  doubt
    ? [{ kind: "layout", message: `${doubt}. If that is wrong, give each student a folder of their own`, lines: [] }]
    : [];
