import fs from "node:fs";
import path from "node:path";
import type { Grade, Gradebook, GradeOptions, Grading, GradingContext } from "../grade/types.js";
import { type ProblemSpec, traitsOf } from "../judge/io/io.js";
import { samplesOf } from "../problem/types.js";
import { renderFeedback, type Samples } from "../report/feedback.js";
import { renderGradesCsv } from "../report/grades-csv.js";
import { renderHtmlReport } from "../report/html/render.js";
import { renderJson } from "../report/json.js";
import { readHead, writeAtomically } from "../support/files.js";
import { DIST } from "../support/installation.js";
import { decodeText } from "../support/saved-text.js";

/** A file name for each student that is safe, and distinct even where letter case is ignored. */
function feedbackNames(submissions: Grade[]): string[] {
  const taken = new Set<string>();
  return submissions.map(({ id }) => {
    const allowed = id
      .replace(/[^\p{L}\p{N}\p{M} ()_.-]/gu, "_")
      .replace(/^[ .-]|^(con|prn|aux|nul|com\d|lpt\d)$/i, "_$&");
    const base = [...allowed].slice(0, 60).join("");
    let name = `${base}.txt`;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base} ${copy}.txt`;
    taken.add(name.toLowerCase());
    return name;
  });
}

const SAMPLE_BYTES = 64 * 1024;
const FILES = ["grades.csv", "results.json", "report.html", "feedback"];

function readEarlier(file: string): { problems: string[]; submissions: Pick<Grade, "id" | "score">[] } {
  try {
    const { problems, submissions } = JSON.parse(fs.readFileSync(file, "utf8")) as Grading;
    return {
      problems: problems.map(({ id }) => id),
      submissions: submissions.map(({ id, score }) => ({ id: String(id), score })),
    };
  } catch {
    return { problems: [], submissions: [] };
  }
}

/** Moves a gradebook into a new folder within `out`, and returns that. */
function setAside(out: string): string {
  let copy = 1;
  while (fs.existsSync(path.join(out, `earlier-${copy}`))) copy++;
  const folder = path.join(out, `earlier-${copy}`);
  fs.mkdirSync(folder);
  for (const name of FILES)
    if (fs.existsSync(path.join(out, name))) fs.renameSync(path.join(out, name), path.join(folder, name));
  return folder;
}

/** Writes grades.csv, results.json, report.html and feedback/, keeping another class's if that is in the way. */
export function writeGradebook(
  out: string,
  grading: Grading,
  context: GradingContext,
  onNotice: GradeOptions["onNotice"],
): Pick<Gradebook, "changes" | "files"> {
  const [csv, json, html, feedback] = FILES.map((name) => path.join(out, name)) as [string, string, string, string];
  const earlier = readEarlier(json);
  const students = new Set(grading.submissions.map(({ id }) => id));
  const otherProblems = earlier.problems.some((id) => !grading.problems.some((problem) => problem.id === id));
  if (otherProblems || earlier.submissions.some(({ id }) => !students.has(id))) {
    const folder = setAside(out);
    onNotice?.(
      `The gradebook in ${out} had other ${otherProblems ? "problems" : "students"}. It is kept in ${folder}.`,
    );
  }
  const before = new Map(otherProblems ? [] : earlier.submissions.map(({ id, score }) => [id, score]));
  const changes = grading.submissions
    .filter(({ id, score }) => before.has(id) && before.get(id) !== score)
    .map(({ id, score }) => ({ id, before: before.get(id)!, after: score }));

  const samples = context.problems.map(readSamples);
  const names = feedbackNames(grading.submissions);
  for (const [at, grade] of grading.submissions.entries())
    writeAtomically(path.join(feedback, names[at]!), renderFeedback(grade, samples));

  writeAtomically(csv, renderGradesCsv(grading));
  const asset = (ending: string): string => fs.readFileSync(path.join(DIST, `report-page.${ending}`), "utf8");
  writeAtomically(html, renderHtmlReport(grading, context, { script: asset("js"), style: asset("css") }));
  const { problems, submissions } = grading;
  writeAtomically(json, renderJson({ problems, submissions, changes }, { compact: submissions.length > 200 }));
  return { changes, files: [csv, json, html, feedback] };
}

export function readSamples(problem: ProblemSpec): Samples {
  const read = (file: string): string => decodeText(readHead(file, SAMPLE_BYTES));
  const readAnswer = traitsOf(problem.io).hasOutput ? read : (): string => "";
  return new Map(
    samplesOf(problem).map(({ name, input, answer }) => [name, { input: read(input), answer: readAnswer(answer) }]),
  );
}
