import { styleOfRound } from "../../format/generate/rounds.js";
import type { RoundSettings } from "../../format/mutate/guided-rounds.js";
import { Random } from "../../format/random.js";
import type { CallBounds } from "../../session/format/loaded-format.js";
import { FormatStalled, type LoadedFormat } from "../../session/format/loaded-format.js";
import type { CorpusUpdate, DrawnRounds } from "../../session/format/operations.js";
import type { Tally } from "../tally.js";
import type { Learnt, Strategy, Trial } from "./strategy.js";

/** From this class of size on, a sound format may take seconds over one input. */
const SLOW_SIZE_CLASS = 14;

/** Draws inputs from a format: tiny ones first, then growing. With no `maxSize`, the largest come at widening intervals. */
export class FormatStrategy implements Strategy {
  #ranOutOfTime = false;

  constructor(
    readonly format: LoadedFormat,
    readonly settings: RoundSettings,
    readonly tally: Tally,
  ) {}

  async propose(from: number, count: number, bounds: CallBounds): Promise<Trial[]> {
    const trials: Trial[] = [];
    const { deadline = Number.POSITIVE_INFINITY } = bounds;
    let round = from;
    try {
      while (round < from + count && (round === from || performance.now() < deadline)) {
        const range = [round, from + count, this.settings] as const;
        const drawn = await this.format.call("drawRounds", [...range, this.corpusFor(round)], bounds);
        addDrawn(drawn, trials, this.tally);
        round = drawn.next;
      }
    } catch (error) {
      const isLate = error instanceof FormatStalled && performance.now() >= deadline - 1;
      this.#ranOutOfTime ||= isLate && this.#includesLarge(from, count);
      if (!isLate || !this.#ranOutOfTime) throw error;
      this.format.session.notice(`The time ran out while a large input was being made. ${error.message}`);
    }
    return trials;
  }

  async learntBy(_from: number): Promise<Learnt> {
    return {};
  }

  /** Inputs are drawn unchecked, for speed, so one in a great many is not valid. */
  async isValid({ input }: Trial, bounds: CallBounds): Promise<boolean> {
    return !(await this.format.call("findFault", [input, { forgiving: true }], bounds));
  }

  protected corpusFor(_round: number): CorpusUpdate | undefined {
    return undefined;
  }

  #includesLarge(from: number, count: number): boolean {
    const { seed, pace, maxSize } = this.settings;
    const rounds = Array.from({ length: count }, (_, at) => from + at);
    return rounds.some(
      (round) => styleOfRound(round, new Random(seed, round), pace, maxSize).tier[0] >= SLOW_SIZE_CLASS,
    );
  }
}

export function addDrawn({ drawn, unmet }: DrawnRounds, trials: Trial[], tally: Tally): void {
  for (const [round, input, maximal, tier] of drawn) trials.push({ round, input, maximal, tier, probe: undefined });
  for (const reason of unmet) tally.addUnmet(reason);
}
