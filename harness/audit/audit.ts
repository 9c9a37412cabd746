import { randomInt } from "node:crypto";
import { saveCase } from "../authoring/save-case.js";
import { findUnreachedBounds } from "../format/reach.js";
import type { Problem } from "../problem/types.js";
import type { Finding } from "../search/tester.js";
import { loadFormat } from "../session/format/loaded-format.js";
import { type Session, withSession } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { mapInParallel } from "../support/parallel.js";
import { readText } from "../support/text.js";
import { findDuplicates, probeChecker } from "./cases.js";
import { adviseOnLimit } from "./margin.js";
import { type Fate, Panel, type Suspect } from "./mutants.js";
import { buildSolutions, type Catching, catchWrong, type Marked, timeAccepted } from "./solutions.js";
import type { Audit, AuditEvent, AuditOptions, Exposure } from "./types.js";

const DEFAULT_TIME_MS = 120_000;
const STEM = "audit";

type Step = (AuditEvent & { type: "step" })["step"];

/** Measures how well a problem's cases reject wrong programs. */
export function audit(wanted: string | Problem, options: AuditOptions = {}): Promise<Audit> {
  const started = performance.now();
  const { seed = randomInt(1e9), onEvent } = options;
  // Not AbortSignal.timeout, which Node 20 can collect as garbage before it fires.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), options.timeMs ?? DEFAULT_TIME_MS);
  const signal = AbortSignal.any([deadline.signal, ...(options.signal ? [options.signal] : [])]);
  const counter = (step: Step, total: number): (() => void) => {
    let done = 0;
    onEvent?.({ type: "step", step, done, total });
    return () => onEvent?.({ type: "step", step, done: ++done, total });
  };
  return withSession(options, async (session) => {
    const problem = await prepare(session, wanted);
    onEvent?.({ type: "start", seed });
    const [solutions, format, { mutationsOf }] = await Promise.all([
      buildSolutions(session, problem),
      problem.format ? loadFormat(session.builder, problem.format) : undefined,
      import("./mutations.js"),
    ]);
    const candidates = solutions.filter(({ kind }) => kind === "accepted");
    const timed = counter("solutions", candidates.length);
    const times = await mapInParallel(candidates, 1, (one) => timeAccepted(session, problem, one).finally(timed));
    const accepted = candidates.filter((_, at) => times[at]).map(({ built }) => built);
    const oracle = (accepted.find(({ source }) => source === problem.reference) ?? accepted[0])?.source;
    if (!oracle)
      throw new InputError(
        `${displayPath(problem.folder)}: an audit needs a solution that passes, and there is none. Add one in ${displayPath(problem.solutionsFolder ?? problem.folder)}.`,
      );
    if (!format && !options.generator)
      session.notice(
        "With no format.ts and no --gen, a mutant that passes the tests cannot be exposed, and stays undecided.",
      );

    const mutants = accepted.flatMap((origin): Suspect[] =>
      origin.program.script
        ? mutationsOf(origin.source, readText(origin.source)).map((mutation) => ({ origin, mutation }))
        : [],
    );
    if (mutants.length === 0)
      session.notice("There are no mutants, as no accepted solution is in JavaScript or TypeScript.");
    const panel = new Panel({
      session,
      problem,
      format,
      oracle,
      seed,
      generator: options.generator && session.file(options.generator),
    });
    try {
      const fates = await panel.examine(mutants, signal, counter("mutants", mutants.length));
      const others = solutions.filter(({ kind }) => kind === "wrong" || (kind === "slow" && !options.samplesOnly));
      const caught = await catchAll(session, problem, others, signal, counter("wrong solutions", others.length));
      const uncaught = others
        .filter(({ kind }, at) => kind === "wrong" && caught[at]?.caughtBy.length === 0)
        .map(({ built }): Suspect => ({ origin: built }));
      const suspects = [...mutants, ...uncaught];
      const allFates = [...fates, ...(await panel.examine(uncaught, signal))];
      const exposed = allFates.flatMap((fate, at) => (fate.status === "exposed" ? { ...fate, ...suspects[at]! } : []));

      if (options.fix) counter("fix", exposed.length);
      const saved = options.fix ? saveFindings(session, problem, await panel.cover(exposed)) : [];
      const checkerAccepts = await probeChecker(session, problem);
      const inputs = function* (): Generator<string> {
        for (const { input } of problem.cases) yield readText(input);
      };
      return {
        problem: problem.id,
        seed,
        ok: exposed.length === 0 && checkerAccepts.length === 0,
        mutants: tally(fates),
        exposures: exposed.map(({ origin, mutation, finding: { verdict, input, expected, actual } }): Exposure => {
          const change = mutation && {
            kind: mutation.kind,
            line: mutation.line,
            before: mutation.before,
            after: mutation.after,
          };
          return { solution: displayPath(origin.source), mutation: change, verdict, input, expected, actual };
        }),
        unreachedBounds: format?.guard(() => findUnreachedBounds(format.format.struct, inputs())) ?? [],
        duplicates: findDuplicates(problem),
        fragile: others.flatMap(({ built }, at) =>
          caught[at]?.caughtBy.length === 1
            ? { solution: displayPath(built.source), case: caught[at].caughtBy[0]! }
            : [],
        ),
        timeMargin: adviseOnLimit({
          limitMs: problem.limits.timeMs,
          slowestAccepted: times.filter((one) => one !== undefined).sort((a, b) => b.ms - a.ms)[0],
          fastestTooSlow: caught.flatMap((one) => one?.slowest ?? []).sort((a, b) => a.ms - b.ms)[0],
        }),
        checkerAccepts,
        saved,
        cutShort: allFates.some(({ status }) => status === "unexamined") || caught.includes(undefined),
        elapsedMs: Math.round(performance.now() - started),
      };
    } finally {
      await panel.close();
    }
  }).finally(() => clearTimeout(timer));
}

