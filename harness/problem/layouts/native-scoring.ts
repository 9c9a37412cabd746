import { InputError } from "../../support/errors.js";
import { didYouMean } from "../../support/suggest.js";
import { globSource } from "../glob.js";
import type { ProblemSettings } from "../schema.js";
import type { Case, Group } from "../types.js";

/** A group's cases are those that it lists, or else those in tests/<name>/. The last group also gets all that are left. */
export function readScoring(
  settings: ProblemSettings,
  cases: Case[],
  place: (...keys: (string | number)[]) => string,
): Group | undefined {
  const groupOf = (
    name: string,
    rule: Group["rule"],
    points: number,
    members: string[],
    dependsOn: string[] = [],
  ): Group => {
    const casePoints = rule === "sum" ? points / Math.max(1, members.length) : points;
    return { name, rule, points, casePoints, cases: members, groups: [], dependsOn };
  };
  const names = cases.map((testCase) => testCase.name);
  if (!settings.groups?.length) {
    return settings.points === undefined && !settings.scoring
      ? undefined
      : groupOf("", settings.scoring ?? "sum", settings.points ?? 100, names);
  }
  if (settings.points !== undefined)
    throw new InputError(`${place("points")}: with "groups", the total is the sum of theirs. Remove "points".`);

  const members = settings.groups.map(({ name, cases: patterns }) => {
    const pattern = patterns && new RegExp(patterns.map(globSource).join("|") || "$^");
    return cases
      .filter((testCase) => (pattern ? pattern.test(testCase.name) : testCase.group === name))
      .map((testCase) => testCase.name);
  });
  const taken = new Set(members.slice(0, -1).flat());
  const last = new Set(members.at(-1));
  members[members.length - 1] = names.filter((name) => last.has(name) || !taken.has(name));

  const groups = settings.groups.map(({ name, points, scoring, dependsOn = [] }, at) => {
    const earlier = settings.groups!.slice(0, at).map((group) => group.name);
    if (earlier.includes(name))
      throw new InputError(`${place("groups", at, "name")}: two groups are named "${name}". Rename one.`);
    const unknown = dependsOn.find((other) => !earlier.includes(other));
    if (unknown !== undefined) {
      throw new InputError(
        `${place("groups", at, "dependsOn")}: "${unknown}" is not an earlier group.${didYouMean(unknown, earlier) || " Put it before this one."}`,
      );
    }
    return groupOf(name, scoring ?? settings.scoring ?? "all", points, members[at]!, dependsOn);
  });
  return {
    ...groupOf(
      "",
      "sum",
      groups.reduce((sum, group) => sum + group.points, 0),
      [],
    ),
    groups,
  };
}
