import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { addCase, judge, recordSolutions, stress, testWorkspace } from "../../index.js";
import { folderWith, READ_NUMBERS, read, SUM, SUM_CASE, sumWorkspace, tsjudge, within, write } from "../helpers.js";
import { example, leetHub, PAGES, programmers } from "../problem/pages.js";

const OJ_CASE = { "sample-1.in": "3\n1 2 3\n", "sample-1.out": "6\n" };
const listing = (cwd) => fs.readdirSync(cwd, { recursive: true }).sort();
const outcomes = async (cwd, options) =>
  Object.fromEntries(
    (await testWorkspace({ cwd, ...options })).solutions.map(({ path, verdict, status }) => [path, verdict ?? status]),
  );

test("each layout is judged where it lies, and nothing is written", async () => {
  const cwd = folderWith({
    "README.md": "# My solutions",
    "lib/sum.js": "exports.sum = (list) => list.reduce((a, b) => a + b);",
    "oj/main.js": `${READ_NUMBERS} console.log(require("../lib/sum").sum(numbers));`,
    ...within("oj/test", OJ_CASE),
    ...within("acc", { "main.js": 'require("./part")', "part.js": SUM, ...within("tests", OJ_CASE) }),
    ...within("loose", { "x.js": "console.log(7)", ...SUM_CASE }),
    ...within("contest", { "a.js": SUM, "b.js": "console.log(1)", "c.js": SUM }),
    ...within("contest/tests", {
      "in/a1.txt": "1\n4",
      "out/a1.txt": "4",
      "in/b1.txt": "0",
      "out/b1.txt": "1",
      "in/c1.txt": "1\n4",
    }),
    "0001-pair/README.md": leetHub("pair", `<p>Return the answer in any order.</p>${example("a = 1, b = 2", "[1,2]")}`),
    "0001-pair/0001-pair.ts":
      "function same(x: number) { return x; }\nfunction pair(a: number, b: number) {\n return [b, same(a)];\n}",
    "0002-any/README.md": leetHub("any", `<p>Return any of them.</p>${example("a = [1,2]", "1")}`),
    "0002-any/0002-any.js": "var pick = (a) => a[1];",
    "0003-codec/README.md": leetHub("codec", example("a = [1]", "[1]")),
    "0003-codec/0003-codec.js": "var serialize = (a) => String(a);\nvar deserialize = (s) => [+s];",
    "0004-guess/README.md": leetHub("guess", example("n = 1", "1")),
    "0004-guess/0004-guess.js": "var find = (n) => guess(n);",
    "프로그래머스/1/1.\u2005더하기/README.md": programmers(["a", "b", "result"], [1, 2, 3]),
    "프로그래머스/1/1.\u2005더하기/더하기.js": "function solution(a, b) { return a + b; }",
    ...within("broken", { "main.js": SUM, "problem.json": "{ nope", ...SUM_CASE }),
  });
  const before = listing(cwd);
  expect(await outcomes(cwd)).toEqual({
    "oj/main.js": "AC",
    "acc/main.js": "AC",
    "loose/x.js": "WA",
    "contest/a.js": "AC",
    "contest/b.js": "AC",
    "contest/c.js": "untested",
    "0001-pair/0001-pair.ts": "AC",
    "0002-any/0002-any.js": "untested",
    "0003-codec/0003-codec.js": "skipped",
    "0004-guess/0004-guess.js": "skipped",
    "프로그래머스/1/1.\u2005더하기/더하기.js": "AC",
    "broken/main.js": "failed",
  });
  expect(listing(cwd)).toEqual(before);
  expect((await judge("contest/b.js", { cwd })).cases).toMatchObject([{ name: "b1", verdict: "AC" }]);
});

test("in a workspace, a problem with no cases stops no other", async () => {
  const cwd = sumWorkspace({ "problems/new/problem.json": "{}", "solutions/new/a.js": "" });
  expect(await outcomes(cwd)).toEqual({ "solutions/sum/good.js": "AC", "solutions/new/a.js": "untested" });
  expect((await testWorkspace({ cwd, failOnSkip: true })).ok).toBe(false);
});

