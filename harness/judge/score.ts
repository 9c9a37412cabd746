import { firstFailure } from "../problem/expectation.js";
import { allGroups, casesUnder, scoringOf } from "../problem/groups.js";
import type { Group } from "../problem/types.js";
import { remember, sum } from "../support/collections.js";
import type { ProblemSpec } from "./io/io.js";
import type { CaseResult, GroupResult } from "./types.js";

export interface Score {
  score: number;
  /** Absent where the problem sets no bound. */
  maxScore?: number;
  groups: GroupResult[];
  /** How a group's score is outside its range. */
  fault?: string;
}

interface PartScore {
  score: number;
  passed: boolean;
  /** False if cases that did not run could change it. */
  settled: boolean;
}

export const roundScore = (value: number): number => Math.round(value * 1e6) / 1e6;

/** As a gradebook has it. The tiny addition makes 1.005 round up, though it is stored as a little less. */
export const shortScore = (score: number): number => Math.round(100 * score + 1e-9) / 100;

/** `worth` is what the case gives when it passes. */
function scoreOfCase(group: Group, result: CaseResult | undefined, worth: number): number {
  const passed = result?.verdict === "AC";
  const credit = result?.credit ?? Number(passed);
  return result?.points ?? (credit > 0 || passed ? credit * worth : (group.failedCasePoints ?? 0));
}

function combine(group: Group, parts: PartScore[]): number {
  const scores = parts.map((part) => part.score);
  if (group.rule === "all") return parts.every((part) => part.passed) ? group.points : 0;
  if (parts.length === 0) return 0;
  if (group.rule === "sum" || group.rule === "avg") return sum(scores) / (group.rule === "avg" ? parts.length : 1);
  return scores.reduce((a, b) => Math[group.rule as "min" | "max"](a, b));
}

/** A checker's points must fit the case's group. If they do not, that is the problem's fault. */
export function checkPoints(problem: ProblemSpec, result: CaseResult): CaseResult {
  if (result.verdict !== "AC" || !problem.scoring) return result;
  const group =
    result.points === undefined && !problem.scoring.groups.length
      ? undefined
      : allGroups(problem.scoring).find(({ cases }) => cases.includes(result.name));
  // Only the groups of legacy ICPC packages have `stopsAtFailure`, and those set no bound on a case's points.
  if (!group || group.stopsAtFailure !== undefined || group.rule === "all") return result;
  const fault = (text: string): CaseResult => ({ ...result, verdict: "JE", message: `The checker ${text}.` });
  if ((result.points ?? 0) < 0) return fault(`gave ${result.points} points, and a score cannot be negative`);
  if (group.unbounded)
    return result.points === undefined ? fault(`gave no score, which the unbounded group ${group.name} needs`) : result;
  return (result.points ?? 0) > group.casePoints + 1e-9
    ? fault(`gave ${result.points} points, and the case is worth ${group.casePoints}`)
    : result;
}

const isLost = (part: PartScore): boolean => part.settled && !part.passed;

/** `needed` are the groups that it depends on. */
function tallyGroup(group: Group, all: PartScore[], needed: PartScore[]): PartScore {
  const { rule, stopsAtFailure } = group;
  const parts = stopsAtFailure && all.some(isLost) ? all.slice(0, all.findIndex(isLost) + 1) : all;
  const costsAll = (part: PartScore): boolean =>
    rule === "all" || (rule === "min" && part.score === 0 && !stopsAtFailure);
  const isZero = needed.some(isLost) || parts.filter(isLost).some(costsAll);
  const partsPass = group.alwaysPasses || parts[group.passesWithAny ? "some" : "every"]((part) => part.passed);
  const settled = isZero || [...parts, ...needed].every((part) => part.settled);
  return { score: isZero ? 0 : combine(group, parts), passed: !needed.some(isLost) && partsPass, settled };
}

