import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { saveCase } from "../../authoring/save-case.js";
import { storeDraftAndTell } from "../../authoring/stored-draft.js";
import { functionsIn, uncalledFunctionsIn } from "../../build/function/signatures.js";
import { requireLanguage } from "../../build/languages.js";
import type { BuildOptions } from "../../build/types.js";
import { wasGraded } from "../../grade/graded-before.js";
import { callingOf, type ReadyProblem, traitsOf } from "../../judge/io/io.js";
import { judgeableFor } from "../../judge/judge-case.js";
import { problemWithoutCases, samplesOf } from "../../problem/cases.js";
import { applyOverrides } from "../../problem/overrides.js";
import type { Problem, SavedCase } from "../../problem/types.js";
import { engineFor, TrustedEngines } from "../../search/engines/choose.js";
import type { WarmSettings } from "../../search/engines/warm-engine.js";
import { checkRepeats } from "../../search/flaky.js";
import type { Oracles } from "../../search/oracles.js";
import type { Reducer } from "../../search/reducers/reducer.js";
import type { Counterexample, ShrinkOptions, StressOptions } from "../../search/results.js";
import { type Finding, Tester } from "../../search/tester.js";
import { type LoadedFormat, loadFormat } from "../../session/format/loaded-format.js";
import type { Session } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { settleAll } from "../../support/parallel.js";
import { displayPath, isInside } from "../../support/paths.js";
import { runCommand, withShortPaths } from "../command.js";
import { withTimeLimit } from "../prepare.js";

const SHRINK_TIME_MS = 20_000;

/** A student's program is built as `grade` builds it, and its counterexample must be no secret case. */
export interface Submitted {
  build: BuildOptions;
  isSecret: (input: string) => boolean;
}

/** What `stress`, `shrink` and `slowest` share: a solution, its problem, and the programs that it is held against. */
export class SearchSetup {
  readonly trusted: TrustedEngines;
  readonly #warm: WarmSettings | undefined;
  #format: LoadedFormat | undefined;

