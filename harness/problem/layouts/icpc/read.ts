import path from "node:path";
import type { Cache } from "../../../support/cache.js";
import { namesOf } from "../../../support/collections.js";
import { InputError } from "../../../support/errors.js";
import { isFile, isFolder, listFiles, listFolder } from "../../../support/files.js";
import { readText } from "../../../support/saved-text.js";
import { makeGroup } from "../../groups.js";
import type { Group, Judging, Problem, Solution } from "../../types.js";
import { casesIn, type DataFolder, legacyScoring, modernScoring, readDataFolder } from "./data.js";
import { noteIgnored } from "./ignored.js";
import { Programs } from "./programs.js";
import { readSubmissions, type Submission } from "./submissions.js";
import { isMapping, YamlFile } from "./yaml.js";

const CONSTANT = /\{\{([\w.]+)\}\}/g;
const KNOWN_TYPES = ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
const UNSUPPORTED_FOLDERS = { include: "code included in submissions", static_validator: "a static validator" };

function readValidators(folder: string, programs: Programs): Judging[] {
  const single = path.join(folder, "output_validator");
  const [only, other] = listFolder(single);
  const places = only
    ? [only.isFolder && !other ? only.path : single]
    : listFolder(path.join(folder, "output_validators")).map((entry) => entry.path);
  return places.map((place) => programs.validator(place));
}

/** What would be misjudged if it were passed over. */
function refuseUnsupported(folder: string, yaml: YamlFile, types: string[]): void {
  if (types.includes("submit-answer")) yaml.refuse(["type"], "submit-answer problems are not supported.");
  const unknown = types.find((type) => !KNOWN_TYPES.includes(type));
  const key = yaml.words("type")?.includes(unknown!) ? "type" : "validation";
  if (unknown) yaml.refuse([key], `"${unknown}" is not a kind of problem that is supported. Check its spelling.`);
  if (yaml.get("grading", "objective") === "min")
    yaml.refuse(["grading", "objective"], "scores that are minimised are not supported.");
  for (const [name, what] of Object.entries(UNSUPPORTED_FOLDERS)) {
    if (listFiles(path.join(folder, name)).length > 0)
      throw new InputError(`${path.join(folder, name)}: ${what} is not supported, so this package cannot be judged.`);
  }
}

/** A constant is a value, or several forms of one. */
function constantsOf(yaml: YamlFile): (text: string) => string {
  return (text) =>
    text.replace(CONSTANT, (whole, reference: string) => {
      const [name = "", form = "value"] = reference.split(".");
      const constant = yaml.get("constants", name);
      return String((isMapping(constant) ? constant[form] : form === "value" ? constant : undefined) ?? whole);
    });
}

const usesLegacyScoring = ({ settings, folders }: DataFolder): boolean =>
  ["accept_score", "grader_flags", "range", "on_reject"].some((key) => settings[0]!.get(key) !== undefined) ||
  folders.some(usesLegacyScoring);

