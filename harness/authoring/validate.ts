import fs from "node:fs";
import { filesOf } from "../problem/manifest.js";
import type { Problem } from "../problem/types.js";
import type { LoadedFormat } from "../session/format/loaded-format.js";
import { displayPath } from "../support/files.js";
import { readText } from "../support/text.js";

export interface InputFault {
  file: string;
  line: number;
  column: number;
  reason: string;
}

/** Checks each input against the format: strictly if it was generated, forgivingly if a person saved it. */
export function findInputFaults(problem: Problem, loaded: LoadedFormat): InputFault[] {
  const generated = new Set(
    Object.keys(problem.manifest?.cases ?? {}).map((name) => filesOf(problem.folder, name).input),
  );
  return problem.cases.flatMap(({ input, group }) => {
    const strict = generated.has(input);
    const fault = loaded.findFault(strict ? fs.readFileSync(input, "utf8") : readText(input), {
      forgiving: !strict,
      group,
    });
    return fault ? [{ file: displayPath(input), line: fault.line, column: fault.column, reason: fault.reason }] : [];
  });
}
