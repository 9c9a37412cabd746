import fs from "node:fs";
import type { Builder } from "../build/builder.js";
import type { Built } from "../build/types.js";
import { succeeded } from "../exec/describe.js";
import type { Slot } from "../exec/slot.js";
import type { Check } from "../judge/checkers/protocols.js";
import type { Evaluator } from "../judge/io/evaluator.js";
import { answerWith, failureOf, generousLimits, runOnInput } from "../judge/trusted.js";
import type { Problem } from "../problem/types.js";
import type { CleanFiles } from "../session/clean-files.js";
import { InputError, JudgeError } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { mapInParallel } from "../support/parallel.js";
import { cleanBytes, clip } from "../support/text.js";

/** The brute force is tried on inputs up to this size, for up to this long. */
const BRUTE_BYTES = 4096;
const BRUTE_MS = 1000;

/** What answers come from, and what they are checked with. */
export interface Authorities {
  reference: Built;
  brute?: Built;
  evaluator: Evaluator;
}

function faultOf({ verdict, message }: Check): string | undefined {
  if (verdict === "JE") throw new JudgeError(message);
  return verdict === "WA" ? (message ?? "the checker rejected it") : undefined;
}

async function faultInDialogue(
  slot: Slot,
  evaluator: Evaluator,
  reference: Built,
  files: { input: string; answer: string },
  name: string,
): Promise<string | undefined> {
  const { check, solution, judgeEndedFirst } = await evaluator.interact(
    slot,
    { program: reference.program, limits: generousLimits(evaluator.problem.limits) },
    files,
  );
  const fault = faultOf(check);
  if (!succeeded(solution) && !(fault && judgeEndedFirst))
    throw failureOf(reference, "reference solution", solution, name);
  return fault;
}

export async function buildReference(builder: Builder, problem: Problem): Promise<Built> {
  if (problem.reference) return builder.buildTrusted(problem.reference, "reference solution");
  throw new InputError(
    `${displayPath(problem.folder)}: there is no reference solution to give the answers. Add ${displayPath(problem.solutionsFolder ?? problem.folder)}/reference.ts, or name one as "reference" in problem.json.`,
  );
}

/** Answers from a reference that fails the samples would be worthless. */
export async function checkOnSamples(
  builder: Builder,
  files: CleanFiles,
  problem: Problem,
  { reference, evaluator }: Authorities,
): Promise<void> {
  const { executor } = builder;
  await mapInParallel(
    problem.cases.filter((one) => one.kind === "sample"),
    executor.jobs,
    (sample) =>
      executor.withSlot(async (slot) => {
        const paths = { input: files.input(sample.input), answer: files.answer(sample.answer) };
        const fault = evaluator.interactor
          ? await faultInDialogue(slot, evaluator, reference, paths, sample.name)
          : faultOf(
              await evaluator.check(slot, {
                ...paths,
                output: await answerWith(slot, problem, reference, paths.input, sample.name),
              }),
            );
        if (fault)
          throw new JudgeError(
            `The reference solution, ${displayPath(reference.source)}, is wrong on ${sample.name}: ${fault}. Mend it, or the sample.`,
          );
      }),
  );
}

/** The reference's answer, and whether the brute force finished and agreed. If it disagrees, that is an error. */
export function computeAnswer(
  builder: Builder,
  problem: Problem,
  programs: Authorities,
  name: string,
  text: string,
): Promise<{ answer: Buffer; confirmed: boolean }> {
  const { reference, brute, evaluator } = programs;
  return builder.executor.withSlot(async (slot) => {
    const input = slot.write("input", text);
    if (evaluator.interactor) {
      const fault = await faultInDialogue(
        slot,
        evaluator,
        reference,
        { input, answer: slot.write("answer", "") },
        name,
      );
      if (fault)
        throw new JudgeError(
          `The reference solution, ${displayPath(reference.source)}, is wrong on ${name}: ${fault}. Mend it, or the interactor.`,
        );
      return { answer: Buffer.alloc(0), confirmed: false };
    }
    const answerFile = await answerWith(slot, problem, reference, input, name);
    const answer = cleanBytes(fs.readFileSync(answerFile));
    if (!brute || text.length > BRUTE_BYTES) return { answer, confirmed: false };

    const limits = { ...generousLimits(problem.limits), cpuMs: BRUTE_MS };
    const run = await runOnInput(slot, problem, { program: brute.program, limits, input });
    // A brute force may run out of time or memory, or give up on what is too large, but not on the least input.
    if (!succeeded(run) && run.ending.kind !== "stopped" && name === "01-min")
      throw failureOf(brute, "brute force", run, name);
    if (!succeeded(run)) return { answer, confirmed: false };
    const fault = faultOf(await evaluator.check(slot, { input, answer: answerFile, output: run.output }));
    if (!fault) return { answer, confirmed: true };
    throw new JudgeError(
      `The brute force, ${displayPath(brute.source)}, disagrees with the reference, ${displayPath(reference.source)}, on ${name}: ${fault}. One of them is wrong. The input:\n${clip(text, 400)}`,
    );
  });
}