/** The cases that an earlier audit saved count even with `samplesOnly`, or a second audit could never be clean. */
async function prepare(session: Session, wanted: string | Problem): Promise<Problem> {
  const whole = await session.findProblem(wanted);
  const problem = await session.prepare(whole);
  const added = session.options.samplesOnly ? whole.cases.filter(({ name }) => name.startsWith(`cases/${STEM}-`)) : [];
  return { ...problem, cases: [...problem.cases, ...added] };
}

/** Returns the inputs that it wrote. */
function saveFindings(session: Session, problem: Problem, findings: Finding[]): string[] {
  return findings.flatMap(({ input, expected }) => {
    const { file, isNew } = saveCase(problem, input, expected, { stem: STEM });
    if (!isNew)
      session.notice(
        `${displayPath(file)} already holds an input that is needed. Only an audit without --samples-only counts it.`,
      );
    return isNew ? file : [];
  });
}

/** Undefined for a solution that there was no time for. */
function catchAll(
  session: Session,
  problem: Problem,
  solutions: Marked[],
  signal: AbortSignal,
  onDone: () => void,
): Promise<(Catching | undefined)[]> {
  const outOfTime = (error: unknown): undefined | Promise<never> =>
    signal.aborted && !session.executor.signal?.aborted ? undefined : Promise.reject(error);
  return mapInParallel(solutions, session.executor.jobs, (one) =>
    catchWrong(session, problem, one, signal).catch(outOfTime).finally(onDone),
  );
}

function tally(fates: Fate[]): Audit["mutants"] {
  const count = (status: Fate["status"]): number => fates.filter((fate) => fate.status === status).length;
  const unexamined = count("unexamined");
  return {
    total: fates.length - count("malformed"),
    killed: count("killed"),
    exposed: count("exposed"),
    undecided: count("undecided") + unexamined,
    unexamined,
  };
}
