import type { Design } from "../../format/design/design.js";
import type { Designed, DesignedInput } from "../../format/design/designed-inputs.js";
import { describeDesigned, drawDesigned } from "../../format/design/designed-inputs.js";
import { extremeDesigns, knownDesigns } from "../../format/design/known.js";
import { Designer } from "../../format/design/vary.js";
import type { Format } from "../../format/format.js";
import type { Edition } from "../../format/generate/context.js";
import { LATEST_EDITION, toNarrowing } from "../../format/generate/context.js";
import { NoValidInput, surveyOf } from "../../format/generate/generate.js";
import type { Tier } from "../../format/generate/rounds.js";
import { fullSizeOf } from "../../format/generate/survey.js";
import type { Scope } from "../../format/model.js";
import type { Kept, RoundSettings } from "../../format/mutate/guided-rounds.js";
import { Rounds } from "../../format/mutate/guided-rounds.js";
import { parseInput } from "../../format/parse.js";
import { type PlannedCase, planCases } from "../../format/plan.js";
import type { PlannedInput } from "../../format/planned-input.js";
import { drawPlanned } from "../../format/planned-input.js";
import { printInput } from "../../format/print.js";
import { Random } from "../../format/random.js";
import { measureReach, type Reach } from "../../format/reach.js";
import { InvalidInput } from "../../format/reader.js";
import { shrinkInput } from "../../format/shrink/shrink.js";
import type { Shrinking } from "../../format/shrink/state.js";
import type { FormatScript } from "./evaluate.js";

/** One style may not suit a format. That this many in a row do not is the format's fault. */
const MOST_ROUNDS_WITHOUT_INPUT = 50;
const DRAW_STEP_MS = 100;
const SHRINK_STEP_MS = 20;

export type InputProblem = Pick<InvalidInput, "line" | "column" | "reason" | "message">;

/** A planned case without its recipe, which may hold functions. */
export type CaseOutline = Omit<PlannedCase, "recipe" | "design" | "seed"> & {
  generator?: { file: string; args: string[] };
};

/** What a search for large inputs starts from. */
export interface Designs {
  known: Design[];
  /** Those that are worth trying at the largest size, whatever they cost at a smaller one. */
  extremes: Design[];
  fullSize: number;
}

/** The corpus as some rounds see it: its first `size` entries. `added` are not yet sent, and follow the first `sent`. */
export interface CorpusUpdate {
  size: number;
  sent: number;
  added: Kept[];
}

export type ShrinkStep = { candidate?: string; done?: boolean };

/** A tuple, as thousands are sent each second. */
type DrawnRound = [round: number, input: string, maximal: boolean, tier: Tier];

export interface DrawnRounds {
  drawn: DrawnRound[];
  next: number;
  /** For each round that has no input, why. */
  unmet: string[];
}

/** All that the harness asks of a format. It runs in the format's process, so arguments and results are JSON. */
export class FormatOperations {
  #plan: PlannedCase[] = [];
  #edition: Edition = LATEST_EDITION;
  #shrinking: Shrinking | undefined;
  #rounds: Rounds | undefined;
  #roundsWithoutInput = 0;

  constructor(private readonly format: Format<unknown>) {}

