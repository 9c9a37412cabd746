// From what the cases gave to a student's final score.

import { roundScore } from "../judge/score.js";
import { firstFailure } from "../problem/expectation.js";
import { sum } from "../support/collections.js";
import { plural } from "../support/text.js";
import type { Member } from "./class.js";
import { decisionOnProblem } from "./decisions.js";
import type { LatePolicy } from "./lateness.js";
import type { Grade, ProblemGrade } from "./types.js";

/** A JE has no score. */
const totalOf = (grades: ProblemGrade[]): number | null =>
  grades.some(({ score }) => score === null) ? null : roundScore(sum(grades.map(({ score }) => score!)));

/** A late penalty comes off a teacher's score too. */
export function gradeOf(member: Member, judged: ProblemGrade[], policy: LatePolicy | undefined): Grade {
  const { id, courseId, notes, absent, feedbackName, adjustment, lateness } = member;
  const adjustments: string[] = [];
  const problems = judged.map((graded, at) => {
    const score = adjustment?.scores[at];
    if (score === undefined) return graded;
    adjustments.push(`${judged.length > 1 ? `${graded.problem} ` : ""}set to ${roundScore(score)} by the teacher`);
    return { ...graded, score, rawScore: graded.score };
  });
  if (adjustment?.total !== undefined) adjustments.push(`set to ${roundScore(adjustment.total)} by the teacher`);
  const maxScore = roundScore(sum(judged.map((graded) => graded.maxScore)));
  const before = adjustment?.total ?? totalOf(problems);
  const lateDays = adjustment?.lateDays ?? (lateness === "unknown" ? 1 : lateness);
  const penalty = roundScore(Math.min(before ?? 0, policy?.penalty(lateDays ?? 0, maxScore) ?? 0));
  const isVague = lateness === "unknown" && adjustment?.lateDays === undefined;
  const howLate = isVague ? "late" : `${plural(lateDays ?? 0, "day")} late`;
  if (penalty > 0) adjustments.push(`${howLate}: ${penalty} off, at ${policy!.text}`);
  // A full score stands, whichever file was meant.
  const waits = judged.some(
    (graded, at) => graded.verdict !== "AC" && decisionOnProblem(member, at, graded.problem, graded),
  );
  return {
    id,
    courseId,
    verdict: judged.some(({ verdict }) => verdict === "JE") ? "JE" : (firstFailure(judged)?.verdict ?? "AC"),
    score: before === null ? null : roundScore(before - penalty),
    maxScore,
    ...(adjustments.length > 0 && { rawScore: totalOf(judged), adjustments }),
    lateDays: (!isVague && lateDays) || undefined,
    comment: adjustment?.comments.join("\n") || undefined,
    absent,
    undecided: waits || undefined,
    feedbackName,
    notes: lateDays && !penalty && !notes.includes("late") ? [howLate, ...notes] : notes,
    problems,
  };
}
