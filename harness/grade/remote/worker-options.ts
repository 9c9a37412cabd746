import type { CommonOptions } from "../../session/options.js";
import type { Judged } from "../types.js";

export type WorkerEvent =
  | { type: "ready"; name: string; address: string; jobs: number }
  | { type: "judged"; problem: string; verdict: Judged["verdict"] }
  | { type: "failed"; reason: string };

export interface WorkerOptions
  extends Pick<CommonOptions, "jobs" | "cwd" | "cacheFolder" | "runner" | "sandbox" | "onNotice"> {
  /** Empty for the TSJUDGE_REDIS_URL variable. */
  redis: string;
  /** Recorded with each result. Default: the host's name and the process's id. */
  name?: string;
  /** How long it may be silent before its jobs go to others. Default: 10 s. */
  lockMs?: number;
  /** Ends the worker, once the work in hand is done. */
  signal: AbortSignal;
  onEvent?: (event: WorkerEvent) => void;
}
