import path from "node:path";
import { listFolder } from "../../../support/files.js";
import type { Rule, Verdict } from "../../expectation.js";
import { globSource } from "../../glob.js";
import type { Solution } from "../../types.js";
import { domjudgeRules } from "./domjudge.js";
import type { Programs } from "./programs.js";
import { isMapping, type Mapping, YamlFile } from "./yaml.js";

/** The format has four verdicts. Running out of memory or output is a run-time error there. */
const VERDICTS: Record<string, Verdict[]> = { AC: ["AC"], WA: ["WA"], TLE: ["TLE"], RTE: ["RE", "MLE", "OLE"] };

const MODERN: Record<string, Mapping> = {
  accepted: { permitted: "AC" },
  wrong_answer: { permitted: "AC WA", required: "WA" },
  time_limit_exceeded: { permitted: "AC TLE", required: "TLE" },
  run_time_error: { permitted: "AC RTE", required: "RTE" },
  rejected: { required: "WA TLE RTE" },
  brute_force: { permitted: "AC TLE RTE", required: "TLE RTE" },
  partially_accepted: { score: "partial" },
};
const LEGACY: Record<string, Mapping> = {
  ...MODERN,
  time_limit_exceeded: { permitted: "AC WA TLE", required: "TLE" },
  run_time_error: { required: "RTE" },
};
const KEYS = [
  "permitted",
  "required",
  "score",
  "message",
  "use_for_time_limit",
  "language",
  "entrypoint",
  "authors",
  "model_solution",
];

interface Package {
  legacy: boolean;
  programs: Programs;
  /** Their names. */
  cases: string[];
}

export interface Submission extends Solution {
  /** The cases on which it must be fast enough, from which the time limit is derived. */
  timedCases: string[];
}

function ruleOf(settings: Mapping, glob: string | undefined, refuse: (fault: string) => never): Rule {
  const verdicts = (value: unknown): Verdict[] | undefined =>
    value
      ?.toString()
      .split(/[\s,]+/)
      .flatMap((name) => VERDICTS[name] ?? refuse(`"${name}" is not a verdict. Use AC, WA, TLE or RTE.`));
  const { score, message, use_for_time_limit: use } = settings;
  const [min, max = min] = score == null || score === "partial" ? [] : [score].flat().map(Number);
  if (Number.isNaN(min) || Number.isNaN(max)) refuse("a score must be a number, or two in a list. Correct it.");
  return {
    pattern: glob === undefined ? undefined : { text: glob, source: globSource(glob) },
    permitted: verdicts(settings.permitted ?? (use === "lower" ? "AC WA RTE" : undefined)),
    required: verdicts(settings.required ?? (use === "upper" ? "TLE" : undefined)),
    score: score === "partial" ? score : min === undefined ? undefined : [min, max!],
    message: message?.toString(),
  };
}

const forbidsSlow = ({ permitted }: Rule): boolean => permitted?.includes("TLE") === false;

/** Each program in submissions/, with what its folder and submissions.yaml expect of it. Patterns that match nothing go to `notes`. */
export function readSubmissions(folder: string, { legacy, programs, cases }: Package, notes: string[]): Submission[] {
  const yaml = new YamlFile(path.join(folder, "submissions.yaml"));
  const matchesAny = (glob: string, names: string[], what: string): boolean => {
    const isFound = names.some((name) => new RegExp(globSource(glob)).test(name));
    if (!isFound && names.length > 0) notes.push(`${yaml.file}: "${glob}" matches no ${what}, so it is ignored.`);
    return isFound;
  };
  const all = listFolder(folder).flatMap((kind) => listFolder(kind.path).map((entry) => `${kind.name}/${entry.name}`));
  for (const glob of Object.keys(yaml.values)) matchesAny(glob, all, "submission");
  return listFolder(folder).flatMap((kind) =>
    listFolder(kind.path).map((entry): Submission => {
      const name = `${kind.name}/${entry.name}`;
      // A key that is just the folder's name replaces its defaults; any other adds to them.
      const others = Object.keys(yaml.values).filter(
        (glob) => glob !== kind.name && new RegExp(globSource(glob)).test(name),
      );
      const settingsAt = (glob: string): Mapping => (isMapping(yaml.values[glob]) ? yaml.values[glob] : {});
      const layers: [string, Mapping][] = [
        [kind.name, { ...(legacy ? LEGACY : MODERN)[kind.name], ...settingsAt(kind.name) }],
        ...others.map((glob): [string, Mapping] => [glob, settingsAt(glob)]),
      ];
      const timed: string[] = [];
      const stated = layers.flatMap(([glob, settings]) => {
        const refuse = (fault: string): never => yaml.refuse([glob], fault);
        const nested = Object.entries(settings).filter(
          (pair): pair is [string, Mapping] =>
            !KEYS.includes(pair[0]) && isMapping(pair[1]) && matchesAny(pair[0], cases, "case"),
        );
        for (const [within, inner] of nested)
          if (inner.use_for_time_limit !== false && forbidsSlow(ruleOf(inner, within, refuse)))
            timed.push(...cases.filter((one) => new RegExp(globSource(within)).test(one)));
        return [ruleOf(settings, undefined, refuse), ...nested.map(([cases, inner]) => ruleOf(inner, cases, refuse))];
      });
      const setting = (key: string): unknown =>
        layers.findLast(([, settings]) => settings[key] !== undefined)?.[1][key];
      const program = programs.submission(entry.path, {
        entrypoint: setting("entrypoint")?.toString(),
        language: setting("language")?.toString(),
      });
      const rules = domjudgeRules(kind.name, program.file) ?? stated;
      const expectsNothing = rules.every((rule) => Object.values(rule).every((value) => value === undefined));
      const neverSlow =
        setting("use_for_time_limit") === "lower"
          ? true
          : legacy
            ? kind.name === "accepted"
            : stated.some((rule) => !rule.pattern && forbidsSlow(rule));
      return {
        ...program,
        unsupported:
          program.unsupported ??
          (expectsNothing
            ? `Nothing says what ${kind.name}/ should get. Say so in submissions.yaml, or judge it with "tsjudge run".`
            : undefined),
        label: program.original && `submissions/${name}`,
        expectation: { text: kind.name, rules },
        timedCases: neverSlow && setting("use_for_time_limit") !== false ? cases : timed,
      };
    }),
  );
}