  private constructor(
    readonly session: Session,
    readonly file: string,
    readonly problem: ReadyProblem,
    readonly options: ShrinkOptions & { signal: AbortSignal },
    /** Present if the problem's format is a draft. */
    readonly assumptions?: string[],
    readonly submitted?: Submitted,
  ) {
    this.#warm = options.warm === false ? undefined : { onNotice: (message) => submitted ?? session.notice(message) };
    this.trusted = new TrustedEngines(session, problem, this.#warm);
  }

  /** The session does not get the signal: after an interruption, the best input so far is still to be confirmed. */
  static async with<T>(
    solution: string,
    given: StressOptions & { goesBeyondSamples?: boolean; canDoWithoutFormat?: boolean },
    work: (setup: SearchSetup) => Promise<T>,
  ): Promise<T> {
    const { signal = new AbortController().signal } = given;
    signal.throwIfAborted();
    // A short process leaves its core idle while the next is prepared, so by default two share each core.
    const jobs = given.jobs ?? 2 * os.availableParallelism();
    return runCommand({ ...given, jobs, signal: undefined }, async (session, options) => {
      const entryName = typeof options.problem === "string" ? path.basename(options.problem) : "";
      const { file } = session.solution(solution, { entryName });
      // Before its problem is looked for, in case the arguments were swapped.
      requireLanguage(session.builder.languages, file);
      await session.isSandboxed();
      const found =
        options.problem === undefined
          ? await problemOfEither(session, file, options.against)
          : await session.findProblem(options.problem, file);
      if (found.anyAnswer && options.compare === undefined)
        session.notice(
          "The statement allows several answers, so a difference may be no fault. Add a checker.ts to decide.",
        );
      const saysHowToCall = found.function ?? found.format ?? found.drivers ?? found.interactor;
      const called = options.function ?? (saysHowToCall ? undefined : commonFunction(session, file, options));
      const problem = await withTimeLimit(
        session,
        applyOverrides(found, { ...options, function: called, samplesOnly: false }),
      );
      const draft =
        problem.format || options.generator || (options.canDoWithoutFormat && !problem.function)
          ? undefined
          : storeDraftAndTell(session, problem, file, options);
      const format = draft?.file ?? problem.format;
      const setup = new SearchSetup(session, file, { ...problem, format }, { ...options, signal }, draft?.assumptions);
      return withShortPaths(await work(setup).finally(() => setup.#format?.close()));
    });
  }

  /** Within the session of a grading. The search starts from no case but the samples. */
  static forSubmission<T>(
    session: Session,
    file: string,
    problem: ReadyProblem,
    submitted: Submitted,
    options: ShrinkOptions,
    work: (setup: SearchSetup) => Promise<T>,
  ): Promise<T> {
    const open = { ...problem, cases: samplesOf(problem), scoring: undefined };
    const setup = new SearchSetup(
      session,
      file,
      open,
      { ...options, signal: session.executor.signal },
      undefined,
      submitted,
    );
    return work(setup).finally(() => setup.#format?.close());
  }

  /** Builds all at once. `tester` is the counterexample itself where the solution does not compile. */
  async build(): Promise<{ tester: Tester | Counterexample; oracles: Oracles; format?: LoadedFormat }> {
    const [tester, oracles] = await settleAll([this.#buildTester(), this.#buildOracles(), this.#loadFormat()]);
    return { tester, oracles, format: this.#format };
  }

  /** The same with no oracle. */
  async buildWithoutOracles(): Promise<{ tester: Tester | Counterexample; format?: LoadedFormat }> {
    const [tester] = await settleAll([this.#buildTester(), this.#loadFormat()]);
    return { tester, format: this.#format };
  }

  /** Reduces a finding, and saves it if that was asked for. */
  async conclude(tester: Tester, first: Finding, reduce: Reducer): Promise<Counterexample> {
    const { shrinkTimeMs: timeMs = SHRINK_TIME_MS, signal, onEvent } = this.options;
    const save = this.options.save === "unless-drafted" ? !this.assumptions : this.options.save;
    const onProgress = (bytes: number, tried: number): void => onEvent?.({ type: "shrink", bytes, tried });
    // A flaky failure cannot tell a shrinker which edits keep it.
    const { finding: best, shrinking } = first.repeats
      ? ({ finding: first, shrinking: "unavailable" } as const)
      : await reduce(first, { timeMs, signal, onProgress });
    const finding = signal.aborted || best.stored ? best : await checkRepeats(tester, best);
    const { input, expected, actual, oracle, answered, repeats, recipe, stored, learnt } = finding;
    const { verdict, message, stderr, transcript, difference, call } = finding.result;
    if (save && !answered)
      this.session.notice(
        "The input is not saved, as no oracle is quick enough to give its answer. Name one with --against.",
      );
    return {
      ...{ verdict, input, call, expected, actual, message, stderr, transcript, difference },
      oracle: answered ? this.oracleName(stored?.answer ?? oracle?.runnable.built.source) : undefined,
      originalBytes: Buffer.byteLength(first.input),
      shrinking,
      ...(repeats && { flaky: true, repeats }),
      case: first.name,
      ...(first.designed && { designed: true }),
      recipe,
      learntFrom: learnt?.from,
      // An edit could have broken a rule, and such a case would fail right solutions from then on.
      saved: save && answered ? this.#save(learnt?.unedited ?? finding) : undefined,
    };
  }

  /** Results name the oracle that decided or, in a dialogue, the interactor. */
  oracleName(oracle = this.problem.interactor!.file): string {
    return displayPath(oracle, process.cwd());
  }

  #save({ input, expected, stored }: Finding): SavedCase {
    const { session, problem, file } = this;
    const saved = stored
      ? { file: stored.input, isNew: false }
      : saveCase(problem, input, expected, { stem: "stress" });
    // A solution from elsewhere is likely to be a student's.
    const isForeign =
      problem.reference && !problem.source && !isInside(problem.solutionsFolder ?? problem.folder, file);
    if (saved.isNew && (isForeign || wasGraded(session.cache, problem)))
      session.notice(
        `${saved.file} will count in every student's score from "tsjudge grade". Delete it to keep the marking as it is; --no-save leaves it out.`,
      );
    return saved;
  }

  async #buildTester(): Promise<Tester | Counterexample> {
    const { session } = this;
    const build = await session.build(this.file, { ...this.submitted?.build, ...callingOf(this.problem.io) });
    const nothing = { input: "", expected: "", actual: "", originalBytes: 0, shrinking: "unavailable" } as const;
    if (!build.ok) return { verdict: "CE", message: build.message, ...nothing };
    const solution = await judgeableFor(session, this.problem, build);
    return new Tester(session, solution, engineFor(session, solution, this.#warm), await this.trusted.checker());
  }

  /** `against`, or else the brute force and then the reference. Never the solution itself. */
  async #buildOracles(): Promise<Oracles> {
    const { brute, reference, io } = this.problem;
    const { against } = this.options;
    const named = new Set(against === undefined ? [brute ?? [], reference ?? []].flat() : [this.session.file(against)]);
    const files = [...named].filter((file) => fs.realpathSync(file) !== fs.realpathSync(this.file));
    if (files.length > 0 || !traitsOf(io).hasOutput)
      return this.trusted.oracles(files, files.at(-1) === reference, Boolean(this.assumptions));
    throw new InputError(
      `${this.file}: there is no other solution to compare it with. Add --against FILE, with a brute force for instance.`,
    );
  }

  async #loadFormat(): Promise<void> {
    if (this.problem.format) this.#format = await loadFormat(this.session, this.problem.format);
    await this.#format?.start();
  }
}

/** In a contest's folder, a copy under another name has no cases, and solves what its oracle does. */
async function problemOfEither(session: Session, file: string, against: string | undefined): Promise<Problem> {
  const isBare = (problem?: Problem): boolean =>
    !problem?.format && !problem?.cases.length && !problem?.inputsOnly?.length;
  const own = await session.problemOf(file);
  const isBeside = against !== undefined && path.dirname(session.file(against)) === path.dirname(file);
  const other = isBare(own) && isBeside ? await session.problemOf(session.file(against)) : undefined;
  return (isBare(other) ? own : other) ?? problemWithoutCases(session.cwd);
}

/** Two files that read no input are compared by the one function that both define. */
function commonFunction(session: Session, file: string, { against }: ShrinkOptions): string | undefined {
  const others = against === undefined ? undefined : functionsIn(session.file(against));
  const [name, another] = uncalledFunctionsIn(file).filter((found) => others?.includes(found) ?? true);
  if (another)
    throw new InputError(`${file}: both ${name} and ${another} could be the solution. Name one with --function.`);
  return name;
}