test("many results are shown as failures and counts", async () => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`p${n}/main.js`, ""]));
  const cwd = folderWith({ ...many, ...within("bad", { "main.js": "console.log(7)", ...SUM_CASE }) });
  const { stdout, exitCode } = await tsjudge(cwd, ["test"]);
  expect([exitCode, stdout.split("\n").length < 24]).toEqual([1, true]);
  expect(stdout).toMatch(/tsjudge run bad\/main\.js --case 1\n.*tsjudge add.*1 not, 300 untested/s);
});

describe("getting cases in", () => {
  test.each([
    ["oj's folder", ".", within("test", OJ_CASE)],
    ["loose files", "a.js", SUM_CASE],
    ["a contest", "a.js", { "b.js": "", "c.js": "", "a1.in": "1\n4", "a1.out": "4" }],
  ])("a case that is added to %s is used", async (_, place, files) => {
    const cwd = folderWith({ "a.js": SUM, ...files });
    await addCase(place, "1\n2", { cwd, answer: "3" });
    expect((await judge("a.js", { cwd, all: true })).cases.map(({ verdict }) => verdict).sort()).toEqual(["AC", "WA"]);
  });

  test("a pasted page gives samples and limits, once", async () => {
    const cwd = folderWith({ "a.js": SUM });
    const paste = () =>
      tsjudge(cwd, ["add", "a.js", "--statement"], { input: `\ufeff${PAGES["BOJ, copied"].replaceAll("\n", "\r\n")}` });
    await paste();
    expect((await paste()).stdout).toContain("there already");
    expect(await judge("a.js", { cwd })).toMatchObject({
      verdict: "AC",
      totalCases: 2,
      limits: { timeMs: 1500, memoryMiB: 128 },
    });
  });

  test("a saved page makes a folder, with the template as its solution", async () => {
    const cwd = folderWith({ "page.html": PAGES["Codeforces, saved"], "_mine.js": SUM });
    await tsjudge(cwd, ["new", "apples", "--statement", "page.html", "--template", "_mine.js"]);
    expect(await judge("apples/solution.js", { cwd })).toMatchObject({ verdict: "AC", totalCases: 2 });
  });

  test("answers are not recorded from a solution that is marked as wrong", async () => {
    const cwd = folderWith({
      "a.js": "// @expect WA\nconsole.log(1);",
      "b.js": "console.log(2);",
      "1.in": "1\n",
    });
    expect(await recordSolutions(["."], { cwd })).toMatchObject([{ path: "b.js", added: 1 }]);
  });

  test("recorded answers guard against an edit to a library", async () => {
    const cwd = folderWith({
      "lib/zero.js": "module.exports = 0;",
      "sum/README.md": `[link](https://www.acmicpc.net/problem/99001)\n${PAGES["BOJ, copied"].split("예제 입력 1")[0]}`,
      "sum/a.js": `${READ_NUMBERS} console.log(numbers.reduce((a, b) => a + b, require("../lib/zero")));`,
      ...within("dice", { "a.js": "console.log(Math.random())", "1.in": "1" }),
      ...within("flat", { "a.js": "console.log(6)", ...SUM_CASE }),
      ...within("wrong", { "a.js": "console.log(7)", ...SUM_CASE }),
    });
    expect(await recordSolutions(["."], { cwd, count: 3 })).toMatchObject([
      { path: "dice/a.js", added: 0, reason: expect.stringContaining("different outputs") },
      { path: "flat/a.js", added: 0, reason: expect.stringContaining("one output for every") },
      { path: "sum/a.js", added: 3, drafted: true },
      { path: "wrong/a.js", added: 0, reason: expect.stringContaining("not known to be right") },
    ]);
    const verdict = async () => (await judge("sum/a.js", { cwd })).verdict;
    expect(await verdict()).toBe("AC");
    write(cwd, { "lib/zero.js": "module.exports = 1;" });
    expect(await verdict()).toBe("WA");
    expect(await recordSolutions(["sum"], { cwd, update: true })).toMatchObject([{ added: 0, updated: 3 }]);
    expect(await verdict()).toBe("AC");
  });
});

