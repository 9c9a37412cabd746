import type { Grade, ProblemGrade } from "../grade/types.js";
import type { CaseResult } from "../judge/types.js";
import { renderBlock, renderStderr, renderTranscript } from "./case-text.js";
import { shortScore } from "./grades-csv.js";
import { renderGroups } from "./run-text.js";
import { indent, PLAIN, safe, safeLine } from "./terminal.js";

const WIDE = { ...PLAIN, width: Number.POSITIVE_INFINITY };

/** By case name, the input and the answer of each sample. Students see nothing of any other case but its verdict. */
export type Samples = Map<string, { input: string; answer: string }>;

function renderCase(result: CaseResult, samples: Samples): string[] {
  const sample = samples.get(result.name);
  const heading = `${result.verdict.padEnd(3)} ${safeLine(result.name)}`;
  if (!sample || result.verdict === "JE") return [heading];
  const block = (title: string, text: string | undefined): string[] =>
    text === undefined ? [] : renderBlock(WIDE, title, text, Number.POSITIVE_INFINITY);
  const details = [
    ...block("input", sample.input),
    ...block("expected", sample.answer || undefined),
    ...block("your output", result.output?.text),
    ...(result.transcript === undefined ? [] : renderTranscript(WIDE, result.transcript)),
    ...(result.stderr ? renderStderr(WIDE, result.stderr) : []),
  ];
  return [`${heading}${result.message ? `: ${safe(result.message)}` : ""}`, ...indent(details, 4)];
}

function outcomeOf({ verdict, reason, message }: ProblemGrade): string[] {
  if (verdict === "JE") return ["The judge could not grade this. It is not your fault, and no score has been given."];
  if (reason) return [`Your submission could not be judged: ${safe(reason)}.`];
  return message ? ["It does not compile:", ...indent(safe(message).split("\n"))] : [];
}

const scoreText = ({ score, maxScore }: Grade | ProblemGrade): string =>
  score === null ? "not graded" : `${shortScore(score)} / ${shortScore(maxScore)}`;

export function renderFeedback(grade: Grade, samples: Samples[]): string {
  const sections = grade.problems.flatMap((graded, at) => [
    "",
    `${safeLine(graded.problem)}${graded.file ? ` (${safeLine(graded.file)})` : ""}: ${graded.verdict}, ${scoreText(graded)}`,
    ...outcomeOf(graded),
    ...(graded.groups?.length ? ["", ...renderGroups(WIDE, graded.groups)] : []),
    ...(graded.cases.length > 0 ? ["", ...graded.cases.flatMap((result) => renderCase(result, samples[at]!))] : []),
  ]);
  return `${[`${safeLine(grade.id)}: ${scoreText(grade)}`, ...grade.notes.map(safeLine), ...sections].join("\n")}\n`;
}

/** Gradescope's results.json. Its top-level text is HTML unless it is told otherwise. */
export function renderGradescope(grade: Grade, samples: Samples[]): string {
  const tests = grade.problems.flatMap((graded, at) =>
    graded.cases.map((result) => ({
      name: safeLine(`${graded.problem}: ${result.name}`),
      name_format: "text",
      status: result.verdict === "AC" ? "passed" : "failed",
      output: renderCase(result, samples[at]!).join("\n"),
      output_format: "text",
      visibility: "visible",
    })),
  );
  const summary = grade.problems.flatMap((graded) => [
    `${safeLine(graded.problem)}: ${graded.verdict}, ${scoreText(graded)}`,
    ...outcomeOf(graded),
    ...renderGroups(WIDE, graded.groups ?? []),
  ]);
  const output = summary.join("\n");
  // Without a score, Gradescope reports that the autograder failed, rather than giving a zero.
  return `${JSON.stringify({ score: grade.score ?? undefined, output, output_format: "text", stdout_visibility: "hidden", tests }, undefined, 2)}\n`;
}
