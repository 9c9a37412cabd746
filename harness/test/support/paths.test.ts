import { expect, test } from "vitest";
import { displayPath, isInside, shortenPaths } from "../../support/paths.js";

test.each([
  ["/w/a.ts:1:2: bad", "a.ts:1:2: bad"],
  ["at f (/w/sub/a.ts:3:1)", "at f (sub/a.ts:3:1)"],
  ["/w: there are no cases", ".: there are no cases"],
  ["Add one in /w.", "Add one in .."],
  ["/web/a.ts and /other/w/a.ts", "/web/a.ts and /other/w/a.ts"],
  ["open '/w/input.txt'", "open '/w/input.txt'"],
])("from /w, %j reads %j", (text, shortened) => {
  expect(shortenPaths(text, "/w")).toBe(shortened);
});

test("a folder's name is not taken for a pattern, and the root shortens nothing", () => {
  expect(shortenPaths("/a+ (b)/x.ts /aa (b)/x.ts", "/a+ (b)")).toBe("x.ts /aa (b)/x.ts");
  expect(shortenPaths("1 / 2 in /a/x.ts", "/")).toBe("1 / 2 in /a/x.ts");
});

test("only a path below the folder is shown relative", () => {
  expect(["/w/a/b.ts", "/w", "/wa/b.ts"].map((file) => displayPath(file, "/w"))).toEqual(["a/b.ts", ".", "/wa/b.ts"]);
});

test("letter case counts in a path, except on Windows", () => {
  expect(isInside("/w", "/W/a.ts")).toBe(false);
  const files = ["c:\\work\\a.ts", "C:\\WORK", "C:\\Work2\\a.ts", "D:\\Work\\a.ts"];
  expect(files.map((file) => isInside("C:\\Work", file, "\\"))).toEqual([true, true, false, false]);
});
