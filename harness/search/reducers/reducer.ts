import type { Counterexample } from "../results.js";
import type { Finding } from "../tester.js";

export interface Budget {
  timeMs: number;
  /** Stops the reducing, but not the confirmation of its best. */
  signal: AbortSignal;
  onProgress?: (bytes: number, tried: number) => void;
}

/** Gives a finding that is no larger than the one it got, and is confirmed too. */
export type Reducer = (
  finding: Finding,
  budget: Budget,
) => Promise<{ finding: Finding } & Pick<Counterexample, "shrinking">>;
