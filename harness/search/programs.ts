import fs from "node:fs";
import path from "node:path";
import { requireLanguage } from "../build/languages.js";
import type { Built } from "../build/types.js";
import { limitsFor } from "../judge/judge-solution.js";
import { generousLimits } from "../judge/trusted.js";
import { problemBeside } from "../problem/locate.js";
import { applyOverrides } from "../problem/overrides.js";
import { DEFAULT_LIMITS, type Limits, type Problem } from "../problem/types.js";
import { type LoadedFormat, loadFormat } from "../session/format/loaded-format.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { MIB } from "../support/text.js";
import { Performer, type Role } from "./engines/adaptive.js";
import { Oracles } from "./oracles.js";
import { Duel } from "./tester.js";

export const COMPILED_PACE = 6;
const INTERPRETED_PACE = 50;

/** The programs of a search, and the end of all their processes. */
export class Arena {
  readonly #performers: Performer[] = [];
  #checker: Performer | undefined;

  constructor(
    readonly session: Session,
    readonly problem: Problem,
    readonly warm = true,
  ) {}

  /** For a solution that belongs to no problem, the defaults and the user's flags. */
  static async around(
    session: Session,
    solution: string,
    options: { problem?: string | Problem; warm?: boolean },
  ): Promise<Arena> {
    const folder = session.cwd;
    await session.isSandboxed();
    const problem: Problem =
      options.problem !== undefined || problemBeside(solution)
        ? await session.findProblem(options.problem, solution)
        : {
            id: path.basename(folder),
            title: "",
            tags: [],
            folder,
            limits: DEFAULT_LIMITS,
            comparison: { mode: "lines" },
            cases: [],
            ownCasesFolder: path.join(folder, "cases"),
          };
    return new Arena(
      session,
      await session.withTimeLimit(applyOverrides(problem, { ...session.options, samplesOnly: false })),
      options.warm,
    );
  }

  solution(built: Built): Performer {
    return this.#enter(
      built,
      limitsFor(this.problem, this.session.builder.languages[built.program.language]!),
      "solution",
    );
  }

  async duel(solution: Performer): Promise<Duel> {
    const [checker] = this.problem.checkers ?? [];
    this.#checker ??= checker?.protocol === "tsjudge" ? await this.trusted(checker.file, "checker") : undefined;
    return new Duel(solution, await this.session.evaluator(this.problem), this.#checker);
  }

  async trusted(file: string, role: Role): Promise<Performer> {
    const { cpuMs, memoryBytes, outputBytes } = generousLimits(this.problem.limits);
    return this.#enter(
      await this.session.builder.buildTrusted(file, role),
      {
        timeMs: cpuMs,
        memoryMiB: memoryBytes / MIB,
        outputMiB: outputBytes / MIB,
      },
      role,
    );
  }

  /** `against`, or else the brute force and then the reference. Never the solution itself. */
  async oracles(solution: string, against: string | undefined): Promise<Oracles> {
    const { brute, reference } = this.problem;
    const named = against === undefined ? [brute, reference] : [this.session.file(against)];
    // The interactor is the judge, so there is no answer to be had and no oracle to ask.
    if (this.problem.interactor)
      return new Oracles(
        [
          this.#enter(
            await this.session.builder.buildTrusted(this.problem.interactor.file, "interactor"),
            this.problem.limits,
            "interactor",
          ),
        ],
        true,
      );
    const files = [...new Set(named)].filter(
      (file): file is string => !!file && fs.realpathSync(file) !== fs.realpathSync(solution),
    );
    if (files.length === 0) {
      throw new InputError(
        `${displayPath(solution)}: there is no other solution to compare it with. Add --against FILE, with a brute force for instance.`,
      );
    }
    const performers = await Promise.all(files.map((file) => this.trusted(file, "oracle")));
    return new Oracles(performers, files.at(-1) === reference);
  }

  format(): Promise<LoadedFormat> | undefined {
    return this.problem.format ? loadFormat(this.session.builder, this.problem.format) : undefined;
  }

  /** How many warm rounds one round of these programs is worth. It must not depend on timing, or a seed would not repeat. */
  paceOf(files: string[]): number {
    const { languages } = this.session.builder;
    const paceOf = (file: string): number => {
      const { kind, run } = languages[requireLanguage(languages, file)]!;
      if (kind === "script" && this.warm && !this.problem.interactor && !this.problem.outputFile) return 1;
      return run[0] === "{out}" ? COMPILED_PACE : INTERPRETED_PACE;
    };
    return Math.max(...files.map(paceOf));
  }

  async close(): Promise<void> {
    await Promise.all(this.#performers.map((performer) => performer.close()));
  }

  #enter(built: Built, limits: Limits, role: Role): Performer {
    this.#performers.push(new Performer(this.session, this.problem, built, limits, role, this.warm));
    return this.#performers.at(-1)!;
  }
}
