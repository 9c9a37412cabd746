import type { ProbeRequest } from "../../exec/warm/protocol.js";

/** Instrumenting takes a moment, and many bugs show before this round. */
const FIRST_PROBED = 16;
/** A program that takes this many steps on any input is slowed too much by being probed in every round. */
const HEAVY_STEPS = 100_000;
const SPARSE = 16;

let searches = 0;

/** Says which rounds of one search ask the engine for a trace. */
export class Probing {
  readonly #search = ++searches;

  /** `leastSteps` is the fewest that a run is known to have taken. Without it, no round is probed. */
  requestFor(round: number, leastSteps: number | undefined): ProbeRequest | undefined {
    if (leastSteps === undefined) return undefined;
    const isProbed = round >= FIRST_PROBED && (leastSteps < HEAVY_STEPS || round % SPARSE === 0);
    return isProbed ? { search: this.#search, round } : undefined;
  }
}
