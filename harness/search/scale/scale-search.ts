import type { ProbeRequest } from "../../exec/warm/protocol.js";
import type { Design } from "../../format/design/design.js";
import type { CallBounds } from "../../session/format/loaded-format.js";
import type { Pause } from "../../support/pause.js";
import type { Engine } from "../engines/engine.js";
import { largestNumberIn } from "../feedback/answers.js";
import type { RoundResult, Trial } from "../strategies/strategy.js";
import type { Tally } from "../tally.js";
import type { Cost, Measurement } from "./cost.js";
import { costAbove, costOf, project, STEPS_PER_MS } from "./cost.js";
import type { DesignedInputs } from "./designed-inputs.js";
import { Ranking } from "./ranking.js";

/** The size at which designs are compared: by steps, or by the time of a compiled or an interpreted program. */
const MODEST = { traced: 600, compiled: 4000, interpreted: 4000, least: 8 };
/** A design that breaks a record is measured again at this many times the size, to see how its cost grows. */
const STRIDE = 4;
const MOST_STEPS = 20_000_000;
const CHEAP_STEPS = 6_000_000;
const NOISE_MS = { compiled: 2, interpreted: 8 };
/** A projection is rough, so one of this share of the time limit is tried at once. */
const ALARM_SHARE = 0.4;
const DESIGNS_AT_ONCE = 8;
/** Without a clock, this many batches of designs are measured for each input of the full size. */
const BATCHES_PER_LARGEST = 4;
/** With one, measuring gets this much of the time that the last such input took. */
const MEASURING_SHARE = { known: 2.5, varied: 0.8 };
const LONGEST_MEASURING_MS = 4000;

/** The first known designs are the likeliest to break a program, so they are all tried at the second size too. */
const LIKELIEST = 20;
const ORDINARY: Design = { seed: 0, style: {}, shares: {}, shapes: {} };

/** Runs the inputs of a search, and throws once that search is over. */
export interface Runner {
  readonly engine: Engine;
  readonly tally: Tally;
  readonly bounds: CallBounds;
  run(trials: Trial[]): Promise<Pick<RoundResult, "trial" | "outcome">[]>;
}

export interface ScaleSettings {
  seed: number;
  constants: number[];
  /** How many inputs of the full size to try. With it, nothing depends on the clock, so that a seed repeats. */
  largest?: number;
  /** Nothing is compared, so inputs that are only extreme matter less. */
  seeksOnlyCost?: boolean;
  /** Holds back a search that competes for the cores, while inputs of the full size are made. */
  pause?: Pause;
}

/** Finds at a modest size the designs whose cost grows fastest, and tries them and the extreme ones at the full size. */
export class ScaleSearch {
  #fullSize = 0;
  #modest = 0;
  #baseline: Cost = [];
  #waiting: Design[] = [];
  #generation = 0;
  #ranking!: Ranking;

  constructor(
    readonly inputs: DesignedInputs,
    readonly runner: Runner,
    readonly settings: ScaleSettings,
  ) {}

  async run(): Promise<void> {
    const { engine, bounds } = this.runner;
    const { constants, seeksOnlyCost = false, largest = Number.POSITIVE_INFINITY } = this.settings;
    const designs = await this.inputs.list(constants, bounds);
    this.#fullSize = designs.fullSize;
    this.#waiting = [...designs.known];
    this.runner.tally.designsLeft = designs.known.length;
    this.#ranking = new Ranking(designs, ALARM_SHARE * engine.runnable.limits.timeMs * STEPS_PER_MS, seeksOnlyCost);
    for (let tried = 1; ; tried++) {
      const started = performance.now();
      await this.#runAt(this.#fullSize, [this.#ranking.next() ?? (await this.#varied(1))[0]!]);
      if (tried >= largest) return;
      const tookMs = performance.now() - started;
      if (tried === 1) await this.#calibrate();
      await this.#explore(
        Math.min(LONGEST_MEASURING_MS, tookMs * MEASURING_SHARE[this.#generation === 0 ? "known" : "varied"]),
      );
    }
  }

  get fullSize(): number {
    return this.#fullSize;
  }

  /** The design that is projected to cost the most, among those not yet tried at the full size. */
  get costliest(): Design | undefined {
    return this.#ranking?.costliest?.design;
  }

  get #usesClock(): boolean {
    return this.settings.largest === undefined;
  }

  get #noise(): number {
    const { engine } = this.runner;
    return engine.instrumented ? 0 : STEPS_PER_MS * NOISE_MS[this.#language];
  }

