// Questions about the cases of a problem.

import path from "node:path";
import { namesOf } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/suggest.js";
import { listFirst } from "../support/text.js";
import type { Problem, ProblemOverrides } from "./types.js";
import { type Case, DEFAULT_LIMITS } from "./types.js";

export const samplesOf = ({ cases }: { cases: Case[] }): Case[] => cases.filter(({ kind }) => kind === "sample");

/** For a solution that belongs to no problem: the defaults, to which the user's flags are then applied. */
export function problemWithoutCases(folder: string): Problem {
  const about = { id: path.basename(folder), title: "", tags: [], folder, ownCasesFolder: path.join(folder, "cases") };
  return { ...about, limits: DEFAULT_LIMITS, comparison: { mode: "lines" }, cases: [] };
}

/** The command that saved a case, going by the name that it gave it. */
export const savedBy = (caseName: string): string | undefined =>
  /^cases\/(?:.*\/)?(stress|slowest|audit|recorded)-/.exec(caseName)?.[1]?.replace("recorded", "record");

/** Its answer is only what a solution once printed. */
export const isRecorded = (caseName = ""): boolean => savedBy(caseName) === "record";

export function requireCases(problem: Problem, { samplesOnly }: ProblemOverrides = {}): void {
  if (problem.unfinished) throw new InputError(problem.unfinished);
  const empty = problem.scoring?.groups.find(
    ({ cases, groups, points }) => points > 0 && cases.length + groups.length === 0,
  );
  if (empty && problem.cases.length > 0 && !samplesOnly) {
    throw new InputError(
      `${problem.folder}: the group "${empty.name}" has no cases. Put some in tests/${empty.name}/, or add the group to format.ts and run "tsjudge gen". --samples-only does without them.`,
    );
  }
  if (problem.cases.length > 0) return;
  const remedy = problem.inputsOnly
    ? wayToAddCases(problem, "FILE")
    : (problem.wayToCases ?? "Add pairs such as samples/1.in and samples/1.ans.");
  throw new InputError(`${problem.folder}: there are no cases here. ${remedy}`);
}

/** For a problem that has none. `solution` stands in the commands. */
export function wayToAddCases({ inputsOnly }: Problem, solution: string): string {
  const record = `If it is known to be right, "tsjudge record ${solution}" keeps its outputs as answers.`;
  if (inputsOnly?.length) return `Its inputs have no answers. ${record}`;
  return `Paste the problem's page into "tsjudge add ${solution} --statement", or give one case with "tsjudge add ${solution} IN --answer OUT". ${record}`;
}

/** The name may lack its folder or its start, as 2 does of sample/2, where that leaves no doubt. */
export function withOneCase<P extends Problem>(problem: P, wanted: string): P {
  const names = namesOf(problem.cases);
  const bare = wanted.replace(/\.(in|ans|out|txt)$/, "");
  const endings = names.filter((name) => name.endsWith(bare) && /[-_/]/.test(name.at(-bare.length - 1)!));
  const name = [wanted, bare].find((it) => names.includes(it)) ?? (endings.length === 1 ? endings[0] : undefined);
  const found = problem.cases.find((testCase) => testCase.name === name || testCase.input === path.resolve(wanted));
  if (found) return { ...problem, cases: [{ ...found, points: undefined }], scoring: undefined };
  const remedy =
    (endings.length === 0 && didYouMean(wanted, names)) ||
    ` Give one of: ${listFirst(endings.length > 0 ? endings : names, 8)}.`;
  throw new InputError(`${problem.id} has no case "${wanted}".${remedy}`);
}
