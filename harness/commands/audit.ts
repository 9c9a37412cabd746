import { randomInt } from "node:crypto";
import { auditProblem } from "../audit/audit.js";
import type { Audit, AuditOptions } from "../audit/types.js";
import { saveCase } from "../authoring/save-case.js";
import type { Problem } from "../problem/types.js";
import { forwardAbort } from "../support/abort.js";
import { runCommand, withShortPaths } from "./command.js";
import { prepareProblem } from "./prepare.js";

const DEFAULT_TIME_MS = 120_000;
const STEM = "audit";

/** Measures how well a problem's cases reject wrong programs. */
export function audit(wanted: string | Problem, given: AuditOptions = {}): Promise<Audit> {
  const started = performance.now();
  const { seed = randomInt(1e9), timeMs = DEFAULT_TIME_MS } = given;
  // Not AbortSignal.timeout, which Node 20 can collect as garbage before it fires.
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeMs);
  return runCommand(given, async (session, options) => {
    forwardAbort(session.executor.signal, stop);
    const whole = await session.findProblem(wanted);
    const prepared = await prepareProblem(session, whole);
    // The cases that an earlier audit saved count even with `samplesOnly`, or a second audit could never be clean.
    const added = options.samplesOnly ? whole.cases.filter(({ name }) => name.startsWith(`cases/${STEM}-`)) : [];
    const problem = { ...prepared, cases: [...prepared.cases, ...added] };
    options.onEvent?.({ type: "start", seed });
    const deadline = started + timeMs;
    const result = await auditProblem(session, problem, { ...options, seed, signal: stop.signal, deadline });
    const saved = result.toSave.flatMap(({ input, expected }) => {
      const { file, isNew } = saveCase(problem, input, expected, { stem: STEM });
      if (!isNew)
        session.notice(
          `${file} already holds an input that is needed. Only an audit without --samples-only counts it.`,
        );
      return isNew ? file : [];
    });
    return withShortPaths({ ...result.audit, saved, elapsedMs: Math.round(performance.now() - started) });
  }).finally(() => clearTimeout(timer));
}
