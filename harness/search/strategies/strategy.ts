import type { ProbedInput } from "../../exec/warm/protocol.js";
import type { Designed } from "../../format/design/designed-inputs.js";
import type { Tier } from "../../format/generate/rounds.js";
import type { Kept } from "../../format/mutate/guided-rounds.js";
import type { CallBounds } from "../../session/format/loaded-format.js";
import type { Engine, Outcome } from "../engines/engine.js";
import type { SeenAnswers } from "../feedback/answers.js";

/** What is right for an input. There is no `oracle` if the answer was known, or if an interactor decides. */
export interface Answer {
  text: string;
  oracle?: Engine;
}

/** The input of one round. */
export interface Trial extends ProbedInput {
  round: number;
  /** Where it is known already, as for one of the problem's cases. */
  answer?: string;
  /** Present where a format made it. */
  tier?: Tier;
  /** Its sizes are the largest that the format allows. */
  maximal?: boolean;
  designed?: Designed;
  /** Present if it is one of the problem's cases. */
  name?: string;
}

/** One round's input, how the solution's run went, and what is right. */
export interface RoundResult {
  trial: Trial;
  outcome: Outcome;
  answer: Answer | undefined;
}

/** What a search has learnt, as far as it bears on one batch. A worker makes the batch's inputs from it. */
export interface Learnt {
  /** The fewest steps that a run is known to have taken. Absent if no run is to be traced. */
  leastSteps?: number;
  /** Present in a guided search. The batch sees the first `size` entries. */
  corpus?: { entries: Kept[]; size: number; answers: SeenAnswers };
}

/** Decides what a search tries. It runs no solution itself. */
export interface Strategy {
  /** The inputs of some rounds. A round for which there is none is left out. */
  propose(from: number, count: number, bounds: CallBounds): Promise<Trial[]>;
  /** For a batch that a worker is to make. Undefined while only `propose` will do. */
  learntBy?(from: number): Promise<Learnt | undefined>;
  /** The most rounds that a batch which starts at `from` may have, where `width` batches run at once. */
  mostFrom?(from: number, width: number): number;
  /** Is called once for each batch, however it ended, with the rounds that passed. A worker leaves out the usual ones. */
  observe?(passed: RoundResult[], from: number, count: number): void;
  /** Whether a failing input is valid, and so may be reported. Without it, all are. */
  isValid?(trial: Trial, bounds: CallBounds): Promise<boolean>;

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
