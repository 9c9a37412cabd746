// Gradescope's results.json. Its text is HTML unless it is told otherwise.

import type { GradebookOptions } from "../grade/options.js";
import type { Grade, GradingContext } from "../grade/types.js";
import { caseScores } from "../judge/score.js";
import { jsonText } from "../support/text.js";
import { outcomeOf, renderCase, renderCounterexample, renderRemarks, scoreText, WIDE } from "./feedback.js";
import { renderGroups } from "./run-text.js";
import { safe, safeLine } from "./terminal.js";

/** Without a score, Gradescope reports that the autograder failed, rather than giving a zero. */
const render = (output: string[], rest: object): string =>
  jsonText({ output: output.join("\n"), output_format: "text", stdout_visibility: "hidden", ...rest });

export const renderGradescopeFailure = (reason: string): string =>
  render(
    [
      "The grading could not be done. It is not your fault, and no score has been given. Please tell your teacher:",
      safe(reason),
    ],
    {},
  );

/** `visibility` is for the cases that are no samples. Until they show, nothing else may tell how they went. */
export function renderGradescope(
  grade: Grade,
  { problems, cases, reveal }: GradingContext,
  visibility: GradebookOptions["visibility"] = "visible",
): string {
  const tests = grade.problems.flatMap((graded, at) => {
    const scores =
      grade.score === null ? undefined : caseScores(problems[at]!, graded.cases, graded.rawScore ?? graded.score ?? 0);
    return graded.cases.map((result) => ({
      name: safeLine(`${graded.problem}: ${result.name}`),
      name_format: "text",
      status: result.verdict === "AC" ? "passed" : "failed",
      score: scores?.get(result.name)?.score,
      max_score: scores?.get(result.name)?.maxScore,
      output: renderCase(result, cases[at]!, reveal).join("\n"),
      output_format: "text",
      visibility: cases[at]!.get(result.name)?.isSample ? "visible" : visibility,
    }));
  });
  const results = [
    ...grade.problems.flatMap((graded) => [
      `${safeLine(graded.problem)}: ${graded.verdict}, ${scoreText(graded)}`,
      ...(visibility === "visible" ? outcomeOf(graded) : []),
      ...renderGroups(WIDE, graded.groups ?? []),
      ...renderCounterexample(graded),
    ]),
    ...renderRemarks(grade),
  ];
  const notes = grade.notes.map(safeLine);
  const score = grade.score ?? undefined;
  if (visibility === "visible")
    return render([...results, ...notes], { score, tests: tests.length > 0 ? tests : undefined });
  const summary = {
    name: "Summary",
    name_format: "text",
    output: results.join("\n"),
    output_format: "text",
    visibility,
  };
  return render([...grade.problems.flatMap(outcomeOf), ...notes], { score, tests: [...tests, summary] });
}
