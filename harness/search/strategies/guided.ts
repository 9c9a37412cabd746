import type { RoundSettings } from "../../format/mutate/guided-rounds.js";
import type { CallBounds, LoadedFormat } from "../../session/format/loaded-format.js";
import type { CorpusUpdate } from "../../session/format/operations.js";
import { Corpus, mayBeKept } from "../feedback/corpus.js";
import { Probing } from "../feedback/probing.js";
import type { Tally } from "../tally.js";
import { FormatStrategy } from "./from-format.js";
import type { Learnt, RoundResult, Trial } from "./strategy.js";

/** Epochs grow quickly up to `long`, and slowly after that, so that there is work for many cores. */
const EPOCH = { first: 64, long: 4096, shortest: 8 };
/** An epoch's rounds learn from all up to this many epochs before it, so that the next can start while one is running. */
const LAG = 2;

/** Rounds that all see the same corpus. That is what makes a seed repeat, however the rounds are shared out. */
class Epoch {
  results: RoundResult[] = [];
  unsettled: number;
  /** What was known once it had been learnt from. */
  readonly learnt: Promise<Known>;
  finish!: (known: Known) => void;

  constructor(
    readonly start: number,
    readonly end: number,
  ) {
    this.unsettled = end - start;
    this.learnt = new Promise((resolve) => {
      this.finish = resolve;
    });
  }
}

interface Known {
  entries: number;
  leastSteps: number;
}

/** Draws inputs from a format, and mutates those that made the solution or the answer do something new. */
export class GuidedStrategy extends FormatStrategy {
  readonly #corpus: Corpus;
  readonly #probing = new Probing();
  readonly #epochs: Epoch[] = [];
  readonly #atFirst: Known;
  readonly #known = new Map<number, Known>();
  #nextToLearn = 0;
  #sent = 0;

  constructor(format: LoadedFormat, settings: RoundSettings, tally: Tally, seeds: string[]) {
    super(format, settings, tally);
    this.#corpus = new Corpus(seeds);
    this.#atFirst = this.#knownNow();
  }

  mostFrom(from: number, width: number): number {
    const { start, end } = this.#epochs[this.#epochOf(from)]!;
    return Math.min(end - from, Math.ceil((end - start) / width));
  }

  override async learntBy(from: number): Promise<Learnt> {
    const { entries: size, leastSteps } = await this.#knownBy(from);
    return { leastSteps, corpus: { entries: this.#corpus.entries, size, answers: this.#corpus.kinds.seen } };
  }

  override async propose(from: number, count: number, bounds: CallBounds): Promise<Trial[]> {
    const known = await this.#knownBy(from);
    this.#known.set(this.#epochOf(from), known);
    const trials = await super.propose(from, count, bounds);
    for (const trial of trials) trial.probe = this.#probing.requestFor(trial.round, known.leastSteps);
    return trials;
  }

  observe(passed: RoundResult[], from: number, count: number): void {
    const own = this.#epochs[this.#epochOf(from)]!;
    for (const result of passed) if (mayBeKept(result, this.#corpus.kinds)) own.results.push(result);
    own.unsettled -= count;
    while (this.#epochs[this.#nextToLearn]?.unsettled === 0) {
      const epoch = this.#epochs[this.#nextToLearn++]!;
      for (const result of epoch.results.sort((a, b) => a.trial.round - b.trial.round)) this.#corpus.consider(result);
      epoch.results = [];
      epoch.finish(this.#knownNow());
    }
  }

  protected override corpusFor(round: number): CorpusUpdate {
    const { entries } = this.#corpus;
    const sent = this.#sent;
    this.#sent = entries.length;
    return { size: this.#known.get(this.#epochOf(round))!.entries, sent, added: entries.slice(sent) };
  }

  async #knownBy(round: number): Promise<Known> {
    const at = this.#epochOf(round);
    return at < LAG ? this.#atFirst : this.#epochs[at - LAG]!.learnt;
  }

  #knownNow(): Known {
    return { entries: this.#corpus.entries.length, leastSteps: this.#corpus.leastSteps };
  }

  #epochOf(round: number): number {
    const epochs = this.#epochs;
    for (let start = epochs.at(-1)?.end ?? 0; start <= round; start = epochs.at(-1)!.end) {
      const { pace } = this.settings;
      const length = Math.ceil(Math.min(EPOCH.long + (start * pace) / 64, EPOCH.first + (start * pace) / 4) / pace);
      epochs.push(new Epoch(start, start + Math.max(EPOCH.shortest, length)));
    }
    return epochs.findLastIndex(({ start }) => start <= round);
  }
}
