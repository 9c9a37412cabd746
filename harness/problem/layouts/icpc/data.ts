import path from "node:path";
import type { Comparison } from "../../../compare/comparison.js";
import { namesOf, sum } from "../../../support/collections.js";
import { InputError } from "../../../support/errors.js";
import { compareText, isFile, listFiles, listFolder } from "../../../support/files.js";
import { makeGroup } from "../../groups.js";
import type { Case, Group } from "../../types.js";
import { YamlFile } from "./yaml.js";

/** A folder of data/, with the settings that hold for it, nearest first. */
export interface DataFolder {
  name: string;
  settings: YamlFile[];
  cases: Case[];
  folders: DataFolder[];
}

export interface DataRules {
  interactive: boolean;
  /** From problem.yaml. */
  flags: string[];
  refuseFlags: (fault: string) => never;
  usesDefaultValidator: boolean;
  substitute: (text: string) => string;
}

const inherited = <T>(settings: YamlFile[], read: (file: YamlFile) => T | undefined): T | undefined =>
  settings.map(read).find((value) => value !== undefined);

/** The default output validator, with its flags. */
export function defaultComparison(flags: string[], refuse: (fault: string) => never): Comparison {
  const comparison: Comparison = { mode: "tokens", ignoreCase: true };
  for (let at = 0; at < flags.length; at++) {
    const flag = flags[at]!;
    const kind = /^float_(absolute_|relative_|)tolerance$/.exec(flag)?.[1];
    if (flag === "case_sensitive") comparison.ignoreCase = false;
    else if (flag === "space_change_sensitive") comparison.exactSpace = true;
    else if (kind === undefined)
      refuse(`"${flag}" is not a flag of the default output validator. Remove it, or add the package's own validator.`);
    else {
      const tolerance = Number(flags[++at]);
      if (!(tolerance >= 0)) refuse(`${flag} must be followed by a number, such as 1e-6. Add one.`);
      if (kind !== "relative_") comparison.absolute = tolerance;
      if (kind !== "absolute_") comparison.relative = tolerance;
    }
  }
  return comparison;
}

export function readDataFolder(folder: string, name: string, outer: YamlFile[], rules: DataRules): DataFolder {
  const own = ["test_group.yaml", "testdata.yaml"].map((file) => path.join(folder, file));
  const settings = [new YamlFile(own.find(isFile) ?? own[0]!, rules.substitute), ...outer];
  const stemOf = (file: string): string => file.replace(/\.in$/, "");
  const entries = listFolder(folder).sort((a, b) => compareText(stemOf(a.name), stemOf(b.name)));
  const isCaseFiles = (entry: string): boolean => entry.endsWith(".files") && isFile(entry.replace(/files$/, "in"));
  const folders = entries
    .filter((entry) => entry.isFolder && (name ? !isCaseFiles(entry.path) : /^(sample|secret)$/.test(entry.name)))
    .map((entry) => readDataFolder(entry.path, name ? `${name}/${entry.name}` : entry.name, settings, rules));
  const inputs = name ? entries.filter((entry) => !entry.isFolder && entry.name.endsWith(".in")) : [];
  const cases = inputs.map((entry) => readCase(stemOf(entry.path), `${name}/${stemOf(entry.name)}`, settings, rules));
  return { name, settings, folders, cases };
}

function readCase(stem: string, name: string, folderSettings: YamlFile[], rules: DataRules): Case {
  const settings = [new YamlFile(`${stem}.yaml`), ...folderSettings];
  const input = `${stem}.in`;
  if (!isFile(`${stem}.ans`) && !rules.interactive)
    throw new InputError(
      `${input}: this input has no answer file. Add ${path.basename(stem)}.ans, or remove the input.`,
    );
  const key = (file: YamlFile): string | undefined =>
    ["output_validator_args", "output_validator_flags"].find((key) => file.get(key) !== undefined);
  const source = settings.find(key);
  const flags = [...rules.flags, ...(source?.words(key(source)!) ?? [])];
  const extras = listFiles(`${stem}.files`).map((file) => [file, path.join(`${stem}.files`, file)]);
  const refuse = (fault: string): never => (source ? source.refuse([key(source)!], fault) : rules.refuseFlags(fault));
  return {
    name,
    input,
    answer: isFile(`${stem}.ans`) ? `${stem}.ans` : input,
    kind: name.startsWith("sample/") ? "sample" : "test",
    args: inherited(settings, (file) => file.words("args")),
    files: extras.length > 0 ? Object.fromEntries(extras) : undefined,
    ...(rules.usesDefaultValidator ? { comparison: defaultComparison(flags, refuse) } : { checkerArgs: flags }),
  };
}

/** In the format's order, which sorts cases and folders together by name. */
export function casesIn({ cases, folders }: DataFolder): Case[] {
  const parts = [
    ...cases.map((testCase) => ({ name: testCase.name, cases: [testCase] })),
    ...folders.map((inner) => ({ name: inner.name, cases: casesIn(inner) })),
  ];
  return parts.sort((a, b) => compareText(a.name, b.name)).flatMap((part) => part.cases);
}

