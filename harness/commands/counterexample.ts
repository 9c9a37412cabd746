import os from "node:os";
import { saveCase } from "../authoring/save-case.js";
import { requireLanguage } from "../build/languages.js";
import { Arena } from "../search/programs.js";
import { minimise } from "../search/reducers/by-format.js";
import type { Counterexample, ShrinkOptions } from "../search/results.js";
import type { Duel, Finding } from "../search/tester.js";
import type { LoadedFormat } from "../session/format/loaded-format.js";
import { type Session, withSession } from "../session/session.js";
import { displayPath } from "../support/files.js";

const SHRINK_TIME_MS = 20_000;

/** The session does not get the signal: after an interruption, the best input so far is still to be confirmed. */
export function withArena<T>(
  solution: string,
  options: ShrinkOptions,
  work: (arena: Arena, file: string, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  options.signal?.throwIfAborted();
  // A short process leaves its core idle while the next is prepared, so by default two share each core.
  const jobs = options.jobs ?? 2 * os.availableParallelism();
  return withSession({ ...options, jobs, signal: undefined }, async (session: Session) => {
    const file = session.file(solution);
    // Before its problem is looked for, in case the arguments were swapped.
    requireLanguage(session.builder.languages, file);
    const arena = await Arena.around(session, file, options);
    try {
      return await work(arena, file, options.signal ?? new AbortController().signal);
    } finally {
      await arena.close();
    }
  });
}

export function compileFailure(message: string): Counterexample {
  return { verdict: "CE", input: "", expected: "", actual: "", message, originalBytes: 0, shrinking: "unavailable" };
}

/** Shrinks a finding where there is a format, and saves it if that was asked for. */
export async function conclude(
  duel: Duel,
  format: LoadedFormat | undefined,
  first: Finding,
  options: ShrinkOptions,
  signal: AbortSignal,
): Promise<Counterexample> {
  const onProgress = (bytes: number, tried: number): void => options.onEvent?.({ type: "shrink", bytes, tried });
  const shrunk =
    format &&
    (await minimise(duel, format, first, { timeMs: options.shrinkTimeMs ?? SHRINK_TIME_MS, signal, onProgress }));
  const { verdict, input, expected, actual, result, oracle, answered } = shrunk?.finding ?? first;
  if (options.save && !answered)
    duel.session.notice(
      "The input is not saved, as no oracle is quick enough to give its answer. Name one with --against.",
    );
  return {
    verdict,
    input,
    expected,
    actual,
    message: result.message,
    stderr: result.stderr,
    transcript: result.transcript,
    difference: result.difference,
    oracle: answered ? displayPath(oracle.built.source) : undefined,
    originalBytes: Buffer.byteLength(first.input),
    shrinking: shrunk ? (shrunk.complete ? "complete" : "stopped") : "unavailable",
    saved: options.save && answered ? saveCase(duel.problem, input, expected, { stem: "stress" }) : undefined,
  };
}
