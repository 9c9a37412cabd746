// The less common parts of ICPC and Polygon packages, each of which changes a verdict or a score.

import { describe, expect, test } from "vitest";
import { parseComparison } from "../../compare/comparison.js";
import { matches } from "../../compare/difference.js";
import { judge, loadProblem, testWorkspace } from "../../index.js";
import { readIcpc } from "../../problem/layouts/icpc/read.js";
import { casesOf, folderWith, READ_NUMBERS, SUM } from "../helpers.js";

const MODERN = "problem_format_version: 2025-09\n";
const LIMITS = "limits: { time_limit: 2 }\n";
const packageWith = (files) =>
  folderWith({ "problem.yaml": LIMITS, ...casesOf({ "data/sample/1": 1, "data/secret/1": 5 }), "a.js": SUM, ...files });
const judged = (files, file = "a.js") => judge(file, { cwd: packageWith(files), problem: ".", all: true });
const validator = (body) =>
  `const fs = require("fs"), [input, answer, folder] = process.argv.slice(2), read = (file) => fs.readFileSync(file, "utf8").trim();\n${body}`;

async function tested(files) {
  const notices = [];
  const onNotice = (message) => notices.push(message);
  const { solutions } = await testWorkspace({ cwd: packageWith(files), problem: ".", onNotice });
  const statuses = Object.fromEntries(solutions.map(({ path, status }) => [path.replace(/.*\//, ""), status]));
  return { statuses, notices: notices.join("\n") };
}

describe("a multi-pass problem", () => {
  // Each pass is given the last one's output twice, until that passes 10.
  const doubling = (most) => ({
    "problem.yaml": `${MODERN}type: multi-pass\nlimits: { time_limit: 2, validation_passes: ${most} }`,
    "output_validator/check.js": validator(`const [, ...numbers] = read(input).split(/\\s+/), got = +read(0);
      if (got !== numbers.reduce((a, b) => +a + +b, 0)) process.exit(43);
      if (got < 10) fs.writeFileSync(folder + "nextpass.in", "2\\n" + got + " " + got + "\\n");
      process.exit(42);`),
    "first.js": `${READ_NUMBERS} console.log(numbers[0]);`,
  });

  test("runs until its validator asks for no more", async () =>
    expect(await judged(doubling(5))).toMatchObject({ verdict: "AC" }));

  test("names the pass that went wrong", async () =>
    expect((await judged(doubling(5), "first.js")).cases[0]).toMatchObject({
      verdict: "WA",
      message: expect.stringContaining("in pass 2"),
    }));

  test("is JE where the validator asks for too many", async () =>
    expect((await judged(doubling(2))).cases.map(({ verdict }) => verdict)).toEqual(["JE", "AC"]));
});

test("a validator is made by its build script and started by its run script", async () => {
  const files = {
    "problem.yaml": `${LIMITS}validation: custom`,
    "output_validators/v/build": "#!/bin/sh\necho 5 > wanted\n",
    "output_validators/v/run": '#!/bin/sh\n[ "$(cat)" = "$(cat "$(dirname "$0")/wanted")" ] && exit 42\nexit 43\n',
  };
  expect((await judged(files)).cases.map(({ verdict }) => verdict)).toEqual(["WA", "AC"]);
});

test("a validator has the limits that the package gives it", async () => {
  const files = {
    "problem.yaml": "validation: custom\nlimits: { time_limit: 2, validation_time: 90, validation_memory: 300 }",
    "output_validators/v/v.js": "",
  };
  expect((await loadProblem(packageWith(files))).checkerLimits).toEqual({ timeMs: 90_000, memoryMiB: 300 });
});

test("constants are put into validators and submissions", async () => {
  const { statuses } = await tested({
    "problem.yaml": `${MODERN}${LIMITS}constants: { n: { value: 7, word: seven } }`,
    "output_validator/v.js": validator('process.exit(read(0) === "{{n}} seven" ? 42 : 43);'),
    "submissions/accepted/right.js": 'console.log("7 {{n.word}}");',
    "submissions/wrong_answer/unknown.js": 'console.log("7 {{m}}");',
  });
  expect(statuses).toEqual({ "right.js": "passed", "unknown.js": "passed" });
});

test("use_for_time_limit picks the submissions and the cases that set the limit", async () => {
  const folder = packageWith({
    "problem.yaml": MODERN,
    "submissions/accepted/all.js": SUM,
    "submissions/accepted/none.js": SUM,
    "submissions/slow/some.js": SUM,
    "submissions/submissions.yaml":
      "accepted/none.js: { use_for_time_limit: false }\nslow: { sample: { use_for_time_limit: lower } }",
  });
  const { derivedTimeLimit } = readIcpc(folder);
  expect(derivedTimeLimit.from.map(({ timedCases }) => timedCases)).toEqual([["sample/1", "secret/1"], ["sample/1"]]);
});

describe("a legacy score", () => {
  const scored = (range) => ({
    "problem.yaml": `${LIMITS}type: scoring\nvalidation: custom score`,
    "data/testdata.yaml": range,
    "output_validators/v/v.js": validator(
      'fs.writeFileSync(folder + "score.txt", "" + 30 * read(0)); process.exit(42);',
    ),
  });

  test("with no range has no maximum", async () => {
    const { verdict, score, maxScore } = await judged(scored(""));
    expect([verdict, score, maxScore]).toEqual(["AC", 180, undefined]);
  });

  test("outside its range is JE", async () =>
    expect(await judged(scored("range: 0 100"))).toMatchObject({ verdict: "JE" }));
});

test("DOMjudge's folders and comments are expectations, and Python 2 is skipped", async () => {
  const { statuses } = await tested({
    "submissions/compiler_error/broken.js": "(",
    "submissions/no_output/silent.js": "",
    "submissions/output_limit/fine.js": SUM,
    "submissions/accepted/either.js": "// @EXPECTED_RESULTS@: RUN-ERROR, WRONG-ANSWER\nnull.x;",
    "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 1",
    "submissions/other/unknown.js": SUM,
  });
  expect(statuses).toEqual({
    "broken.js": "passed",
    "silent.js": "passed",
    "fine.js": "failed",
    "either.js": "passed",
    "old.py": "skipped",
    "unknown.js": "skipped",
  });
});

test("ignored keys and patterns that match nothing are named", async () => {
  const { notices, statuses } = await tested({
    "problem.yaml": `${MODERN}languages: [cpp]\nlimits: { time_limit: 2, code: 5 }`,
    "submissions/accepted/a.js": SUM,
    "submissions/submissions.yaml": "acepted/*: { score: 1 }\naccepted/a.js: { secret/nine: { required: [WA] } }",
  });
  expect(statuses).toEqual({ "a.js": "passed" });
  for (const words of ["ignored: languages, limits.code", '"acepted/*" matches no', '"secret/nine" matches no'])
    expect(notices).toContain(words);
});

test.each([
  ["true", 20],
  ["false", 40],
])("Polygon's points from a checker, with percent %s, give %i", async (flag, score) => {
  const cwd = folderWith({
    "problem.xml": `<problem><judging treat-points-from-checker-as-percent="${flag}"><testset name="tests">
      <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><input-path-pattern>tests/%d</input-path-pattern>
      <answer-path-pattern>tests/%d.a</answer-path-pattern><tests><test points="50"/></tests></testset></judging>
      <assets><checker><source path="check.js"/></checker></assets></problem>`,
    "tests/1": "1\n1\n",
    "tests/1.a": "1\n",
    "check.js": 'console.error("points 40"); process.exit(7);',
    "a.js": SUM,
  });
  expect(await judge("a.js", { cwd, problem: "." })).toMatchObject({ score });
});

test.each([
  ["wcmp", "\uFEFFa b", true],
  ["wcmp", "a\fb", false],
  ["tokens", "a\fb", true],
])("%s given %j for two words is %s", (name, output, same) =>
  expect(matches(Buffer.from(output), Buffer.from("a b\n"), parseComparison(name, "compare"))).toBe(same),
);
