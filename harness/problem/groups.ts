import { namesOf } from "../support/collections.js";
import type { Group, Problem } from "./types.js";

/** By default a case is worth all of the group's points or, in a sum, an equal share of them. */
export function makeGroup(group: Pick<Group, "rule" | "points"> & Partial<Group>): Group {
  const { rule, points, cases = [] } = group;
  const casePoints = rule === "sum" ? points / Math.max(1, cases.length) : points;
  return { name: "", casePoints, cases, groups: [], dependsOn: [], ...group };
}

export function allGroups(group: Group): Group[] {
  return group.groups.flatMap((inner) => [inner, ...allGroups(inner)]);
}

export function casesUnder(group: Group): string[] {
  return [...group.cases, ...group.groups.flatMap(casesUnder)];
}

/** Without groups of its own, a problem is worth 100, shared equally among its cases. */
export function scoringOf({ scoring, cases }: Pick<Problem, "scoring" | "cases">): Group {
  return scoring ?? makeGroup({ rule: "sum", points: 100, cases: namesOf(cases) });
}
