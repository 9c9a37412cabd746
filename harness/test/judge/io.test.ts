import { describe, expect, test } from "vitest";
import { parseComparison } from "../../compare/comparison.js";
import { matches } from "../../compare/difference.js";
import { judge, stress } from "../../index.js";
import { casesOf, folderWith, lacks, READ_NUMBERS, ROOT, SUM_CASE } from "../helpers.js";

const judgeIn = (files, source, options) =>
  judge("a.js", { cwd: folderWith({ ...SUM_CASE, ...files, "a.js": source }), problem: ".", ...options });
const checkerOf = (body) => ({
  "checker.ts": `import { checker, partial, wrong } from "tsjudge";\nexport default checker(({ input, output, answer }) => { ${body} });`,
});
const settings = (value) => ({ "problem.json": JSON.stringify(value) });
const FS =
  'const fs = require("fs"), text = (file) => fs.readFileSync(file, "utf8").trim(), args = process.argv.slice(2);';

describe("checker.ts", () => {
  const near = checkerOf(
    'const off = Math.abs(output.int(0, 99, "the sum") - answer.int()); if (off > 2) wrong("too far"); if (off > 1) partial(0.5);',
  );
  test.concurrent.each([
    ["7", { verdict: "AC" }],
    ["8", { verdict: "WA", credit: 0.5 }],
    ["9", { verdict: "WA", message: "too far" }],
    ["six", { verdict: "WA", message: 'expected the sum, found "six"' }],
    ["100", { verdict: "WA", message: 'the sum is "100", above 99' }],
    ["", { verdict: "WA", message: "expected the sum, found the end of the output" }],
    ["6 6", { verdict: "WA", message: 'expected the end of the output, found "6"' }],
  ])("on %j", async (output, result) => {
    const judgement = await judgeIn(near, `console.log("${output}")`);
    expect(judgement.cases[0]).toMatchObject(result);
    expect(judgement.score).toBe(100 * (result.credit ?? Number(result.verdict === "AC")));
  });

  test.concurrent.each([
    ["throws", checkerOf("null.x"), /checker\.ts:2:\d+/],
    ["misreads the answer", checkerOf("answer.int(7, 9)"), /^(?![\s\S]*kit\.cjs)[\s\S]*In the answer/],
    ["returns something else", checkerOf('return "WA"'), /must return nothing or a boolean/],
    ["never gives a verdict", { "checker.ts": "" }, /gave no verdict/],
    ["does not compile", { "checker.ts": "(" }, /does not compile/],
    ["hangs", checkerOf("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000)"), /was stopped/],
  ])("one that %s is JE", async (_, files, message) => {
    const { verdict, score, ...result } = await judgeIn(files, "console.log(6)");
    expect([verdict, score, result.message ?? result.cases[0].message]).toEqual([
      "JE",
      undefined,
      expect.stringMatching(message),
    ]);
  });

  test("stress uses it, so another right answer is no counterexample", async () => {
    expect((await stress("solutions/gift-pair/brute.ts", { cwd: ROOT, rounds: 300, seed: 1 })).found).toBeNull();
    expect((await stress("solutions/gift-pair/same-gift.ts", { cwd: ROOT, seed: 1 })).found).toMatchObject({
      input: "2 2\n1 1\n",
      message: "gift 1 is chosen twice",
    });
  });
});

describe("checkers of other conventions", () => {
  const sources = {
    testlib: `${FS} const out = text(args[1]); if (out === "3") console.error("points 0.25"), process.exit(7); process.exit(out === "fail" ? 3 : out === text(args[2]) + "!" ? 0 : 1);`,
    icpc: `${FS} const out = text(0); fs.writeFileSync(args[2] + "judgemessage.txt", args[3]); process.exit(out === "fail" ? 0 : out === text(args[1]) + "!" ? 42 : 43);`,
    boj: `${FS} const out = text(args[2]); if (out === "fail") null.x; require("assert").equal(out, text(args[1]) + "!");`,
  };
  const check = async (protocol, output) =>
    (
      await judgeIn(
        { "check.js": sources[protocol], ...settings({ checker: { file: "check.js", protocol, args: ["hello"] } }) },
        `console.log("${output}")`,
      )
    ).cases[0];

  test.concurrent.each(Object.keys(sources))("%s", async (protocol) => {
    expect(
      (await Promise.all(["6!", "6", "fail"].map((output) => check(protocol, output)))).map((result) => result.verdict),
    ).toEqual(["AC", "WA", "JE"]);
  });

  test("their messages and points arrive", async () => {
    expect((await check("icpc", "6")).message).toBe("hello");
    expect((await check("testlib", "3")).credit).toBe(0.25);
  });

  test("one whose convention is unknown is refused", () =>
    expect(judgeIn({ "checker.py": "" }, "")).rejects.toThrow(/cannot tell how to call/));

  test.each([
    ["lcmp", "a  b\nc\n\n", "a b\nc", true],
    ["lcmp", "a\nb c", "a b\nc", false],
    ["lcmp", "a\n\nb", "a\nb", false],
    ["fcmp", "a\r\nb", "a\nb\n", true],
    ["fcmp", "a \n", "a\n", false],
    ["ncmp", "+1", "1", false],
    ["uncmp", "2 1 1", "1 2 1", true],
    ["uncmp", "2 2 1", "1 2 1", false],
    ["uncmp", "1 2", "1 2 1", false],
    ["yesno", "yEs", "YES", true],
    ["rcmp4", "1.0001", "1", true],
    ["rcmp6", "1.0001", "1", false],
  ])("the stock %s on %j against %j", (name, output, answer, same) => {
    expect(matches(Buffer.from(output), Buffer.from(answer), parseComparison(name, ""))).toBe(same);
  });
});

