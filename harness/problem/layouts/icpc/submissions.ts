import path from "node:path";
import { listFolder } from "../../../support/files.js";
import type { Rule, Verdict } from "../../expectation.js";
import { globSource } from "../../glob.js";
import type { Solution } from "../../types.js";
import { readProgram } from "./programs.js";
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

export interface Submission extends Solution {
  /** Whether the time limit is derived from it. */
  setsTimeLimit: boolean;
}

function ruleOf(settings: Mapping, glob: string | undefined, refuse: (fault: string) => never): Rule {
  const verdicts = (value: unknown): Verdict[] | undefined =>
    value
      ?.toString()
      .split(/[\s,]+/)
      .flatMap((name) => VERDICTS[name] ?? refuse(`"${name}" is not a verdict. Use AC, WA, TLE or RTE.`));
  const { score, message } = settings;
  const [min, max = min] = score == null || score === "partial" ? [] : [score].flat().map(Number);
  if (Number.isNaN(min) || Number.isNaN(max)) refuse("a score must be a number, or two in a list. Correct it.");
  return {
    pattern: glob === undefined ? undefined : { text: glob, source: globSource(glob) },
    permitted: verdicts(settings.permitted),
    required: verdicts(settings.required),
    score: score === "partial" ? score : min === undefined ? undefined : [min, max!],
    message: message?.toString(),
  };
}

/** Each program in submissions/, with what its folder and submissions.yaml expect of it. */
export function readSubmissions(folder: string, legacy: boolean): Submission[] {
  const yaml = new YamlFile(path.join(folder, "submissions.yaml"));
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
      const rules = layers.flatMap(([glob, settings]) => {
        const refuse = (fault: string): never => yaml.refuse([glob], fault);
        const nested = Object.entries(settings).filter(
          (pair): pair is [string, Mapping] => !KEYS.includes(pair[0]) && isMapping(pair[1]),
        );
        return [ruleOf(settings, undefined, refuse), ...nested.map(([cases, inner]) => ruleOf(inner, cases, refuse))];
      });
      const setting = (key: string): unknown =>
        layers.findLast(([, settings]) => settings[key] !== undefined)?.[1][key];
      const neverSlow = legacy
        ? kind.name === "accepted"
        : rules.some(({ pattern, permitted }) => !pattern && permitted && !permitted.includes("TLE"));
      return {
        ...readProgram(entry.path, setting("entrypoint") as string | undefined),
        expectation: { text: kind.name, rules },
        setsTimeLimit:
          setting("use_for_time_limit") === "lower" || (neverSlow && setting("use_for_time_limit") === undefined),
      };
    }),
  );
}