test("a sample and a brute force are enough for a counterexample, and the brute force's crashes are left out", async () => {
  const cwd = folderWith({
    ...SUM_CASE,
    "a.js": `${READ_NUMBERS} console.log(numbers.slice(0, 4).reduce((a, b) => a + b));`,
    "b.js": `${SUM} if (numbers.length === 2) throw new Error();`,
  });
  const before = listing(cwd);
  const { drafted, found } = await stress("a.js", { cwd, against: "b.js", seed: 1, rounds: 500, jobs: 1 });
  expect([drafted, found.input, listing(cwd)]).toEqual([true, "5\n1 1 1 1 1\n", before]);
});

test("a saved case that the real format rejects is named, and does not stop a search", async () => {
  const cwd = folderWith({
    ...SUM_CASE,
    ...within("cases", { "stress-0123abcd.in": "1\n-4\n", "stress-0123abcd.ans": "-4\n" }),
    "format.ts":
      'import { format, int } from "tsjudge"; export default format().line({ N: int(1, 9) }).row("A", "N", int(1, 9));',
    "a.js": `${READ_NUMBERS} console.log(Math.abs(numbers.slice(0, 4).reduce((a, b) => a + b)));`,
    "b.js": SUM,
  });
  const notices = [];
  const options = { cwd, onNotice: (text) => notices.push(text) };
  expect((await judge("a.js", options)).verdict).toBe("WA");
  const { found } = await stress("a.js", { ...options, against: "b.js", seed: 1, rounds: 500, jobs: 1 });
  expect(found.input).toBe("5\n1 1 1 1 1\n");
  expect(notices.filter((text) => /stress-0123abcd.in breaks format.ts/.test(text))).toHaveLength(2);
});

test("a draft is written once, and is then the problem's format", async () => {
  const cwd = folderWith({ "a.js": SUM, ...within("test", OJ_CASE) });
  await tsjudge(cwd, ["draft", "."]);
  const written = read(cwd, "format.ts");
  const again = await tsjudge(cwd, ["draft", "."]);
  expect([again.exitCode, again.stderr]).toEqual([2, expect.stringContaining("there is a format already")]);
  expect(written).toContain('.row("A", "N"');
  await expect(addCase("a.js", "2\n1", { cwd, answer: "1" })).rejects.toThrow(/nothing was saved/);
});

test("a case that is added to one of two unrelated sources is its alone", async () => {
  const cwd = folderWith({ "sum.js": SUM, "stars.js": "console.log('*')" });
  await addCase("sum.js", "1\n2", { cwd, answer: "2" });
  expect(await outcomes(cwd)).toEqual({ "sum.js": "AC", "stars.js": "untested" });
});

test("a copy under another name is held to its oracle's cases, and to no other problem's", async () => {
  const cases = { "c1.in": "2\n4 5", "c1.out": "9", "f1.in": "x", "f1.out": "y" };
  const cwd = folderWith({ "a.js": "", "b.js": "", "c.js": SUM, "mine.js": SUM, ...within("tests", cases) });
  const { found, coverage } = await stress("mine.js", { cwd, against: "c.js", rounds: 20, maxSize: 5, jobs: 1 });
  expect([found, coverage.cases]).toEqual([null, 1]);
});

test("a function's draft goes as far as its statement does, and keeps to its order", async () => {
  const rules = "<p>Constraints:</p><ul><li>nums.length == n</li><li>0 &lt;= n &lt;= 3000</li></ul>";
  const cwd = folderWith({
    "README.md": leetHub(
      "count",
      `<p>Given a sorted array nums, return its length.</p>${example("nums = [1,2]", "2")}${rules}`,
    ),
    "a.js": "var count = (nums) => nums.length & 63;",
    "b.js": "var count = (nums) => nums.length;",
  });
  const { found, assumptions } = await stress("a.js", { cwd, against: "b.js", seed: 1, rounds: 2000, jobs: 1 });
  expect([JSON.parse(found.input).length, assumptions.join()]).toEqual([
    64,
    expect.stringMatching(/0 to 3,000.*sorted/),
  ]);
});
