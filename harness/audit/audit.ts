import type { Built } from "../build/types.js";
import type { ProblemSpec, ReadyProblem } from "../judge/io/io.js";
import type { Problem } from "../problem/types.js";
import type { Finding } from "../search/tester.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { mapInParallel, settleAll } from "../support/parallel.js";
import { readText } from "../support/saved-text.js";
import { findDuplicates, findUnreachedBounds, probeChecker } from "./cases.js";
import { adviseOnLimit } from "./margin.js";
import type { MutantOutcome } from "./mutant-tester.js";
import { MutantPool, type WrongProgram } from "./mutants.js";
import { buildSolutions, type Catching, catchWrong, type Marked, timeAccepted } from "./solutions.js";
import type { Audit, AuditEvent, AuditOptions, Exposure } from "./types.js";

type AuditStep = (AuditEvent & { type: "step" })["step"];

export interface AuditSettings extends AuditOptions {
  seed: number;
  /** When the time runs out, by `performance.now()`. */
  deadline: number;
  /** Aborted then, and when the command is stopped. */
  signal: AbortSignal;
}

/** Measures how well a problem's cases reject wrong programs. With `fix`, it also picks the findings to save. */
export async function auditProblem(
  session: Session,
  problem: ReadyProblem,
  settings: AuditSettings,
): Promise<{ audit: Omit<Audit, "saved" | "elapsedMs">; toSave: Finding[] }> {
  const { seed, signal, onEvent } = settings;
  const counter = (step: AuditStep, total: number): (() => void) => {
    let done = 0;
    onEvent?.({ type: "step", step, done, total });
    return () => onEvent?.({ type: "step", step, done: ++done, total });
  };
  const [solutions, unreachedBounds] = await settleAll([
    buildSolutions(session, problem),
    findUnreachedBounds(session, problem, settings.deadline),
  ]);
  const candidates = solutions.filter(({ kind }) => kind === "accepted");
  const timed = counter("solutions", candidates.length);
  const times = await mapInParallel(candidates, 1, (solution) =>
    timeAccepted(session, problem, solution).finally(timed),
  );
  const accepted = candidates.filter((_, at) => times[at]).map(({ built }) => built);
  const generator = settings.generator && session.file(settings.generator);
  const pool = new MutantPool({ session, problem, oracle: chooseOracle(problem, accepted), seed, generator });
  if (!problem.format && !generator)
    session.notice(
      "With no format.ts and no --gen, a mutant that passes the tests cannot be exposed, and stays undecided.",
    );

  // Wrong solutions go before the mutants, so that a lack of time does not hide one. Slow ones take long, and go last.
  const ofKind = (wanted: Marked["kind"]): Marked[] => solutions.filter(({ kind }) => kind === wanted);
  const [marked, slow] = [ofKind("wrong"), settings.samplesOnly ? [] : ofKind("slow")];
  const caught = await catchAll(session, problem, marked, signal, counter("wrong solutions", marked.length));
  const mutants = await mutantsOf(session, accepted);
  const ofMutants = await pool.examine(mutants, signal, counter("mutants", mutants.length));
  caught.push(...(await catchAll(session, problem, slow, signal, counter("wrong solutions", slow.length))));
  const others = [...marked, ...slow];
  const uncaught = others.filter((_, at) => caught[at]?.caughtBy.length === 0);
  const wrong = uncaught.flatMap(({ kind, built }): WrongProgram[] => (kind === "wrong" ? [{ origin: built }] : []));
  const outcomes = [...ofMutants, ...(await pool.examine(wrong, signal))];
  const programs = [...mutants, ...wrong];
  const exposed = outcomes.flatMap((outcome, at) =>
    outcome.status === "exposed" ? { ...outcome, ...programs[at]! } : [],
  );

  if (settings.fix) counter("fix", exposed.length);
  const toSave = settings.fix ? await pool.cover(exposed) : [];
  const [checkerAccepts] = await settleAll([probeChecker(session, problem), pool.close()]);
  const audit = {
    problem: problem.id,
    seed,
    ok: exposed.length + uncaught.length + checkerAccepts.length === 0,
    mutants: tally(ofMutants),
    exposures: exposed.map(describeExposure),
    uncaught: uncaught.map(({ built }) => ({ solution: built.source })),
    unreachedBounds,
    duplicates: findDuplicates(problem),
    fragile: others.flatMap(({ built }, at) =>
      caught[at]?.caughtBy.length === 1 ? { solution: built.source, case: caught[at].caughtBy[0]! } : [],
    ),
    timeMargin: adviseOnLimit({
      limitMs: problem.limits.timeMs,
      slowestAccepted: times.filter((time) => time !== undefined).sort((a, b) => b.ms - a.ms)[0],
      fastestTooSlow: caught.flatMap((catching) => catching?.slowest ?? []).sort((a, b) => a.ms - b.ms)[0],
    }),
    checkerAccepts,
    unexamined: others.flatMap(({ built }, at) => (caught[at] ? [] : { solution: built.source })),
    cutShort: outcomes.some(({ status }) => status === "unexamined") || caught.includes(undefined),
  };
  return { audit, toSave };
}

function chooseOracle({ reference, folder, solutionsFolder = folder }: Problem, accepted: Built[]): string {
  const oracle = accepted.find(({ source }) => source === reference) ?? accepted[0];
  if (oracle) return oracle.source;
  throw new InputError(
    `${folder}: an audit needs a solution that passes, and there is none. Add one in ${solutionsFolder}.`,
  );
}

async function mutantsOf(session: Session, accepted: Built[]): Promise<WrongProgram[]> {
  const { mutationsOf } = await import("./mutations.js");
  const scripts = accepted.filter(({ program }) => program.script);
  if (scripts.length === 0)
    session.notice("There are no mutants, as no accepted solution is in JavaScript or TypeScript.");
  return scripts.flatMap((origin) =>
    mutationsOf(origin.source, readText(origin.source)).map((mutation) => ({ origin, mutation })),
  );
}

function describeExposure({ origin, mutation, finding }: WrongProgram & { finding: Finding }): Exposure {
  const { input, expected, actual, result } = finding;
  return { solution: origin.source, mutation: mutation?.change, verdict: result.verdict, input, expected, actual };
}

/** Undefined for a solution that there was no time for. */
function catchAll(
  session: Session,
  problem: ProblemSpec,
  solutions: Marked[],
  signal: AbortSignal,
  onDone: () => void,
): Promise<(Catching | undefined)[]> {
  const outOfTime = (error: unknown): undefined | Promise<never> =>
    signal.aborted && !session.executor.signal.aborted ? undefined : Promise.reject(error);
  return mapInParallel(solutions, session.executor.jobs, (solution) =>
    catchWrong(session, problem, solution, signal).catch(outOfTime).finally(onDone),
  );
}

function tally(outcomes: MutantOutcome[]): Audit["mutants"] {
  const count = (status: MutantOutcome["status"]): number =>
    outcomes.filter((outcome) => outcome.status === status).length;
  const [killed, exposed, unexamined] = [count("killed"), count("exposed"), count("unexamined")];
  const undecided = count("undecided") + unexamined;
  return { total: killed + exposed + undecided, killed, exposed, undecided, unexamined };
}
