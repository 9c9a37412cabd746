import type { Builder } from "../../build/builder.js";
import type { Built } from "../../build/types.js";
import { findDifference } from "../../compare/difference.js";
import type { Slot } from "../../exec/slot.js";
import type { RunRequest } from "../../exec/types.js";
import type { Case, Judging, Problem } from "../../problem/types.js";
import { type CheckedFiles, type Checker, runChecker } from "../checkers/call.js";
import type { Check } from "../checkers/protocols.js";
import { generousLimits } from "../trusted.js";
import { type Interaction, interact } from "./dialogue.js";

/** What a case may add to how its output is judged. */
export type CaseRules = Pick<Case, "comparison" | "checkerArgs" | "points">;

/** A problem's way of telling whether an output is right: its comparison, its checker or its interactor. */
export class Evaluator {
  /** Changes with the checker or the interactor. */
  readonly id: unknown;

  private constructor(
    readonly problem: Problem,
    readonly checkers: Built[],
    readonly interactor: Built | undefined,
  ) {
    this.id = [...checkers, interactor]
      .map((built) => built?.program.id)
      .concat(problem.checkers?.[0]?.protocol, problem.interactor?.protocol, JSON.stringify(problem.checkerArgs));
  }

  static async build(builder: Builder, problem: Problem): Promise<Evaluator> {
    const build = ({ file, companions, includes }: Judging, role: string): Promise<Built> =>
      builder.buildTrusted(file, role, { companions, includes });
    const checkers = await Promise.all((problem.checkers ?? []).map((checker) => build(checker, "checker")));
    return new Evaluator(problem, checkers, problem.interactor && (await build(problem.interactor, "interactor")));
  }

  /** With several checkers, all must accept. */
  async check(slot: Slot, files: CheckedFiles, rules: CaseRules = {}): Promise<Check> {
    const { problem } = this;
    if (this.checkers.length === 0) {
      const difference = findDifference(
        { file: files.output },
        { file: files.answer },
        rules.comparison ?? problem.comparison,
      );
      return difference
        ? {
            verdict: "WA",
            message: `line ${difference.line}, column ${difference.column}: ${difference.summary}`,
            difference,
          }
        : { verdict: "AC" };
    }
    let check: Check = { verdict: "AC" };
    for (const [at, built] of this.checkers.entries()) {
      if (check.verdict === "AC")
        check = { ...check, ...(await runChecker(slot, this.#referee(built, problem.checkers![at]!, rules), files)) };
    }
    return check;
  }

  async interact(
    slot: Slot,
    solution: RunRequest,
    files: Omit<CheckedFiles, "output">,
    rules: CaseRules = {},
  ): Promise<Interaction> {
    const interaction = await interact(
      slot,
      solution,
      this.#referee(this.interactor!, this.problem.interactor!, rules),
      files,
    );
    const { check, output } = interaction;
    // A testlib interactor leaves the last word to the checker.
    if (check.verdict !== "AC" || !output || this.checkers.length === 0) return interaction;
    return { ...interaction, check: await this.check(slot, { ...files, output }, rules) };
  }

  #referee(built: Built, { protocol }: Judging, rules: CaseRules): Checker {
    const { limits, checkerArgs } = this.problem;
    return {
      built,
      protocol,
      limits: generousLimits(limits),
      args: rules.checkerArgs ?? checkerArgs ?? [],
      casePoints: rules.points,
    };
  }
}
