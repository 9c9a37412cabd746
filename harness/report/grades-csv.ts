import { stringify } from "csv-stringify/sync";
import type { Grade, Grading } from "../grade/types.js";
import { shortScore } from "../judge/score.js";
import { safe, safeLine } from "./terminal.js";

/** Why a row is not a plain result, and what else its reader should know. */
function remarksOn({ problems, notes, absent }: Grade): string[] {
  if (absent) return ["nothing was handed in"];
  const remarks = problems.flatMap(({ problem, verdict, reason, message = "" }) => {
    const remark = verdict === "JE" ? `not graded, through no fault of the student: ${message.split("\n")[0]}` : reason;
    return remark ? `${problems.length > 1 ? `${problem}: ` : ""}${remark}` : [];
  });
  return [...remarks, ...notes];
}

const cell = (score: number | null): number | string => (score === null ? "" : shortScore(score));

const EXTRA_COLUMNS: {
  heading: string;
  isUsed: (grade: Grade) => unknown;
  cellOf: (grade: Grade) => number | string;
}[] = [
  { heading: "course id", isUsed: ({ courseId }) => courseId, cellOf: ({ courseId = "" }) => safeLine(courseId) },
  {
    heading: "raw score",
    isUsed: ({ adjustments }) => adjustments,
    cellOf: ({ score, rawScore = score }) => cell(rawScore),
  },
  {
    heading: "adjustments",
    isUsed: ({ adjustments }) => adjustments,
    cellOf: ({ adjustments = [] }) => safeLine(adjustments.join("; ")),
  },
  { heading: "comment", isUsed: ({ comment }) => comment, cellOf: ({ comment = "" }) => safe(comment) },
];

/** The same with how the score was adjusted, for a report that has no column for that. */
export function allRemarksOn(grade: Grade): string[] {
  const { rawScore, adjustments = [] } = grade;
  return [
    ...(typeof rawScore === "number" ? [`raw ${shortScore(rawScore)}`] : []),
    ...adjustments,
    ...remarksOn(grade),
  ];
}

/** Excel takes a file for UTF-8 only with a byte-order mark, and runs a cell that starts with `=` unless it is escaped. */
export function renderGradesCsv({ problems, submissions }: Grading): string {
  const each = problems.length > 1;

  const scores = each ? [...problems.map(({ id }) => id), "total"] : ["score"];
  // These come last, and only where they say something, so that the first release's columns keep their places.
  const extras = EXTRA_COLUMNS.filter(({ isUsed }) => submissions.some(isUsed));
  const header = ["id", ...scores, "max score", "verdict", "notes", ...extras.map(({ heading }) => heading)];
  const rows = submissions.map((grade) => [
    safeLine(grade.id).trim(),
    ...(each ? grade.problems.map(({ score }) => cell(score)) : []),
    cell(grade.score),
    shortScore(grade.maxScore),
    grade.absent ? "absent" : grade.verdict,
    safe(remarksOn(grade).join("; ")),
    ...extras.map(({ cellOf }) => cellOf(grade)),
  ]);
  return stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[;\n]/,
  });
}
