import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import type { Job } from "bullmq";
import type { Problem } from "../../problem/types.js";
import { type CommonOptions, Session, withSession } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { remember } from "../../support/parallel.js";
import { stageProgram } from "../intake.js";
import { judgeStaged } from "../local-grader.js";
import type { Judged } from "../types.js";
import { connect, type RedisConnection, removeQueueIfIdle, within } from "./connection.js";
import { Fetcher, placeIn } from "./fetcher.js";
import {
  ABANDONED_AFTER_S,
  type Bundle,
  COMPATIBILITY,
  type JobData,
  keysOf,
  PREFIX,
  QUEUE,
  relocate,
  workersChannel,
} from "./wire.js";

const LOCK_MS = 10_000;
/** A job may lose this many workers and still be given to another. */
const MOST_STALLS = 2;

/** Stores a result unless the job has one already, or its grading is over. */
const POST_RESULT = `
  if redis.call("exists", KEYS[1]) == 0 then return 0 end
  redis.call("hsetnx", KEYS[2], ARGV[1], ARGV[2])
  redis.call("expire", KEYS[2], ARGV[3])`;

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

/** Judges for graders elsewhere, until the signal is aborted. */
export function runWorker(options: WorkerOptions): Promise<void> {
  const { name = `${os.hostname()}-${process.pid}`, lockMs = LOCK_MS, signal, onEvent } = options;
  return withSession({ ...options, signal: undefined }, async (session) => {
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
    worker.on("error", () => {}).on("failed", (_, error) => onEvent?.({ type: "failed", reason: error.message }));
    redis.on("reconnecting", () => session.notice(`Redis at ${address} is not answering. Waiting for it.`));
    const presence = redis.duplicate().on("error", () => {});
    try {
      await Promise.all([worker.waitUntilReady(), presence.subscribe(workersChannel(database))]);
      onEvent?.({ type: "ready", name, address, jobs });
      if (!signal.aborted) await once(signal, "abort");
    } finally {
      presence.disconnect();
      // With Redis gone, no result could be posted, and another worker will get the jobs.
      await (redis.status === "ready" ? worker.close() : within(1000, worker.close(true)).catch(() => {}));
      await within(1000, removeQueueIfIdle(redis)).catch(() => {});
      redis.removeAllListeners("reconnecting").disconnect();
    }
  });
}

interface Unpacked {
  session: Session;
  problem: Problem;
}

/** Turns jobs into results. */
class JobHandler {
  readonly #fetcher: Fetcher;
  readonly #bundles = new Map<string, Promise<Unpacked>>();
  #busy = 0;

  constructor(
    readonly session: Session,
    readonly connection: RedisConnection,
    readonly name: string,
    readonly onEvent: WorkerOptions["onEvent"],
  ) {
    this.#fetcher = new Fetcher(connection.redis, session.cache);
  }

  async serve({ id, data }: Job<JobData>): Promise<void> {
    const { redis, bullmq } = this.connection;
    if (data?.compatibility !== COMPATIBILITY) {
      throw new bullmq.UnrecoverableError(
        `The worker ${this.name} is of version ${COMPATIBILITY}, and refuses a job of version ${data?.compatibility}. Give both the same.`,
      );
    }
    const { blobs, results } = keysOf(data.grading);
    const [exists, answered] = await Promise.all([redis.exists(blobs), redis.hexists(results, id!)]);
    if (!exists || answered) return;
    this.#busy++;
    try {
      const judged = await this.#judge(data);
      await redis.eval(
        POST_RESULT,
        2,
        blobs,
        results,
        id!,
        JSON.stringify({ ...judged, worker: this.name }),
        ABANDONED_AFTER_S,
      );
      this.onEvent?.({ type: "judged", problem: judged.problem, verdict: judged.verdict });
    } catch (error) {
      this.#bundles.delete(data.bundle.hash);
      throw error;
    } finally {
      this.session.cache.close();
      if (--this.#busy === 0 && this.#bundles.size > 2) await this.#tidy();
    }
  }

  async #judge({ grading, bundle, entry, only, cache }: JobData): Promise<Judged> {
    const { session, problem } = await remember(this.#bundles, bundle.hash, () => this.#unpack(grading, bundle));
    // Pruning may have taken the problem's files since the last job.
    if (!problem.cases.every(({ input, answer }) => fs.existsSync(input) && fs.existsSync(answer)))
      await this.#unpack(grading, bundle);
    const files = new Map<string, Buffer>();
    for (const [name, ref] of Object.entries(entry.files)) {
      placeIn(session.cache.folder, name);
      files.set(name, fs.readFileSync(await this.#fetcher.fetch(grading, ref)));
    }
    const part = only ? { ...problem, cases: only.map((at) => problem.cases[at]!) } : problem;
    return judgeStaged(session, part, stageProgram(session, files, entry.main, entry.companions), {
      cache,
      width: () => session.executor.jobs,
    });
  }

  async #unpack(grading: string, ref: JobData["bundle"]): Promise<Unpacked> {
    const bundle = JSON.parse(fs.readFileSync(await this.#fetcher.fetch(grading, ref), "utf8")) as Bundle;
    const folder = this.session.cache.path("archives", ref.hash);
    await this.#fetcher.layOut(grading, bundle.files, folder);
    const session = new Session(
      { ...this.session.options, typecheck: bundle.typecheck },
      { executor: this.session.executor, cache: this.session.cache, build: bundle.build },
    );
    return { session, problem: relocate(bundle.problem, (name) => placeIn(folder, name)) };
  }

  /** A worker lives long, so between jobs it lets go of the problems that it has seen. */
  async #tidy(): Promise<void> {
    const bundles = [...this.#bundles.values()];
    this.#bundles.clear();
    for (const bundle of bundles) (await bundle).session.files.discard();
  }
}
