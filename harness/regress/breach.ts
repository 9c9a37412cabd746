import type { ProblemSpec } from "../judge/io/io.js";
import type { CaseResult, GroupResult, Judgement } from "../judge/types.js";
import { type Expectation, firstFailure, type Rule, type Verdict } from "../problem/expectation.js";
import { allGroups, casesUnder, scoringOf } from "../problem/groups.js";
import { namesOf } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/suggest.js";

export interface Breach {
  reason: string;
  /** The case that shows it. */
  caseName?: string;
}

const SCORE_TOLERANCE = 1e-6;
const anyOf = (verdicts: Verdict[]): string => verdicts.join("|");

/** The names of the cases that a rule speaks of, or undefined for all. */
function scopeOf({ group, pattern }: Rule, problem: ProblemSpec): Set<string> | undefined {
  const names = namesOf(problem.cases);
  if (pattern) return new Set(names.filter((name) => new RegExp(pattern.source).test(name)));
  if (group === undefined) return undefined;
  const scored = allGroups(scoringOf(problem)).find((candidate) => candidate.name === group);
  return new Set(scored ? casesUnder(scored) : namesOf(problem.cases.filter((testCase) => testCase.group === group)));
}

export function checkGroupsExist(expectation: Expectation, problem: ProblemSpec, file: string): void {
  const isUnknown = (rule: Rule): boolean => rule.group !== undefined && scopeOf(rule, problem)?.size === 0;
  const unknown = expectation.rules.find(isUnknown)?.group;
  if (unknown === undefined) return;
  const known = allGroups(scoringOf(problem)).map((candidate) => candidate.name);
  throw new InputError(
    `${file}: @expect names the group "${unknown}", which ${problem.id} does not have.${didYouMean(unknown, known) || " Remove it, or add the group."}`,
  );
}

/**
 * How a judgement breaks an expectation, if it does. With `partial`, only some of the cases were run, so a failure that
 * was expected and did not come is no breach.
 */
export function findBreach(
  expectation: Expectation,
  judgement: Judgement,
  problem: ProblemSpec,
  partial: boolean,
): Breach | undefined {
  const { verdict, cases } = judgement;
  const broken = cases.find((result) => result.verdict === "JE");
  if (verdict === "JE" || broken)
    return { reason: "the problem or the judge is at fault (JE)", caseName: broken?.name };
  if (verdict === "CE" && expectation.rules[0]?.first?.includes("CE")) return undefined;
  if (verdict === "CE") return { reason: `expected ${expectation.text}, but got CE` };
  for (const rule of expectation.rules) {
    const scope = scopeOf(rule, problem);
    const breach =
      breachOf(rule, scope ? cases.filter((result) => scope.has(result.name)) : cases, partial) ??
      (partial ? undefined : scoreBreach(rule, judgement));
    if (breach) return breach;
  }
  return undefined;
}

function breachOf(rule: Rule, cases: CaseResult[], partial: boolean): Breach | undefined {
  const { first, permitted, required, message } = rule;
  const name = rule.group ?? rule.pattern?.text;
  const where = name === undefined ? "" : ` in ${name}`;
  const failed = firstFailure(cases);
  const outcome = failed ? `got ${failed.verdict} on ${failed.name}` : "it passed every case";
  const missed = (wanted: Verdict[]): Breach | undefined =>
    partial && !failed && wanted.some((verdict) => verdict !== "CE")
      ? undefined
      : { reason: `expected ${anyOf(wanted)}${where}, but ${outcome}`, caseName: failed?.name };

  if (first && !first.includes(failed?.verdict ?? "AC")) return missed(first);
  const stray = permitted && cases.find((result) => !permitted.includes(result.verdict));
  if (stray) {
    const reason = first
      ? `it may be ${anyOf(first)}${where}, but must be right where it finishes`
      : `only ${anyOf(permitted)} may occur${where}`;
    return { reason: `${reason}; got ${stray.verdict} on ${stray.name}`, caseName: stray.name };
  }
  if (required && !cases.some((result) => required.includes(result.verdict))) return missed(required);
  const unsaid = message !== undefined && !partial && !cases.some((result) => result.message?.includes(message));
  return unsaid
    ? { reason: `expected the checker to say "${message}"${where}, but it never did`, caseName: failed?.name }
    : undefined;
}

function scoreBreach({ score: wanted, pattern }: Rule, judgement: Judgement): Breach | undefined {
  if (!wanted) return undefined;
  const matches = (name: string): boolean => new RegExp(pattern!.source).test(name);
  // A pattern matches all within a group too, and only the outermost is meant.
  const isMeant = ({ name }: GroupResult): boolean => matches(name) && !matches(name.replace(/\/?[^/]*$/, ""));
  const parts = pattern ? (judgement.groups ?? []).filter(isMeant) : [judgement];
  const what = wanted === "partial" ? "a partial score" : `a score of ${[...new Set(wanted)].join(" to ")}`;
  const expected = `expected ${what}${pattern ? ` in ${pattern.text}` : ""}`;
  const off = parts.find(({ score = Number.NaN, maxScore = Number.POSITIVE_INFINITY }) =>
    wanted === "partial"
      ? !(score > 0 && score < maxScore)
      : !(score >= wanted[0] - SCORE_TOLERANCE && score <= wanted[1] + SCORE_TOLERANCE),
  );
  if (parts.length === 0) return { reason: `${expected}, but no group has that name` };
  return (
    off && { reason: `${expected}, but got ${off.score}${off.maxScore === undefined ? "" : ` of ${off.maxScore}`}` }
  );
}
