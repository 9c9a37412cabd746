import path from "node:path";
import type { Builder } from "../build/builder.js";
import type { Language } from "../build/language.js";
import { preferLanguage } from "../build/languages.js";
import type { Build, BuildOptions, Built } from "../build/types.js";
import type { Executor } from "../exec/executor.js";
import { problemWithoutCases } from "../problem/cases.js";
import { CASE_FOLDER } from "../problem/layouts/cases-beside.js";
import { SolverFolder } from "../problem/layouts/in-place.js";
import { readProblem } from "../problem/load.js";
import { locateProblem, problemBeside } from "../problem/locate.js";
import { anotherChoice, programIn } from "../problem/own-program.js";
import type { EntryHints, FoundProgram } from "../problem/program-files.js";
import type { Problem } from "../problem/types.js";
import { type BuildSettings, findWorkspace, problemIds, readBuildSettings } from "../problem/workspace.js";
import { onAbort } from "../support/abort.js";
import type { Cache } from "../support/cache.js";
import { InputError, JudgeError } from "../support/errors.js";
import { isFile, isFolder, statOf } from "../support/files.js";
import { listFirst } from "../support/text.js";
import { CleanFiles } from "./clean-files.js";
import { Host } from "./host.js";
import type { CommonOptions, Dependency } from "./options.js";

export type SolutionOptions = Required<Pick<BuildOptions, "onlineJudge" | "sanitize" | "typecheck">> &
  Pick<BuildOptions, "nodeStack">;

/** What belongs to one call: its options, its view of the user's files, and what it has told the user. */
export class Session {
  readonly cwd: string;
  readonly cache: Cache;
  readonly executor: Executor;
  readonly builder: Builder;
  /** How solutions are built. */
  readonly solutionOptions: SolutionOptions;
  readonly files: CleanFiles;
  readonly #noticed = new Set<string>();

  /** Without `settings`, those of the nearest tsjudge.json apply. */
  constructor(
    readonly host: Host,
    readonly options: CommonOptions,
    settings?: BuildSettings,
  ) {
    this.cwd = path.resolve(options.cwd ?? ".");
    this.cache = host.cache;
    this.executor = host.executor;
    const onFile = (file: string): void => this.dependsOn(file, "file");
    const chosen = settings ?? readBuildSettings(this.cwd, options.profile, onFile);
    this.builder = host.builderFor({ ...chosen, languages: preferLanguage(chosen.languages, options.language) });
    const { onlineJudge = chosen.onlineJudge ?? true, sanitize = false, typecheck = false } = options;
    this.solutionOptions = { onlineJudge, sanitize, typecheck, nodeStack: options.nodeStack };
    this.files = new CleanFiles(this.executor, this.cache);
    this.executor.protect(findWorkspace(this.cwd) ?? this.cache.folder);
  }

  /** The row that a solution in this language is built, run and limited by. */
  solutionRow(languageId: string): Language {
    return this.builder.row(languageId, this.solutionOptions);
  }

  /** Builds a solution. */
  build(file: string, options?: BuildOptions): Promise<Build> {
    return this.#build(file, { ...this.solutionOptions, ...options });
  }

  /** Builds a solution that gives answers, such as the reference. It is trusted, so it gets no further checks. */
  buildOracle(file: string, role: string, calling: BuildOptions): Promise<Built> {
    return this.buildTrusted(file, role, { ...calling, onlineJudge: this.solutionOptions.onlineJudge });
  }

  /** Builds one of a problem's own programs. That it does not compile is the problem's fault. */
  async buildTrusted(file: string, role: string, options: BuildOptions = {}): Promise<Built> {
    const build = await this.#build(file, options);
    if (!build.ok) throw new JudgeError(`The ${role}, ${file}, does not compile:\n${build.message}`);
    return build;
  }

  /** Builds a program, with another choice of the files around it if need be, and notes the files that it was made from. */
  async #build(file: string, options: BuildOptions): Promise<Build> {
    const build = await this.builder.build(file, options);
    for (const input of build.inputs) this.dependsOn(input, "file");
    const other = !build.ok && !build.transient && anotherChoice(file, options, build.message, this.builder.languages);
    if (!other) return build;
    this.dependsOn(path.dirname(file), "entries");
    const again = await this.#build(file, other.options);
    return again.ok || other.isNeeded ? again : build;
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
    throw new InputError(`${file}: ${statOf(file) ? "this is not a file" : "no such file"}. Check the path.`);
  }

  /** The solution that the user named, as a file or a folder.  */
  solution(name: string, hints: EntryHints): Pick<FoundProgram, "file" | "companions"> {
    const folder = path.resolve(this.cwd, name);
    if (!isFolder(folder)) return { file: this.file(name) };
    this.dependsOn(folder, "tree");
    const { file, companions = [], unused } = programIn(folder, this.builder.languages, hints);
    if (unused.length > 0) this.notice(`${file} is the program. Left aside: ${listFirst(unused, 6)}.`);
    return { file, companions };
  }

  /** The problem named, or else the one that the solution's path points to. */
  async findProblem(wanted: string | Problem | undefined, solution?: string): Promise<Problem> {
    if (typeof wanted === "object") return wanted;
    const found = await (wanted === undefined
      ? this.problemOf(solution!)
      : this.readProblem(locateProblem(wanted, this.cwd, solution)));
    if (found) return found;
    throw new InputError(
      `${solution}: cannot tell which problem this solves. Add --problem with an id or a folder of cases, put cases such as 1.in and 1.out beside it, or run it on one input with --input FILE.`,
    );
  }

  /** As `findProblem`, but a solution that belongs to none gets one with no cases. */
  async problemOrEmpty(wanted: string | undefined, solution: string): Promise<Problem> {
    const found = await (wanted === undefined ? this.problemOf(solution) : this.findProblem(wanted, solution));
    return found ?? problemWithoutCases(path.dirname(solution));
  }

  /** Undefined if nothing around the solution belongs to a problem. */
  async problemOf(solution: string): Promise<Problem | undefined> {
    const place = problemBeside(solution) ?? solution;
    if (place !== solution) return this.readProblem(place);
    const folder = new SolverFolder(path.dirname(solution), this.cache, this.builder.languages);
    this.dependsOnFolder(folder);
    return folder.isEmpty ? undefined : folder.problemFor(solution);
  }

  dependsOnFolder({ folder, entries }: SolverFolder): void {
    this.dependsOn(folder, "entries");
    for (const entry of entries) {
      if (entry.isFolder && CASE_FOLDER.test(entry.name)) this.dependsOn(entry.path, "tree");
    }
  }

  readProblem(place: string): Promise<Problem> {
    this.dependsOn(place, "tree");
    return readProblem(place, this.cache, this.builder.languages);
  }
}

/** Gives `work` a session on a host of its own. Nothing that it started is left when this settles. */
export async function withSession<T>(options: CommonOptions, work: (session: Session) => Promise<T>): Promise<T> {
  const { signal } = options;
  signal?.throwIfAborted();
  const host = new Host(options);
  const stopListening = onAbort(signal, () => host.executor.stop(signal!.reason));
  try {
    return await work(new Session(host, options));
  } catch (error) {
    throw host.executor.explain(error);
  } finally {
    stopListening();
    await host.close();
  }
}
