import type { CaseTexts, Grade, GradingContext, ProblemGrade } from "../grade/types.js";
import { shortScore } from "../judge/score.js";
import type { CaseResult } from "../judge/types.js";
import { renderBlock, renderCall, renderStderr, renderTranscript } from "./case-text.js";
import { renderDiff } from "./diff.js";
import { renderGroups } from "./run-text.js";
import { indent, PLAIN, safe, safeLine } from "./terminal.js";

export const WIDE = { ...PLAIN, width: Number.POSITIVE_INFINITY };

const block = (title: string, text: string | undefined): string[] =>
  text === undefined ? [] : renderBlock(WIDE, title, text, Number.POSITIVE_INFINITY);

/** Of a case that is no sample, students see only the verdict, unless it failed and is revealed. */
export function renderCase(result: CaseResult, texts: CaseTexts, reveal: boolean): string[] {
  const sample = texts.get(result.name);
  const heading = `${result.verdict.padEnd(3)} ${safeLine(result.name)}`;
  if (!sample || result.verdict === "JE" || !(sample.isSample || (reveal && result.verdict !== "AC"))) return [heading];
  const details = [
    ...block("input", sample.input),
    ...block("expected", sample.answer || undefined),
    ...block("your output", result.output?.text),
    ...(result.difference && !result.output
      ? renderDiff({ ...WIDE, width: 120 }, "first difference", result.difference)
      : []),
    ...(result.transcript === undefined ? [] : renderTranscript(WIDE, result.transcript)),
    ...(result.stderr ? renderStderr(WIDE, result.stderr) : []),
  ];
  return [`${heading}${result.message ? `: ${safe(result.message)}` : ""}`, ...indent(details, 4)];
}

export function renderCounterexample({ counterexample: found }: ProblemGrade): string[] {
  if (!found) return [];
  const details = [
    ...(found.call ? renderCall(WIDE, found.call) : block("input", found.input)),
    ...(found.recipe ? [`The input is large: ${safe(found.recipe)}.`] : []),
    ...block("expected", found.expected || undefined),
    ...block("your output", found.verdict === "WA" || found.actual ? found.actual : undefined),
    ...(found.stderr ? renderStderr(WIDE, found.stderr) : []),
  ];
  return [
    "",
    `The smallest input found on which your program fails (${found.verdict}${found.message ? `: ${safe(found.message)}` : ""}):`,
    ...indent(details, 4),
  ];
}

/** How the final score came about, and what the teacher said. */
export function renderRemarks({ rawScore, adjustments, comment }: Grade): string[] {
  const judged = typeof rawScore === "number" ? `The cases gave ${shortScore(rawScore)}; ` : "";
  return [
    ...(adjustments ? [`${judged}${safeLine(adjustments.join("; "))}.`] : []),
    ...(comment ? ["", safe(comment)] : []),
  ];
}

export function outcomeOf({ verdict, score, reason, message }: ProblemGrade): string[] {
  if (verdict === "JE")
    return [
      `The judge could not grade this. It is not your fault${score === null ? ", and no score has been given" : ""}.`,
    ];
  if (reason) return [`Your submission could not be judged: ${safe(reason)}.`];
  return message ? ["It does not compile:", ...indent(safe(message).split("\n"))] : [];
}

export const scoreText = ({ score, maxScore }: Grade | ProblemGrade): string =>
  score === null ? "not graded" : `${shortScore(score)} / ${shortScore(maxScore)}`;

export function renderFeedback(grade: Grade, { cases, reveal }: GradingContext): string {
  const sections = grade.absent
    ? ["", "Nothing was handed in."]
    : grade.problems.flatMap((graded, at) => [
        "",
        `${safeLine(graded.problem)}${graded.file ? ` (${safeLine(graded.file)})` : ""}: ${graded.verdict}, ${scoreText(graded)}`,
        ...outcomeOf(graded),
        ...renderCounterexample(graded),
        ...(graded.groups?.length ? ["", ...renderGroups(WIDE, graded.groups)] : []),
        ...(graded.cases.length > 0
          ? ["", ...graded.cases.flatMap((result) => renderCase(result, cases[at]!, reveal))]
          : []),
      ]);
  return `${[`${safeLine(grade.id)}: ${scoreText(grade)}`, ...grade.notes.map(safeLine), ...renderRemarks(grade), ...sections].join("\n")}\n`;
}
