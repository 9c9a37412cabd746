import type { Built } from "../build/types.js";
import type { Finding } from "../search/tester.js";
import { mapInParallel } from "../support/parallel.js";
import { Examiner, type Setting } from "./mutant-tester.js";
import type { Mutation } from "./mutations.js";

/** A program that the tests ought to reject: a mutant, or a solution that is marked as wrong. */
export interface Suspect {
  origin: Built;
  mutation?: Mutation;
}

export type Fate =
  | { status: "killed" | "undecided" | "unexamined" | "malformed" }
  | { status: "exposed"; built: Built; finding: Finding };

/** Examiners for all lanes, each lent to one task at a time. */
export class Panel {
  readonly #idle: Examiner[] = [];

  constructor(readonly setting: Setting) {}

  /** What becomes of each suspect. Those that the signal cuts off are `unexamined`. */
  examine(suspects: Suspect[], signal: AbortSignal, onDone?: () => void): Promise<Fate[]> {
    const { builder, executor } = this.setting.session;
    return this.#each(suspects, async (examiner, { origin, mutation }): Promise<Fate> => {
      try {
        signal.throwIfAborted();
        const built = mutation ? await builder.buildVariant(origin, mutation.source) : origin;
        if (!built) return { status: "malformed" };
        if (await examiner.isKilled(built, signal)) return { status: "killed" };
        const finding = await examiner.expose(built, signal);
        return finding ? { status: "exposed", built, finding } : { status: "undecided" };
      } catch (error) {
        if (signal.aborted && !executor.signal?.aborted) return { status: "unexamined" };
        throw error;
      } finally {
        onDone?.();
      }
    });
  }

  /** A few of the findings that between them reject all the exposed programs, chosen greedily. */
  async cover(exposed: { built: Built; finding: Finding }[]): Promise<Finding[]> {
    const candidates = [...new Map(exposed.map(({ finding }) => [finding.input, finding])).values()].sort(
      (a, b) => a.input.length - b.input.length,
    );
    const rejectors = await this.#each(exposed, async (examiner, { built, finding }) => {
      const found = new Set<Finding>();
      for (const candidate of candidates)
        if (candidate.input === finding.input || (await examiner.failsOn(built, candidate.input, false)))
          found.add(candidate);
      return found;
    });
    const chosen: Finding[] = [];
    for (let left = rejectors; left.length > 0; left = left.filter((found) => !found.has(chosen.at(-1)!))) {
      const reach = (candidate: Finding): number => left.filter((found) => found.has(candidate)).length;
      chosen.push(candidates.reduce((best, candidate) => (reach(candidate) > reach(best) ? candidate : best)));
    }
    // The choice rests on warm runs. Where a real process does not bear it out, the program gets its own input.
    const missed = await this.#each(exposed, async (examiner, { built, finding }, at) => {
      if (chosen.some(({ input }) => input === finding.input)) return [];
      return (await examiner.failsOn(built, chosen.find((one) => rejectors[at]!.has(one))!.input, true))
        ? []
        : [finding];
    });
    return [...chosen, ...missed.flat()];
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.map((examiner) => examiner.close()));
  }

  #each<T, R>(items: T[], work: (examiner: Examiner, item: T, at: number) => Promise<R>): Promise<R[]> {
    return mapInParallel(items, this.setting.session.executor.jobs, (item, at) => {
      const examiner = this.#idle.pop() ?? new Examiner(this.setting);
      return work(examiner, item, at).finally(() => this.#idle.push(examiner));
    });
  }
}
