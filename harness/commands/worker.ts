import { serveJobs } from "../grade/remote/worker.js";
import type { WorkerOptions } from "../grade/remote/worker-options.js";
import { runCommand } from "./command.js";

/** Judges for graders elsewhere, until the signal is aborted. The session does not get it, so work in hand is finished. */
export function runWorker(given: WorkerOptions): Promise<void> {
  return runCommand({ ...given, signal: undefined }, (session, options) =>
    serveJobs(session, { ...options, signal: given.signal }),
  );
}
