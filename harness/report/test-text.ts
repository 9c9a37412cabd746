import path from "node:path";
import { isRecorded } from "../problem/cases.js";
import type { Verdict } from "../problem/expectation.js";
import type { TestReport } from "../regress/test-all.js";
import type { SolutionResult } from "../regress/test-solution.js";
import { append, sum } from "../support/collections.js";
import { displayPath } from "../support/paths.js";
import { listFirst } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import { renderCause } from "./case-text.js";
import {
  cell,
  fit,
  indent,
  paintVerdict,
  paragraphs,
  type Style,
  safe,
  safeLine,
  shellCommand,
  verdictCell,
  widest,
  wrap,
} from "./terminal.js";

const MARKS: Record<Verdict, string> = { AC: "·", WA: "W", TLE: "T", MLE: "M", OLE: "O", RE: "R", CE: "C", JE: "J" };
const NOT_RUN = "_";
const FAILURES_IN_FULL = 2;
const REASONS_SHOWN = 3;

const shortName = (file: string): string => safeLine(file.replace(/^(.*\/)?(solutions\/[^/]+|submissions)\//, ""));

export function nameWidth(style: Style, paths: string[]): number {
  return Math.min(widest(paths.map(shortName)), Math.max(10, Math.floor(style.width * 0.35)));
}

export function renderProblemHeading(style: Style, id: string, title: string): string {
  const titled = title === id ? "" : style.paint.dim(`  ${safeLine(title)}`);
  return fit(style.paint.bold(safeLine(id)) + titled, style.width);
}

/** One row of the grid: a mark for each case, on further lines where they do not fit. */
export function renderSolutionRow(style: Style, result: SolutionResult, cases: string[], width: number): string[] {
  const { paint } = style;
  const sign = {
    passed: paint.green("✓"),
    failed: paint.red("✗"),
    skipped: paint.yellow("-"),
    untested: paint.yellow("?"),
  }[result.status];
  const start = `  ${sign} ${cell(shortName(result.path), width)}  `;
  if (!result.verdict)
    return [fit(start + paint.dim(result.status === "failed" ? "not judged" : result.status), style.width)];
  const ran = new Map(result.judgement?.cases.map((result) => [result.name, result.verdict]));
  const marks = cases.map((name) => {
    const verdict = ran.get(name);
    return verdict ? paintVerdict(style, verdict, MARKS[verdict]) : paint.dim(NOT_RUN);
  });
  const lead = width + 10;
  const room = Math.max(1, style.width - lead);
  const rows = Array.from({ length: Math.ceil(marks.length / room) }, (_, row) =>
    marks.slice(row * room, (row + 1) * room).join(""),
  );
  const { score, groups } = result.judgement ?? {};
  const notes = [
    groups?.length && score !== undefined && `score ${score}`,
    result.status === "failed" && paint.red(`expected ${safeLine(result.expected)}`),
    result.cached && paint.dim("cached"),
  ];
  const note = notes.map((text) => (text ? `  ${text}` : "")).join("");
  const lines = [`${start}${verdictCell(style, result.verdict)} ${rows[0] ?? ""}`, ...indent(rows.slice(1), lead)];
  return widest([lines.at(-1) + note]) <= style.width
    ? lines.with(-1, lines.at(-1) + note)
    : [...lines, fit(`  ${note}`, style.width)];
}

/** The command that judges this solution alone. `flags` are those of the test that bear on a verdict. */
function reproduction(style: Style, root: string, result: SolutionResult, flags: string[]): string {
  const only = result.failedCase === undefined ? [] : ["--case", result.failedCase];
  return shellCommand(["tsjudge", "run", displayPath(path.resolve(root, result.path), style.cwd), ...flags, ...only]);
}

/** What was expected, what happened, and how to see it again. */
export function renderBreach(style: Style, root: string, result: SolutionResult, flags: string[]): string[] {
  const inner = { ...style, width: style.width - 2 };
  const reason = wrap(safe(result.reason ?? ""), inner.width);
  if (!result.judgement) return reason;
  const cause = renderCause(inner, result.judgement, result.failedCase);
  const recorded =
    isRecorded(result.failedCase) &&
    'That answer was recorded from an earlier version. "tsjudge record --update" replaces it.';
  return [
    ...reason,
    ...cause,
    ...paragraphs(inner.width, recorded),
    `reproduce: ${reproduction(style, root, result, flags)}`,
  ];
}

/** One line for a failure that there is no room to show in full. */
function renderFailureLine(
  style: Style,
  { path: file, verdict, reason = "", judgement, failedCase }: SolutionResult,
): string {
  const message = judgement?.message ?? judgement?.cases.find(({ name }) => name === failedCase)?.message ?? reason;
  const cause = style.paint.dim(safeLine(message.split("\n")[0]!.replace(file, "")));
  return fit(
    `${style.paint.red("✗")} ${verdict ? verdictCell(style, verdict) : "   "} ${safeLine(file)}  ${cause}`,
    style.width,
  );
}

/** Solutions with no verdict, by their reason. In a short report, the reasons that few share are only counted. */
function renderUnjudged(style: Style, label: string, results: SolutionResult[], isShort: boolean): string[] {
  const byReason = new Map<string, SolutionResult[]>();
  for (const result of results) append(byReason, (result.reason ?? "").replace(`${result.path}: `, ""), result);
  const groups = [...byReason].sort(([, a], [, b]) => b.length - a.length);
  const shown = isShort ? groups.slice(0, REASONS_SHOWN) : groups;
  const lines = shown.flatMap(([reason, group]) => {
    const paths = group.map((result) => result.path);
    const names = isShort ? [fit(style.paint.dim(`  ${safeLine(listFirst(paths, 1))}`), style.width)] : [];
    const isOwn = !isShort && group[0]!.reason !== reason;
    return [
      "",
      ...wrap(`${label}: ${safe(isOwn ? `${listFirst(paths, 3)}: ${reason}` : reason)}`, style.width),
      ...names,
    ];
  });
  const more = sum(groups.slice(shown.length).map(([, group]) => group.length));
  return more > 0 ? [...lines, `${label} for other reasons: ${more}.`] : lines;
}

/** A short report is for many solutions, whose rows were not shown: the failures, and then counts. */
export function renderTestSummary(style: Style, report: TestReport, flags: string[], isShort = false): string[] {
  const { paint } = style;
  const having = (status: SolutionResult["status"]): SolutionResult[] =>
    report.solutions.filter((result) => result.status === status);
  const isListed = isShort && having("failed").length > FAILURES_IN_FULL;
  const lines = having("failed").flatMap((result) =>
    isListed
      ? renderFailureLine(style, result)
      : ["", paint.red.bold(`✗ ${safeLine(result.path)}`), ...indent(renderBreach(style, report.root, result, flags))],
  );
  lines.push(
    ...renderUnjudged(style, "Skipped", having("skipped"), isShort),
    ...renderUnjudged(style, "Untested", having("untested"), isShort),
  );
  const cached = report.solutions.filter((result) => result.cached).length;
  const counts = [
    paint.green(`${having("passed").length} as expected`),
    having("failed").length > 0 && paint.red(`${having("failed").length} not`),
    having("skipped").length > 0 && paint.yellow(`${having("skipped").length} skipped`),
    having("untested").length > 0 && paint.yellow(`${having("untested").length} untested`),
    cached > 0 && `${cached} cached`,
  ];
  const legend = paint.dim(
    isShort
      ? '"tsjudge run FILE" shows one solution, and --verbose shows all.'
      : `${MARKS.AC} passed, ${NOT_RUN} not run, a letter for the verdict`,
  );
  const nothing = report.solutions.every(({ verdict }) => !verdict) && paint.yellow("Nothing was judged.");
  const total = `${counts.filter(Boolean).join(", ")} (${formatDuration(report.elapsedMs)})`;
  return [...lines, "", ...paragraphs(style.width, legend, nothing, total)];
}
