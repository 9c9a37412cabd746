import type { Format } from "../../format/format.js";
import { toNarrowing } from "../../format/generate/context.js";
import { checkStyle, generateInput, NoValidInput } from "../../format/generate/generate.js";
import { styleOfRound, type Tier } from "../../format/generate/rounds.js";
import type { Scope } from "../../format/model.js";
import { parseInput } from "../../format/parse.js";
import { type PlannedCase, planCases } from "../../format/plan.js";
import { printInput } from "../../format/print.js";
import { Random } from "../../format/random.js";
import { measureReach, type Reach } from "../../format/reach.js";
import { InvalidInput } from "../../format/reader.js";
import type { InputStyle } from "../../format/recipe.js";
import { shrinkInput } from "../../format/shrink/shrink.js";
import type { Shrinking } from "../../format/shrink/state.js";

const ATTEMPTS_PER_ROUND = 300;
/** One style may not suit a format. That this many in a row do not is the format's fault. */
const MOST_ROUNDS_WITHOUT_INPUT = 50;
const DRAW_STEP_MS = 100;
const SHRINK_STEP_MS = 20;

export type InputProblem = Pick<InvalidInput, "line" | "column" | "reason" | "message">;

/** A planned case without its recipe, which may hold functions. */
export type CaseOutline = Omit<PlannedCase, "recipe"> & { generator?: { file: string; args: string[] } };

export interface RoundSettings {
  seed: number;
  pace: number;
  maxSize?: number;
}

export type ShrinkStep = { candidate?: string; done?: boolean };

/** A tuple, as thousands are sent each second. */
type DrawnRound = [round: number, input: string, maximal: boolean, ...tier: Tier];

/** All that the harness asks of a format. It runs in the format's process, so arguments and results are JSON. */
export class FormatOperations {
  #plan: PlannedCase[] | undefined;
  #shrinking: Shrinking | undefined;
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

  listCases(): CaseOutline[] {
    this.#plan ??= planCases(this.format);
    return this.#plan.map(({ recipe, ...outline }) => {
      if (!("generator" in recipe)) return outline;
      const args = [new Random(outline.label).int(1, 2 ** 31 - 1), ...(recipe.args ?? [])].map(String);
      return { ...outline, generator: { file: recipe.generator, args } };
    });
  }

  /** The input of a listed case that has no generator. `isValid` if it was checked against all of its bounds. */
  makeCase(name: string): { text: string; isValid: boolean } {
    const { struct } = this.format;
    const { recipe, label, group, isDefault } = this.#plan!.find((planned) => planned.name === name)!;
    const random = new Random(label);
    if ("value" in recipe) {
      const value = typeof recipe.value === "function" ? recipe.value(random) : recipe.value;
      return { text: printInput(struct, value as Scope), isValid: false };
    }
    checkStyle(struct, recipe as InputStyle);
    return {
      text: generateInput(struct, random, recipe as InputStyle).text,
      isValid: isDefault || group === undefined,
    };
  }

  /** The inputs of rounds `from` up to `to`, unvalidated. If they are slow to make it stops early, at `next`. */
  drawRounds(from: number, to: number, { seed, pace, maxSize }: RoundSettings): { drawn: DrawnRound[]; next: number } {
    const options = { varySizes: true, unchecked: true, attempts: ATTEMPTS_PER_ROUND };
    const drawn: DrawnRound[] = [];
    const pauseAt = performance.now() + DRAW_STEP_MS;
    let round = from;
    for (; round < to && performance.now() < pauseAt; round++) {
      const random = new Random(seed, round);
      const { style, tier } = styleOfRound(round, random, pace, maxSize);
      try {
        const { text, maximal } = generateInput(this.format.struct, random, style, options);
        drawn.push([round, text, maximal, ...tier]);
        this.#roundsWithoutInput = 0;
      } catch (error) {
        if (!(error instanceof NoValidInput) || ++this.#roundsWithoutInput >= MOST_ROUNDS_WITHOUT_INPUT) throw error;
      }
    }
    return { drawn, next: round };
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
  load?: { script: string; source: string; env: NodeJS.ProcessEnv };
  /** Without one, the process only shows that it has started. */
  operation?: keyof FormatOperations;
  args: unknown[];
}

export interface FormatReply {
  value?: unknown;
  error?: { cause: string; stack: string };
}
