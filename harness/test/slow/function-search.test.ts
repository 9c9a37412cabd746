import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { stress } from "../../index.js";
import { problemWith } from "../function/function-problem.js";
import { folderWith, lacks, tsjudge, tsjudgeJson, workspaceWith } from "../helpers.js";

const LARGEST = "function largest(nums: number[]): number {\n  return Math.max(...nums);\n}";
const FROM_ZERO = LARGEST.replace("...nums", "0, ...nums");
const SMALL = { seed: 1, rounds: 1000, maxSize: 20, jobs: 1 };

test("a tree shrinks to a case that can be pasted", async () => {
  const { found, drafted } = await stress("solutions/dead-wood/sums-uncut.ts", {
    cwd: workspaceWith("dead-wood"),
    ...SMALL,
  });
  expect(drafted).toBe(false);
  expect(found).toMatchObject({ input: "[0,-1]\n", call: "cutDeadWood([0,-1])", expected: "[0]\n", actual: "[]\n" });
});

test("two files alone are enough, and what was assumed is said but not saved", async () => {
  const cwd = folderWith({ "a.ts": FROM_ZERO, "b.ts": LARGEST });
  const { found, drafted, said, exitCode } = await tsjudgeJson(cwd, [
    "stress",
    "a.ts",
    "--against",
    "b.ts",
    "--seed",
    "1",
  ]);
  expect([exitCode, drafted, found.input]).toEqual([1, true, "[-1]\n"]);
  expect(said).toMatch(/nums: numsLength elements, each an integer from -100 to 100/);
  expect(fs.readdirSync(cwd)).toEqual(["a.ts", "b.ts"]);
});

test.skipIf(lacks("python3"))("the samples narrow the draft, and noisy solutions stay warm", async () => {
  const cwd = problemWith({ function: "largest" }, [["[3,8,2]", "8"]], {
    "a.ts": FROM_ZERO.replace("return", "console.log(nums); process.stdout.write('x'); return"),
    "b.py":
      "class Solution:\n  def largest(self, nums: List[int]) -> int:\n    print(nums)\n    return nlargest(1, nums)[0]",
  });
  const notices = [];
  const { found, rounds } = await stress("a.ts", {
    cwd,
    against: "b.py",
    ...SMALL,
    onNotice: (text) => notices.push(text),
  });
  expect([found, rounds, notices]).toEqual([null, 1000, [expect.stringContaining("from 1 to 10")]]);
});

test("two functions that both return nothing do not make a clean search", () => {
  const source = "function f(n: number): number {\n  if (n < 5) return n;\n}";
  const format =
    'import { format, int } from "tsjudge"; export default format().line({ n: int(1, 9) }).asArguments("n");';
  const cwd = problemWith({ function: "f" }, [], { "a.ts": source, "b.ts": source, "format.ts": format });
  return expect(stress("a.ts", { cwd, against: "b.ts", ...SMALL })).rejects.toThrow(
    /The oracle, .*b\.ts, failed on .*it returned nothing/s,
  );
});

test("a drafted input that the oracle has no answer for is left out, and counted", async () => {
  const oracle = "function f(n: number): number {\n  if (n < 0) throw new Error();\n  if (n % 2) return n;\n}";
  const cwd = folderWith({
    "a.ts": "const f = (n: number) => (n < -9 ? n.a.b : n);",
    "b.ts": oracle,
    "c.ts": "function f(n: number) {\n  throw 1;\n}",
  });
  const { found, coverage } = await stress("a.ts", { cwd, against: "b.ts", ...SMALL, rounds: 60 });
  expect([found, coverage.unreached]).toEqual([
    null,
    expect.arrayContaining([expect.objectContaining({ message: expect.stringMatching(/left out/) })]),
  ]);
  await expect(stress("a.ts", { cwd, against: "c.ts", ...SMALL })).rejects.toThrow(/The oracle, .*c\.ts, failed/);
});

test("an untyped oracle that finds nothing is not taken to work in place", async () => {
  const cwd = folderWith({
    "a.ts": "const f = (nums: number[]): number => nums.findIndex((x) => x > 0);",
    "b.js": "var f = function (nums) {\n  for (let i = 0; i < nums.length; i++) if (nums[i] > 0) return i;\n};",
  });
  expect((await stress("a.ts", { cwd, against: "b.js", ...SMALL, rounds: 500 })).found).toBe(null);
});

test("lodash stays warm, and cases beside the files need no --function", async () => {
  const cwd = folderWith({
    "a.ts": LARGEST.replace("Math.max(...nums)", "_.max(nums)"),
    "b.ts": LARGEST,
    "samples/1.in": "[1,2]",
    "samples/1.ans": "2",
  });
  const notices = [];
  const { found } = await stress("a.ts", {
    cwd,
    against: "b.ts",
    ...SMALL,
    rounds: 100,
    onNotice: (text) => notices.push(text),
  });
  expect([found, notices]).toEqual([null, [expect.stringContaining("it is assumed")]]);
});

test("new --function makes a problem that passes", async () => {
  const cwd = folderWith();
  for (const args of ["init", "new 01-top-score --function"]) await tsjudge(cwd, args.split(" "));
  expect(JSON.parse(fs.readFileSync(path.join(cwd, "problems/01-top-score/problem.json"))).function).toBe("topScore");
  expect((await tsjudge(cwd, ["test", "--samples-only"])).stdout).toContain("2 as expected");
});
