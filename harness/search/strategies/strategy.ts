import type { ProgramInput } from "../../exec/types.js";
import type { Tier } from "../../format/generate/rounds.js";
import type { CallBounds } from "../../session/format/loaded-format.js";
import type { Outcome } from "../engines/engine.js";

/** The input of one round. */
export interface Trial extends ProgramInput {
  round: number;
  /** Where it is known already, as for one of the problem's cases. */
  answer?: string;
  /** Present where a format made it. */
  tier?: Tier;
  /** Its sizes are the largest that the format allows. */
  maximal?: boolean;
}

/** Decides what a search tries. It runs no solution itself. */
export interface Strategy {
  /** The inputs of some rounds. A round for which there is none is left out. */
  propose(from: number, count: number, bounds: CallBounds): Promise<Trial[]>;
  /** Is shown each round that the solution passed, with the answer that it was held to. */
  observe?(trial: Trial, outcome: Outcome, answer: string): void;
  /** Whether a failing input is valid, and so may be reported. Without it, all are. */
  isValid?(trial: Trial, bounds: CallBounds): Promise<boolean>;
  /** Whether it has observed an input of the largest size. */
  readonly reachedMaximum?: boolean;
  /** How many rounds there are, where they are a fixed list. */
  readonly length?: number;
}

/** Tries these inputs in order. */
export function fromList(inputs: Omit<Trial, "round">[]): Strategy {
  const trials = inputs.map((trial, round) => ({ ...trial, round }));
  return { length: trials.length, propose: async (from, count) => trials.slice(from, from + count) };
}

export function describeInput(input: string): string {
  return input.length <= 200 ? `the input ${JSON.stringify(input)}` : `an input of ${input.length} bytes`;
}
