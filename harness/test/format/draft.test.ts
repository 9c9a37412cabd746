import { describe, expect, test } from "vitest";
import { operationsOf } from "../../bench/drafts.js";
import { draftLines } from "../../format/draft/lines/draft-lines.js";
import { parseStatement } from "../../problem/statement/statement.js";
import { PAGES } from "../problem/pages.js";

/** Inputs are written with / between their lines. */
const lines = (text) => `${text.replaceAll("/", "\n")}\n`;

function expectDraft({ statement, samples, accepts, rejects }) {
  const draft = draftLines(samples.map(lines), statement && parseStatement(statement), false);
  const format = operationsOf(draft.source);
  const isValid = (text) => !format.findFault(lines(text), {});
  expect(
    [...samples, ...accepts].filter((text) => !isValid(text)),
    draft.source,
  ).toEqual([]);
  expect(rejects.filter(isValid), draft.source).toEqual([]);
  const { drawn } = format.drawRounds(0, 20, { seed: 1, pace: 200, maxSize: 30 });
  expect(drawn.length).toBeGreaterThan(0);
  expect(drawn.filter(([, input]) => format.findFault(input, {}))).toEqual([]);
  return draft;
}

describe("samples alone give", () => {
  test.each([
    ["a row", ["3/5 1 7"], ["1/4", "4/1 1 1 1"], ["3/5 1", "3"]],
    ["a grid", ["2 3/#../.#."], ["1 2/##"], ["2 3/#..", "2 3/#../.#", "1 2/ab"]],
    ["edges", ["5 3/1 2/2 5/4 3"], ["2 1/1 2"], ["5 3/1 2/2 5", "3 1/1 4"]],
    ["a tree", ["5/1 2/1 3/3 4/3 5"], ["2/1 2"], ["4/1 2/2 1/3 4", "5/1 2/1 3/3 4"]],
    ["several tests", ["3/2/7 9/4/5 6 8 8/1/9"], ["1/1/5"], ["2/1/5", "1/2/5"]],
    ["tests after blank lines", ["2//2/7 9//1/5"], ["1//3/1 1 1"], ["2//1/5"]],
    ["kinds of query", ["4/1 7 9/2 8/1 6 6/2 9"], ["1/2 8"], ["1/2 8 8", "1/3 8", "2/2 8"]],
  ])("%s", (_, samples, accepts, rejects) => {
    expect(expectDraft({ samples, accepts, rejects }).source).toContain("// Guessed");
  });
});

test.each(Object.entries(PAGES))("%s gives its bounds", (_, statement) => {
  const ones = (count) => `${count}/${Array(count).fill(1).join(" ")}`;
  const { unread } = expectDraft({
    statement,
    samples: ["3/1 2 3"],
    accepts: ["1/1000", ones(100_000)],
    rejects: ["1/1001", "1/0", "2/1", ones(100_001)],
  });
  expect(unread).toEqual([]);
});

test("one bound may depend on another, and what cannot be read is quoted", () => {
  const statement = String.raw`## Constraints
- $1 \le N, Q \le 2 \times 10^5$
- $1 \le L_i \le R_i \le N$
- $S$ is a string of length $N$ consisting of lowercase English letters.
- $S$ rhymes with orange.
## Input
~~~
N Q
S
L_1 R_1
\vdots
L_Q R_Q
~~~`;
  const { source } = expectDraft({
    statement,
    samples: ["3 1/abc/1 2"],
    accepts: ["2 2/zz/1 1/2 2"],
    rejects: ["3 1/abc/2 1", "3 1/abc/1 4", "3 1/ab/1 2", "3 1/aBc/1 2"],
  });
  expect(source).toMatch(/^\/\/ +.*rhymes with orange/m);
});

test("prose alone gives a layout", () => {
  const statement = "입력\n첫 줄에 수의 개수 N이 주어진다. N은 100이하이다. 다음으로 N개의 수가 주어진다.\n출력\n";
  expectDraft({ statement, samples: [], accepts: ["2/3 5"], rejects: ["2", "2/3"] });
});
