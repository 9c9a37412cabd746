import { namesOf, sum } from "../../support/collections.js";
import { InputError } from "../../support/errors.js";
import { didYouMean } from "../../support/suggest.js";
import { globSource } from "../glob.js";
import { makeGroup } from "../groups.js";
import type { ProblemSettings } from "../schema.js";
import type { Case, Group } from "../types.js";

/** A group's cases are those that it lists, or else those in tests/<name>/. The last group also gets all that are left. */
export function readScoring(
  settings: ProblemSettings,
  cases: Case[],
  place: (...keys: (string | number)[]) => string,
): Group | undefined {
  const names = namesOf(cases);
  if (!settings.groups?.length) {
    return settings.points === undefined && !settings.scoring
      ? undefined
      : makeGroup({ rule: settings.scoring ?? "sum", points: settings.points ?? 100, cases: names });
  }
  if (settings.points !== undefined)
    throw new InputError(`${place("points")}: with "groups", the total is the sum of theirs. Remove "points".`);

  const members = settings.groups.map(({ name, cases: patterns }) => {
    const pattern = patterns && new RegExp(patterns.map(globSource).join("|") || "$^");
    return namesOf(cases.filter((testCase) => (pattern ? pattern.test(testCase.name) : testCase.group === name)));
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
    return makeGroup({ name, rule: scoring ?? settings.scoring ?? "all", points, cases: members[at]!, dependsOn });
  });
  return makeGroup({ rule: "sum", points: sum(groups.map(({ points }) => points)), casePoints: 0, groups });
}