const namesIn = (folder: DataFolder): string[] => namesOf(casesIn(folder));

/** Every folder is a group, graded as its testdata.yaml says. With `hasScores`, the validator gives each case its score. */
export function legacyScoring(folder: DataFolder, hasScores: boolean): Group {
  const { name, settings } = folder;
  const custom = settings.find((file) => file.get("grading") === "custom");
  custom?.refuse(["grading"], "custom graders are not supported, so this package's scores would be wrong.");
  const flags = inherited(settings, (file) => file.words("grader_flags")) ?? [];
  const rule = (flags.findLast((flag) => /^(sum|avg|min|max)$/.test(flag)) ?? "sum") as Group["rule"];
  const casePoints = inherited(settings, (file) => file.number("accept_score")) ?? 1;
  const groups = folder.folders
    .filter((inner) => !(inner.name === "sample" && flags.includes("ignore_sample")))
    .map((inner) => legacyScoring(inner, hasScores));
  const worths = [...folder.cases.map(() => casePoints), ...groups.map((group) => group.points)];
  const [least, stated] = [0, 1].map((end) => Number(settings[0]!.words("range")?.[end])) as [number, number];
  const isOpen =
    !Number.isFinite(stated) && (groups.some((group) => group.unbounded) || (hasScores && folder.cases.length > 0));
  const extremes = { min: Math.min(...worths), max: Math.max(...worths), all: 0 };
  const reachable = { sum: sum(worths), avg: sum(worths) / worths.length, ...extremes }[rule];
  return {
    name,
    rule,
    casePoints,
    groups,
    points: isOpen ? 0 : ([stated, reachable].find(Number.isFinite) ?? 0),
    unbounded: isOpen || undefined,
    range: [Number.isFinite(least) ? least : null, Number.isFinite(stated) ? stated : null],
    cases: namesOf(folder.cases),
    dependsOn: [],
    stopsAtFailure: inherited(settings, (file) => file.get("on_reject")) !== "continue",
    passesWithAny: flags.includes("accept_if_any_accepted"),
    alwaysPasses: flags.includes("always_accept"),
    failedCasePoints: inherited(settings, (file) => file.number("reject_score")),
  };
}

const AGGREGATIONS: Record<string, Group["rule"]> = { "pass-fail": "all", sum: "sum", min: "min" };

/** Samples score nothing, and a folder of secret/ is a group only if it has settings. */
export function modernScoring(data: DataFolder): Group {
  const groupOf = (folder: DataFolder, isTop: boolean): Group => {
    const file = folder.settings[0]!;
    // The drafts had these under `scoring`.
    const key = (name: string, draft: string): string[] => (file.get(name) === undefined ? ["scoring", draft] : [name]);
    const [ruleKey, pointsKey] = [key("score_aggregation", "aggregation"), key("max_score", "score")];
    const aggregation = String(file.get(...ruleKey) ?? (isTop ? "sum" : "pass-fail"));
    const rule =
      AGGREGATIONS[aggregation] ??
      file.refuse(ruleKey, `the aggregation is "${aggregation}". Use pass-fail, sum or min.`);
    const stated =
      file.get(...pointsKey) === "unbounded" ? undefined : (file.number(...pointsKey) ?? (isTop ? 100 : undefined));
    const groups = folder.folders
      .filter((inner) => isTop && inner.settings[0]!.exists)
      .map((inner) => groupOf(inner, false));
    const grouped = new Set(groups.flatMap((group) => group.cases));
    const cases = namesIn(folder).filter((name) => !grouped.has(name));
    if (groups.length > 0 && cases.length > 0)
      file.refuse([], `data/secret holds both groups and the case ${cases[0]}. Move it into a group.`);
    const points = stated ?? sum(groups.map((group) => group.points));
    const dependsOn = file.words(...key("require_pass", "require_pass")) ?? [];
    return makeGroup({
      name: folder.name,
      rule,
      points,
      cases,
      groups,
      dependsOn,
      unbounded: stated === undefined,
      range: [0, stated ?? null],
    });
  };
  const [sample, secret] = ["sample", "secret"].map((name) => data.folders.find((folder) => folder.name === name));
  const samples = makeGroup({ name: "sample", rule: "all", points: 0, cases: sample ? namesIn(sample) : [] });
  const groups = [samples, ...(secret ? [groupOf(secret, true)] : [])];
  const known = ["sample"];
  for (const group of [...(groups[1]?.groups ?? []), ...groups.slice(1)]) {
    const unknown = group.dependsOn.find((name) => !known.includes(name));
    if (unknown)
      data.settings[0]!.refuse(
        [],
        `${group.name} requires "${unknown}", which is not an earlier group. Correct its require_pass.`,
      );
    known.push(group.name);
  }
  return makeGroup({
    rule: "sum",
    points: groups[1]?.points ?? 0,
    casePoints: 0,
    groups,
    unbounded: groups[1]?.unbounded || undefined,
  });
}
