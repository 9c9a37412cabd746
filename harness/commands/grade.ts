import fs from "node:fs";
import path from "node:path";
import { type GradingContext, grade } from "../grade/grade.js";
import type { Grade, GradeOptions, Grading } from "../grade/types.js";
import { readSamples, renderFeedback, renderGradescope } from "../report/feedback.js";
import { renderGradesCsv } from "../report/grades-csv.js";
import { renderHtmlReport } from "../report/html/render.js";
import { renderJson } from "../report/json.js";
import { InputError } from "../support/errors.js";
import { displayPath, explainFileError, isInside, writeAtomically } from "../support/files.js";

export interface ScoreChange {
  id: string;
  before: number | null;
  after: number | null;
}

export interface GradebookOptions extends GradeOptions {
  /** The folder for grades.csv, results.json, report.html and feedback/. */
  out?: string;
  /** Write Gradescope's results.json to this path. The submissions are then one student's. */
  gradescope?: string;
}

export interface Gradebook extends Grading {
  /** Against the results.json that was in `out` before. */
  changes: ScoreChange[];
  /** What was written. */
  files: string[];
}

/** A file name for each student that is safe, and distinct even where letter case is ignored. */
function feedbackNames(submissions: Grade[]): string[] {
  const taken = new Set<string>();
  return submissions.map(({ id }) => {
    const base = [
      ...id.replace(/[^\p{L}\p{N}\p{M} ()_.-]/gu, "_").replace(/^[ .-]|^(con|prn|aux|nul|com\d|lpt\d)$/i, "_$&"),
    ]
      .slice(0, 60)
      .join("");
    let name = `${base}.txt`;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base} ${copy}.txt`;
    taken.add(name.toLowerCase());
    return name;
  });
}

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

function writeGradebook(
  out: string,
  grading: Grading,
  context: GradingContext,
  onNotice: GradeOptions["onNotice"],
): Pick<Gradebook, "changes" | "files"> {
  const [csv, json, html, feedback] = FILES.map((name) => path.join(out, name)) as [string, string, string, string];
  const earlier = readEarlier(json);
  const students = new Set(grading.submissions.map(({ id }) => id));
  const otherProblems = earlier.problems.some((id) => !grading.problems.some((one) => one.id === id));
  if (otherProblems || earlier.submissions.some(({ id }) => !students.has(id))) {
    const folder = setAside(out);
    onNotice?.(
      `The gradebook in ${displayPath(out)} had other ${otherProblems ? "problems" : "students"}. It is kept in ${displayPath(folder)}.`,
    );
  }
  const before = new Map(otherProblems ? [] : earlier.submissions.map(({ id, score }) => [id, score]));
  const changes = grading.submissions
    .filter(({ id, score }) => before.has(id) && before.get(id) !== score)
    .map(({ id, score }) => ({ id, before: before.get(id)!, after: score }));

  const samples = context.problems.map(readSamples);
  const names = feedbackNames(grading.submissions);
  for (const [at, one] of grading.submissions.entries())
    writeAtomically(path.join(feedback, names[at]!), renderFeedback(one, samples));

  writeAtomically(csv, renderGradesCsv(grading));
  writeAtomically(html, renderHtmlReport(grading, context));
  const { problems, submissions } = grading;
  writeAtomically(json, renderJson({ problems, submissions, changes }, { compact: submissions.length > 200 }));
  return { changes, files: [csv, json, html, feedback] };
}

/** Grades a folder or a zip of submissions, and writes the files that are asked for. */
export async function gradeSubmissions(submissions: string, options: GradebookOptions): Promise<Gradebook> {
  const resolved = (name: string | undefined): string | undefined =>
    name === undefined ? undefined : path.resolve(options.cwd ?? ".", name);
  const [source, out, gradescope] = [resolved(submissions)!, resolved(options.out), resolved(options.gradescope)];
  if (out && isInside(source, out))
    throw new InputError(
      `${displayPath(out)}: this lies among the submissions, and would be taken for a student. Choose another --out.`,
    );
  try {
    // Before the work, not after it.
    if (out && fs.existsSync(source)) fs.mkdirSync(out, { recursive: true });
  } catch (error) {
    throw explainFileError(error, out);
  }
  let written: Pick<Gradebook, "changes" | "files"> = { changes: [], files: [] };
  const grading = await grade(source, { single: Boolean(gradescope), ...options }, (result, context) => {
    if (out) written = writeGradebook(out, result, context, options.onNotice);
    if (!gradescope) return;
    writeAtomically(gradescope, renderGradescope(result.submissions[0]!, context.problems.map(readSamples)));
    written.files.push(gradescope);
  });
  return { ...grading, ...written };
}
