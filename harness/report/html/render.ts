import { createHash } from "node:crypto";
import { ADJUSTMENT_COLUMNS } from "../../grade/sheets/sheet.js";
import type { Grading, GradingContext, ProblemGrade } from "../../grade/types.js";
import { shortScore } from "../../judge/score.js";
import { allGroups, scoringOf } from "../../problem/groups.js";
import { remember } from "../../support/collections.js";
import { clip } from "../../support/text.js";
import { renderFailure } from "../case-text.js";
import { renderCounterexample } from "../feedback.js";
import { summariseGrades } from "../grade-text.js";
import { allRemarksOn } from "../grades-csv.js";
import { escapeMarkup } from "../junit.js";
import { isUnjudged } from "../student.js";
import { PLAIN, safe, safeLine } from "../terminal.js";
import type { ProblemPart, ReportData } from "./data.js";

const CASE_CHARACTERS = 1000;

function dataOf(grading: Grading, context: GradingContext): ReportData {
  const { problems, submissions, decisions, similar } = grading;
  const sources = new Map<string, [number, ProblemGrade]>();
  const texts = new Map<string, number>();
  const placeOf = (text: string | undefined): number | undefined =>
    text ? remember(texts, text, () => texts.size) : undefined;
  const rounded = (score: number | null): number | null => (score === null ? null : shortScore(score));
  const partOf = (graded: ProblemGrade): ProblemPart => {
    const { verdict, score, groups, cases, file, sourceHash, message, reason } = graded;
    // The page has each case's input once, for all students.
    const failures = cases.flatMap((result, at) =>
      result.verdict === "AC" ? [] : [[at, placeOf(renderFailure(PLAIN, { ...result, input: undefined }).join("\n"))]],
    );
    return {
      verdict: reason ? "not judged" : verdict,
      score: rounded(score),
      groups: groups?.map((group) => shortScore(group.score)),
      marks: cases.map((result) => result.verdict[0]).join(""),
      times: cases.map(({ cpuMs }) => cpuMs && Math.round(cpuMs)),
      failures: Object.fromEntries(failures),
      message: placeOf(message && safe(message)),
      counterexample: placeOf(renderCounterexample(graded).join("\n").trim()),
      file: file && safeLine(file),
      source:
        sourceHash === undefined
          ? undefined
          : remember(sources, sourceHash, (): [number, ProblemGrade] => [sources.size, graded])[0],
    };
  };
  const rows = submissions.map((grade) => ({
    id: safeLine(grade.id),
    courseId: grade.courseId && safeLine(grade.courseId),
    score: rounded(grade.score),
    verdict: grade.absent ? "absent" : isUnjudged(grade) ? "not judged" : grade.verdict,
    remarks: safeLine([...allRemarksOn(grade), grade.comment ?? []].flat().join("; ")),
    parts: grade.problems.map(partOf),
  }));
  const byFile = <T>(files: Record<string, T>, map: (value: T) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(files).map(([name, value]) => [safeLine(name), map(value)]));
  const start = (text: string): string => safe(clip(text, CASE_CHARACTERS));
  return {
    problems: problems.map(({ id, title }, at) => ({
      ...{ id, title },
      groups: allGroups(scoringOf(context.problems[at]!)).map(({ name }) => name),
      cases: [...context.cases[at]!].map(([name, { input, answer }]) => ({
        name,
        input: start(input),
        answer: start(answer),
      })),
    })),
    maxScore: submissions[0]?.maxScore ?? 0,
    rows,
    decisions: decisions.map(({ student, ...rest }) => ({ ...rest, student: student && safeLine(student) })),
    header: ADJUSTMENT_COLUMNS.join(","),
    similar: similar.map(({ a, b, matches: [left, right], ...rest }) => ({
      ...{ ...rest, a: safeLine(a), b: safeLine(b) },
      matches: [byFile(left, (lines) => lines), byFile(right, (lines) => lines)],
    })),
    sources: [...sources.values()].map(([, graded]) => byFile(context.sourcesOf(graded), safe)),
    texts: [...texts.keys()],
  };
}

/** One file that works offline. Its policy lets no script run but its own, and nothing be fetched. */
export function renderHtmlReport(
  grading: Grading,
  context: GradingContext,
  { script, style }: Record<"script" | "style", string>,
): string {
  const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const title = escapeMarkup(grading.problems.map((problem) => problem.title).join(", "));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}">
<title>Grades: ${title}</title>
<style>${style}</style>
<h1>${title}</h1>
<p>${escapeMarkup(summariseGrades(grading))} ${context.samplesOnly ? "Only the samples were judged. " : ""}This page shows ${context.samplesOnly ? "every source" : "secret cases"}: it is not for students.</p>
<section id="decisions" hidden><h2>Needs your decision</h2></section>
<div class="cards">
<section id="distribution"><h2>Scores</h2></section>
<section id="hardest"><h2>Hardest cases</h2></section>
<section id="alike"><h2>Identical failures</h2></section>
<section id="similar"><h2>Similar submissions</h2></section>
</div>
<h2 id="students">Students</h2>
<div class="tools"><input id="search" type="search" placeholder="Name, verdict or note" aria-label="Search"><button id="filter" hidden></button><span id="count"></span></div>
<div class="scroll"><table id="grid"></table></div>
<button id="more" hidden>Show more</button>
<dialog><form method="dialog"><button id="close">Close</button></form><div id="detail"></div></dialog>
<script id="data" type="application/json">${JSON.stringify(dataOf(grading, context)).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</html>
`;
}
