import fs from "node:fs";
import { attempt, failureOf, type Runnable, trustedRunnable } from "../judge/attempt.js";
import { callerFor } from "../judge/io/caller.js";
import { callingOf, withIo } from "../judge/io/io.js";
import { samplesOf } from "../problem/cases.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { InputError, JudgeError } from "../support/errors.js";
import { mapInParallel } from "../support/parallel.js";
import { cleanBytes } from "../support/saved-text.js";
import { clip } from "../support/text.js";

/** The brute force is tried on inputs up to this size, for up to this long. */
const BRUTE_BYTES = 4096;
const BRUTE_MS = 1000;
const REFERENCE = "reference solution";

/** The problem's own solutions that its answers come from. */
export interface Solvers {
  reference: Runnable;
  brute?: Runnable;
}

/** With `withBrute`, the brute force is built too, to check the reference's answers. */
export async function buildSolvers(session: Session, problem: Problem, withBrute = false): Promise<Solvers> {
  if (!problem.reference) {
    throw new InputError(
      `${problem.folder}: there is no reference solution to give the answers. Add ${problem.solutionsFolder ?? problem.folder}/reference.ts, or name one as "reference" in problem.json.`,
    );
  }
  const caller = await callerFor(session, withIo(problem));
  const calling = callingOf(caller.io);
  const reference = trustedRunnable(await session.buildOracle(problem.reference, REFERENCE, calling), problem, caller);
  if (!withBrute || !problem.brute || problem.brute === problem.reference) return { reference };
  const brute = trustedRunnable(await session.buildOracle(problem.brute, "brute force", calling), problem, caller);
  return { reference, brute: { ...brute, stops: { ...brute.stops!, cpuMs: BRUTE_MS } } };
}

/** Answers from a reference that fails the samples would be worthless. A brute force may be too slow for one, or crash. */
export async function checkOnSamples(
  { executor, files }: Session,
  problem: Problem,
  { reference, brute }: Solvers,
): Promise<void> {
  await mapInParallel(samplesOf(problem), executor.jobs, async (sample) => {
    const clean = { ...sample, input: files.input(sample.input), answer: files.answer(sample.answer) };
    const made = await executor.withSlot((slot) => attempt(slot, reference, clean));
    if (made.decision.verdict !== "AC") throw failureOf(reference.built, REFERENCE, made, sample.name);
    const checked = brute && (await executor.withSlot((slot) => attempt(slot, brute, clean)));
    if (checked?.decision.verdict === "WA")
      throw new JudgeError(
        `The brute force, ${brute!.built.source}, is wrong on ${sample.name}: ${checked.decision.message}. Mend it, or delete it.`,
      );
  });
}

/** The reference's answer, and whether the brute force finished and agreed. If it disagrees, that is an error. */
export function computeAnswer(
  { executor }: Session,
  { reference, brute }: Solvers,
  name: string,
  text: string,
): Promise<{ answer: Buffer; confirmed: boolean }> {
  return executor.withSlot(async (slot) => {
    const input = slot.write("input", text);
    const made = await attempt(slot, reference, { input });
    if (made.decision.verdict !== "AC") throw failureOf(reference.built, REFERENCE, made, name);
    const answer = made.output ? cleanBytes(fs.readFileSync(made.output)) : Buffer.alloc(0);
    if (!brute || !made.output || text.length > BRUTE_BYTES) return { answer, confirmed: false };

    const checked = await attempt(slot, brute, { input, answer: slot.write("expected", answer) });
    const { verdict, message } = checked.decision;
    // A brute force may be too slow for an input, or crash on one that is too large for it, but not on the smallest.
    if (verdict === "JE" || (verdict === "RE" && name === "01-min"))
      throw failureOf(brute.built, "brute force", checked, name);
    if (verdict !== "WA") return { answer, confirmed: verdict === "AC" };
    throw new JudgeError(
      `The brute force, ${brute.built.source}, disagrees with the reference, ${reference.built.source}, on ${name}: ${message}. One of them is wrong. The input:\n${clip(text, 400)}`,
    );
  });
}
