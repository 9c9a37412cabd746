import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Caller, callerFor } from "../../judge/io/caller.js";
import type { ProblemSpec } from "../../judge/io/io.js";
import { isAccident, ResultStore } from "../../judge/result-store.js";
import { summarise } from "../../judge/summary.js";
import type { CaseResult } from "../../judge/types.js";
import type { Session } from "../../session/session.js";
import { remember } from "../../support/collections.js";
import { InputError } from "../../support/errors.js";
import { isFile } from "../../support/files.js";
import { hashValue } from "../../support/hash.js";
import { ancestors, isInside, toPosix } from "../../support/paths.js";
import { plural } from "../../support/text.js";
import { judgeError } from "../local-grader.js";
import type { Grader, Judged, StagedProgram } from "../types.js";
import { connect, explainRefusal } from "./connection.js";
import { GradingQueue } from "./grading-queue.js";
import { type BlobRef, type Bundle, COMPATIBILITY, type JobData, relocate } from "./wire.js";

/** Enough jobs in the queue for a few hundred workers. */
const WINDOW = 1000;
/** Workers that were started along with the grader need a moment. */
const WAIT_FOR_WORKERS_MS = 3000;

interface Packed {
  ref: BlobRef;
  caller: Caller;
  /** What a result depends on, besides the problem and the program. */
  conditions: string;
  /** The files that workers need, the bundle's own last. */
  files: string[];
  shared?: Promise<void>;
}

/** Hands entries to workers. It stores their results as they come, and asks only for the cases that it lacks. */
export class RemoteGrader implements Grader {
  readonly width = WINDOW;
  readonly #packed = new Map<ProblemSpec, Promise<Packed>>();
  #workersFound: Promise<void> | undefined;

  private constructor(
    readonly session: Session,
    readonly queue: GradingQueue,
    readonly reuses: boolean,
  ) {
    session.executor.signal.addEventListener("abort", () => void queue.close(), { once: true });
  }

  /** `identity` is the same when a command is run again, and so lets it pick up the jobs that it left. */
  static async open(session: Session, url: string, identity: unknown, reuses = true): Promise<RemoteGrader> {
    const connection = await connect(url, session.cwd);
    const id = hashValue([os.hostname(), session.cache.folder, identity]);
    return new RemoteGrader(session, new GradingQueue(connection, id, (message) => session.notice(message)), reuses);
  }

  async judge(problem: ProblemSpec, staged: StagedProgram): Promise<Judged> {
    const packed = await remember(this.#packed, problem, () => this.#pack(problem));
    // The store's header is the worker's result without its cases.
    const store = new ResultStore<Judged>(this.session, problem, packed.caller, [packed.conditions, staged.hash]);
    const known = this.reuses ? store.header : undefined;
    if (known?.verdict === "CE") return { ...known, score: 0, cached: true };
    const cases = problem.cases.map((testCase) => (known && store.get(testCase)) as CaseResult | undefined);
    const lacking = [...cases.keys()].filter((at) => !cases[at]);
    let header = known;
    if (lacking.length > 0) {
      const delivery = await this.#ask(packed, staged, lacking.length < cases.length ? lacking : undefined);
      if ("failure" in delivery) return judgeError(problem, delivery.failure);
      if (delivery.cases.length === 0 && isAccident(delivery)) return delivery;
      header = store.header = { ...delivery, score: undefined, groups: undefined, cases: [] };
      for (const [position, result] of delivery.cases.entries()) {
        cases[lacking[position]!] = result;
        store.set(problem.cases[lacking[position]!]!, result);
      }
      store.save();
    }
    const results = cases as CaseResult[];
    const summary = header!.verdict === "CE" ? { score: 0 } : { ...summarise(problem, results), cases: results };
    return { ...header!, ...summary, cached: lacking.length === 0 };
  }

  close(): Promise<void> {
    return this.queue.close();
  }

  async #ask(
    packed: Packed,
    { folder, files: names, main, companions }: StagedProgram,
    only: number[] | undefined,
  ): ReturnType<GradingQueue["submit"]> {
    this.#workersFound ??= this.#requireWorkers().catch((error: unknown) =>
      Promise.reject(explainRefusal(this.queue.connection, error) ?? error),
    );
    await this.#workersFound;
    packed.shared ??= this.#share(packed.files);
    await packed.shared;
    const files = Object.fromEntries(names.map((name) => [name, this.#refOf(path.join(folder, name))]));
    await this.#share(names.map((name) => path.join(folder, name)));
    const data: JobData = {
      compatibility: COMPATIBILITY,
      grading: this.queue.id,
      bundle: packed.ref,
      staged: { files, main, companions },
      only,
      cache: this.reuses,
    };
    return this.queue.submit(`job-${hashValue(data)}`, data);
  }

  async #requireWorkers(): Promise<void> {
    const deadline = performance.now() + WAIT_FOR_WORKERS_MS;
    let { compatible, others } = await this.queue.workers();
    for (; compatible === 0 && performance.now() < deadline; { compatible, others } = await this.queue.workers())
      await sleep(100);
    const otherVersions =
      others.length > 0
        ? ` Workers of version ${others.join(", ")} are connected, and this is ${COMPATIBILITY}: upgrade or stop them.`
        : "";
    if (compatible === 0)
      throw new InputError(
        `No worker is connected to Redis at ${this.queue.connection.address}. Start "tsjudge worker --redis URL" first.${otherVersions}`,
      );
    if (otherVersions) this.session.notice(`${plural(compatible, "worker")} can take this grading.${otherVersions}`);
  }

  async #share(files: string[]): Promise<void> {
    for (const file of files) await this.queue.share(this.#refOf(file), file);
  }

  #refOf(file: string): BlobRef {
    return { hash: this.session.files.hash(file)!, bytes: fs.statSync(file).size };
  }

  async #pack(problem: ProblemSpec): Promise<Packed> {
    const { builder, executor, solutionOptions } = this.session;
    const caller = await callerFor(this.session, problem);
    const paths = new Set(caller.sources);
    const real = relocate(problem, (file) => {
      const place = fs.existsSync(file) ? fs.realpathSync(file) : file;
      if (isFile(place)) paths.add(place);
      return place;
    });
    // The files keep their places relative to each other, for a checker's imports.
    const root = [...ancestors(real.cases[0]!.input)].find((folder) =>
      [...paths].every((file) => isInside(folder, file)),
    )!;
    const nameOf = (file: string): string => toPosix(path.relative(root, file));
    const bundle: Bundle = {
      problem: relocate(real, nameOf),
      files: Object.fromEntries([...paths].map((file) => [nameOf(file), this.#refOf(file)])),
      build: { languages: builder.languages, compileLimits: builder.limits },
      solutionOptions,
    };
    const file = executor.temporary.newPath("bundle");
    fs.writeFileSync(file, JSON.stringify(bundle));
    const conditions = hashValue([COMPATIBILITY, bundle.build, solutionOptions]);
    return { ref: this.#refOf(file), files: [...paths, file], caller, conditions };
  }
}
