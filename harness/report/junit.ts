import type { TestReport } from "../regress/test-all.js";
import type { SolutionResult } from "../regress/test-solution.js";
import { append, sum } from "../support/collections.js";
import { type Style, safe } from "./terminal.js";
import { renderBreach } from "./test-text.js";

/** For XML and HTML alike. Characters that XML cannot carry become pictures, or the replacement character. */
export function escapeMarkup(text: string): string {
  const wellFormed = safe(text).replace(/[\ufffe\uffff\p{Surrogate}]/gu, "\ufffd");
  return wellFormed.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Record<string, string | number>, content?: string): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escapeMarkup(String(value)).replaceAll("\n", "&#10;")}"`,
  );
  return content === undefined ? `<${name}${pairs.join("")}/>` : `<${name}${pairs.join("")}>${content}</${name}>`;
}

function secondsOf(results: SolutionResult[]): string {
  const cases = results.flatMap(({ judgement }) => judgement?.cases ?? []);
  return (sum(cases.map(({ wallMs }) => wallMs ?? 0)) / 1000).toFixed(3);
}

export const isJudgeError = ({ verdict, judgement, fault }: SolutionResult): boolean =>
  verdict === "JE" || fault === "judge" || Boolean(judgement?.cases.some((result) => result.verdict === "JE"));

function outcomeOf(result: SolutionResult): "failure" | "error" | "skipped" | undefined {
  if (result.status !== "failed") return result.status === "passed" ? undefined : "skipped";
  return isJudgeError(result) ? "error" : "failure";
}

function counts(results: SolutionResult[]): Record<string, string | number> {
  const count = (outcome: string): number => results.filter((result) => outcomeOf(result) === outcome).length;
  return {
    tests: results.length,
    failures: count("failure"),
    errors: count("error"),
    skipped: count("skipped"),
    time: secondsOf(results),
  };
}

/** A suite for each problem and a test for each solution. The reason is in both the attribute and the text, as GitLab reads only the latter. */
export function renderJunitXml(style: Style, { root, solutions }: TestReport, flags: string[]): string {
  const byProblem = new Map<string, SolutionResult[]>();
  for (const result of solutions) append(byProblem, result.problem, result);
  const testcase = (result: SolutionResult): string => {
    const outcome = outcomeOf(result);
    const explanation = (): string => escapeMarkup(renderBreach(style, root, result, flags).join("\n"));
    const detail = outcome && element(outcome, { message: result.reason ?? "" }, explanation());
    return `\n    ${element("testcase", { classname: result.problem, name: result.path, file: result.path, time: secondsOf([result]) }, detail)}`;
  };
  const suites = [...byProblem].map(
    ([name, results]) =>
      `\n  ${element("testsuite", { name, ...counts(results) }, `${results.map(testcase).join("")}\n  `)}`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", { name: "tsjudge", ...counts(solutions) }, `${suites.join("")}\n`)}\n`;
}
