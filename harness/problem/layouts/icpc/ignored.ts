// The settings of a package that are not honoured, so that they can be named.

import path from "node:path";
import { isFolder } from "../../../support/files.js";
import type { DataFolder } from "./data.js";
import { isMapping, type Mapping, type YamlFile } from "./yaml.js";

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

/** Those that are honoured, and those that only describe the problem. `a.b` is the key `b` inside `a`. */
const PROBLEM_KEYS =
  words(`problem_format_version type validation validator_flags constants name keywords grading.objective
  limits.time_limit limits.time_resolution limits.time_multiplier limits.time_multipliers.ac_to_time_limit limits.memory
  limits.output limits.validation_time limits.validation_memory limits.validation_passes
  uuid version author credits source source_url license rights_owner embargo_until`);
const GROUP_KEYS = words(`on_reject accept_score reject_score range grading grader_flags output_validator_flags
  max_score score_aggregation require_pass scoring args output_validator_args`);
const SELF_TESTS = ["invalid_input", "invalid_output", "valid_output"];

function keysOutside(known: Set<string>, values: Mapping, above = ""): string[] {
  return Object.entries(values).flatMap(([key, value]) => {
    if (known.has(above + key) || value === null) return [];
    return isMapping(value) && /^(limits|grading)/.test(above + key)
      ? keysOutside(known, value, `${above}${key}.`)
      : above + key;
  });
}

const groupFiles = ({ settings, folders }: DataFolder): YamlFile[] => [settings[0]!, ...folders.flatMap(groupFiles)];

export function noteIgnored(folder: string, yaml: YamlFile, data: DataFolder): string[] {
  const ignored = new Set([
    ...keysOutside(PROBLEM_KEYS, yaml.values),
    ...groupFiles(data).flatMap(({ values }) => keysOutside(GROUP_KEYS, values)),
    ...SELF_TESTS.flatMap((name) => (isFolder(path.join(folder, "data", name)) ? `data/${name}/` : [])),
  ]);
  return ignored.size > 0 ? [`${folder}: these are ignored: ${[...ignored].join(", ")}.`] : [];
}
