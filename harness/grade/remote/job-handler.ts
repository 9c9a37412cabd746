import fs from "node:fs";
import type { Job } from "bullmq";
import type { ProblemSpec } from "../../judge/io/io.js";
import { Session } from "../../session/session.js";
import { remember } from "../../support/collections.js";
import { stageProgram } from "../intake/stage.js";
import { judgeStaged } from "../local-grader.js";
import type { Judged } from "../types.js";
import type { RedisConnection } from "./connection.js";
import { Fetcher, placeIn } from "./fetcher.js";
import { ABANDONED_AFTER_S, type Bundle, COMPATIBILITY, type JobData, keysOf, relocate } from "./wire.js";
import type { WorkerOptions } from "./worker-options.js";

/** Stores a result unless the job has one already, or its grading is over. */
const POST_RESULT = `
  if redis.call("exists", KEYS[1]) == 0 then return 0 end
  redis.call("hsetnx", KEYS[2], ARGV[1], ARGV[2])
  redis.call("expire", KEYS[2], ARGV[3])`;

interface OpenBundle {
  session: Session;
  problem: ProblemSpec;
}

/** Turns jobs into results. */
export class JobHandler {
  readonly #fetcher: Fetcher;
  readonly #bundles = new Map<string, Promise<OpenBundle>>();
  #busy = 0;

  constructor(
    readonly session: Session,
    readonly connection: RedisConnection,
    readonly name: string,
    readonly onEvent: WorkerOptions["onEvent"],
  ) {
    this.#fetcher = new Fetcher(connection.redis, session.cache);
    session.host.precompiler.expect("many");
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
      const result = JSON.stringify({ ...judged, worker: this.name });
      await redis.eval(POST_RESULT, 2, blobs, results, id!, result, ABANDONED_AFTER_S);
      this.onEvent?.({ type: "judged", problem: judged.problem, verdict: judged.verdict });
    } catch (error) {
      this.#bundles.delete(data.bundle.hash);
      throw error;
    } finally {
      this.session.cache.close();
      if (--this.#busy === 0) await this.#tidy();
    }
  }

  async #judge({ grading, bundle, staged, only, cache }: JobData): Promise<Judged> {
    const { session, problem } = await remember(this.#bundles, bundle.hash, () => this.#unpack(grading, bundle));
    // Pruning may have taken the problem's files since the last job.
    if (!problem.cases.every(({ input, answer }) => fs.existsSync(input) && fs.existsSync(answer)))
      await this.#unpack(grading, bundle);
    const files = new Map<string, Buffer>();
    for (const [name, ref] of Object.entries(staged.files)) {
      placeIn(session.cache.folder, name);
      files.set(name, fs.readFileSync(await this.#fetcher.fetch(grading, ref)));
    }
    const part = only ? { ...problem, cases: only.map((at) => problem.cases[at]!) } : problem;
    return judgeStaged(session, part, stageProgram(session.cache, files, staged.main, staged.companions), cache);
  }

  async #unpack(grading: string, ref: JobData["bundle"]): Promise<OpenBundle> {
    const bundle = JSON.parse(fs.readFileSync(await this.#fetcher.fetch(grading, ref), "utf8")) as Bundle;
    const folder = this.session.cache.path("archives", ref.hash);
    await this.#fetcher.layOut(grading, bundle.files, folder);
    const { host, options } = this.session;
    const session = new Session(host, { ...options, ...bundle.solutionOptions }, bundle.build);
    return { session, problem: relocate(bundle.problem, (name) => placeIn(folder, name)) };
  }

  /** A worker lives long, so between jobs it lets go of the problems that it has seen. */
  async #tidy(): Promise<void> {
    this.session.host.forgetToolchains();
    if (this.#bundles.size <= 2) return;
    const bundles = [...this.#bundles.values()];
    this.#bundles.clear();
    for (const bundle of bundles) (await bundle).session.files.discard();
  }
}
