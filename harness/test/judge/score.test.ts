import { expect, test } from "vitest";
import { checkPoints, scoreOf } from "../../judge/score.js";

const CASES = [{ name: "a" }, { name: "b" }, { name: "c" }];
const group = (rule, more) => ({
  ...{ name: "g", rule, points: 30, casePoints: rule === "sum" ? 10 : 30 },
  ...{ cases: ["a", "b", "c"], groups: [], dependsOn: [], ...more },
});
const rootOf = (...groups) => group("sum", { name: "", cases: [], groups });
/** A verdict, or the rest of a result, for the first cases in turn. */
const resultsOf = (outcomes) =>
  outcomes.map((outcome, at) => ({ ...CASES[at], ...(typeof outcome === "string" ? { verdict: outcome } : outcome) }));
const HALF = { verdict: "WA", credit: 0.5 };

test.each([
  ["no groups", undefined, ["AC", "WA", "AC"], 66.666667],
  ["no groups, with a case not run", undefined, ["AC", "WA"], undefined],
  ["all", group("all"), ["AC", "AC", "AC"], 30],
  ["all, settled by one failure", group("all"), ["WA"], 0],
  ["all, with partial credit", group("all"), ["AC", HALF, "AC"], 0],
  ["all, with a case not run", group("all"), ["AC", "AC"], undefined],
  ["sum", group("sum"), ["AC", HALF, "TLE"], 15],
  ["sum, with points from a checker", group("sum"), ["AC", { verdict: "AC", points: 3 }, "RE"], 13],
  ["sum, with points for a failure", group("sum", { failedCasePoints: 1 }), ["AC", "WA", "WA"], 12],
  ["sum, up to the first failure", rootOf(group("sum", { stopsAtFailure: true })), ["AC", "WA", "AC"], 10],
  ["a legacy package that rejects the whole", group("sum", { stopsAtFailure: true }), ["AC", "WA", "AC"], 0],
  ["min", group("min"), ["AC", HALF, "AC"], 15],
  ["min, settled by a zero", group("min"), ["AC", "WA"], 0],
  ["max", group("max"), ["WA", HALF, "WA"], 15],
  ["avg", group("avg"), ["AC", "WA", "WA"], 10],
])("%s", (_, scoring, outcomes, score) => {
  expect(scoreOf({ cases: CASES, scoring }, resultsOf(outcomes))?.score).toBe(score);
});

test.each([
  [{}, { score: 0, unmet: "first" }],
  [{ passesWithAny: true }, { score: 30 }],
  [{ alwaysPasses: true }, { score: 30 }],
])("a group that depends on one with a failure and %j", (more, expected) => {
  const first = group("sum", { name: "first", cases: ["a", "b"], ...more });
  const scoring = rootOf(first, group("all", { cases: ["c"], dependsOn: ["first"] }));
  const { groups } = scoreOf({ cases: CASES, scoring }, resultsOf(["AC", "WA", "AC"]));
  expect(groups[1]).toEqual({ name: "g", verdict: "AC", maxScore: 30, ...expected });
});

test.each([
  [group("sum"), 10, "AC"],
  [group("sum"), 11, "JE"],
  [group("sum", { stopsAtFailure: false }), 11, "AC"],
  [group("sum", { unbounded: true }), 99, "AC"],
  [group("sum", { unbounded: true }), undefined, "JE"],
])("a checker's points must fit their group: %#", (inner, points, verdict) => {
  expect(checkPoints({ scoring: rootOf(inner) }, { name: "a", verdict: "AC", points }).verdict).toBe(verdict);
});
