// A package's data/ folder: the cases, and the groups that score them.

import { stringify } from "yaml";
import type { ReadyProblem } from "../../judge/io/io.js";
import { samplesOf } from "../../problem/cases.js";
import type { Case, Group } from "../../problem/types.js";
import { InputError } from "../../support/errors.js";
import type { Entries } from "../../support/write-zip.js";
import { within } from "../../support/write-zip.js";
import { caseBytes } from "./case-bytes.js";

export interface DataSettings {
  isLegacy: boolean;
  /** For the default output validator, or for the problem's own. */
  flags: string[];
  /** The groups whose bounds the input validator knows. */
  boundedGroups: string[];
}

/** A package takes few characters in a name. */
export const plainName = (name: string): string =>
  name
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60);

/** Each name starts with its place, as a package's cases are judged in the order of their names. */
const numbered = (name: string, at: number, count: number): string =>
  [String(at + 1).padStart(String(count).length, "0"), plainName(name.replace(/.*\/(\d+(-|$))?/, ""))]
    .filter(Boolean)
    .join("-");

function casesAsEntries(cases: Case[]): Entries {
  return Object.fromEntries(
    cases.flatMap(({ name, input, answer }, at) => {
      const stem = numbered(name, at, cases.length);
      // A dialogue has no answer, but the format wants a file.
      return [
        [`${stem}.in`, caseBytes(input)],
        [`${stem}.ans`, answer === input ? "" : caseBytes(answer)],
      ];
    }),
  );
}

/** Empty for a problem that is only passed or failed. Throws InputError for a scoring that the format cannot hold. */
export function scoredGroups({ scoring, folder, cases }: ReadyProblem, isLegacy: boolean): Group[] {
  if (!scoring || (scoring.rule === "all" && scoring.groups.length === 0)) return [];
  const refuse = (what: string, remedy: string): never => {
    throw new InputError(
      `${folder}: ${what} cannot be carried in a${isLegacy ? " legacy" : " 2025-09"} package. ${remedy}.`,
    );
  };
  const groups = scoring.groups.length > 0 ? scoring.groups : [{ ...scoring, name: "all" }];
  if (cases.some(({ points }) => points) || groups.some((group) => group.groups.length > 0))
    refuse("points for single cases, or groups within groups,", "Give each group its points");
  for (const { name, points, rule, dependsOn } of groups) {
    if (!isLegacy && !Number.isInteger(points)) refuse(`the ${points} points of "${name}"`, "Make them a whole number");
    if (isLegacy && rule === "sum" && dependsOn.length > 0)
      refuse(
        `"${name}", which is a sum and depends on another group,`,
        'Make its scoring "all". A 2025-09 package can hold it, if what it depends on is no sum',
      );
    if (!isLegacy && groups.some((other) => dependsOn.includes(other.name) && other.rule === "sum"))
      refuse(`"${name}", which depends on a sum,`, 'Make that group\'s scoring "all"');
  }
  return groups;
}

/** The shares of a sum may add up to a hair more than the whole, unless binary fractions hold them exactly. */
const roundingOf = ({ rule, points }: Group, count: number): number =>
  rule === "sum" && !Number.isInteger((1024 * points) / count) ? 1e-6 : 0;

function groupSettings(group: Group, count: number, needed: string[], isLegacy: boolean): object {
  const { points, rule } = group;
  if (!isLegacy)
    return {
      max_score: points,
      score_aggregation: rule === "sum" ? "sum" : "pass-fail",
      ...(needed.length > 0 && { require_pass: needed }),
    };

  if (rule === "sum")
    return {
      on_reject: "continue",
      accept_score: points / count,
      range: `0 ${points + roundingOf(group, count)}`,
      grader_flags: "sum first_error accept_if_any_accepted",
    };
  return { on_reject: "break", accept_score: points, range: `0 ${points}`, grader_flags: "min first_error" };
}

export function dataEntries(
  problem: ReadyProblem,
  groups: Group[],
  { isLegacy, flags, boundedGroups }: DataSettings,
): Entries {
  const file = isLegacy ? "testdata.yaml" : "test_group.yaml";
  const yaml = (settings: object): Entries => (Object.keys(settings).length > 0 ? { [file]: stringify(settings) } : {});
  const comparing = isLegacy || flags.length === 0 ? {} : { output_validator_args: flags };
  const samples = samplesOf(problem);
  const ofSamples = {
    ...casesAsEntries(samples),
    ...(samples.length > 0 &&
      yaml({
        ...comparing,
        ...(isLegacy &&
          groups.length > 0 && { on_reject: "continue", accept_score: 0, range: "0 0", grader_flags: "first_error" }),
      })),
  };
  const secret = problem.cases.filter(({ kind }) => kind !== "sample");
  if (groups.length === 0)
    return {
      ...within("sample", ofSamples),
      ...within("secret", { ...casesAsEntries(secret.length > 0 ? secret : samples), ...yaml(comparing) }),
    };

  const folderOf = (name: string): string =>
    `secret/${numbered(
      `/${name}`,
      groups.findIndex((group) => group.name === name),
      groups.length,
    )}`;
  // A legacy package has no dependencies, so a group repeats the cases of those that it needs.
  const namesIn = ({ cases, dependsOn }: Group): string[] => [
    ...cases,
    ...groups.filter(({ name }) => isLegacy && dependsOn.includes(name)).flatMap(namesIn),
  ];
  const ofGroups = groups.map((group) => {
    const names = new Set(namesIn(group));
    const cases = problem.cases.filter(({ name }) => names.has(name));
    const isBounded = boundedGroups.includes(group.name) && cases.every((testCase) => testCase.group === group.name);
    const bounds = encodeURIComponent(group.name);
    const validating = isBounded && (isLegacy ? { input_validator_flags: bounds } : { input_validator_args: [bounds] });
    const settings = {
      ...groupSettings(group, cases.length, group.dependsOn.map(folderOf), isLegacy),
      ...validating,
      ...comparing,
    };
    return within(folderOf(group.name), { ...casesAsEntries(cases), ...yaml(settings) });
  });
  const total = problem.scoring!.points;
  const range = `0 ${total + (groups.some((group) => roundingOf(group, new Set(namesIn(group)).size)) ? 1e-5 : 0)}`;
  return Object.assign(
    isLegacy ? yaml({ on_reject: "continue", range, grader_flags: "ignore_sample" }) : {},
    within("sample", ofSamples),
    within(
      "secret",
      yaml(
        isLegacy ? { range, grader_flags: "first_error accept_if_any_accepted" } : { max_score: total, ...comparing },
      ),
    ),
    ...ofGroups,
  );
}
