import type { Built } from "../build/types.js";
import { callingOf } from "../judge/io/io.js";
import type { Finding } from "../search/tester.js";
import { mapInParallel } from "../support/parallel.js";
import { type AuditSetup, type MutantOutcome, MutantTester } from "./mutant-tester.js";
import type { Mutation } from "./mutations.js";

/** A program that the cases ought to reject: a mutant, or without a mutation a solution that is marked as wrong. */
export interface WrongProgram {
  origin: Built;
  mutation?: Mutation;
}

/** A `MutantTester` for each job, each used by one task at a time. */
export class MutantPool {
  readonly #idle: MutantTester[] = [];

  constructor(readonly setup: AuditSetup) {}

  /** What becomes of each program. Those that the signal cuts off are `unexamined`. */
  examine(programs: WrongProgram[], signal: AbortSignal, onDone?: () => void): Promise<MutantOutcome[]> {
    const { builder, executor, solutionOptions } = this.setup.session;
    const options = { ...solutionOptions, ...callingOf(this.setup.problem.io) };
    return this.#each(programs, async (tester, { origin, mutation }): Promise<MutantOutcome> => {
      try {
        signal.throwIfAborted();
        const built = mutation ? await builder.buildVariant(origin, mutation.source, options) : origin;
        return built ? await tester.examine(built, signal) : { status: "malformed" };
      } catch (error) {
        if (signal.aborted && !executor.signal.aborted) return { status: "unexamined" };
        throw error;
      } finally {
        onDone?.();
      }
    });
  }

  /** A few of the findings that between them reject all the exposed programs, chosen greedily. */
  async cover(exposed: { built: Built; finding: Finding }[]): Promise<Finding[]> {
    const distinct = new Map(exposed.map(({ finding }) => [finding.input, finding]));
    const candidates = [...distinct.values()].sort((a, b) => a.input.length - b.input.length);
    const rejectors = await this.#each(exposed, async (mutants, { built, finding }) => {
      const [tester, [oracle]] = [await mutants.testerFor(built), mutants.tools.oracles.engines];
      const found = new Set<Finding>();
      for (const candidate of candidates)
        if (candidate.input === finding.input || (await tester.screenInput(candidate.input, oracle, {})))
          found.add(candidate);
      return found;
    });
    const chosen: Finding[] = [];
    for (let left = rejectors; left.length > 0; left = left.filter((found) => !found.has(chosen.at(-1)!))) {
      const reach = (candidate: Finding): number => left.filter((found) => found.has(candidate)).length;
      chosen.push(candidates.reduce((best, candidate) => (reach(candidate) > reach(best) ? candidate : best)));
    }
    // The choice rests on warm runs. Where a real process does not confirm it, the program gets its own input.
    const missed = await this.#each(exposed, async (mutants, { built, finding }, at) => {
      if (chosen.some(({ input }) => input === finding.input)) return [];
      const { input, expected } = chosen.find((candidate) => rejectors[at]!.has(candidate))!;
      return (await (await mutants.testerFor(built)).confirm(input, { text: expected })) ? [] : [finding];
    });
    return [...chosen, ...missed.flat()];
  }

  /** Passes on what the formats printed. */
  async close(): Promise<void> {
    await Promise.all(this.#idle.map(({ tools }) => tools.format?.close()));
  }

  #each<T, R>(items: T[], work: (tester: MutantTester, item: T, at: number) => Promise<R>): Promise<R[]> {
    return mapInParallel(items, this.setup.session.executor.jobs, async (item, at) => {
      const tester = this.#idle.pop() ?? (await MutantTester.open(this.setup));
      return work(tester, item, at).finally(() => this.#idle.push(tester));
    });
  }
}
