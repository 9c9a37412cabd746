// For each failing student, the smallest input found on which their own program fails.

import path from "node:path";
import type { Class } from "../../grade/class.js";
import type { GradeOptions } from "../../grade/options.js";
import type { Grade, ProblemGrade, StagedProgram } from "../../grade/types.js";
import { callerFor } from "../../judge/io/caller.js";
import type { ReadyProblem } from "../../judge/io/io.js";
import { callingOf } from "../../judge/io/io.js";
import { loadFormat } from "../../session/format/loaded-format.js";
import type { Session } from "../../session/session.js";
import { remember } from "../../support/collections.js";
import { asUserFault, InputError } from "../../support/errors.js";
import { statOf } from "../../support/files.js";
import { hashValue } from "../../support/hash.js";
import { HARNESS_ID } from "../../support/installation.js";
import { settleAll } from "../../support/parallel.js";
import { readText } from "../../support/saved-text.js";
import { clip } from "../../support/text.js";
import { SearchSetup } from "../search/search-setup.js";
import { searchAndReduce } from "../stress.js";

type Shown = ProblemGrade["counterexample"];

/** No more of an input or an output is shown, so a larger case cannot be given away. */
const SHOWN_CHARACTERS = 4000;
/** Another seed is tried only if the first came to a secret case. */
const SEEDS = [1, 2, 3];

const wordsOf = (text: string): string => text.trim().split(/\s+/).join(" ");

/** Throws InputError, so that it is known before any judging. */
export function requireSearchable(problems: ReadyProblem[]): void {
  const lacking = problems.find(
    ({ format, reference, brute, interactor }) => !format || !(reference ?? brute ?? interactor),
  );
  if (lacking)
    throw new InputError(
      `${lacking.folder}: --counterexamples needs a format.ts and a reference solution. ${lacking.format ? "Add the reference" : '"tsjudge draft" guesses a format to start from'}.`,
    );
}

async function searchOne(
  session: Session,
  problem: ReadyProblem,
  staged: StagedProgram,
  secrets: Set<string>,
  timeMs: number,
): Promise<Shown> {
  const { folder, main, companions } = staged;
  const build = { confineTo: folder, companions: companions.map((name) => path.join(folder, name)) };
  const submitted = { build, isSecret: (input: string): boolean => secrets.has(wordsOf(input)) };
  for (const seed of SEEDS) {
    const { found } = await SearchSetup.forSubmission(
      session,
      path.join(folder, main),
      problem,
      submitted,
      { shrinkTimeMs: 2 * timeMs },
      (setup) => searchAndReduce(setup, { seed, timeMs }),
    );
    session.executor.signal.throwIfAborted();
    if (!found || found.verdict === "CE") return undefined;
    if (submitted.isSecret(found.input)) continue;
    const { verdict, input, expected, actual, call, message, stderr, recipe } = found;
    const cut = (text: string): string => clip(text, SHOWN_CHARACTERS);
    const own = (text: string | undefined): string | undefined => text && cut(text.replaceAll(folder + path.sep, ""));
    return {
      verdict,
      input: cut(input),
      expected: cut(expected),
      actual: cut(actual),
      call,
      message: own(message),
      stderr: own(stderr),
      recipe,
    };
  }
  return undefined;
}

/** All of the problem's code that a counterexample depends on, with what that code imports. */
async function idsOfPrograms(session: Session, problem: ReadyProblem): Promise<string[]> {
  const oracles = [problem.brute ?? [], problem.reference ?? []].flat();
  const builds = await settleAll([
    loadFormat(session, problem.format!).then(({ built }) => built),
    ...oracles.map((file) => session.buildOracle(file, "oracle", callingOf(problem.io))),
  ]);
  return [(await callerFor(session, problem)).key, ...builds.map(({ program }) => program.id)];
}

/** Fills in `counterexample`. `grades` are in the order of the class's members. */
export async function addCounterexamples(
  session: Session,
  { members }: Class,
  grades: Grade[],
  problems: ReadyProblem[],
  options: GradeOptions,
): Promise<void> {
  const timeMs = options.counterexampleMs!;
  const failing = members.flatMap(({ id, handed }, member) =>
    handed.flatMap((one, at) => {
      const graded = grades[member]!.problems[at]!;
      return "staged" in one && !["AC", "CE", "JE"].includes(graded.verdict)
        ? { id, staged: one.staged, graded, problem: problems[at]! }
        : [];
    }),
  );
  const secretsOf = new Map<ReadyProblem, Set<string>>();
  const programsOf = new Map<ReadyProblem, Promise<string[]>>();
  const known = new Map<string, Promise<Shown>>();
  for (const [done, { id, staged, graded, problem }] of failing.entries()) {
    options.onEvent?.({ type: "search", done, total: failing.length });
    const secrets = remember(secretsOf, problem, () => {
      const small = problem.cases.filter(
        ({ kind, input }) => kind !== "sample" && statOf(input)!.size <= 2 * SHOWN_CHARACTERS,
      );
      return new Set(small.map(({ input }) => wordsOf(readText(input))));
    });
    const search = async (): Promise<Shown> => {
      const verdicts = graded.cases.map(({ verdict }) => verdict);
      const programs = await remember(programsOf, problem, () => idsOfPrograms(session, problem));
      const key = hashValue([HARNESS_ID, staged.hash, timeMs, problem.limits, programs, [...secrets], verdicts]);
      const stored = options.cache === false ? undefined : session.cache.read<Shown>("results", key);
      const found = stored ?? (await searchOne(session, problem, staged, secrets, timeMs));
      if (found && !stored) session.cache.write("results", key, found);
      return found;
    };
    // A search that goes wrong costs only this student's example.
    graded.counterexample = await remember(known, `${staged.hash} ${problem.folder}`, search).catch(
      (error: unknown) => {
        session.executor.signal.throwIfAborted();
        session.notice(`${id} gets no counterexample: ${asUserFault(error).message}`);
        return undefined;
      },
    );
  }
}
