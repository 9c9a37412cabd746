import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isAccident } from "../../judge/result-store.js";
import { scoreOf } from "../../judge/score.js";
import type { CaseResult } from "../../judge/types.js";
import type { Problem } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { ancestors, isFile, isInside, toPosix } from "../../support/files.js";
import { hashBytes, hashValue } from "../../support/hash.js";
import { remember } from "../../support/parallel.js";
import { plural } from "../../support/text.js";
import { judgeError } from "../local-grader.js";
import type { Grader, Judged, StagedProgram } from "../types.js";
import { connect } from "./connection.js";
import { GradingQueue } from "./grading-queue.js";
import { type BlobRef, type Bundle, COMPATIBILITY, type JobData, relocate } from "./wire.js";

/** Enough jobs in the queue for a few hundred workers. */
const WINDOW = 1000;
/** Workers that were started along with the grader need a moment. */
const WAIT_FOR_WORKERS_MS = 3000;

interface Packed {
  ref: BlobRef;
  /** What a result depends on, besides its program and its case. */
  conditions: string;
  share: () => Promise<void>;
}

/** What workers have said of one program: all but its cases, and those by their content. */
interface Remembered {
  about: Judged;
  cases: Record<string, CaseResult>;
}

/** Hands entries to workers. It stores their results as they come, and asks only for the cases that it lacks. */
export class RemoteGrader implements Grader {
  readonly width = WINDOW;
  readonly #packed = new Map<Problem, Promise<Packed>>();
  #workersFound: Promise<void> | undefined;

  private constructor(
    readonly session: Session,
    readonly queue: GradingQueue,
    readonly reuses: boolean,
  ) {
    session.executor.signal?.addEventListener("abort", () => void queue.close(), { once: true });
  }

  /** `identity` is the same when a command is run again, and so lets it pick up the jobs that it left. */
  static async open(session: Session, url: string, identity: unknown, reuses = true): Promise<RemoteGrader> {
    const connection = await connect(url, session.cwd);
    const id = hashValue([os.hostname(), session.cache.folder, identity]);
    return new RemoteGrader(session, new GradingQueue(connection, id, (message) => session.notice(message)), reuses);
  }

  async judge(problem: Problem, entry: StagedProgram): Promise<Judged> {
    const { cache, files } = this.session;
    const packed = await remember(this.#packed, problem, () => this.#pack(problem));
    const key = hashValue([packed.conditions, entry.hash]);
    const known = this.reuses ? cache.read<Remembered>("results", key) : undefined;
    const identities = problem.cases.map((one) => files.identity(one));
    const lacking =
      known?.about.verdict === "CE" ? [] : [...identities.keys()].filter((at) => !known?.cases[identities[at]!]);
    const results = { ...known?.cases };
    let about = known?.about;

    if (lacking.length > 0) {
      const delivery = await this.#ask(packed, entry, lacking.length < identities.length ? lacking : undefined);
      if ("failure" in delivery) return judgeError(problem, delivery.failure);
      if (delivery.cases.length === 0 && isAccident(delivery)) return delivery;
      about = { ...delivery, cases: [] };
      for (const [at, result] of delivery.cases.entries()) results[identities[lacking[at]!]!] = result;
      cache.write("results", key, {
        about,
        cases: Object.fromEntries(Object.entries(results).filter(([, result]) => !isAccident(result))),
      });
    }
    const cached = lacking.length === 0;
    if (about!.verdict === "CE") return { ...about!, cached };
    const cases = problem.cases.map(({ name }, at) => ({ ...results[identities[at]!]!, name }));
    const score = cases.some(({ verdict }) => verdict === "JE") ? undefined : scoreOf(problem, cases);
    return {
      ...about!,
      verdict: cases.find(({ verdict }) => verdict !== "AC")?.verdict ?? "AC",
      score: undefined,
      ...score,
      cases,
      cached,
    };
  }

  close(): Promise<void> {
    return this.queue.close();
  }

  async #ask(
    packed: Packed,
    { folder, files: names, main, companions }: StagedProgram,
    only: number[] | undefined,
  ): ReturnType<GradingQueue["submit"]> {
    this.#workersFound ??= this.#requireWorkers();
    await this.#workersFound;
    await packed.share();
    const files = Object.fromEntries(names.map((name) => [name, this.#refOf(path.join(folder, name))]));
    for (const [name, ref] of Object.entries(files)) await this.queue.share(ref, path.join(folder, name));
    const data: JobData = {
      compatibility: COMPATIBILITY,
      grading: this.queue.id,
      bundle: packed.ref,
      entry: { files, main, companions },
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
    const strangers =
      others.length > 0
        ? ` Workers of version ${others.join(", ")} are connected, and this is ${COMPATIBILITY}: upgrade or stop them.`
        : "";
    if (compatible === 0)
      throw new InputError(
        `No worker is connected to Redis at ${this.queue.connection.address}. Start "tsjudge worker --redis URL" first.${strangers}`,
      );
    if (strangers) this.session.notice(`${plural(compatible, "worker")} can take this grading.${strangers}`);
  }

  #refOf(file: string): BlobRef {
    return { hash: this.session.files.hash(file)!, bytes: fs.statSync(file).size };
  }

  async #pack(problem: Problem): Promise<Packed> {
    const { builder, options } = this.session;
    const { checkers, interactor } = await this.session.evaluator(problem);
    const code = [...checkers, interactor].flatMap((built) => built?.inputs.filter(isFile) ?? []);
    const paths = new Set(code);
    const real = relocate(problem, (file) => {
      const place = fs.existsSync(file) ? fs.realpathSync(file) : file;
      if (isFile(place)) paths.add(place);
      return place;
    });
    // The files keep their places relative to each other, for a checker's imports.
    const root = [...ancestors(fs.realpathSync(problem.folder))].find((folder) =>
      [...paths].every((file) => isInside(folder, file)),
    )!;
    const nameOf = (file: string): string => toPosix(path.relative(root, file));
    const bundle: Bundle = {
      problem: relocate(real, nameOf),
      files: Object.fromEntries([...paths].map((file) => [nameOf(file), this.#refOf(file)])),
      build: { languages: builder.languages, compileLimits: builder.limits },
      typecheck: Boolean(options.typecheck),
    };
    const bytes = Buffer.from(JSON.stringify(bundle));
    const ref = { hash: hashBytes(bytes), bytes: bytes.length };
    const upload = async (): Promise<void> => {
      for (const file of paths) await this.queue.share(this.#refOf(file), file);
      await this.queue.share(ref, bytes);
    };
    let shared: Promise<void> | undefined;
    const share = (): Promise<void> => {
      shared ??= upload();
      return shared;
    };
    const rules = { ...bundle.problem, cases: undefined, scoring: undefined, title: undefined };
    return {
      ref,
      share,
      conditions: hashValue([
        COMPATIBILITY,
        rules,
        bundle.build,
        bundle.typecheck,
        code.map((file) => this.#refOf(file).hash),
      ]),
    };
  }
}
