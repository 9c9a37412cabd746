import { createHash } from "node:crypto";
import type { Grading, GradingContext, ProblemGrade } from "../../grade/types.js";
import { remember } from "../../support/collections.js";
import { renderFailure } from "../case-text.js";
import { summariseGrades } from "../grade-text.js";
import { remarksOn, shortScore } from "../grades-csv.js";
import { escapeMarkup } from "../junit.js";
import { PLAIN, safe, safeLine } from "../terminal.js";
import type { ProblemPart, ReportData } from "./data.js";

function dataOf({ problems, submissions }: Grading, { sourcesOf }: GradingContext): ReportData {
  const sources = new Map<string, number>();
  const failures = new Map<string, number>();
  const rounded = (score: number | null): number | null => (score === null ? null : shortScore(score));
  const partOf = ({ verdict, score, cases, file, sourceHash, message }: ProblemGrade): ProblemPart => {
    const detailed = cases.filter((result) => result.input).map((result) => renderFailure(PLAIN, result).join("\n"));
    const failure = message ? safe(message) : detailed.join("\n\n");
    return {
      verdict,
      score: rounded(score),
      marks: cases.map((result) => result.verdict[0]).join(""),
      file: file && safeLine(file),
      source: sourceHash === undefined ? undefined : remember(sources, sourceHash, () => sources.size),
      failure: failure ? remember(failures, failure, () => failures.size) : undefined,
    };
  };
  const rows = submissions.map((grade) => ({
    id: safeLine(grade.id),
    score: rounded(grade.score),
    verdict: grade.verdict,
    remarks: safeLine(remarksOn(grade).join("; ")),
    parts: grade.problems.map(partOf),
  }));
  const safely = (files: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [safeLine(name), safe(text)]));
  return {
    problems,
    maxScore: submissions[0]?.maxScore ?? 0,
    rows,
    sources: [...sources.keys()].map((hash) => safely(sourcesOf(hash))),
    failures: [...failures.keys()],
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
<div class="cards">
<section id="distribution"><h2>Scores</h2></section>
<section id="hardest"><h2>Hardest cases</h2></section>
<section id="alike"><h2>Identical failures</h2></section>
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
