import path from "node:path";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { stockComparison } from "../../compare/comparison.js";
import { namesOf, sum } from "../../support/collections.js";
import { errorMessage, InputError } from "../../support/errors.js";
import { isFile } from "../../support/files.js";
import { isInside } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";
import { MIB } from "../../support/text.js";
import type { Rule } from "../expectation.js";
import { makeGroup } from "../groups.js";
import { type Case, DEFAULT_LIMITS, type Group, type Judging, type Problem, type Solution } from "../types.js";

const FAILURES: Rule["required"] = ["WA", "TLE", "MLE", "OLE", "RE"];
const TAGS: Record<string, Rule> = {
  main: { first: ["AC"] },
  accepted: { first: ["AC"] },
  "wrong-answer": { permitted: ["AC", "WA"], required: ["WA"] },
  "presentation-error": { permitted: ["AC", "WA"], required: ["WA"] },
  "time-limit-exceeded": { permitted: ["AC", "TLE"], required: ["TLE"] },
  "time-limit-exceeded-or-accepted": { permitted: ["AC", "TLE"] },
  "time-limit-exceeded-or-memory-limit-exceeded": { permitted: ["AC", "TLE", "MLE"], required: ["TLE", "MLE"] },
  "memory-limit-exceeded": { permitted: ["AC", "MLE"], required: ["MLE"] },
  rejected: { first: FAILURES },
};

/** The elements at a path such as `tests/test`. */
function select(from: XmlElement | undefined, route: string): XmlElement[] {
  const childrenOf = (element: XmlElement, name: string): XmlElement[] =>
    element.children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);
  return route
    .split("/")
    .reduce((found, name) => found.flatMap((element) => childrenOf(element, name)), from ? [from] : []);
}

function readRoot(file: string): XmlElement {
  try {
    return parseXml(readText(file, 16).trimStart()).root!;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [cause] = errorMessage(error).split("\n");
    throw new InputError(`${file}: this is not valid XML (${cause}). Export the package again.`);
  }
}

