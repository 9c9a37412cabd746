// Keeps what a solution prints as the answers of new cases, so that a later change to it or to its library shows.

import fs from "node:fs";
import path from "node:path";
import { attempt, type Runnable } from "../judge/attempt.js";
import { missingResult } from "../judge/io/function-call.js";
import { callingOf, type ReadyProblem, traitsOf } from "../judge/io/io.js";
import { judgeableFor } from "../judge/judge-case.js";
import { judgeSolution } from "../judge/judge-solution.js";
import { isRecorded } from "../problem/cases.js";
import { firstFailure } from "../problem/expectation.js";
import { withFormat } from "../session/format/loaded-format.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { writeAtomically } from "../support/files.js";
import { cleanBytes, readText } from "../support/saved-text.js";
import { saveCase } from "./save-case.js";
import { storeDraft } from "./stored-draft.js";

/** Inputs are made as for a search in real processes, which reaches this size within a few rounds. */
const ROUNDS = { seed: 1, pace: 200, maxSize: 200 };
const ROUNDS_PER_CASE = 3;
const LARGEST_INPUT = 20_000;
/** What a script prints after reading past the end of its input. */
const NO_VALUE = /\b(NaN|Infinity|undefined)\b/;

const isTelling = (cases: { output: string }[]): boolean =>
  cases.length < 3 || cases.some(({ output }) => output !== cases[0]!.output);

export interface Recording {
  /** The cases that were added, and those whose answers were changed. */
  added: number;
  updated: number;
  /** Their inputs come from a drafted format, and may not be valid. */
  drafted?: boolean;
}

/** Undefined if it fails, or gives nothing. Throws InputError if it gives two different outputs. */
function outputOf({ executor }: Session, runnable: Runnable, text: string): Promise<string | undefined> {
  return executor.withSlot(async (slot) => {
    const run = async (): Promise<string | undefined> => {
      const { decision, output } = await attempt(slot, runnable, { input: slot.write("input", text) });
      const printed = decision.verdict === "AC" && output ? cleanBytes(fs.readFileSync(output)).toString() : "";
      return printed.trim() && !(runnable.caller.io.kind === "function" && missingResult(printed))
        ? printed
        : undefined;
    };
    const first = await run();
    if (first === undefined || first === (await run())) return first;
    throw new InputError("it gives different outputs for one input, so none can be its answer");
  });
}

async function madeInputs(session: Session, format: string, count: number): Promise<string[]> {
  const inputs = new Set<string>();
  await withFormat(session, format, async (loaded) => {
    for (let round = 0; round < count * ROUNDS_PER_CASE; ) {
      const { drawn, next } = await loaded.call("drawRounds", [round, count * ROUNDS_PER_CASE, ROUNDS]);
      for (const [, input] of drawn)
        if (input.length <= LARGEST_INPUT && !(await loaded.call("findFault", [input, {}]))) inputs.add(input);
      round = next;
    }
  });
  // Every third comes first, so that small and large ones are both kept.
  return [...inputs]
    .map((input, at) => ({ input, rank: at % ROUNDS_PER_CASE }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ input }) => input);
}

/** Throws InputError with the reason why nothing can be recorded. */
export async function recordAnswers(
  session: Session,
  problem: ReadyProblem,
  file: string,
  { count, update }: { count: number; update?: boolean },
): Promise<Recording> {
  if (problem.unfinished || !traitsOf(problem.io).hasOutput)
    throw new InputError(problem.unfinished ?? "its problem is interactive");
  const build = await session.build(file, callingOf(problem.io));
  if (!build.ok) throw new InputError("it does not compile");
  const recorded = problem.cases.filter(({ name }) => isRecorded(name));
  const others = problem.cases.filter((testCase) => !update || !recorded.includes(testCase));
  const { cases } = await judgeSolution(session, { ...problem, cases: others, scoring: undefined }, file, {
    store: { scope: file },
  });
  const failed = firstFailure(cases);
  if (failed && !failed.undecided)
    throw new InputError(
      `it gets ${failed.verdict} on ${failed.name}${isRecorded(failed.name) ? ". --update replaces recorded answers" : ", so it is not known to be right"}`,
    );
  const runnable = await judgeableFor(session, problem, build);
  const recording: Recording = { added: 0, updated: 0 };
  for (const { name, input, answer } of update ? recorded : []) {
    const output = await outputOf(session, runnable, readText(input));
    if (output === undefined) throw new InputError(`it fails on ${name}, or prints nothing`);
    if (output === readText(answer)) continue;
    writeAtomically(answer, output);
    recording.updated++;
  }
  const given = problem.inputsOnly ?? [];
  if (given.length === 0 && recorded.length > 0) return recording;
  const inputs: { text: string; name?: string }[] = given.map((input) => ({
    text: readText(input),
    name: `recorded-${path.parse(input).name}`,
  }));
  if (inputs.length === 0) {
    recording.drafted = !problem.format;
    const format = problem.format ?? storeDraft(session, problem, file, {}).file;
    inputs.push(...(await madeInputs(session, format, count)).map((text) => ({ text })));
  }
  const answered: { text: string; name?: string; output: string }[] = [];
  for (const input of inputs) {
    const output = await outputOf(session, runnable, input.text);
    if (output !== undefined && !(recording.drafted && NO_VALUE.test(output))) answered.push({ ...input, output });
    if (given.length === 0 && answered.length >= count && isTelling(answered)) break;
  }
  if (recording.drafted && !isTelling(answered))
    throw new InputError(
      "it gives one output for every drafted input, so the draft is likely to be wrong. Add a sample",
    );
  // An output that differs may have come only after the count was reached.
  const kept =
    given.length > 0 || answered.length <= count ? answered : [...answered.slice(0, count - 1), answered.at(-1)!];
  for (const { text, name, output } of kept)
    if (saveCase(problem, text, output, { stem: "recorded", name }).isNew) recording.added++;
  if (recording.added + recorded.length === 0) throw new InputError("it fails on every input, or prints nothing");
  return recording;
}
