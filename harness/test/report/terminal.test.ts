import { expect, test } from "vitest";
import { cell, fit, widthOf, wrap } from "../../report/terminal.js";

test.each([
  ["abc", 3],
  ["가a", 3],
  ["가a".normalize("NFD"), 3],
  ["e\u0301😀", 3],
  ["\x1b[31mab\x1b[39m", 2],
])("%j is %i columns wide", (text, width) => {
  expect(widthOf(text)).toBe(width);
});

test("a cut line keeps its colour codes, and splits no wide character", () => {
  expect(fit("\x1b[31mabcdef\x1b[39m", 4)).toBe("\x1b[31mabc…\x1b[39m");
  expect([fit("abcd", 4), cell("가나다", 4), cell("가", 4)]).toEqual(["abcd", "가… ", "가  "]);
});

test("prose breaks at spaces, a long word stays whole, and a short line stays as it is", () => {
  expect(wrap("one two three\n  kept  as is\na/very/long/path/name x", 13)).toEqual([
    "one two three",
    "  kept  as is",
    "a/very/long/path/name",
    "x",
  ]);
});
