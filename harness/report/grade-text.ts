import { ADJUSTMENT_COLUMNS } from "../grade/sheets/sheet.js";
import type { Decision, Grading, Listing, ScoreChange } from "../grade/types.js";
import { shortScore } from "../judge/score.js";
import { VERDICTS } from "../problem/expectation.js";
import { sum } from "../support/collections.js";
import { plural } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import { renderCreated } from "./files-text.js";
import { allRemarksOn } from "./grades-csv.js";
import { isUnjudged, studentLabel } from "./student.js";
import { cell, fit, indent, paragraphs, type Style, safeLine, verdictCell, widest, wrap } from "./terminal.js";

const LISTED = 40;
const NOT_JUDGED = "not judged";
const PAIRS_LISTED = 5;
/** Less similar pairs are left to the report. */
const WORTH_A_LOOK = 0.5;

export function summariseGrades(grading: Grading): string {
  const submissions = grading.submissions.filter(({ absent }) => !absent);
  const absent = grading.submissions.length - submissions.length;
  const scores = submissions.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const labels = submissions.map((grade) => (isUnjudged(grade) ? NOT_JUDGED : grade.verdict));
  const counts = [...VERDICTS, NOT_JUDGED].flatMap((label) => {
    const count = labels.filter((other) => other === label).length;
    return count > 0 ? `${count} ${label}` : [];
  });
  const mean = sum(scores) / scores.length;
  const median = (scores[(scores.length - 1) >> 1]! + scores[scores.length >> 1]!) / 2;
  const figures =
    scores.length > 0
      ? ` Mean ${shortScore(mean)}, median ${shortScore(median)}, out of ${shortScore(submissions[0]!.maxScore)}.`
      : "";
  return `${plural(submissions.length, "submission")}: ${counts.join(", ")}.${figures}${absent > 0 ? ` ${absent} more handed in nothing.` : ""}`;
}

function renderDecisions(style: Style, decisions: Decision[], hasSeveral: boolean): string[] {
  if (decisions.length === 0) return [];
  const items = decisions.slice(0, LISTED).flatMap(({ student, problem, message, lines }) => {
    const about = [student, hasSeveral && problem].filter(Boolean).join(", ");
    return [
      ...wrap(safeLine(`${about && `${about}: `}${message}.`), style.width - 2),
      ...indent(lines.map((line) => style.paint.cyan(safeLine(line)))),
    ];
  });
  const more =
    decisions.length > LISTED ? [`and ${decisions.length - LISTED} more, which report.html and --json list.`] : [];
  const how = decisions.some(({ lines }) => lines.length > 0)
    ? [
        ...wrap(
          "To settle one, put one of its lines, as it is or edited, in a file for --adjust, below this header:",
          style.width,
        ),
        `    ${style.paint.cyan(ADJUSTMENT_COLUMNS.join(","))}`,
      ]
    : [];
  return [
    "",
    style.paint.yellow.bold(`Needs your decision (${decisions.length}):`),
    ...indent([...items, ...more]),
    ...how,
  ];
}

function renderSimilar(style: Style, { similar, problems }: Grading): string[] {
  const pairs = similar.filter(({ similarity }) => similarity >= WORTH_A_LOOK);
  const rows = pairs
    .slice(0, PAIRS_LISTED)
    .map(({ a, b, problem, similarity }) =>
      fit(
        safeLine(
          `${String(Math.round(100 * similarity)).padStart(3)}%  ${a} and ${b}${problems.length > 1 ? `, on ${problem}` : ""}`,
        ),
        style.width - 2,
      ),
    );
  const more = pairs.length > PAIRS_LISTED ? [`and ${pairs.length - PAIRS_LISTED} more`] : [];
  return pairs.length > 0
    ? [
        "",
        ...wrap("Similar submissions, which report.html shows side by side:", style.width),
        ...indent([...rows, ...more]),
      ]
    : [];
}

export function renderListing(style: Style, { submissions, decisions }: Listing): string[] {
  const labelOf = (student: Listing["submissions"][number]): string => safeLine(studentLabel(student));
  const width = Math.min(40, widest(submissions.map(labelOf)));
  const rows = submissions.map((student) => {
    const files = student.problems.map(({ file }) => (file ? safeLine(file) : style.paint.yellow("none"))).join(", ");
    return fit(
      `${cell(labelOf(student), width)}  ${files}  ${style.paint.dim(safeLine(student.notes.join("; ")))}`.trimEnd(),
      style.width,
    );
  });
  const hasSeveral = submissions.some(({ problems }) => problems.length > 1);
  return [
    ...rows,
    "",
    `${plural(submissions.length, "student")}. Nothing was judged or written.`,
    ...renderDecisions(style, decisions, hasSeveral),
  ];
}

export function renderGrading(style: Style, grading: Grading, changes: ScoreChange[], files: string[]): string[] {
  const { submissions, programs, elapsedMs } = grading;
  const text = (score: number | null): string => (score === null ? "none" : String(shortScore(score)));
  // Of a large class, only the rows that need a person's eye.
  const shown =
    submissions.length <= LISTED
      ? submissions
      : submissions.filter((grade) => allRemarksOn(grade).length > 0).slice(0, LISTED);
  const width = Math.min(30, widest(shown.map(({ id }) => safeLine(id))));
  const rows = shown.map((grade) => {
    const label = isUnjudged(grade)
      ? style.paint.yellow(grade.absent ? "-  " : "?  ")
      : verdictCell(style, grade.verdict);
    const figures = `${label} ${cell(safeLine(grade.id), width)} ${text(grade.score).padStart(6)}`;
    return fit(`${figures}  ${style.paint.dim(safeLine(allRemarksOn(grade).join("; ")))}`.trimEnd(), style.width);
  });
  const changed = changes
    .slice(0, LISTED)
    .flatMap(({ id, before, after, why }) =>
      wrap(`${safeLine(id)}: ${text(before)} → ${text(after)}  ${style.paint.dim(safeLine(why))}`, style.width - 2),
    );
  if (changes.length > LISTED) changed.push(`and ${changes.length - LISTED} more, which results.json lists.`);
  const waiting = submissions.filter(({ undecided }) => undecided).length;
  const blank =
    waiting > 0 &&
    files.some((file) => file.endsWith("upload.csv")) &&
    `upload.csv has no grade yet for ${plural(waiting, "student")}, until you decide.`;
  const work = `${plural(programs.distinct, "distinct program")}, ${programs.reused} from stored results`;
  const unsettled =
    submissions.some(({ score }) => score === null) &&
    "A JE has no score, and is not a zero. Mend its cause and run the same command again.";
  return [
    ...rows,
    "",
    ...paragraphs(style.width, summariseGrades(grading), `${work}, in ${formatDuration(elapsedMs)}.`, unsettled, blank),
    ...(changes.length > 0 ? ["", `${plural(changes.length, "score")} changed:`, ...indent(changed)] : []),
    ...renderSimilar(style, grading),
    ...renderDecisions(style, grading.decisions, grading.problems.length > 1),
    ...(files.length > 0 ? ["", ...renderCreated(style, files)] : []),
  ];
}
