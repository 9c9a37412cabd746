import type { Grading, ScoreChange } from "../grade/types.js";
import { VERDICTS } from "../problem/expectation.js";
import { sum } from "../support/collections.js";
import { plural } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import { renderCreated } from "./files-text.js";
import { remarksOn, shortScore } from "./grades-csv.js";
import { cell, fit, indent, paragraphs, type Style, safeLine, verdictCell, widest } from "./terminal.js";

const LISTED = 40;

export function summariseGrades({ submissions }: Grading): string {
  const scores = submissions.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const counts = VERDICTS.flatMap((verdict) => {
    const count = submissions.filter((grade) => grade.verdict === verdict).length;
    return count > 0 ? `${count} ${verdict}` : [];
  });
  const mean = sum(scores) / scores.length;
  const median = (scores[(scores.length - 1) >> 1]! + scores[scores.length >> 1]!) / 2;
  const figures =
    scores.length > 0
      ? ` Mean ${shortScore(mean)}, median ${shortScore(median)}, out of ${shortScore(submissions[0]!.maxScore)}.`
      : "";
  return `${plural(submissions.length, "submission")}: ${counts.join(", ")}.${figures}`;
}

export function renderGrading(style: Style, grading: Grading, changes: ScoreChange[], files: string[]): string[] {
  const { submissions, programs, elapsedMs } = grading;
  const text = (score: number | null): string => (score === null ? "none" : String(shortScore(score)));
  // Of a large class, only the rows that need a person's eye.
  const shown =
    submissions.length <= LISTED
      ? submissions
      : submissions.filter((grade) => remarksOn(grade).length > 0).slice(0, LISTED);
  const width = Math.min(30, widest(shown.map(({ id }) => safeLine(id))));
  const rows = shown.map((grade) => {
    const figures = `${verdictCell(style, grade.verdict)} ${cell(safeLine(grade.id), width)} ${text(grade.score).padStart(6)}`;
    return fit(`${figures}  ${style.paint.dim(safeLine(remarksOn(grade).join("; ")))}`.trimEnd(), style.width);
  });
  const changed = changes.map(({ id, before, after }) => `${safeLine(id)}: ${text(before)} → ${text(after)}`);
  const work = `${plural(programs.distinct, "distinct program")}, ${programs.reused} from stored results`;
  const unsettled =
    submissions.some((grade) => grade.verdict === "JE") &&
    "A JE has no score, and is not a zero. Mend its cause and run the same command again.";
  return [
    ...rows,
    "",
    ...paragraphs(style.width, summariseGrades(grading), `${work}, in ${formatDuration(elapsedMs)}.`, unsettled),
    ...(changes.length > 0 ? ["", `${plural(changes.length, "score")} changed:`, ...indent(changed)] : []),
    ...(files.length > 0 ? ["", ...renderCreated(style, files)] : []),
  ];
}
