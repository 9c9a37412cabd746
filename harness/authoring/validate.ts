import fs from "node:fs";
import { savedBy } from "../problem/cases.js";
import { filesOf } from "../problem/manifest.js";
import type { Case, Problem } from "../problem/types.js";
import type { LoadedFormat } from "../session/format/loaded-format.js";
import { readText } from "../support/saved-text.js";

export interface InputFault {
  file: string;
  line: number;
  column: number;
  reason: string;
}

/** Checks each input against the format: strictly if it was generated, forgivingly if a person saved it. */
export async function findInputFaults(problem: Problem, format: LoadedFormat): Promise<InputFault[]> {
  const generated = new Set(
    Object.keys(problem.manifest?.cases ?? {}).map((name) => filesOf(problem.folder, name).input),
  );
  const faults: InputFault[] = [];
  for (const { input: file, group } of problem.cases) {
    const forgiving = !generated.has(file);
    const text = forgiving ? readText(file) : fs.readFileSync(file, "utf8");
    const fault = await format.call("findFault", [text, { forgiving, group }], { doing: `on ${file}, ` });
    if (fault) faults.push({ file, line: fault.line, column: fault.column, reason: fault.reason });
  }
  return faults;
}

export interface Validation {
  problem: string;
  inputs: number;
  faults: InputFault[];
}

/** A case that a search saved under a guessed format may break the real one. Tells the user, and returns whether it does. */
export async function warnIfInvalid(format: LoadedFormat, { name, input }: Case): Promise<boolean> {
  const fault = savedBy(name) && (await format.call("findFault", [readText(input), { forgiving: true }]));
  if (!fault) return false;
  format.session.notice(
    `${input} breaks format.ts (${fault.message}), so it can fail a right solution. Delete it and its answer, or mend the format.`,
  );
  return true;
}
