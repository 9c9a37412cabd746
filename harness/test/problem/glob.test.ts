import { expect, test } from "vitest";
import { globSource } from "../../problem/glob.js";

test.each([
  ["tests/*", "tests/01", true],
  ["secret/a*", "secret/a1/2", true],
  ["secret/", "secret/a/1", true],
  ["secret/a", "secret/ab", false],
  ["*/1", "a/b/1", false],
  ["**/1", "a/b/1", false],
  ["tests/{a,b}*", "tests/b2", true],
  ["tests/{a,b}*", "tests/c2", false],
  ["a (1)+[x]?", "a (1)+[x]?", true],
  ["a?", "ab", false],
  ["!a", "b", false],
  ["a.c", "abc", false],
])("%s on %s is %s", (glob, name, matches) => {
  expect(new RegExp(globSource(glob)).test(name)).toBe(matches);
});