/** The score that these results come to, or undefined if it depends on cases that did not run. */
export function scoreOf(problem: ProblemSpec, results: CaseResult[]): Score | undefined {
  const root = scoringOf(problem);
  const byName = new Map(results.map((result) => [result.name, result]));
  const worth = new Map(problem.cases.map((testCase) => [testCase.name, testCase.points]));
  const groups = new Map(allGroups(root).map((group) => [group.name, group]));
  const tallies = new Map<Group, PartScore>();

  const tallyCase = (group: Group, name: string): PartScore => {
    const result = byName.get(name);
    const score = scoreOfCase(group, result, worth.get(name) ?? group.casePoints);
    return { score, passed: result?.verdict === "AC", settled: result !== undefined };
  };
  const tally = (group: Group): PartScore =>
    remember(tallies, group, () => tallyGroup(group, partsOf(group), group.dependsOn.map(tallyNamed)));
  const tallyNamed = (name: string): PartScore => tally(groups.get(name)!);
  const partsOf = (group: Group): PartScore[] => [
    ...group.cases.map((name) => tallyCase(group, name)),
    ...group.groups.map(tally),
  ];
  const { passed, settled } = tally(root);
  // A legacy package gives no score to a submission that it rejects.
  const score = root.stopsAtFailure !== undefined && !passed ? 0 : tally(root).score;
  if (!settled) return undefined;
  const describe = (group: Group): GroupResult => {
    const verdict = firstFailure(casesUnder(group).flatMap((name) => byName.get(name) ?? []))?.verdict ?? "AC";
    const unmet = group.dependsOn.find((name) => !tallyNamed(name).passed);
    const [score, maxScore] = [roundScore(tally(group).score), roundScore(group.points)];
    return { name: group.name, verdict, score, maxScore, ...(unmet && { unmet }) };
  };
  const isOutside = (group: Group): boolean => {
    const { score, passed } = tally(group);
    return (passed && score < (group.range?.[0] ?? score) - 1e-6) || score > (group.range?.[1] ?? score) + 1e-6;
  };
  const outside = [...groups.values(), root].find(isOutside);
  const fault =
    outside &&
    `The score of ${outside.name || "the whole"} is ${roundScore(tally(outside).score)}, outside its range, ${outside.range!.map((end) => end ?? "…").join(" to ")}. Correct the package's scores.`;
  const maxScore = root.unbounded ? undefined : roundScore(root.points);
  return { score: roundScore(score), maxScore, groups: [...groups.values()].map(describe), ...(fault && { fault }) };
}

/**
 * A share of the score for each case, for a report that wants one. In a sum that is the case's own. Under any other
 * rule, the cases of a group share its score equally. `total` is the solution's score.
 */
export function caseScores(
  problem: ProblemSpec,
  results: CaseResult[],
  total: number,
): Map<string, { score: number; maxScore: number }> {
  const root = scoringOf(problem);
  const scores = new Map(scoreOf(problem, results)?.groups.map(({ name, score }) => [name, score]));
  const byName = new Map(results.map((result) => [result.name, result]));
  const worth = new Map(problem.cases.map((testCase) => [testCase.name, testCase.points]));
  const shares = new Map(results.map(({ name }) => [name, { score: 0, maxScore: 0 }]));
  const add = (name: string, score: number, maxScore: number): void => {
    const share = shares.get(name);
    if (share)
      shares.set(name, { score: roundScore(share.score + score), maxScore: roundScore(share.maxScore + maxScore) });
  };
  const spread = (group: Group, score: number): void => {
    const names = casesUnder(group);
    if (group.rule !== "sum" || (score === 0 && group.groups.length === 0)) {
      for (const name of names) add(name, score / names.length, group.points / names.length);
      return;
    }
    for (const inner of group.groups) spread(inner, scores.get(inner.name) ?? 0);
    for (const name of group.cases) {
      const maxScore = worth.get(name) ?? group.casePoints;
      add(name, scoreOfCase(group, byName.get(name), maxScore), maxScore);
    }
  };
  spread(root, total);
  return shares;
}
