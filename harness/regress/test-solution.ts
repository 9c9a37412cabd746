import type { ReadyProblem } from "../judge/io/io.js";
import { type JudgeSettings, judgeSolution } from "../judge/judge-solution.js";
import type { Judgement } from "../judge/types.js";
import { type Expectation, firstFailure, readExpectation, type Verdict } from "../problem/expectation.js";
import { allGroups, scoringOf } from "../problem/groups.js";
import type { Solution } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { asUserFault, UnsupportedError } from "../support/errors.js";
import { checkGroupsExist, findBreach } from "./breach.js";
import type { Unjudged } from "./selection.js";

export interface SolutionResult {
  /** From the workspace's root, with `/`. */
  path: string;
  problem: string;
  expected: string;
  /** Null if it was not judged. */
  verdict: Verdict | null;
  /** `untested`: it has no cases, or none that could tell. */
  status: "passed" | "failed" | "skipped" | "untested";
  /** Every result was reused from an earlier run. */
  cached: boolean;
  /** Why it did not pass. */
  reason?: string;
  /** It was not judged, as a file is unusable or a program of its problem failed. */
  fault?: "input" | "judge";
  /** The case that shows it. */
  failedCase?: string;
  judgement?: Judgement;
}

export interface Task extends Solution {
  path: string;
  problem: ReadyProblem;
  expectation: Expectation;
}

export function taskFor(solution: Solution, path: string, problem: ReadyProblem, partial: boolean): Task {
  const expectation = solution.expectation ?? readExpectation(solution.file);
  if (!partial) checkGroupsExist(expectation, problem, path);
  return { ...solution, path, problem, expectation };
}

/**
 * Whether the cases after a failing one matter, and which of them get only a part of the time limit. Once a group has
 * timed out, its other generated cases run just long enough to show that the quick ones come out right.
 */
function settingsFor({ expectation: { rules }, problem }: Task): Pick<JudgeSettings, "all" | "isBrief"> {
  const [only, other] = rules;
  if (only && !other && !only.group && Object.keys(only).every((key) => key === "first" || key === "group")) return {};
  if (!problem.manifest) return { all: true };
  const root = scoringOf(problem);
  const groups = [root, ...allGroups(root)];
  const scored = rules.some((rule) => rule.score);
  const groupOf = new Map(groups.flatMap((group) => group.cases.map((name) => [name, group])));
  const folderOf = new Map(problem.cases.map((testCase) => [testCase.name, testCase.group]));
  return {
    all: true,
    isBrief: ({ name, group: folder }, soFar) => {
      const group = groupOf.get(name);
      const isGenerated = name.replace(/^tests\//, "") in problem.manifest!.cases;
      if (!isGenerated || (scored && group?.rule !== "all" && group?.rule !== "min")) return false;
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

export function notJudged(
  about: Pick<SolutionResult, "path" | "problem" | "expected">,
  status: Unjudged["status"],
  reason: string,
): SolutionResult {
  return { ...about, verdict: null, status, cached: false, reason };
}

export async function testSolution(session: Session, task: Task, options: TaskOptions): Promise<SolutionResult> {
  const { file, problem, expectation, companions } = task;
  const { all, width, first, onEvent, cache = true } = options;
  const about = { path: task.path, problem: problem.id, expected: expectation.text };
  const skip = (reason: string): SolutionResult => notJudged(about, options.failOnSkip ? "failed" : "skipped", reason);
  if (task.unsupported) return skip(task.unsupported);
  try {
    const store = cache ? { scope: file } : undefined;
    const settings = { ...(all ? { all } : settingsFor(task)), width, first, onEvent, build: { companions }, store };
    const judgement = await judgeSolution(session, problem, file, settings);
    const failure = firstFailure(judgement.cases);
    if (failure?.unsupported) return skip(failure.message!);
    if (failure?.undecided)
      return {
        ...notJudged(about, options.failOnSkip ? "failed" : "untested", `${failure.message}.`),
        cached: judgement.cached,
      };
    const breach = findBreach(expectation, judgement, problem, Boolean(options.samplesOnly));
    const { verdict, cached } = judgement;
    const isSlowBrute = verdict === "TLE" && file === problem.brute && expectation.rules[0]?.first?.includes("AC");
    const hint = isSlowBrute ? '. If it is meant to be slow, add the comment "@expect TLE"' : "";
    const why = breach && { reason: breach.reason + hint, failedCase: breach.caseName };
    return { ...about, verdict, status: breach ? "failed" : "passed", cached, ...why, judgement };
  } catch (error) {
    if (error instanceof UnsupportedError) return skip(error.message);
    return { ...notJudged(about, "failed", asUserFault(error).message), fault: "input" };
  }
}