/** An ICPC or Kattis package, legacy or 2025-09. Real ones mix the two, so each part is read for what it is. */
export function readIcpc(folder: string, cache: Cache): Omit<Problem, "ownCasesFolder"> {
  const yaml = new YamlFile(path.join(folder, "problem.yaml"));
  const legacy = /^legacy/.test(String(yaml.get("problem_format_version") ?? "legacy"));
  const types = [...(yaml.words("type") ?? []), ...(yaml.words("validation") ?? [])];
  refuseUnsupported(folder, yaml, types);

  const isInteractive = types.includes("interactive");
  const isMultiPass = types.includes("multi-pass");
  // In both, the validator alone decides.
  const interactive = isInteractive || isMultiPass;
  const substitute = constantsOf(yaml);
  const programs = new Programs(cache, isMapping(yaml.get("constants")) ? substitute : undefined);
  const custom =
    types.includes("custom") ||
    interactive ||
    isFolder(path.join(folder, "output_validator")) ||
    (!legacy && isFolder(path.join(folder, "output_validators")));
  const validators = custom ? readValidators(folder, programs) : [];
  if (custom && validators.length === 0)
    yaml.refuse(["validation"], "the package needs an output validator, and has none. Add it in output_validator/.");

  const flags = yaml.words("validator_flags") ?? [];
  const data = readDataFolder(path.join(folder, "data"), "", [], {
    interactive,
    flags,
    refuseFlags: (fault) => yaml.refuse(["validator_flags"], fault),
    usesDefaultValidator: !custom,
    substitute,
  });
  const cases = casesIn(data);
  // Searches and the user's own cases have no settings of their own, so they get those of the last secret case.
  const typical = cases.at(-1);
  const readScoring = (): Group =>
    legacy || usesLegacyScoring(data) ? legacyScoring(data, types.includes("score")) : modernScoring(data);

  const notes = noteIgnored(folder, yaml, data);
  const solutions = readSubmissions(
    path.join(folder, "submissions"),
    { legacy, programs, cases: namesOf(cases) },
    notes,
  );
  const limit = (key: string): number | undefined => yaml.positive("limits", key);
  const isGenerated = isFile(path.join(folder, "generators/generators.yaml"));

  const name = yaml.get("name");
  return {
    id: path.basename(folder),
    title: String((isMapping(name) ? (name.en ?? Object.values(name)[0]) : name) ?? path.basename(folder)),
    tags: yaml.words("keywords") ?? [],
    folder,
    ...readLimits(folder, yaml, solutions, legacy),
    comparison: typical?.comparison ?? { mode: "tokens" },
    checkerArgs: typical?.checkerArgs ?? flags,
    ...(interactive ? { interactor: validators[0] } : { checkers: validators }),
    passes: isMultiPass ? { most: limit("validation_passes") ?? 2, isInteractive } : undefined,
    checkerLimits: custom
      ? { timeMs: 1000 * (limit("validation_time") ?? 60), memoryMiB: limit("validation_memory") ?? 2048 }
      : undefined,
    notes,
    wayToCases: isGenerated
      ? 'Its generators have not been run: make data/ with BAPCtools, by "bt generate".'
      : "Add pairs such as data/secret/1.in and data/secret/1.ans.",
    cases,
    scoring: types.includes("scoring") ? readScoring() : makeGroup({ rule: "all", points: 100, cases: namesOf(cases) }),
    solutions,
    reference: solutions.find(canBeReference)?.file,
  };
}

/** An expectation's text is the name of the submission's folder. */
const canBeReference = ({ expectation, unsupported, companions }: Solution): boolean =>
  expectation?.text === "accepted" && !unsupported && !companions;

function readLimits(
  folder: string,
  yaml: YamlFile,
  solutions: Submission[],
  legacy: boolean,
): Pick<Problem, "limits" | "derivedTimeLimit"> {
  const limit = (...keys: string[]): number | undefined => yaml.positive("limits", ...keys);
  const seconds = limit("time_limit") ?? statedElsewhere(folder);
  const factor = limit("time_multipliers", "ac_to_time_limit") ?? limit("time_multiplier") ?? (legacy ? 5 : 2);
  const limits = { timeMs: 1000 * (seconds ?? 1), memoryMiB: limit("memory") ?? 2048, outputMiB: limit("output") ?? 8 };
  if (seconds) return { limits };
  const from = solutions.filter((solution) => solution.timedCases.length > 0);
  return { limits, derivedTimeLimit: { from, factor, stepMs: 1000 * (limit("time_resolution") ?? 1) } };
}

/** DOMjudge's packages keep the limit, in seconds, in a file of its own. */
function statedElsewhere(folder: string): number | undefined {
  const textOf = (name: string): string =>
    isFile(path.join(folder, name)) ? readText(path.join(folder, name), 1) : "";
  const inIni = /^\s*timelimit\s*=\s*['"]?([\d.]+)/m;
  return Number(textOf(".timelimit").trim() || inIni.exec(textOf("domjudge-problem.ini"))?.[1]) || undefined;
}
