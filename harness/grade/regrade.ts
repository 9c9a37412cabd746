// Grading some students again, into a gradebook that has the others.

import type { ProblemSpec } from "../judge/io/io.js";
import { InputError } from "../support/errors.js";
import { sortNaturally } from "../support/files.js";
import { describeProblem } from "./grade.js";
import { isSameStudent } from "./students.js";
import type { Grade, StoredGradebook } from "./types.js";

/** The earlier grades. Throws InputError unless new ones would be on the same cases. */
export function checkRegradable(earlier: StoredGradebook | undefined, problems: ProblemSpec[], out = "--out"): Grade[] {
  if (!earlier)
    throw new InputError(
      `${out}: there is no results.json to regrade into. Leave out --only, or give the gradebook's folder as --out.`,
    );
  const schemeOf = (list: StoredGradebook["problems"]): string =>
    JSON.stringify(list.map(({ id, maxScore, cases }) => [id, maxScore, cases]));
  if (schemeOf(earlier.problems) === schemeOf(problems.map(describeProblem))) return earlier.submissions;
  throw new InputError(
    `${out}: this gradebook was made on other problems or cases, so one new score would not be comparable. Leave out --only to grade everyone again.`,
  );
}

/** The others' rows stay as they were. A student who was absent is known by the course's number. */
export function withRegraded<T extends Required<StoredGradebook>>(earlier: StoredGradebook, regraded: T): T {
  const isRegraded = (grade: Grade): boolean => regraded.submissions.some((own) => isSameStudent(own, grade));
  const others = earlier.submissions.filter((grade) => !isRegraded(grade));
  const open =
    earlier.decisions?.filter(({ student }) => student === undefined || others.some(({ id }) => id === student)) ?? [];
  // A file that is handed in some other way lacks the course's name for its feedback.
  const renewed = regraded.submissions.map((own) => ({
    ...own,
    feedbackName: own.feedbackName ?? earlier.submissions.find((old) => isSameStudent(own, old))?.feedbackName,
  }));
  const all = sortNaturally([...others, ...renewed], ({ id }) => id);
  return {
    ...regraded,
    submissions: [...all.filter(({ absent }) => !absent), ...all.filter(({ absent }) => absent)],
    decisions: [...open, ...regraded.decisions],
  };
}
