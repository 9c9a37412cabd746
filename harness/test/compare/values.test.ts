import { expect, test } from "vitest";
import { parseComparison } from "../../compare/comparison.js";
import { findValueDifference } from "../../compare/value-difference.js";
import { valueRules } from "../../compare/values.js";
import { parseJson } from "../../support/json-values.js";

const differenceOf = (actual, expected, compare = "lines", calls = undefined) =>
  findValueDifference(
    parseJson(actual),
    parseJson(expected),
    valueRules(parseComparison(compare, ""), Boolean(calls)),
    calls,
  );

test("long integers are read without loss, and other numbers and text as JSON reads them", () => {
  const text =
    '[9007199254740993,-12345678901234567890,9007199254740991,0.1234567890123456789,1234567890123456789e-9,"a\\"12345678901234567890"]';
  expect(parseJson(text)).toEqual([9007199254740993n, -12345678901234567890n, ...JSON.parse(text).slice(2)]);
});

test.each([
  ["94", "94.0"],
  ["[1, 2]", "[1,2]"],
  ["0.33333", "0.333333333"],
  ["2.00001", "2"],
  ["-0", "0"],
  ['{"a":1,"b":[2]}', '{"b":[2],"a":1}'],
  ["1e18", "1000000000000000000"],
  ["1.0000000001e18", "1e18"],
  ["1.05", "1", "float:0.1"],
  ["[[2,1],[3],null]", "[null,[3],[2,1]]", "unordered"],
  ["[0.500001,0.1]", "[0.1,0.5]", "unordered"],
  ['[["b","a"],["c"]]', '[["c"],["a","b"]]', "unordered:deep"],
])("%s is %s", (actual, expected, compare) => expect(differenceOf(actual, expected, compare)).toBeUndefined());

test.each([
  ["1000000000001", "1000000000000", "expected 1000000000000, found 1000000000001"],
  ["9.007199254740992e15", "9007199254740993", "expected 9007199254740993, found 9007199254740992"],
  ["2.00002", "2", "expected 2, found 2.00002"],
  ["2.000001", "2", "expected 2, found 2.000001", "exact"],
  ['"3"', "3", 'expected 3, found "3", which is a string'],
  ["1", "true", "expected true, found 1"],
  ["null", "[]", "expected [], found null"],
  ["[[1],[2,4]]", "[[1],[2,3]]", "at [1][1]: expected 3, found 4"],
  ["[1]", "[1,2]", "at [1]: expected 2, found the end of the list"],
  ['{"a":1,"constructor":2}', '{"a":1}', 'at ["constructor"]: expected no such key, found 2'],
  ["[2,1]", "[1,2]", "at [0]: expected 1, found 2; only the order differs"],
  ["[1,1,2]", "[1,2,2]", "in any order, it lacks 2, and it has 1 too many", "unordered"],
  ["[[2,1]]", "[[1,2]]", "in any order, it lacks [1,2], and it has [2,1] too many", "unordered"],
])("%s is not %s", (actual, expected, summary, compare) =>
  expect(differenceOf(actual, expected, compare)?.summary).toBe(summary),
);

test("a class's results stay in the order of its calls, though each may be in any order", () => {
  const calls = [
    ["C", "all", "all"],
    [[], [1], [2]],
  ];
  expect(differenceOf("[null,[2,1],[3]]", "[null,[1,2],[3]]", "unordered", calls)).toBeUndefined();
  expect(differenceOf("[null,[3],[1]]", "[null,[1],[3]]", "unordered", calls).summary).toMatch(/^call 2, all\(1\): /);
});

test("a difference deep in a long list is shown where it is", () => {
  const numbers = Array.from({ length: 1000 }, (_, at) => at);
  const { path, actual } = differenceOf(JSON.stringify(numbers.with(500, -1)), JSON.stringify(numbers));
  expect(path).toEqual([500]);
  expect(actual.lines[0]).toMatch(/^\[…,497,498,499,-1,501,.*…\]\n$/);
});