  get #language(): "compiled" | "interpreted" {
    return this.runner.engine.runnable.built.program.standalone ? "compiled" : "interpreted";
  }

  /** Finds what any run costs, and a size at which an ordinary input is cheap. */
  async #calibrate(): Promise<void> {
    const measureAt = async (size: number, mostSteps: number): Promise<Measurement | undefined> =>
      (await this.#measure(size, [ORDINARY], mostSteps)).get(ORDINARY);
    // Twice, as the first run compiles the program.
    const tiny = [await measureAt(1, 10 * MOST_STEPS), await measureAt(1, 10 * MOST_STEPS)];
    this.#baseline = tiny.flatMap((run) => (run ? [run.cost] : [])).sort((a, b) => a[0]! - b[0]!)[0] ?? [];
    const usual = MODEST[this.runner.engine.instrumented ? "traced" : this.#language];
    const full = Math.min(this.#fullSize, this.inputs.ceiling);
    this.#modest = Math.min(full, Math.max(MODEST.least, Math.min(usual, Math.ceil(full / STRIDE ** 2))));
    while (this.#modest > MODEST.least && ((await measureAt(this.#modest, MOST_STEPS))?.cost[0] ?? 0) > CHEAP_STEPS)
      this.#modest = Math.ceil(this.#modest / STRIDE);
  }

  async #explore(forMs: number): Promise<void> {
    const until = performance.now() + forMs;
    for (let batch = 1; ; batch++) {
      if (this.#waiting.length === 0) this.#waiting = await this.#varied(DESIGNS_AT_ONCE);
      const measured = await this.#measure(this.#modest, this.#waiting.splice(0, DESIGNS_AT_ONCE), MOST_STEPS);
      if (this.#generation === 0) this.runner.tally.designsLeft = this.#waiting.length;
      for (const [design, small] of [...measured].sort((a, b) => b[1].cost[0]! - a[1].cost[0]!))
        if (this.#ranking.breaksRecord(small, this.#noise) || this.#isLikely(design)) await this.#rank(design, small);
      if (this.#ranking.hasAlarm || (this.#usesClock ? performance.now() > until : batch >= BATCHES_PER_LARGEST))
        return;
    }
  }

  #isLikely(design: Design): boolean {
    return this.#ranking.designs.known.slice(0, LIKELIEST).includes(design);
  }

  async #rank(design: Design, small: Measurement): Promise<void> {
    const larger = async ({ size }: Measurement): Promise<Measurement | undefined> =>
      (await this.#measure(Math.min(this.#fullSize, STRIDE * size), [design], STRIDE * MOST_STEPS)).get(design);
    const second = small.unfinished || small.size === this.#fullSize ? small : await larger(small);
    if (!second) return;
    let projection = project(small, second, this.#fullSize, this.#noise);
    // An input of the full size is dear, so a cheaper one checks an alarming projection first.
    const isDoubtful =
      !second.unfinished && second.cost[0]! < MOST_STEPS / 4 && STRIDE ** 2 * second.size <= this.#fullSize;
    const third = isDoubtful && this.#ranking.isAlarming(projection) && (await larger(second));
    if (third) projection = project(second, third, this.#fullSize, this.#noise);
    this.#ranking.add(design, small, second, projection);
  }

  #varied(count: number): Promise<Design[]> {
    const { constants, seed } = this.settings;
    const stream = `${seed} ${++this.#generation}`;
    return this.inputs.vary(this.#ranking.parents, count, constants, stream, this.runner.bounds);
  }

  async #measure(size: number, designs: Design[], mostSteps: number): Promise<Map<Design, Measurement>> {
    const probe = { mostSteps: mostSteps + 2 * (this.#baseline[0] ?? 0) };
    const measured = new Map<Design, Measurement>();
    for (const { trial, outcome } of await this.#runAt(size, designs, probe)) {
      const { design } = trial.designed!;
      const cost = costAbove(costOf(outcome, this.#usesClock), this.#baseline);
      measured.set(design, { size, cost, unfinished: Boolean(outcome.trace?.unfinished || outcome.failure) });
      if (size === this.#modest) this.#ranking.noteAnswer(design, largestNumberIn(outcome.output));
    }
    return measured;
  }

  async #runAt(size: number, designs: Design[], probe?: ProbeRequest): ReturnType<Runner["run"]> {
    const { tally, bounds } = this.runner;
    const { pause } = this.settings;
    const trials: Trial[] = [];
    for (const design of designs) {
      const draw = (): Promise<Trial | undefined> => this.inputs.draw(design, size, this.#fullSize, tally, bounds);
      // Not for the first, as the other search finds most of its bugs at the start.
      const trial = await (pause && !probe && this.#modest > 0 ? pause.during(draw) : draw());
      if (trial) trials.push({ ...trial, probe });
    }
    return this.runner.run(trials);
  }
}
