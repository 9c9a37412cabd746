// Which scores differ from those of an earlier gradebook, and why.

import { savedBy } from "../problem/cases.js";
import { listFirst } from "../support/text.js";
import type { Grade, ProblemGrade, ScoreChange, StoredGradebook } from "./types.js";

const describeCase = (name: string): string => {
  const saver = savedBy(name);
  return saver ? `${name} (saved by "tsjudge ${saver}")` : name;
};

function whyCasesDiffer(before: ProblemGrade, after: ProblemGrade, [known, current]: [string[], string[]]): string[] {
  if (after.file && before.file !== after.file)
    return [`${after.file} was judged${before.file ? `, and not ${before.file}` : ""}`];
  if (before.sourceHash !== after.sourceHash) return ["the submission is another"];
  const verdicts = new Map(before.cases.map(({ name, verdict }) => [name, verdict]));
  const added = current.filter((name) => !known.includes(name)).map(describeCase);
  const removed = known.filter((name) => !current.includes(name));
  const turned = after.cases.flatMap(({ name, verdict }) =>
    (verdicts.get(name) ?? verdict) === verdict ? [] : `${name} went from ${verdicts.get(name)} to ${verdict}`,
  );
  const reasons = [
    added.length > 0 ? `new: ${listFirst(added, 3)}` : [],
    removed.length > 0 ? `no longer counted: ${listFirst(removed, 3)}` : [],
    turned.length > 0 ? listFirst(turned, 3) : [],
  ].flat();
  if (reasons.length > 0) return reasons;
  return [
    before.verdict === after.verdict
      ? "the problem's points have changed"
      : `it went from ${before.verdict} to ${after.verdict}`,
  ];
}

function whyChanged(before: Grade, after: Grade, earlier: StoredGradebook, current: StoredGradebook): string {
  const rawOf = ({ rawScore, score }: ProblemGrade): number | null => (rawScore === undefined ? score : rawScore);
  const ofCases = after.problems.flatMap((graded, at) => {
    const old = before.problems.find(({ problem }) => problem === graded.problem);
    if (!old) return `${graded.problem} is new`;
    const known = earlier.problems.find(({ id }) => id === graded.problem)!.cases;
    const reasons =
      rawOf(old) === rawOf(graded) ? [] : whyCasesDiffer(old, graded, [known, current.problems[at]!.cases]);
    return reasons.map((reason) => (after.problems.length > 1 ? `${graded.problem}: ${reason}` : reason));
  });
  const [was = [], is = []] = [before.adjustments, after.adjustments];
  const added = is.filter((text) => !was.includes(text));
  return [
    ...ofCases,
    ...added,
    ...(added.length > 0 ? [] : was.filter((text) => !is.includes(text)).map((text) => `no longer applied: ${text}`)),
  ].join("; ");
}

export function changesSince(earlier: StoredGradebook, current: StoredGradebook): ScoreChange[] {
  const byId = new Map(earlier.submissions.map((grade) => [grade.id, grade]));
  return current.submissions.flatMap((after) => {
    const before =
      byId.get(after.id) ??
      (after.courseId ? earlier.submissions.find(({ courseId }) => courseId === after.courseId) : undefined);
    if (!before || before.score === after.score) return [];
    return { id: after.id, before: before.score, after: after.score, why: whyChanged(before, after, earlier, current) };
  });
}
