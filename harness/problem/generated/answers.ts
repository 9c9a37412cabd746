import fs from "node:fs";
import type { Builder } from "../../build/builder.js";
import type { Built } from "../../build/types.js";
import { findDifference } from "../../compare/difference.js";
import { succeeded } from "../../exec/describe.js";
import { InputError, JudgeError } from "../../support/errors.js";
import { displayPath } from "../../support/files.js";
import { mapInParallel } from "../../support/parallel.js";
import { cleanBytes, clip } from "../../support/text.js";
import type { CleanFiles } from "../clean-files.js";
import { answerWith, failureOf, generousLimits, runOnInput } from "../trusted-runs.js";
import type { Problem } from "../types.js";

/** The brute force is tried on inputs up to this size, for up to this long. */
const BRUTE_BYTES = 4096;
const BRUTE_MS = 1000;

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
  reference: Built,
): Promise<void> {
  const { executor } = builder;
  await mapInParallel(
    problem.cases.filter((one) => one.kind === "sample"),
    executor.jobs,
    (sample) =>
      executor.withSlot(async (slot) => {
        const output = await answerWith(slot, problem, reference, files.input(sample.input), sample.name);
        const fault = findDifference(
          { file: output },
          { file: files.answer(sample.answer) },
          problem.comparison,
        )?.summary;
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
  programs: { reference: Built; brute?: Built },
  name: string,
  text: string,
): Promise<{ answer: Buffer; confirmed: boolean }> {
  const { reference, brute } = programs;
  return builder.executor.withSlot(async (slot) => {
    const input = slot.write("input", text);
    const answerFile = await answerWith(slot, problem, reference, input, name);
    const answer = cleanBytes(fs.readFileSync(answerFile));
    if (!brute || text.length > BRUTE_BYTES) return { answer, confirmed: false };

    const limits = { ...generousLimits(problem.limits), cpuMs: BRUTE_MS };
    const run = await runOnInput(slot, problem, { program: brute.program, limits, input });
    // A brute force may run out of time or memory, or give up on what is too large, but not on the least input.
    if (!succeeded(run) && run.ending.kind !== "stopped" && name === "01-min")
      throw failureOf(brute, "brute force", run, name);
    if (!succeeded(run)) return { answer, confirmed: false };
    const fault = findDifference({ file: run.output }, { file: answerFile }, problem.comparison)?.summary;
    if (!fault) return { answer, confirmed: true };
    throw new JudgeError(
      `The brute force, ${displayPath(brute.source)}, disagrees with the reference, ${displayPath(reference.source)}, on ${name}: ${fault}. One of them is wrong. The input:\n${clip(text, 400)}`,
    );
  });
}
