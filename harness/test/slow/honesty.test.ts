import { expect, test } from "vitest";
import { stress } from "../../index.js";
import { folderWith, lacks, READ_NUMBERS, read, SUM } from "../helpers.js";
import { FORMAT, GENERATOR, stressSum } from "../search/sum-problem.js";

const wrongIf = (condition) =>
  `${READ_NUMBERS}\nconsole.log(numbers.reduce((a, b) => a + b, 0) + (${condition} ? 1 : 0));`;
const stressLoose = (files, options) =>
  stress(Object.keys(files)[0], {
    cwd: folderWith({ "brute.js": SUM, "gen.js": GENERATOR, ...files }),
    ...{ against: "brute.js", generator: "gen.js", seed: 1, rounds: 60, ...options },
  });
const kindsOf = ({ coverage }) => coverage.unreached.map(({ kind }) => kind);

test.each([
  ["sample/1", "numbers.join() === '1,2,3'", {}],
  ["cases/mine", "numbers[0] === 31337 * 3", { "cases/sum/mine.in": "1\n94011\n", "cases/sum/mine.ans": "94011\n" }],
  [
    "special",
    "numbers[0] === 31337 * 3",
    { "problems/sum/format.ts": `${FORMAT}.case("special", { value: { N: 1, A: [94011] } })` },
  ],
])("the case %s is tried before any round", async (name, condition, files) => {
  expect(await stressSum(wrongIf(condition), { rounds: 1 }, files)).toMatchObject({
    rounds: 0,
    found: { verdict: "WA", case: name },
  });
});

test("a sample's own answer counts, even where the oracle shares the bug", async () => {
  const wrong = wrongIf("numbers.length === 3");
  const { found } = await stressSum(wrong, { rounds: 1, save: true }, { "solutions/sum/reference.js": wrong });
  expect(found).toMatchObject({
    expected: "6\n",
    actual: "7\n",
    oracle: expect.stringMatching(/1\.ans$/),
    saved: { isNew: false },
  });
});

const SUM_IN_C = (extra) => `#include <stdio.h>
#include <time.h>
int main(void) { int n, x, s = 0; struct timespec t; scanf("%d", &n); while (n--) scanf("%d", &x), s += x;
  clock_gettime(CLOCK_MONOTONIC, &t); printf("%d\\n", s + (${extra})); }`;
const ONE_IN_FOUR = SUM_IN_C("t.tv_nsec / 1000 % 4 == 0");

test.skipIf(lacks("gcc"))("a failure that does not repeat is reported, with how often it fails", async () => {
  const { found } = await stressLoose({ "a.c": ONE_IN_FOUR }, { rounds: 300, shrinkTimeMs: 100 });
  expect(found).toMatchObject({ verdict: "WA", flaky: true, actual: `${Number(found.expected) + 1}\n` });
  expect(found.repeats.failures).toBeLessThan(found.repeats.runs);
});

test.each([
  [
    "both programs",
    { "a.js": "function main() {}", "brute.js": "" },
    /Neither .*a\.js nor .*brute\.js printed anything/,
  ],
  [
    "the generator",
    { "a.js": "console.log(0)", "brute.js": "console.log(0)", "gen.js": "" },
    /gen\.js, printed nothing/,
  ],
])("a search in which %s printed nothing is an error", async (_, files, message) => {
  await expect(stressLoose(files)).rejects.toThrow(message);
});

test("a clean search names the answer that never changed and the lines that never ran", async () => {
  const source = `${READ_NUMBERS}\nif (numbers.length < 99) {\n  console.log("NO");\n} else {\n  numbers.pop();\n  console.log("YES");\n}`;
  const result = await stressLoose({ "a.js": source, "brute.js": 'console.log("NO")' });
  expect(result.coverage.unreached).toEqual([
    { kind: "answer", message: expect.stringContaining('"NO" in every round') },
    { kind: "lines", message: expect.stringContaining("Lines 5–6 of a.js never ran") },
  ]);
});

test("a generator that always prints the same is pointed out", async () => {
  expect(kindsOf(await stressLoose({ "a.js": SUM, "gen.js": 'console.log("1\\n5")' }))).toEqual(["input"]);
});

test("a condition that keeps inputs small is named", async () => {
  const format = `${FORMAT}.require("a short list", ({ N }) => N < 9)`;
  const { coverage } = await stressSum(SUM, { rounds: 500 }, { "problems/sum/format.ts": format });
  expect(coverage).toMatchObject({ reachedMaximum: false, cases: 2 });
  expect(coverage.unreached[0]).toEqual({ kind: "maximum", message: expect.stringContaining('"a short list"') });
});

test("memory that only a real process feels is found", async () => {
  const source = `${SUM} if (numbers.length === 5) Buffer.alloc(150e6, 1);`;
  const { found } = await stressLoose({ "a.js": source }, { memoryLimitMiB: 128, shrinkTimeMs: 1 });
  expect(found).toMatchObject({ verdict: "MLE", input: expect.stringMatching(/^5\n/) });
});

test("a generator's input is shrunk within what its inputs have in common", async () => {
  const generator = `let s = +process.argv[2]; const next = (n) => (s = (s * 48271) % 2147483647) % n; const n = 6 + next(20);
    console.log(n + "\\n" + Array.from({ length: n }, () => 2 + next(8)).sort().join(" "));`;
  const { found } = await stressLoose({ "a.js": wrongIf("numbers.includes(7)"), "gen.js": generator }, { save: true });
  expect(found).toMatchObject({ input: "6\n2 2 2 2 2 7\n", shrinking: "complete", learntFrom: expect.any(Number) });
  expect(read(found.saved.file)).not.toBe(found.input);
});

test("a brute force that crashes on large inputs leaves them uncompared", async () => {
  const brute = `${SUM} if (numbers.length > 1500) throw new RangeError("too many");`;
  const { found, coverage } = await stressSum(SUM, { against: "b.js", rounds: 500 }, { "b.js": brute });
  expect([found, coverage.uncompared, coverage.unreached[0].kind]).toEqual([null, 1, "maximum"]);
});