/** A Polygon package: a full export, with its tests and answers. */
export function readPolygon(folder: string): Omit<Problem, "ownCasesFolder"> {
  const file = path.join(folder, "problem.xml");
  const root = readRoot(file);
  const refuse = (fault: string): never => {
    throw new InputError(`${file}: ${fault}`);
  };
  const inPackage = (name: string | undefined): string => {
    const full = path.resolve(folder, name ?? "");
    return isInside(folder, full) ? full : refuse(`"${name}" lies outside the package. Export it again.`);
  };
  const [judging] = select(root, "judging");
  const testsets = select(judging, "testset");
  const testset =
    testsets.find((testset) => testset.attributes.name === "tests") ??
    testsets[0] ??
    refuse("it has no testset. Export the package again.");
  if (Number(judging?.attributes["run-count"] ?? 1) > 1)
    refuse("problems that run a solution twice are not supported.");
  if (select(root, "files/resources/file/assets/asset").some((asset) => asset.attributes.name === "solution"))
    refuse("graders compiled with the solution are not supported.");
  const setting = (name: string): string | undefined => select(testset, name)[0]?.text.trim();
  const limit = (name: string): number | undefined => {
    const text = setting(name);
    if (text === undefined) return undefined;
    return Number(text) > 0 ? Number(text) : refuse(`<${name}> is not a number above 0. Correct it.`);
  };

  const givesPercent = judging?.attributes["treat-points-from-checker-as-percent"] === "true" || undefined;
  const findJudging = (role: string): Judging | undefined => {
    const source = select(root, `assets/${role}/source`)[0];
    const includes = [path.join(folder, "files")];
    return source && { file: inPackage(source.attributes.path), protocol: "testlib", includes, givesPercent };
  };
  const interactor = findJudging("interactor");
  const stock = stockComparison(
    /^std::(\w+)\.cpp$/.exec(select(root, "assets/checker")[0]?.attributes.name ?? "")?.[1] ?? "",
  );
  // After an interactor, a stock checker would look at what the interactor wrote, which need not be anything.
  const checker = stock && !interactor ? undefined : findJudging("checker");

  const tests = select(testset, "tests/test");
  const cases = Array.from({ length: tests.length || Number(setting("test-count") ?? 0) }, (_, at): Case => {
    const { sample, group, points } = tests[at]?.attributes ?? {};
    const numbered = (pattern: string): string =>
      inPackage(pattern.replace(/%0?(\d*)d/, (_, width) => String(at + 1).padStart(Number(width), "0")));
    const input = numbered(setting("input-path-pattern") ?? "tests/%02d");
    const answer = numbered(setting("answer-path-pattern") ?? "tests/%02d.a");
    const absent = [input, ...(interactor && !checker ? [] : [answer])].find((part) => !isFile(part));
    if (absent)
      throw new InputError(
        `${absent}: no such file. Download the full (Linux or Windows) package, which has every test and answer.`,
      );
    const kind = sample === "true" ? "sample" : "test";
    const name = `${kind === "sample" ? "sample" : "tests"}/${path.basename(input)}`;
    const worth = points === undefined ? undefined : Number(points);
    return { name, input, answer: isFile(answer) ? answer : input, kind, group, points: worth };
  });

  const solutions = select(root, "assets/solutions/solution").map((element): Solution => {
    const text = element.attributes.tag ?? "";
    const rule = Object.hasOwn(TAGS, text) ? TAGS[text] : undefined;
    const { path: name, type = "" } = select(element, "source")[0]?.attributes ?? {};
    const source = inPackage(name);
    const isOld = /^python\.(pypy)?2/.test(type) ? "Python 2 is not supported." : undefined;
    const unsupported = rule ? isOld : `Solutions tagged "${text}" have no verdict to expect.`;
    return { file: source, expectation: { text, rules: [rule ?? {}] }, unsupported };
  });
  const names = select(root, "names/name").map((name) => name.attributes);
  const fileName = (key: string): string | undefined =>
    /^(|stdin|stdout)$/.test(judging?.attributes[key] ?? "") ? undefined : path.basename(judging!.attributes[key]!);
  return {
    id: path.basename(folder),
    title: (names.find((name) => name.language === "english") ?? names[0])?.value ?? path.basename(folder),
    tags: select(root, "tags/tag").map((tag) => tag.attributes.value ?? ""),
    folder,
    limits: {
      ...DEFAULT_LIMITS,
      timeMs: limit("time-limit") ?? DEFAULT_LIMITS.timeMs,
      memoryMiB: (limit("memory-limit") ?? DEFAULT_LIMITS.memoryMiB * MIB) / MIB,
    },
    comparison: stock ?? { mode: "tokens" },
    checkers: checker && [checker],
    interactor,
    inputFile: fileName("input-file"),
    outputFile: fileName("output-file"),
    cases,
    scoring: readGroups(testset, cases, refuse),
    solutions,
    reference: solutions.find((solution) => solution.expectation?.text === "main")?.file,
  };
}

function readGroups(testset: XmlElement, cases: Case[], refuse: (fault: string) => never): Group {
  const pointsOf = (members: Case[]): number => sum(members.map(({ points = 0 }) => points));
  const groupOf = (name: string, rule: Group["rule"], points: number, members: Case[]): Group =>
    makeGroup({ name, rule, points, casePoints: 0, cases: namesOf(members) });
  const groups = select(testset, "groups/group").map((element): Group => {
    const { name = "", points, "points-policy": policy } = element.attributes;
    const members = cases.filter((testCase) => testCase.group === name);
    const dependsOn = select(element, "dependencies/dependency").map((dependency) => dependency.attributes.group ?? "");
    const complete = policy === "complete-group";
    const worth = (complete && Number(points)) || pointsOf(members);
    return { ...groupOf(name, complete ? "all" : "sum", worth, members), dependsOn };
  });
  const byName = new Map(groups.map((group) => [group.name, group]));
  const isSound = (name: string, depth: number): boolean =>
    depth <= groups.length && Boolean(byName.get(name)?.dependsOn.every((other) => isSound(other, depth + 1)));
  if (!groups.every(({ name }) => isSound(name, 0)))
    refuse("a group depends on itself or on one that does not exist. Correct its dependencies.");
  const loose = cases.filter(({ group }) => !byName.has(group!));
  const total = groups.reduce((sum, group) => sum + group.points, pointsOf(loose));
  return total > 0 ? { ...groupOf("", "sum", total, loose), groups } : groupOf("", "all", 100, cases);
}
