import fs from "node:fs";
import type { Built } from "../build/types.js";
import { judgeCase } from "../judge/judge-case.js";
import type { Case, Problem } from "../problem/types.js";
import type { Performer } from "../search/engines/adaptive.js";
import { Oracles } from "../search/oracles.js";
import { Arena } from "../search/programs.js";
import { minimise } from "../search/reducers/by-format.js";
import { search } from "../search/search.js";
import { inputsFromFormat, inputsFromGenerator } from "../search/strategies/from-format.js";
import type { Duel, Finding } from "../search/tester.js";
import type { LoadedFormat } from "../session/format/loaded-format.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";

/** Enough warm rounds to take in one input of the largest size. */
const SEARCH_ROUNDS = 2500;
const SHRINK_MS = 2000;
const LARGEST_SMALL_CASE = 32 * 1024;
/** On a small case, a program that takes this long, and 30 times what the oracle does, is taken to hang. */
const HANG_MS = 150;

export interface Setting {
  session: Session;
  problem: Problem;
  format: LoadedFormat | undefined;
  generator: string | undefined;
  /** The path of the program that gives the right answers. */
  oracle: string;
  seed: number;
}

/** Examines one suspect program after another, in the same warm processes. */
export class Examiner {
  readonly #arena: Arena;
  #ready: { duel: Duel; oracles: Oracles; generator?: Performer; hangMs: number } | undefined;
  readonly #small: { input: string; answer: string }[];
  readonly #large: Case[];

  constructor(readonly setting: Setting) {
    const { session, problem } = setting;
    this.#arena = new Arena(session, problem);
    const sized = problem.cases
      .map((one) => ({ one, bytes: fs.statSync(one.input).size + fs.statSync(one.answer).size }))
      .sort((a, b) => a.bytes - b.bytes);
    // Cases with rules of their own go to the judge itself, as do large ones.
    const isSmall = ({ one, bytes }: (typeof sized)[number]): boolean =>
      bytes <= LARGEST_SMALL_CASE &&
      !one.args &&
      !one.files &&
      JSON.stringify([one.comparison ?? problem.comparison, one.checkerArgs ?? problem.checkerArgs]) ===
        JSON.stringify([problem.comparison, problem.checkerArgs]);
    const textOf = (file: string): string => fs.readFileSync(file, "utf8");
    this.#small = sized.filter(isSmall).map(({ one }) => ({
      input: textOf(session.files.input(one.input)),
      answer: textOf(session.files.answer(one.answer)),
    }));
    this.#large = sized.filter((entry) => !isSmall(entry)).map(({ one }) => one);
  }

  /** Whether some case rejects it. */
  async isKilled(built: Built, signal: AbortSignal): Promise<boolean> {
    const { duel, hangMs } = await this.#take(built);
    for (let pending = this.#small, real = false; pending.length > 0; ) {
      const outcomes = await duel.solution.perform(
        0,
        pending.map(({ input }) => ({ input })),
        { timeoutMs: hangMs, budgetMs: 10, signal, real },
      );
      const faults = await duel.faultsOf(
        0,
        outcomes.map((outcome, at) => ({ ...pending[at]!, outcome })),
        signal,
      );
      // On a busy machine, a warm run can seem to hang. A real one is timed by its CPU.
      real = !real && faults[0] === "TLE" && !outcomes[0]!.measured;
      const settled = faults.indexOf("TLE") > 0 ? faults.indexOf("TLE") : real ? 0 : faults.length;
      if (faults.slice(0, settled).some(Boolean)) return true;
      pending = pending.slice(settled);
    }
    const { session, problem } = this.setting;
    for (const one of this.#large) {
      const { verdict, message } = await judgeCase(
        session,
        { built, problem, limits: duel.solution.limits, evaluator: duel.evaluator },
        one,
        { signal },
      );
      if (verdict === "JE") throw new JudgeError(message);
      if (verdict !== "AC") return true;
    }
    return false;
  }

  /** The smallest input that it fails on, if a short search finds one. */
  async expose(built: Built, signal: AbortSignal): Promise<Finding | undefined> {
    const { format, seed } = this.setting;
    const { duel, oracles, generator } = await this.#take(built);
    const pace = this.#arena.paceOf([built.source, this.setting.oracle]);
    const inputs = generator ? inputsFromGenerator(generator, seed) : format && inputsFromFormat(format, seed, pace);
    if (!inputs) return undefined;
    const { found } = await search({
      duel,
      oracles,
      inputs,
      format,
      lanes: 1,
      rounds: Math.ceil(SEARCH_ROUNDS / pace),
      finite: true,
      timeMs: Number.POSITIVE_INFINITY,
      signal,
    });
    if (!found) signal.throwIfAborted();
    return found && format ? (await minimise(duel, format, found, { timeMs: SHRINK_MS, signal })).finding : found;
  }

  /** Whether it fails on an input; with `real`, as confirmed in a real process. */
  async failsOn(built: Built, input: string, real: boolean): Promise<boolean> {
    const { duel, oracles } = await this.#take(built);
    const oracle = oracles.performers[0]!;
    return Boolean(await (real ? duel.confirm(input, oracle) : duel.examine(input, oracle, {})));
  }

  close(): Promise<void> {
    return this.#arena.close();
  }

  async #take(built: Built): Promise<{ duel: Duel; oracles: Oracles; generator?: Performer; hangMs: number }> {
    const { problem, oracle, generator } = this.setting;
    const arena = this.#arena;
    if (!this.#ready) {
      const oracles = problem.interactor
        ? await arena.oracles(built.source, undefined)
        : new Oracles([await arena.trusted(oracle, "oracle")], true);
      const [duel, runs] = await Promise.all([
        arena.duel(arena.solution(built)),
        oracles.performers[0]!.performAll(0, this.#small.slice(-1), {}),
      ]);
      this.#ready = {
        duel,
        oracles,
        generator: generator ? await arena.trusted(generator, "generator") : undefined,
        hangMs: Math.max(HANG_MS, 30 * (runs[0]?.ms ?? 0)),
      };
    }
    await this.#ready.duel.solution.become(built);
    return this.#ready;
  }
}
