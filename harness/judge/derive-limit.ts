import { findLanguage } from "../build/languages.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { InputError, UnsupportedError } from "../support/errors.js";
import { formatDuration } from "../support/units.js";
import { withIo } from "./io/io.js";
import { judgeSolution } from "./judge-solution.js";

const WHILE_MEASURING_MS = 60_000;

/** For a package that states no time limit: the slowest run of its right solutions, times its factor, rounded up. */
export async function deriveTimeLimit(session: Session, problem: Problem): Promise<number> {
  const { from, factor, stepMs } = problem.derivedTimeLimit!;
  const lenient = withIo({ ...problem, limits: { ...problem.limits, timeMs: WHILE_MEASURING_MS } });
  let slowestMs: number | undefined;
  for (const { file, companions, unsupported, timedCases } of from) {
    if (unsupported || !findLanguage(session.builder.languages, file)) continue;
    try {
      const settings = { all: true, build: { companions }, store: { scope: "time limit" } };
      const timed = lenient.cases.filter(({ name }) => timedCases.includes(name));
      const { cases } = await judgeSolution(session, { ...lenient, cases: timed, scoring: undefined }, file, settings);
      for (const result of cases)
        if (result.verdict !== "TLE") slowestMs = Math.max(slowestMs ?? 0, result.cpuMs ?? result.wallMs ?? 0);
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
    }
  }
  if (slowestMs === undefined) {
    throw new InputError(
      `${problem.folder}: it states no time limit, and has no accepted submission that runs here to derive one from. Add --time-limit.`,
    );
  }
  const timeMs = Math.max(1, Math.ceil((slowestMs * factor) / stepMs)) * stepMs;
  session.notice(
    `${problem.id} states no time limit. It is ${formatDuration(timeMs)} here: ${factor} times its slowest right run, ${formatDuration(slowestMs)}, rounded up.`,
  );
  return timeMs;
}
