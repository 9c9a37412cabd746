import { type JudgeSettings, judgeSolution } from "../judge/judge-solution.js";
import { allGroups, scoringOf } from "../judge/score.js";
import type { Judgement } from "../judge/types.js";
import { type Expectation, readExpectation, type Verdict } from "../problem/expectation.js";
import type { Problem, Solution } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { MissingToolchainError } from "../support/errors.js";
import { checkGroupsExist, findBreach } from "./breach.js";

export interface SolutionResult {
  /** From the workspace's root, with `/`. */
  path: string;
  problem: string;
  expected: string;
  /** Null if it was not judged. */
  verdict: Verdict | null;
  status: "passed" | "failed" | "skipped";
  /** Every result was reused from an earlier run. */
  cached: boolean;
  /** Why it failed or was skipped. */
  reason?: string;
  /** The case that shows it. */
  failedCase?: string;
  judgement?: Judgement;
}

export interface Task extends Solution {
  path: string;
  problem: Problem;
  expectation: Expectation;
}

export function taskFor(solution: Solution, path: string, problem: Problem, partial: boolean): Task {
  const expectation = solution.expectation ?? readExpectation(solution.file);
  if (!partial) checkGroupsExist(expectation, problem, path);
  return { ...solution, path, problem, expectation };
}

/**
 * Whether the cases after a failing one matter, and which of them need only a glance: once a group has timed out, its
 * other generated cases are run just long enough to see the quick ones come out right.
 */
function settingsFor({ expectation: { rules }, problem }: Task): Pick<JudgeSettings, "all" | "glances"> {
  if (
    rules.length === 1 &&
    Object.keys(rules[0]!).every((key) => key === "first" || key === "group") &&
    !rules[0]!.group
  )
    return {};
  if (!problem.manifest) return { all: true };
  const root = scoringOf(problem);
  const groups = [root, ...allGroups(root)];
  const scored = rules.some((rule) => rule.score);
  const groupOf = new Map(groups.flatMap((group) => group.cases.map((name) => [name, group])));
  const folderOf = new Map(problem.cases.map((one) => [one.name, one.group]));
  return {
    all: true,
    glances: ({ name, group: folder }, soFar) => {
      const group = groupOf.get(name);
      if (
        !(name.replace(/^tests\//, "") in problem.manifest!.cases) ||
        (scored && group?.rule !== "all" && group?.rule !== "min")
      )
        return false;
      return soFar.some(
        (other) => other.verdict === "TLE" && groupOf.get(other.name) === group && folderOf.get(other.name) === folder,
      );
    },
  };
}

export interface TaskOptions extends Pick<JudgeSettings, "all" | "width" | "first" | "onEvent"> {
  cache?: boolean;
  failOnSkip?: boolean;
  samplesOnly?: boolean;
}

export async function testSolution(session: Session, task: Task, options: TaskOptions): Promise<SolutionResult> {
  const { file, problem, expectation, companions } = task;
  const { all, width, first, onEvent, cache = true } = options;
  const about = { path: task.path, problem: problem.id, expected: expectation.text };
  if (task.unsupported)
    return {
      ...about,
      verdict: null,
      status: options.failOnSkip ? "failed" : "skipped",
      cached: false,
      reason: task.unsupported,
    };
  try {
    const settings = {
      ...(all ? { all } : settingsFor(task)),
      width,
      first,
      onEvent,
      build: { companions },
      store: cache ? { scope: file } : undefined,
    };
    const judgement = await judgeSolution(session, problem, file, settings);
    const breach = findBreach(expectation, judgement, problem, Boolean(options.samplesOnly));
    const { verdict, cached } = judgement;
    const hint =
      verdict === "TLE" && file === problem.brute && expectation.text === "AC"
        ? '. If it is meant to be slow, add the comment "@expect TLE"'
        : "";
    return {
      ...about,
      verdict,
      status: breach ? "failed" : "passed",
      cached,
      reason: breach && breach.reason + hint,
      failedCase: breach?.caseName,
      judgement,
    };
  } catch (error) {
    if (!(error instanceof MissingToolchainError)) throw error;
    return {
      ...about,
      verdict: null,
      status: options.failOnSkip ? "failed" : "skipped",
      cached: false,
      reason: error.message,
    };
  }
}
