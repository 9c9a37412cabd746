import type { Verdict } from "../problem/expectation.js";
import type { Group } from "../problem/types.js";
import type { Rules } from "./io/io.js";
import type { CaseResult, GroupResult } from "./types.js";

export interface Score {
  score: number;
  maxScore: number;
  groups: GroupResult[];
}

interface Tally {
  score: number;
  passed: boolean;
  /** False if cases that did not run could change it. */
  settled: boolean;
}

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const rounded = (value: number): number => Math.round(value * 1e6) / 1e6;

export function allGroups(group: Group): Group[] {
  return group.groups.flatMap((inner) => [inner, ...allGroups(inner)]);
}

export function casesUnder(group: Group): string[] {
  return [...group.cases, ...group.groups.flatMap(casesUnder)];
}

/** Without groups of its own, a problem is worth 100, shared equally among its cases. */
export function scoringOf(problem: Rules): Group {
  const cases = problem.cases.map((testCase) => testCase.name);
  return (
    problem.scoring ?? {
      name: "",
      rule: "sum",
      points: 100,
      casePoints: 100 / cases.length,
      cases,
      groups: [],
      dependsOn: [],
    }
  );
}

function combine(group: Group, parts: Tally[]): number {
  const scores = parts.map((part) => part.score);
  if (group.rule === "all") return parts.every((part) => part.passed) ? group.points : 0;
  if (parts.length === 0) return 0;
  if (group.rule === "sum" || group.rule === "avg") return total(scores) / (group.rule === "avg" ? parts.length : 1);
  return scores.reduce((a, b) => Math[group.rule as "min" | "max"](a, b));
}

/** A checker's points must fit the case's group. If they do not, that is the problem's fault. */
export function checkPoints(problem: Rules, result: CaseResult): CaseResult {
  if (result.verdict !== "AC" || !problem.scoring) return result;
  const group =
    result.points === undefined && !problem.scoring.groups.length
      ? undefined
      : allGroups(problem.scoring).find(({ cases }) => cases.includes(result.name));
  // Legacy groups, which alone say what to do after a failure, set no bound on a case.
  if (!group || group.stopsAtFailure !== undefined || group.rule === "all") return result;
  const fault = (text: string): CaseResult => ({ ...result, verdict: "JE", message: `The checker ${text}.` });
  if (group.unbounded)
    return result.points === undefined ? fault(`gave no score, which the unbounded group ${group.name} needs`) : result;
  return (result.points ?? 0) > group.casePoints + 1e-9
    ? fault(`gave ${result.points} points, and the case is worth ${group.casePoints}`)
    : result;
}

/** The score that these results come to, or undefined if it depends on cases that did not run. */
export function scoreOf(problem: Rules, results: CaseResult[]): Score | undefined {
  const root = scoringOf(problem);
  const byName = new Map(results.map((result) => [result.name, result]));
  const worth = new Map(problem.cases.map((testCase) => [testCase.name, testCase.points]));
  const groups = new Map(allGroups(root).map((group) => [group.name, group]));
  const tallies = new Map<Group, Tally>();

  const tallyCase = (group: Group, name: string): Tally => {
    const result = byName.get(name);
    const passed = result?.verdict === "AC";
    const credit = result?.credit ?? Number(passed);
    const score =
      result?.points ??
      (credit > 0 || passed ? credit * (worth.get(name) ?? group.casePoints) : (group.failedCasePoints ?? 0));
    return { score, passed, settled: result !== undefined };
  };
  const tally = (group: Group): Tally => {
    const known = tallies.get(group);
    if (known) return known;
    let parts = [...group.cases.map((name) => tallyCase(group, name)), ...group.groups.map(tally)];
    const needed = group.dependsOn.map((name) => tally(groups.get(name)!));
    const lost = (part: Tally): boolean => part.settled && !part.passed;
    if (group.stopsAtFailure && parts.some(lost)) parts = parts.slice(0, parts.findIndex(lost) + 1);
    const hopeless =
      needed.some(lost) ||
      parts.some(
        (part) =>
          lost(part) && (group.rule === "all" || (group.rule === "min" && part.score === 0 && !group.stopsAtFailure)),
      );
    const passed =
      !needed.some(lost) &&
      (group.alwaysPasses ||
        (group.passesWithAny ? parts.some((part) => part.passed) : parts.every((part) => part.passed)));
    const made = {
      score: hopeless ? 0 : combine(group, parts),
      passed,
      settled: hopeless || [...parts, ...needed].every((part) => part.settled),
    };
    tallies.set(group, made);
    return made;
  };

  const { score, settled } = tally(root);
  if (!settled) return undefined;
  const describe = (group: Group): GroupResult => {
    const verdict: Verdict =
      casesUnder(group)
        .map((name) => byName.get(name)?.verdict)
        .find((verdict) => verdict && verdict !== "AC") ?? "AC";
    const unmet = group.dependsOn.find((name) => !tally(groups.get(name)!).passed);
    return {
      name: group.name,
      verdict,
      score: rounded(tally(group).score),
      maxScore: rounded(group.points),
      ...(unmet && { unmet }),
    };
  };
  return { score: rounded(score), maxScore: rounded(root.points), groups: [...groups.values()].map(describe) };
}
