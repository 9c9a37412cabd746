import type { Feature } from "../../exec/warm/protocol.js";
import { FEATURE_LEVELS } from "../../exec/warm/protocol.js";
import { tierOfInput } from "../../format/generate/rounds.js";
import type { Kept } from "../../format/mutate/guided-rounds.js";
import type { RoundResult } from "../strategies/strategy.js";
import { AnswerKinds } from "./answers.js";

const MOST_ENTRIES = 2000;
const LARGEST_ENTRY = 4096;

/** The inputs that did something new: reached a branch, missed a comparison more narrowly, or had a rare answer. */
export class Corpus {
  readonly entries: Kept[] = [];
  readonly kinds = new AnswerKinds();
  /** The fewest steps that a run took. */
  leastSteps = Number.POSITIVE_INFINITY;
  readonly #counts = new Set<number>();
  readonly #nearestMisses = new Map<number, number>();

  /** `seeds` are kept as they are. */
  constructor(seeds: string[]) {
    for (const input of seeds) this.#keep({ input, tier: tierOfInput(input) });
  }

  /** Rounds must come in order, so that a seed repeats. */
  consider({ trial: { input, tier }, outcome: { trace, output } }: RoundResult): void {
    if (input.length > LARGEST_ENTRY) return;
    const fresh = trace?.features?.filter((feature) => this.#isNew(feature)) ?? [];
    if (fresh.length > 0) this.leastSteps = Math.min(this.leastSteps, trace!.steps);
    // The output stands for the answer, as it is the same whichever oracle was quick enough.
    const isRare = this.kinds.isRare(output, tier![0]);
    if (fresh.length > 0 || isRare)
      this.#keep({ input, tier: tier!, operands: fresh.flatMap(({ operands }) => (operands ? [operands] : [])) });
  }

  #keep(entry: Kept): void {
    if (this.entries.length < MOST_ENTRIES && entry.input.length <= LARGEST_ENTRY) this.entries.push(entry);
  }

  #isNew({ counter, side, level }: Feature): boolean {
    if (side === 0) return this.#counts.size < this.#counts.add(counter * FEATURE_LEVELS + level).size;
    const key = 3 * counter + side;
    if (level >= (this.#nearestMisses.get(key) ?? FEATURE_LEVELS)) return false;
    this.#nearestMisses.set(key, level);
    return true;
  }
}

/** False for a round that is sure to leave a corpus with these kinds of answer as it is. */
export function mayBeKept(
  { trial: { input, tier }, outcome: { trace, output } }: RoundResult,
  kinds: AnswerKinds,
): boolean {
  return input.length <= LARGEST_ENTRY && (trace !== undefined || !kinds.isCommon(output, tier![0]));
}
