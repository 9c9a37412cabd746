import type { ProgramInput } from "../../exec/types.js";
import { Random } from "../../format/random.js";
import { failureOf } from "../../judge/attempt.js";
import type { CallBounds, LoadedFormat } from "../../session/format/loaded-format.js";
import type { Session } from "../../session/session.js";
import { JudgeError } from "../../support/errors.js";
import { checkInRealProcess, type Engine, type Outcome, runOnce, runUntilFailure } from "../engines/engine.js";
import { Probing } from "../feedback/probing.js";
import type { Learnt, RoundResult } from "./strategy.js";
import { describeInput, type Strategy, type Trial } from "./strategy.js";

const MOST_BLANKS = 20;

type FirstCheck = (given: ProgramInput, outcome: Outcome) => Promise<boolean>;

/** The inputs of some rounds. Throws JudgeError if the generator fails in a real process. */
export async function generateTrials(
  generator: Engine,
  seed: number,
  [from, count]: [from: number, count: number],
  signal?: AbortSignal,
  firstHolds: FirstCheck = async () => true,
): Promise<Trial[]> {
  const inputs: ProgramInput[] = [];
  for (let round = from; round < from + count; round++)
    inputs.push({ input: "", args: [String(new Random(seed, round).int(1, 2 ** 31 - 1))] });
  let outcomes = await runUntilFailure(generator, inputs, { signal });
  const failedWarm = Boolean(outcomes.at(-1)!.failure && !outcomes.at(-1)!.attempt);
  if (!(await firstHolds(inputs[0]!, outcomes[0]!)) || failedWarm)
    outcomes = await runUntilFailure(generator.real, inputs, { signal });
  const { failure, attempt } = outcomes.at(-1)!;
  if (failure)
    throw failureOf(
      generator.runnable.built,
      "generator",
      attempt!,
      `the seed ${inputs[outcomes.length - 1]!.args![0]}`,
    );
  if (failedWarm) generator.distrust();
  return outcomes.map(({ output }, at) => {
    const text = output.includes("\r") ? output.replaceAll("\r\n", "\n") : output;
    return { round: from + at, input: !text || text.endsWith("\n") ? text : `${text}\n`, probe: undefined };
  });
}

/** Takes inputs from a program that is given a seed. With a format, one that a solution fails on is validated. */
export class GeneratorStrategy implements Strategy {
  #checked = false;
  #made = 0;
  #hasPrinted = false;
  readonly #probing = new Probing();
  readonly #reached = { features: new Set<number>(), cost: new Set<number>() };
  /** Undefined once there is no more to trace. */
  #leastSteps: number | undefined;

  constructor(
    readonly session: Session,
    readonly generator: Engine,
    readonly seed: number,
    readonly format?: LoadedFormat,
    /** The solution's engine, if its runs are to be traced. */
    readonly traced?: Engine,
  ) {
    if (traced) this.#leastSteps = Number.POSITIVE_INFINITY;
  }

  async propose(from: number, count: number, { signal }: CallBounds): Promise<Trial[]> {
    const check: FirstCheck = (given, outcome) => this.#firstHolds(given, outcome, signal);
    const trials = await generateTrials(this.generator, this.seed, [from, count], signal, check);
    this.#hasPrinted ||= trials.some(({ input }) => input.trim());
    this.#made += trials.length;
    if (this.#made >= MOST_BLANKS) this.requireOutput();
    for (const trial of trials) trial.probe = this.#probing.requestFor(trial.round, this.#leastSteps);
    return trials;
  }

  async learntBy(): Promise<Learnt | undefined> {
    return this.#hasPrinted ? { leastSteps: this.#leastSteps } : undefined;
  }

  /** Throws JudgeError if the generator has printed nothing so far. */
  requireOutput(): void {
    if (!this.#hasPrinted)
      throw new JudgeError(
        `The generator, ${this.generator.runnable.built.source}, printed nothing, so the search proves nothing. It must print one input to stdout.`,
      );
  }

  /** Traces cannot steer a generator. They only show which lines its inputs never reach, so they end once all have run. */
  observe(passed: RoundResult[]): void {
    if (this.#leastSteps === undefined) return;
    const { features } = this.#reached;
    const before = features.size;
    for (const {
      outcome: { trace },
    } of passed) {
      if (trace) this.#leastSteps = Math.min(this.#leastSteps, trace.steps);
      if (trace?.features) for (const { counter } of trace.features) features.add(counter);
    }
    if (features.size > before && !this.traced?.instrumented?.linesNeverRun(this.#reached).length)
      this.#leastSteps = undefined;
  }

  async isValid({ input }: Trial, bounds: CallBounds): Promise<boolean> {
    this.requireOutput();
    const fault = await this.format?.call("findFault", [input, { forgiving: true }], bounds);
    if (fault)
      throw new JudgeError(`The generator made ${describeInput(input)}, which is not valid: ${fault.message}.`);
    return true;
  }

  /** Checks the very first warm result in a real process, unless the generator prints something new each time. */
  async #firstHolds(given: ProgramInput, outcome: Outcome, signal?: AbortSignal): Promise<boolean> {
    if (this.#checked || outcome.attempt || outcome.failure) return true;
    this.#checked = true;
    const { generator, session } = this;
    if ((await runOnce(generator, given, { signal })).output === outcome.output)
      return checkInRealProcess(generator, given, outcome, signal);
    const { source } = generator.runnable.built;
    session.notice(`${source} does not follow its seed, its first argument, so this search cannot be repeated.`);
    return true;
  }
}
