import { stringify } from "csv-stringify/sync";
import type { Grade, Grading } from "../grade/types.js";
import { safe, safeLine } from "./terminal.js";

export const shortScore = (score: number): number => Math.round(score * 100) / 100;

/** Why a row is not a plain result, and what else its reader should know. */
export function remarksOn({ problems, notes }: Grade): string[] {
  const remarks = problems.flatMap(({ problem, verdict, reason, message = "" }) => {
    const remark = verdict === "JE" ? `not graded, through no fault of the student: ${message.split("\n")[0]}` : reason;
    return remark ? `${problems.length > 1 ? `${problem}: ` : ""}${remark}` : [];
  });
  return [...remarks, ...notes];
}

/** Excel takes a file for UTF-8 only with a byte-order mark, and runs a cell that starts with `=` unless it is escaped. */
export function renderGradesCsv({ problems, submissions }: Grading): string {
  const each = problems.length > 1;
  const cell = (score: number | null): number | string => (score === null ? "" : shortScore(score));
  const scores = each ? [...problems.map(({ id }) => id), "total"] : ["score"];
  const header = ["id", ...scores, "max score", "verdict", "notes"];
  const rows = submissions.map((grade) => [
    safeLine(grade.id).trim(),
    ...(each ? grade.problems.map(({ score }) => cell(score)) : []),
    cell(grade.score),
    shortScore(grade.maxScore),
    grade.verdict,
    safe(remarksOn(grade).join("; ")),
  ]);
  return stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[;\n]/,
  });
}