  findFault(
    text: string,
    { forgiving, group: name }: { forgiving?: boolean; group?: string },
  ): InputProblem | undefined {
    const group = this.format.plan.groups.find((other) => other.name === name);
    try {
      parseInput(this.format.struct, text, {
        forgiving,
        group: group && { ...group, bounds: toNarrowing(group.bounds) },
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      return { line: error.line, column: error.column, reason: error.reason, message: error.message };
    }
  }

  measureReach(text: string): Reach[] {
    return measureReach(this.format.struct, text);
  }

  listCases(edition: Edition, secret?: string | null): CaseOutline[] {
    [this.#plan, this.#edition] = [planCases(this.format, edition, secret ?? undefined), edition];
    return this.#plan.map(({ recipe, design: _, seed, ...outline }) => {
      if (!("generator" in recipe)) return outline;
      const args = [new Random(seed).int(1, 2 ** 31 - 1), ...(recipe.args ?? [])].map(String);
      return { ...outline, generator: { file: recipe.generator, args } };
    });
  }

  /** The input of a listed case that has no generator. `isValid` if it was checked against all of its bounds. */
  makeCase(name: string): PlannedInput & { isValid: boolean } {
    const { struct } = this.format;
    const planned = this.#plan.find((other) => other.name === name)!;
    const { recipe, seed, group, isDefault } = planned;
    if (!("value" in recipe))
      return { ...drawPlanned(struct, planned, this.#edition), isValid: isDefault || group === undefined };
    const value = typeof recipe.value === "function" ? recipe.value(new Random(seed)) : recipe.value;
    return { text: printInput(struct, value as Scope), isValid: false };
  }

  /** The inputs of rounds `from` up to `to`, not all validated. If they are slow to make it stops early, at `next`. */
  drawRounds(from: number, to: number, settings: RoundSettings, corpus?: CorpusUpdate | null): DrawnRounds {
    if (JSON.stringify(settings) !== JSON.stringify(this.#rounds?.settings))
      this.#rounds = new Rounds(this.format.struct, settings);
    const rounds = this.#rounds!;
    if (corpus) rounds.corpus.splice(corpus.sent, Number.POSITIVE_INFINITY, ...corpus.added);
    const result: DrawnRounds = { drawn: [], next: from, unmet: [] };
    const pauseAt = performance.now() + DRAW_STEP_MS;
    for (; result.next < to && performance.now() < pauseAt; result.next++) {
      try {
        const { text, maximal, tier } = rounds.draw(result.next, corpus?.size ?? 0);
        result.drawn.push([result.next, text, maximal, tier]);
        this.#roundsWithoutInput = 0;
      } catch (error) {
        if (!(error instanceof NoValidInput) || ++this.#roundsWithoutInput >= MOST_ROUNDS_WITHOUT_INPUT) throw error;
        result.unmet.push(error.reason);
      }
    }
    return result;
  }

  listDesigns(constants: number[]): Designs {
    const survey = surveyOf(this.format.struct);
    return { known: knownDesigns(survey, constants), extremes: extremeDesigns(survey), fullSize: fullSizeOf(survey) };
  }

  /** New designs: most are variations of the parents, and the rest are made up. */
  varyDesigns(parents: Design[], count: number, constants: number[], seed: string): Design[] {
    const [designer, random] = [new Designer(surveyOf(this.format.struct), constants), new Random(seed)];
    return Array.from({ length: count }, () =>
      parents.length > 0 && random.chance(0.7)
        ? designer.vary(random.pick(parents), random.pick(parents), random)
        : designer.invent(random),
    );
  }

  drawDesigned(designed: Designed): DesignedInput {
    return drawDesigned(this.format.struct, designed);
  }

  describeDesigned(design: Design, text: string): string {
    return describeDesigned(this.format.struct, design, text);
  }

  startShrinking(text: string): void {
    this.#shrinking = shrinkInput(this.format.struct, parseInput(this.format.struct, text, { forgiving: true }));
  }

  /** Takes whether the last candidate failed. In a long run of invalid edits it pauses, and gives no candidate. */
  nextCandidate(failed: boolean): ShrinkStep {
    const pauseAt = performance.now() + SHRINK_STEP_MS;
    let step = this.#shrinking!.next(failed);
    while (!step.done && step.value === undefined && performance.now() < pauseAt) step = this.#shrinking!.next(false);
    return step.done ? { done: true } : { candidate: step.value };
  }
}

export interface FormatRequest {
  /** Sent with a process's first request. */
  load?: FormatScript;
  /** Without one, the process only shows that it has started. */
  operation?: keyof FormatOperations;
  args: unknown[];
}

export interface FormatReply {
  value?: unknown;
  error?: { cause: string; stack: string };
}
