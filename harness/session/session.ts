import path from "node:path";
import { ensureTests } from "../authoring/freshness.js";
import { Builder } from "../build/builder.js";
import type { Profile } from "../build/languages.js";
import { Executor, type ExecutorOptions } from "../exec/executor.js";
import { deriveTimeLimit } from "../judge/derive-limit.js";
import { Evaluator } from "../judge/io/evaluator.js";
import { readProblem } from "../problem/load.js";
import { inferProblem, locateProblem } from "../problem/locate.js";
import { filesOf } from "../problem/manifest.js";
import { applyOverrides, requireCases } from "../problem/overrides.js";
import type { Problem, ProblemOverrides } from "../problem/types.js";
import { type BuildSettings, findWorkspace, problemIds, readBuildSettings } from "../problem/workspace.js";
import { Cache } from "../support/cache.js";
import { InputError } from "../support/errors.js";
import { displayPath, explainFileError, isFile, statOf } from "../support/files.js";
import { remember } from "../support/parallel.js";
import { CleanFiles } from "./clean-files.js";

/** What every function of the library accepts. */
export interface CommonOptions extends ExecutorOptions, ProblemOverrides {
  /** The folder that relative paths and the search for a workspace start from. */
  cwd?: string;
  /** Default: the TSJUDGE_CACHE variable, or else the user's cache folder. */
  cacheFolder?: string;
  /** Another judge's allowances and compiler flags. */
  profile?: Profile;
  /** Make type errors in TypeScript solutions CE. */
  typecheck?: boolean;
  /** Called with what the user should know, though the work goes on. */
  onNotice?: (message: string) => void;
  /** Called with each path that the result depends on. `watch` supplies it. */
  onDependency?: (place: string, kind: Dependency) => void;
}

/** One path, a folder's entries, all below a folder, or a path that the harness itself writes. */
export type Dependency = "file" | "entries" | "tree" | "ignored";

/** What one command shares among all that it judges. */
export class Session {
  readonly cwd: string;
  readonly cache: Cache;
  readonly executor: Executor;
  readonly builder: Builder;
  readonly files: CleanFiles;
  readonly #evaluators = new Map<Problem, Promise<Evaluator>>();
  readonly #noticed = new Set<string>();

  /** With `shared`, it is a guest of another session, which owns the processes. */
  constructor(
    readonly options: CommonOptions = {},
    shared?: { executor: Executor; cache: Cache; build: BuildSettings },
  ) {
    this.cwd = path.resolve(options.cwd ?? ".");
    const { languages, compileLimits } =
      shared?.build ?? readBuildSettings(this.cwd, options.profile, (file) => this.dependsOn(file, "file"));
    this.cache = shared?.cache ?? new Cache(options.cacheFolder);
    this.executor = shared?.executor ?? new Executor(this.cache, options);
    this.executor.protect(findWorkspace(this.cwd) ?? this.cache.folder);
    this.builder = new Builder(this.executor, this.cache, languages, compileLimits);
    if (options.onDependency) this.builder.onInput = (file) => this.dependsOn(file, "file");
    this.files = new CleanFiles(this.executor, this.cache);
  }

  /** Says a thing once. */
  notice(message: string): void {
    if (!this.#noticed.has(message)) this.options.onNotice?.(message);
    this.#noticed.add(message);
  }

  dependsOn(place: string, kind: Dependency): void {
    this.options.onDependency?.(place, kind);
  }

  /** Whether solutions are confined. If that is wanted and cannot be had, it says so once. */
  async isSandboxed(): Promise<boolean> {
    if (await this.executor.sandbox()) return true;
    if (this.options.sandbox !== false)
      this.notice(`Solutions run without the sandbox: ${await this.executor.sandboxObstacle()}.`);
    return false;
  }

  /** For strangers' code: no sandbox is an error, unless the user has waived it. */
  async requireSandbox(): Promise<void> {
    const obstacle = this.options.sandbox === false ? undefined : await this.executor.sandboxObstacle();
    if (obstacle)
      throw new InputError(
        `Submissions cannot be confined here: ${obstacle}. Use another machine or, if you trust them all, add --no-sandbox.`,
      );
  }

  /** The problem's checker or interactor, built once. */
  evaluator(problem: Problem): Promise<Evaluator> {
    return remember(this.#evaluators, problem, () => Evaluator.build(this.builder, problem));
  }

  /** The absolute path of a file that the user named. */
  file(name: string): string {
    const file = path.resolve(this.cwd, name);
    if (isFile(file)) {
      this.dependsOn(file, "file");
      return file;
    }
    const workspace = findWorkspace(this.cwd);
    if (workspace && problemIds(workspace).includes(name))
      throw new InputError(
        `${name} is a problem, and a file is wanted here. "tsjudge test ${name}" judges all its solutions.`,
      );
    throw new InputError(
      `${displayPath(file)}: ${statOf(file) ? "this is not a file" : "no such file"}. Check the path.`,
    );
  }

  /** The problem named, or else the one that the solution's path points to. */
  async findProblem(wanted: string | Problem | undefined, solution?: string): Promise<Problem> {
    if (typeof wanted === "object") return wanted;
    return this.readProblem(wanted === undefined ? inferProblem(solution!) : locateProblem(wanted, this.cwd, solution));
  }

  readProblem(place: string): Promise<Problem> {
    this.dependsOn(place, "tree");
    return readProblem(place, this.cache);
  }

  /** A problem with the user's overrides, ready to judge on. */
  async prepare(problem: Problem): Promise<Problem> {
    if (this.options.onDependency) {
      this.dependsOn(problem.ownCasesFolder, "tree");
      const large = Object.entries(problem.manifest?.cases ?? {}).filter(([, entry]) => entry.large);
      for (const file of large.flatMap(([name]) => Object.values(filesOf(problem.folder, name))))
        this.dependsOn(file, "ignored");
    }
    const folders = new Set([
      problem.folder,
      problem.solutionsFolder,
      ...problem.cases.map((one) => path.dirname(one.answer)),
    ]);
    for (const folder of folders) if (folder) this.executor.protect(folder);
    requireCases(problem);
    const prepared = applyOverrides(problem, this.options);
    for (const notice of await ensureTests(this.builder, this.files, prepared)) this.notice(notice);
    return this.withTimeLimit(prepared, problem);
  }

  /** Works out the time limit of a package that states none, on all the cases of `whole`. */
  async withTimeLimit(problem: Problem, whole: Problem = problem): Promise<Problem> {
    if (!problem.derivedTimeLimit) return problem;
    const timeMs = await deriveTimeLimit(this, { ...problem, cases: whole.cases });
    return { ...problem, limits: { ...problem.limits, timeMs }, derivedTimeLimit: undefined };
  }
}

/** Nothing that `work` started is left when this settles. */
export async function withSession<T>(options: CommonOptions, work: (session: Session) => Promise<T>): Promise<T> {
  options.signal?.throwIfAborted();
  const session = new Session(options);
  try {
    return await work(session);
  } catch (error) {
    throw explainFileError(error);
  } finally {
    await session.executor.close();
    session.cache.close();
  }
}
