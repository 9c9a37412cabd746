import { expect, test } from "vitest";
import { findBreach } from "../../regress/breach.js";

const PROBLEM = { cases: ["easy/1", "hard/1", "hard/2"].map((name) => ({ name, group: name.slice(0, 4) })) };

function reasonFor(rule, verdicts, partial) {
  const cases = verdicts === "CE" ? [] : verdicts.split(" ").map((verdict, at) => ({ ...PROBLEM.cases[at], verdict }));
  const verdict = verdicts.split(" ").find((word) => word !== "AC") ?? "AC";
  const judgement = { verdict, cases, score: 30, maxScore: 100 };
  return findBreach({ text: "that", rules: [rule] }, judgement, PROBLEM, partial)?.reason;
}

const SLOW = { first: ["TLE"], permitted: ["AC", "TLE"] };

test.each([
  [{ first: ["AC"] }, "AC AC AC", undefined],
  [{ first: ["AC"] }, "AC WA", "expected AC, but got WA on hard/1"],
  [{ first: ["WA", "RE"] }, "AC RE WA", undefined],
  [{ first: ["WA"] }, "AC RE WA", "expected WA, but got RE on hard/1"],
  [{ first: ["WA"] }, "AC AC AC", "expected WA, but it passed every case"],
  [{ first: ["CE"] }, "CE", undefined],
  [{ first: ["WA"] }, "CE", "expected that, but got CE"],
  [{ first: ["WA"] }, "WA JE", "the problem or the judge is at fault (JE)"],
  [SLOW, "AC TLE AC", undefined],
  [SLOW, "AC TLE WA", "it may be TLE, but must be right where it finishes; got WA on hard/2"],
  [{ permitted: ["AC", "WA"] }, "WA RE", "only AC|WA may occur; got RE on hard/1"],
  [{ required: ["RE"] }, "WA RE", undefined],
  [{ required: ["RE"] }, "WA AC", "expected RE, but got WA on easy/1"],
  [{ group: "easy", first: ["AC"] }, "AC WA", undefined],
  [{ group: "hard", first: ["AC"] }, "AC WA", "expected AC in hard, but got WA on hard/1"],
  [{ pattern: { text: "*/2", source: "/2$" }, permitted: ["AC"] }, "WA WA AC", undefined],
  [{ score: [20, 30] }, "AC WA WA", undefined],
  [{ score: [40, 40] }, "AC WA WA", "expected a score of 40, but got 30 of 100"],
  [{ score: "partial" }, "AC WA WA", undefined],
  [{ message: "odd" }, "WA", 'expected the checker to say "odd", but it never did'],
])("%j against %s", (rule, verdicts, reason) => {
  expect(reasonFor(rule, verdicts, false)).toBe(reason);
});

test.each([
  [{ first: ["WA"] }, "AC", undefined],
  [{ score: [40, 40] }, "AC", undefined],
  [{ first: ["WA"] }, "RE", "expected WA, but got RE on easy/1"],
  [{ first: ["CE"] }, "AC", "expected CE, but it passed every case"],
])("on the samples alone, %j against %s", (rule, verdicts, reason) => {
  expect(reasonFor(rule, verdicts, true)).toBe(reason);
});
