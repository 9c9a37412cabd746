import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { judge, slowest } from "../../index.js";
import { READ_NUMBERS, SUM, tsjudge, tsjudgeJson } from "../helpers.js";
import { stressSum, withFormat } from "../search/sum-problem.js";

const FORMAT =
  'import { format, int } from "tsjudge"; export default format().line({ N: int(1, 200_000) }).row("A", "N", int(-1e9, 1e9))';
/** Quick on random values, and quadratic on those in order. */
const SCANS_BACK = `${READ_NUMBERS}
let total = 0;
for (let at = 0; at < numbers.length; at++) {
  for (let back = at - 1; back >= 0 && numbers[back] < numbers[at]; back--) total += 0 * back;
  total += numbers[at];
}
console.log(total);`;
const workspace = (source) => withFormat({ "problems/sum/format.ts": FORMAT, "solutions/sum/a.js": source });

test("a TLE comes back smaller than the maximum, with its recipe", async () => {
  const options = { rounds: 8000, timeLimitMs: 500, timeMs: undefined, shrinkTimeMs: 120_000 };
  const { found } = await stressSum(SCANS_BACK, options, { "problems/sum/format.ts": FORMAT });
  expect(found).toMatchObject({
    verdict: "TLE",
    shrinking: "complete",
    recipe: expect.stringMatching(/^N = [\d,]+; A: /),
  });
  expect(Number.parseInt(found.input, 10)).toBeLessThan(200_000);
});

test("the cost of many writes is found, although the warm engine does not feel it", async () => {
  const prints = (how) => `const n = Number(require("fs").readFileSync(0, "utf8").split("\\n")[1]); ${how}`;
  const { found } = await stressSum(
    prints("for (let i = 0; i < n; i++) console.log(0);"),
    { generator: "gen.js", against: "b.js", rounds: 20, timeLimitMs: 500, problem: "one", shrinkTimeMs: 1 },
    {
      "b.js": prints('process.stdout.write("0\\n".repeat(n));'),
      "gen.js": 'console.log("1\\n" + (process.argv[2] % 2 ? 1 : 2e6));',
      "one/1.in": "1\n1\n",
      "one/1.ans": "0\n",
    },
  );
  expect(found).toMatchObject({ verdict: "TLE", input: "1\n2000000\n" });
});

test("slowest finds quadratic growth and its line, and saves the input as a case", async () => {
  const cwd = workspace(SCANS_BACK);
  const result = await slowest("solutions/sum/a.js", { cwd, seed: 1, timeMs: 120_000, timeLimitMs: 1000, save: true });
  expect(result).toMatchObject({ slowest: { verdict: "TLE" }, growth: { exponent: expect.closeTo(2, 0) } });
  expect(result.hotLines[0]).toMatchObject({ line: 4, text: expect.stringContaining("back--") });
  const { cases } = await judge("solutions/sum/a.js", { cwd, timeLimitMs: 1000 });
  expect(cases.at(-1)).toMatchObject({ verdict: "TLE", name: expect.stringContaining("slowest-") });
});

test("slowest reports a case of the problem's that no design comes upon", async () => {
  const cwd = workspace(`${SUM} while (numbers.join() === "5,-7");`);
  const result = await slowest("solutions/sum/a.js", { cwd, seed: 1, timeMs: 2000, timeLimitMs: 1000, save: true });
  expect(result.slowest).toMatchObject({
    verdict: "TLE",
    recipe: "the problem's case tests/2",
    saved: { isNew: false },
  });
});

test("slowest needs no oracle, and adds no case for a solution that is quick enough", async () => {
  const cwd = workspace(SUM);
  fs.rmSync(path.join(cwd, "solutions/sum/reference.js"));
  const { slowest: found, growth, version } = await tsjudgeJson(cwd, ["slowest", "solutions/sum/a.js", "--time", "3s"]);
  expect([version, found.verdict, growth.exponent]).toEqual([1, "AC", expect.closeTo(1, 0)]);
  expect(fs.statSync(path.resolve(cwd, found.saved.file)).size).toBe(found.bytes);
  expect(await tsjudgeJson(cwd, ["run", "solutions/sum/a.js"])).toMatchObject({ verdict: "AC", cases: { length: 2 } });
  const { stdout, exitCode } = await tsjudge(cwd, ["slowest", "solutions/sum/a.js", "--time", "1s", "--no-save"]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/of the 2 s limit[\s\S]*200,000 +█+ \d+ ms/)]);
});
