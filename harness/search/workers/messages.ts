// What a search and its workers say to each other. An engine is named by its place in `WorkerSetup.engines`.

import type { Delegation, Executor } from "../../exec/executor.js";
import type { RoundSettings } from "../../format/mutate/guided-rounds.js";
import type { Runnable } from "../../judge/attempt.js";
import { Caller } from "../../judge/io/caller.js";
import type { FormatScript } from "../../session/format/evaluate.js";
import type { CorpusUpdate } from "../../session/format/operations.js";
import { engineFor } from "../engines/choose.js";
import type { Engine } from "../engines/engine.js";
import type { Slowdown } from "../engines/warm-engine.js";
import { WarmEngine } from "../engines/warm-engine.js";
import type { Digest } from "../examiner.js";
import type { SeenAnswers } from "../feedback/answers.js";
import type { Screened } from "../screener.js";
import type { RoundResult } from "../strategies/strategy.js";

/** An engine as plain data. */
export interface EngineOutline {
  runnable: Omit<Runnable, "caller">;
  caller: Pick<Caller, "io" | "programs" | "limits">;
  /** Absent where it has only real processes. */
  warm?: { isTrusted?: boolean };
}

export interface WorkerSetup {
  executor: Delegation;
  /** The solution's comes first. */
  engines: EngineOutline[];
  oracles: { engines: number[]; lastIsReference: boolean; timeLimitMs: number; mayRefuse: boolean };
  checker?: number;
  inputs: { format: FormatScript; settings: RoundSettings } | { generator: number; seed: number };
}

export interface BatchRequest {
  from: number;
  count: number;
  /** Until the search's deadline. */
  leftMs: number;
  leastSteps?: number;
  corpus?: CorpusUpdate;
  answers?: SeenAnswers;
  slowdowns: Slowdowns;
}

export type WorkerRequest = { setup: WorkerSetup } | BatchRequest;

export type SentRound = Omit<RoundResult, "answer"> & { answer?: { text: string; oracle: number } };

export interface SentDigest extends Pick<Digest, "tally" | "rest"> {
  notable: SentRound[];
  spotCheck?: SentRound;
  suspects: { results: SentRound[]; failures: Screened["failures"] };
}

export interface WorkerReply {
  slowdowns: Slowdowns;
  digest?: SentDigest;
  /** The message of a fault in one of the problem's programs. */
  fault?: string;
  /** The time ran out. */
  isOverdue?: boolean;
}

/** By engine. What one process has found out about a program holds in the others too. */
type Slowdowns = (Slowdown | undefined)[];

export const slowdownsOf = (engines: Engine[]): Slowdowns =>
  engines.map((engine) => (engine instanceof WarmEngine ? engine.slowdown : undefined));

export function applySlowdowns(engines: Engine[], slowdowns: Slowdowns): void {
  for (const [at, engine] of engines.entries()) {
    const slowdown = slowdowns[at];
    if (slowdown && engine instanceof WarmEngine) engine.slowDown(slowdown.mode, slowdown.reason);
  }
}

export function outlineOf(engine: Engine): EngineOutline {
  const { built, limits, stops, unconfined, trace, caller } = engine.runnable;
  return {
    runnable: { built, limits, stops, unconfined, trace },
    caller: { io: caller.io, programs: caller.programs, limits: caller.limits },
    warm: engine instanceof WarmEngine && !engine.isReal ? { isTrusted: engine.settings.isTrusted } : undefined,
  };
}

export function engineFrom(
  { runnable, caller: { io, programs, limits }, warm }: EngineOutline,
  executor: Executor,
): Engine {
  return engineFor({ executor }, { ...runnable, caller: new Caller(io, programs, limits) }, warm);
}

export function packRound({ trial, outcome, answer }: RoundResult, engines: Engine[]): SentRound {
  return { trial, outcome, answer: answer && { text: answer.text, oracle: engines.indexOf(answer.oracle!) } };
}

export function unpackRound({ trial, outcome, answer }: SentRound, engines: Engine[]): RoundResult {
  return { trial, outcome, answer: answer && { text: answer.text, oracle: engines[answer.oracle] } };
}
