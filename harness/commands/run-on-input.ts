import fs from "node:fs";
import path from "node:path";
import { uncalledFunctionsIn } from "../build/function/signatures.js";
import { traceToSource } from "../build/trace.js";
import type { Built } from "../build/types.js";
import { attempt } from "../judge/attempt.js";
import { hintsFor } from "../judge/hints.js";
import { callingOf, type ReadyProblem, traitsOf } from "../judge/io/io.js";
import { judgeableFor, scriptClues } from "../judge/judge-case.js";
import type { CaseResult } from "../judge/types.js";
import { applyOverrides } from "../problem/overrides.js";
import { entryHintsOf } from "../problem/program-files.js";
import type { CommonOptions } from "../session/options.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { isFolder } from "../support/files.js";
import { runCommand, withShortPaths } from "./command.js";
import { withTimeLimit } from "./prepare.js";

export interface InputOptions extends CommonOptions {
  /** For its limits and its way of calling. Default: the one that the solution's path points to, if any. */
  problem?: string;
  /** A file's name, or the bytes themselves. */
  input: string | Buffer;
}

/** AC means only that it ran to its end. */
export type InputRun = Pick<CaseResult, "verdict" | "message" | "stderr" | "cpuMs" | "peakBytes"> & { output: Buffer };

/** Builds a solution that need not have a problem. A compile error comes back as its message. */
export async function buildForOneInput(
  session: Session,
  solution: string,
  wanted: string | undefined,
): Promise<{ built: Built | string; problem: ReadyProblem }> {
  const place = path.resolve(session.cwd, solution);
  const inside = isFolder(place) ? path.join(place, "main") : session.file(solution);
  const found = await session.problemOrEmpty(wanted, inside);
  const { file, companions } = session.solution(solution, entryHintsOf(found));
  const problem = await withTimeLimit(session, applyOverrides(found, session.options));
  const build = await session.build(file, { companions, ...callingOf(problem.io) });
  return { built: build.ok ? build : build.message, problem };
}

export function inputFileOf(session: Session, input: string | Buffer): string {
  if (typeof input === "string") return session.files.input(session.file(input));
  const file = session.executor.temporary.newPath("input");
  fs.writeFileSync(file, input);
  return session.files.input(file);
}

/** Runs a solution under the limits on one input, which needs no answer. */
export function runOnInput(solution: string, options: InputOptions): Promise<InputRun> {
  return runCommand(options, async (session) => {
    const input = inputFileOf(session, options.input);
    const { built, problem } = await buildForOneInput(session, solution, options.problem);
    if (!traitsOf(problem.io).hasOutput)
      throw new InputError(
        `${problem.id} is interactive, so an input gives no output. Add it as a case with "tsjudge add".`,
      );
    if (typeof built === "string")
      return {
        ...withShortPaths({ verdict: "CE", message: built } as const),
        cpuMs: null,
        peakBytes: null,
        output: Buffer.alloc(0),
      };
    const confined = await session.isSandboxed();
    const runnable = await judgeableFor(session, problem, built);
    return session.executor.withSlot(async (slot) => {
      const { decision, measured, output: file } = await attempt(slot, runnable, { input });
      const { verdict } = decision;
      const { cpuMs, peakBytes, stderr } = measured;
      const output = file ? fs.readFileSync(file) : Buffer.alloc(0);
      const uncalled = output.length === 0 && problem.io.kind === "stdio" ? uncalledFunctionsIn(built.source) : [];
      const hints = hintsFor({
        verdict,
        stderr,
        confined,
        uncalled,
        script: scriptClues(runnable),
        written: [],
        failedCalls: [],
      });
      const message = [decision.message ?? [], hints].flat().join(". ") || undefined;
      return {
        ...withShortPaths({ verdict, message, stderr: traceToSource(built, stderr) }),
        cpuMs,
        peakBytes,
        output,
      };
    });
  });
}
