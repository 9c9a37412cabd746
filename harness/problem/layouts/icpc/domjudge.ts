// What DOMjudge adds to the format: more folders of submissions, and comments that say what a submission should get.

import { isFile, readHead } from "../../../support/files.js";
import type { Rule, Verdict } from "../../expectation.js";

/** Here no output is a wrong answer like any other. */
const RESULTS: Record<string, Verdict[]> = {
  CORRECT: ["AC"],
  ACCEPTED: ["AC"],
  WRONG_ANSWER: ["WA"],
  NO_OUTPUT: ["WA"],
  TIMELIMIT: ["TLE"],
  TIME_LIMIT_EXCEEDED: ["TLE"],
  RUN_ERROR: ["RE", "MLE"],
  RUN_TIME_ERROR: ["RE", "MLE"],
  OUTPUT_LIMIT: ["OLE"],
  COMPILER_ERROR: ["CE"],
};
const OWN_FOLDERS = /^(compiler_error|no_output|output_limit)$/;

/** Undefined where DOMjudge has no word of its own on this submission. Empty where it asks for a person's look. */
export function domjudgeRules(folderName: string, file: string): Rule[] | undefined {
  const head = isFile(file) ? readHead(file, 8192).toString() : "";
  const results =
    /@EXPECTED_RESULTS@: *([\w, -]+)/.exec(head)?.[1] ?? (OWN_FOLDERS.test(folderName) ? folderName : undefined);
  const score = /@EXPECTED_SCORE@: *(\d+(\.\d+)?)/.exec(head)?.[1];
  if (score !== undefined) return [{ score: [Number(score), Number(score)] }];
  const first = results?.split(",").flatMap((name) => RESULTS[name.trim().toUpperCase().replaceAll("-", "_")] ?? []);
  return first && (first.length > 0 ? [{ first }] : []);
}
