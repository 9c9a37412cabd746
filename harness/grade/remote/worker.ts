import { once } from "node:events";
import os from "node:os";
import type { Session } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { connect, explainRefusal, removeQueueIfIdle, within } from "./connection.js";
import { JobHandler } from "./job-handler.js";
import { type JobData, PREFIX, QUEUE, workersChannel } from "./wire.js";
import type { WorkerOptions } from "./worker-options.js";

const LOCK_MS = 10_000;
/** A job may lose this many workers and still be given to another. */
const MOST_STALLS = 2;

/** Judges for graders elsewhere, until the signal is aborted. */
export async function serveJobs(session: Session, options: WorkerOptions): Promise<void> {
  const { name = `${os.hostname()}-${process.pid}`, lockMs = LOCK_MS, signal, onEvent } = options;

  const obstacle = options.sandbox === false ? "--no-sandbox was given" : await session.executor.sandboxObstacle();
  if (obstacle)
    throw new InputError(
      `A worker runs strangers' code, and only in the sandbox, but ${obstacle}. See "tsjudge doctor".`,
    );
  const connection = await connect(options.redis, session.cwd);
  const { bullmq, redis, address, database } = connection;
  const { jobs } = session.executor;
  const handler = new JobHandler(session, connection, name, onEvent);
  const settings = {
    connection: redis,
    prefix: PREFIX,
    concurrency: jobs,
    lockDuration: lockMs,
    stalledInterval: lockMs / 2,
    maxStalledCount: MOST_STALLS,
    drainDelay: 1,
    runRetryDelay: 500,
  };
  const worker = new bullmq.Worker<JobData>(QUEUE, (job) => handler.serve(job), settings);
  // Other errors pass with a reconnection, but without a right the worker would wait for ever.
  const refused = new AbortController();
  const onError = (error: unknown): void => {
    const refusal = explainRefusal(connection, error);
    if (refusal) refused.abort(refusal);
  };
  worker.on("error", onError).on("failed", (_, error) => onEvent?.({ type: "failed", reason: error.message }));
  redis.on("reconnecting", () => session.notice(`Redis at ${address} is not answering. Waiting for it.`));
  const presence = redis.duplicate().on("error", () => {});
  try {
    await Promise.all([worker.waitUntilReady(), presence.subscribe(workersChannel(database))]);
    onEvent?.({ type: "ready", name, address, jobs });
    const ending = AbortSignal.any([signal, refused.signal]);
    if (!ending.aborted) await once(ending, "abort");
    refused.signal.throwIfAborted();
  } catch (error) {
    throw explainRefusal(connection, error) ?? error;
  } finally {
    presence.disconnect();
    // With Redis gone, no result could be posted, and another worker will get the jobs.
    await (redis.status === "ready" && !refused.signal.aborted
      ? worker.close()
      : within(1000, worker.close(true)).catch(() => {}));
    await within(1000, removeQueueIfIdle(redis)).catch(() => {});
    redis.removeAllListeners("reconnecting").disconnect();
  }
}