for (const runner of ["launcher", "portable"]) {
  describe.skipIf(runner === "launcher" && lacks("cc"))(`an interactor, with the ${runner} runner`, () => {
    const interactorOf = (body) => ({
      "interactor.ts": `import { interactor, wrong } from "tsjudge"; export default interactor(({ input, solution }) => { ${body} });`,
    });
    const doubling = interactorOf(
      'const n = input.int(); solution.send(n); if (solution.int() !== 2 * n) wrong("not double"); solution.send("done");',
    );
    const HEAR =
      'const fs = require("fs"), pipe = fs.openSync("/dev/stdin"), hear = (b = Buffer.alloc(99)) => b.toString("utf8", 0, fs.readSync(pipe, b));';

    test.concurrent.each([
      ["a right solution", "console.log(2 * hear()); hear();", { verdict: "AC" }],
      ["a wrong one that then spins", "hear(); console.log(1); for (;;);", { verdict: "WA", transcript: "< 3\n> 1\n" }],
      ["a wrong one that then crashes", "hear(); console.log(1); hear(); null.x;", { verdict: "WA" }],
      ["one that crashes first", "hear(); null.x;", { verdict: "RE" }],
      ["one that crashes after it was accepted", "console.log(2 * hear()); hear(); hear(); null.x;", { verdict: "RE" }],
      ["one that ends early", "", { verdict: "WA", message: expect.stringContaining("the end of the output") }],
      ["a deadlock", "hear(); hear();", { verdict: "TLE", message: expect.stringContaining("flush") }],
    ])("%s", async (name, source, result) => {
      expect(
        (await judgeIn(doubling, HEAR + source, { runner, timeLimitMs: name === "a deadlock" ? 500 : 5000 })).cases[0],
      ).toMatchObject(result);
    });

    test.concurrent("one that throws is JE", async () => {
      expect((await judgeIn(interactorOf("null.x"), `${HEAR} hear(); null.x;`, { runner })).verdict).toBe("JE");
    });
  });
}

test("a testlib interactor leaves the last word to the checker", async () => {
  const files = {
    "talk.js": `${FS} fs.writeFileSync(args[1], text(0));`,
    "check.js": `${FS} process.exit(text(args[1]) === text(args[2]) ? 0 : 1);`,
    ...settings({
      interactor: { file: "talk.js", protocol: "testlib" },
      checker: { file: "check.js", protocol: "testlib" },
    }),
  };
  expect(await Promise.all([6, 7].map(async (n) => (await judgeIn(files, `console.log(${n})`)).verdict))).toEqual([
    "AC",
    "WA",
  ]);
});

test("groups score all or nothing, by sum and by minimum, and can depend on each other", async () => {
  const groups = [
    { name: "a", points: 10 },
    { name: "b", points: 20, scoring: "sum" },
    { name: "c", points: 30, scoring: "min" },
    { name: "d", points: 40, dependsOn: ["a"] },
  ];
  const cwd = folderWith({
    ...casesOf({
      "tests/a/1": 1,
      "tests/a/2": 2,
      "tests/b/1": 3,
      "tests/b/2": 2,
      "tests/c/1": 4,
      "tests/c/2": 5,
      "tests/d/1": 6,
    }),
    ...settings({ groups }),
    ...checkerOf("const n = output.int(); if (n === 2) wrong('two'); if (n === 5) partial(0.5);"),
    "a.js": `${READ_NUMBERS} console.log(numbers[0])`,
  });
  const result = await judge("a.js", { cwd, problem: ".", all: true });
  expect(result).toMatchObject({
    score: 25,
    maxScore: 100,
    groups: [{ score: 0 }, { score: 10 }, { score: 15 }, { score: 0, verdict: "AC", unmet: "a" }],
  });
  expect((await judge("a.js", { cwd, problem: "." })).score).toBeUndefined();
});

test.concurrent.each([
  ['fs.writeFileSync("out.txt", `${text("in.txt").length - 1}`)', "AC"],
  ["console.log(6)", "WA"],
  ['try { fs.symlinkSync(ANSWER, "out.txt"); } catch {}', "WA"],
])("with named files, %s is %s", async (source, verdict) => {
  const cwd = folderWith({ ...SUM_CASE, ...settings({ inputFile: "in.txt", outputFile: "out.txt" }) });
  const file = `${folderWith({ "a.js": `${FS} const ANSWER = ${JSON.stringify(`${cwd}/1.ans`)}; ${source}` })}/a.js`;
  expect((await judge(file, { problem: cwd, sandbox: false })).verdict).toBe(verdict);
});
