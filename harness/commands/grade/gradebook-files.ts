// The files of a gradebook.

import fs from "node:fs";
import path from "node:path";
import type { GradeOptions } from "../../grade/options.js";
import { GRADEBOOK_FILES, OutputFolder } from "../../grade/output-folder.js";
import type { Roster } from "../../grade/sheets/roster.js";
import { fillRoster } from "../../grade/sheets/upload.js";
import type { CaseTexts, Grade, Gradebook, GradingContext, StoredGradebook } from "../../grade/types.js";
import { type ProblemSpec, traitsOf } from "../../judge/io/io.js";
import { samplesOf } from "../../problem/cases.js";
import { renderFeedback } from "../../report/feedback.js";
import { renderGradesCsv } from "../../report/grades-csv.js";
import { renderHtmlReport } from "../../report/html/render.js";
import { renderJson } from "../../report/json.js";
import { readHead } from "../../support/files.js";
import { DIST } from "../../support/installation.js";
import { RESERVED_ON_WINDOWS } from "../../support/paths.js";
import { decodeText } from "../../support/saved-text.js";
import { freeName, listFirst } from "../../support/text.js";
import { zipOf } from "../../support/write-zip.js";

const SAMPLE_BYTES = 64 * 1024;
const SECRET_BYTES = 2000;

/** A file name for each student that is safe, and distinct even where letter case is ignored. */
function feedbackNames(submissions: Grade[]): string[] {
  const taken = new Set<string>();
  return submissions.map(({ id }) => {
    const allowed = id
      .replace(/[^\p{L}\p{N}\p{M} ()_.-]/gu, "_")
      .replace(/^[ .-]/, "_$&")
      .replace(RESERVED_ON_WINDOWS, "_$&");
    const base = [...allowed].slice(0, 60).join("");
    const name = freeName(base, (other) => taken.has(other.toLowerCase()), " ");
    taken.add(name.toLowerCase());
    return `${name}.txt`;
  });
}

/** Undefined if there is none that can be read. */
export function readEarlier(out: string): StoredGradebook | undefined {
  try {
    const book = JSON.parse(fs.readFileSync(path.join(out, "results.json"), "utf8")) as StoredGradebook;
    const isWhole =
      book.problems.every(({ cases }) => Array.isArray(cases)) &&
      book.submissions.every(({ problems }) => problems.every(({ cases }) => Array.isArray(cases)));
    return isWhole ? book : undefined;
  } catch {
    return undefined;
  }
}

/** Each file is named as the course system takes it. One without such a name would only make the system complain. */
function zipFeedback(submissions: Grade[], names: string[], texts: string[]): Uint8Array {
  const isForCourse = submissions.some(({ feedbackName }) => feedbackName);
  const entries = submissions.flatMap(({ feedbackName, absent }, at) =>
    absent || (isForCourse && !feedbackName) ? [] : [[feedbackName ?? names[at]!, Buffer.from(texts[at]!)]],
  );
  return zipOf(Object.fromEntries(entries));
}

export function writeGradebook(
  out: string,
  grading: Omit<Gradebook, "files">,
  context: GradingContext,
  { earlier, roster, onNotice }: { earlier?: StoredGradebook; roster?: Roster } & Pick<GradeOptions, "onNotice">,
): string[] {
  const { problems, submissions, decisions, similar, changes } = grading;
  const names = feedbackNames(submissions);
  const texts = submissions.map((grade) => renderFeedback(grade, context));
  const asset = (ending: string): string => fs.readFileSync(path.join(DIST, `report-page.${ending}`), "utf8");
  const files = new Map<string, string | Uint8Array>(names.map((name, at) => [`feedback/${name}`, texts[at]!]));
  files.set("grades.csv", renderGradesCsv(grading));
  files.set("report.html", renderHtmlReport(grading, context, { script: asset("js"), style: asset("css") }));
  const replaced: string[] = [];
  if (roster)
    files.set(
      "upload.csv",
      fillRoster(roster, submissions, (change) => replaced.push(change)),
    );
  if (replaced.length > 0)
    onNotice?.(
      `upload.csv replaces grades that the sheet already has: ${listFirst(replaced, 8)}. To keep one, give it in --adjust.`,
    );
  if (roster || submissions.some(({ feedbackName }) => feedbackName))
    files.set("feedback.zip", zipFeedback(submissions, names, texts));
  files.set(
    "results.json",
    renderJson({ problems, submissions, decisions, similar, changes }, { compact: submissions.length > 200 }),
  );

  const folder = new OutputFolder(out, onNotice);
  const isKnown = (old: Grade): boolean =>
    old.absent ||
    submissions.some(({ id }) => id === old.id) ||
    earlier!.decisions?.some(({ kind, student }) => kind === "unmatched" && student === old.id) === true;
  const otherProblems = earlier?.problems.some(({ id }) => !problems.some((problem) => problem.id === id));
  if (otherProblems || earlier?.submissions.some((old) => !isKnown(old)))
    folder.setAside(`had other ${otherProblems ? "problems" : "students"}`);
  folder.replaceWith(files);
  return GRADEBOOK_FILES.filter((name) => name === "feedback" || files.has(name)).map((name) => path.join(out, name));
}

export function readCaseTexts(problem: ProblemSpec): CaseTexts {
  const samples = new Set(samplesOf(problem));
  const { hasOutput } = traitsOf(problem.io);
  return new Map(
    problem.cases.map((testCase) => {
      const isSample = samples.has(testCase);
      const limit = isSample ? SAMPLE_BYTES : SECRET_BYTES;
      const read = (file: string): string => {
        const head = readHead(file, limit);
        return decodeText(head) + (head.length === limit ? "…" : "");
      };
      return [testCase.name, { input: read(testCase.input), answer: hasOutput ? read(testCase.answer) : "", isSample }];
    }),
  );
}
