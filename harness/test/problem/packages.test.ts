import { createHash } from "node:crypto";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { receiveProblem } from "../../authoring/companion.js";
import { idFrom } from "../../authoring/import.js";
import { matches } from "../../compare/difference.js";
import { importProblem, initWorkspace, judge, listen, loadProblem, testWorkspace } from "../../index.js";
import { defaultComparison } from "../../problem/layouts/icpc/data.js";
import { casesOf, eventually, folderWith, READ_NUMBERS, read, SUM, tsjudge, within, write, zipOf } from "../helpers.js";

const ECHO_BELOW = (limit) => `${READ_NUMBERS} console.log(numbers[0] < ${limit} ? numbers[0] : 0);`;
const statuses = async (options) =>
  Object.fromEntries(
    (await testWorkspace(options)).solutions.map((result) => [
      path.basename(result.path),
      `${result.verdict} ${result.status}`,
    ]),
  );
const ICPC = {
  "problem.yaml": "name: Sum\nlimits:\r\n\ttime_limit: 2\r\n  memory: 512\r\n",
  ...casesOf({ "data/sample/1": 1, "data/secret/10": 2, "data/secret/2": 3 }),
  "submissions/accepted/good.js": SUM,
  "submissions/accepted/parts/main.js": 'require("./helper.js");',
  "submissions/accepted/parts/helper.js": SUM,
  "submissions/wrong_answer/low.js": ECHO_BELOW(3),
  "submissions/wrong_answer/lucky.js": SUM,
  "submissions/accepted/other.kt": "",
};
const ICPC_STATUSES = {
  "good.js": "AC passed",
  "main.js": "AC passed",
  "low.js": "WA passed",
  "lucky.js": "AC failed",
  "other.kt": "null skipped",
};

describe("an ICPC package", () => {
  test("is judged in its own order, with its submissions as expectations", async () => {
    const cwd = folderWith(ICPC);
    expect((await loadProblem(cwd)).cases.map((testCase) => testCase.name)).toEqual([
      "sample/1",
      "secret/10",
      "secret/2",
    ]);
    expect(await statuses({ cwd, problem: "." })).toEqual(ICPC_STATUSES);
  });

  test("is the same as a zip, and after import", async () => {
    const cwd = folderWith({ "My Sum.zip": zipOf(within("sum", ICPC)) });
    expect(await statuses({ cwd, problem: "My Sum.zip" })).toEqual(ICPC_STATUSES);
    initWorkspace(cwd);
    expect(await importProblem("My Sum.zip", { cwd })).toMatchObject({ id: "my-sum", cases: 3 });
    expect(await statuses({ cwd })).toEqual(ICPC_STATUSES);
    await expect(importProblem("My Sum.zip", { cwd })).rejects.toThrow(/exists already/);
  });

  test("gets a time limit from its accepted submissions where it states none", async () => {
    const slow = `while (process.cpuUsage().user + process.cpuUsage().system < 300000); ${SUM}`;
    const cwd = folderWith({
      "problem.yaml": "limits: { time_multiplier: 10, time_resolution: 2.5 }",
      ...casesOf({ "data/secret/1": 1 }),
      "submissions/accepted/a.js": slow,
    });
    expect((await loadProblem(cwd)).limits.timeMs).toBe(5000);
  });

  test.each([
    ["", "hello  WORLD", "Hello\nworld\n", true],
    ["", "1.0", "1", false],
    ["case_sensitive", "hello", "Hello", false],
    ["space_change_sensitive", "a b", "a b\n", false],
    ["space_change_sensitive", "A  b\n", "a  b\n", true],
    ["float_absolute_tolerance 0.1", "1001", "1000", false],
    ["float_relative_tolerance 0.1", "1001", "1000", true],
    ["float_relative_tolerance 0.1", "0.01", "0", false],
    ["float_tolerance 1e-3", "INF .5001", "inf 5e-1", true],
  ])("with the flags %j, %j against %j is %s", (flags, output, answer, same) => {
    expect(
      matches(
        Buffer.from(output),
        Buffer.from(answer),
        defaultComparison(flags.split(" ").filter(Boolean), expect.unreachable),
      ),
    ).toBe(same);
  });

  test("is scored by legacy testdata.yaml", async () => {
    const cwd = folderWith({
      "problem.yaml": "type: scoring\nlimits: { time_limit: 2 }",
      "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
      "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
      "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 40\ngrader_flags: min",
      "data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 20",
      ...casesOf({
        "data/sample/1": 1,
        "data/secret/a/1": 1,
        "data/secret/a/2": 2,
        "data/secret/b/1": 2,
        "data/secret/b/2": 9,
        "data/secret/b/3": 1,
      }),
      "submissions/partially_accepted/a.js": ECHO_BELOW(3),
    });
    expect((await testWorkspace({ cwd, problem: "." })).solutions).toMatchObject([
      { status: "passed", judgement: { score: 60, maxScore: 100 } },
    ]);
  });

  test("of 2025-09 has groups, a validator with scores, case files and submissions.yaml", async () => {
    const cwd = folderWith({
      "problem.yaml":
        "problem_format_version: 2025-09\ntype: scoring\nlimits: { time_limit: 2 }\nconstants: { half: 0.5 }",
      "output_validator/check.js": `const fs = require("fs"), [, answer, folder, share] = process.argv.slice(2), right = +fs.readFileSync(0, "utf8") === +fs.readFileSync(answer, "utf8");
        if (right && share) fs.writeFileSync(folder + "score_multiplier.txt", share);
        fs.writeFileSync(folder + "judgemessage.txt", right ? "" : "not equal"); process.exit(right ? 42 : 43);`,
      "data/secret/a/test_group.yaml": "max_score: 20",
      "data/secret/b/test_group.yaml":
        'max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/a\noutput_validator_args: ["{{half}}"]',
      "data/secret/b/1.files/extra.txt": "1",
      "data/secret/b/1.yaml": "args: [extra.txt]",
      ...casesOf({ "data/secret/a/1": 1, "data/secret/b/1": 2, "data/secret/b/2": 9 }),
      "submissions/rejected/a.js": `${READ_NUMBERS} console.log(process.argv[2] ? 1 + +require("fs").readFileSync(process.argv[2], "utf8") : 1);`,
      "submissions/rejected/b.js": "console.log(2)",
      "submissions/submissions.yaml":
        "rejected/*:\n  secret/a:\n    permitted: [AC]\nrejected/a.js:\n  score: 40\n  message: not equal",
    });
    expect((await testWorkspace({ cwd, problem: "." })).solutions).toMatchObject([
      { status: "passed" },
      { reason: expect.stringContaining("only AC may occur in secret/a"), judgement: { score: 0 } },
    ]);
  });

  test.each([
    [{ "problem.yaml": "type: submit-answer" }, /problem\.yaml:1:7: submit-answer problems are not supported/],
    [{ "problem.yaml": "type: scoring", "data/testdata.yaml": "grading: custom" }, /custom graders/],
    [{ "include/cpp/grader.cpp": "" }, /included in submissions is not supported/],
    [{ "problem.yaml": "validator_flags: float_tolerence 1" }, /"float_tolerence" is not a flag/],
    [{ "problem.yaml": "validation: custom" }, /needs an output validator/],
    [{ "problem.yaml": "limits:\n  memory: lots" }, /2:11: limits\.memory is "lots"/],
    [{ "problem.yaml": "name: [" }, /not valid YAML/],
  ])("with %j is refused by name", (files, message) =>
    expect(loadProblem(folderWith({ ...ICPC, ...files }))).rejects.toThrow(message),
  );
});

test.each([
  ["a path that escapes", zipOf({ "../evil": "x" }), /leads outside/],
  ["a link", zipOf({ link: ["/etc", { os: 3, attrs: 0o120777 << 16 }] }), /is a link/],
  ["no zip at all", "plain text", /cannot be read/],
  [
    "a stated size past the limit",
    ((zip) => zip.fill(0xf0, zip.lastIndexOf("PK\x01\x02") + 24, zip.lastIndexOf("PK\x01\x02") + 28))(
      zipOf({ a: "x".repeat(99) }),
    ),
    /expands to more than 2,048 MiB/,
  ],
])("a zip with %s is refused", (_, zip, message) =>
  expect(loadProblem("p.zip", { cwd: folderWith({ "p.zip": zip }) })).rejects.toThrow(message),
);

test("a Polygon package gives limits, tests, a stock checker, groups and tagged solutions", async () => {
  const xml = `<?xml version="1.0"?><problem><names><name language="english" value="A &amp; B"/></names>
    <judging input-file="" output-file=""><testset name="tests"><time-limit>1500</time-limit><memory-limit>134217728</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test sample="true" group="1" points="30"/><test group="2" points="35"/><test group="2" points="35"/></tests>
      <groups><group name="1" points-policy="complete-group"/><group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group></groups>
    </testset></judging><assets><checker name="std::rcmp4.cpp"><source path="files/check.cpp"/></checker>
    <solutions><solution tag="main"><source path="solutions/a.js"/></solution><solution tag="wrong-answer"><source path="solutions/b.js"/></solution></solutions></assets></problem>`;
  const tests = Object.fromEntries(
    [1, 2, 3].flatMap((n) => [
      [`tests/0${n}`, `1\r\n${n}\r\n`],
      [`tests/0${n}.a`, `${n}.00001\r\n`],
    ]),
  );
  const cwd = folderWith({ "problem.xml": xml, ...tests, "solutions/a.js": SUM, "solutions/b.js": ECHO_BELOW(3) });
  expect(await loadProblem(cwd)).toMatchObject({
    title: "A & B",
    limits: { timeMs: 1500, memoryMiB: 128 },
    cases: [{ name: "sample/01" }, {}, {}],
  });
  expect(await testWorkspace({ cwd, problem: "." })).toMatchObject({
    ok: true,
    solutions: [{ judgement: { score: 100 } }, { judgement: { score: 65 } }],
  });
  fs.rmSync(path.join(cwd, "tests/03.a"));
  await expect(loadProblem(cwd)).rejects.toThrow(/Download the full/);
});

test("oj's test/ folder and CPH's file are found with no flag, and can be imported", async () => {
  const cwd = folderWith({
    "abc/a.js": SUM,
    "abc/test/sample-1.in": "1\n5\n",
    "abc/test/sample-1.out": "5\n",
    "b.js": SUM,
  });
  const prob = `.cph/.b.js_${createHash("md5").update("/moved/b.js").digest("hex")}.prob`;
  write(cwd, {
    [prob]: JSON.stringify({ name: "B", timeLimit: 3000, tests: [{ id: 1, input: "1\r\n5", output: "6" }] }),
  });
  expect(await judge("abc/a.js", { cwd })).toMatchObject({ verdict: "AC", cases: [{ name: "sample-1" }] });
  expect(await judge("b.js", { cwd })).toMatchObject({ verdict: "WA", limits: { timeMs: 3000 } });
  initWorkspace(cwd);
  for (const source of ["abc/test", prob]) expect((await tsjudge(cwd, ["import", source])).exitCode).toBe(0);
  expect([read(cwd, "problems/abc/samples/1.ans"), read(cwd, "problems/b/samples/1.ans")]).toEqual(["5\n", "6"]);
});

test("listen makes problems from the extension's posts, and from nothing else", async () => {
  const cwd = folderWith();
  initWorkspace(cwd);
  const stop = new AbortController();
  const events = [];
  const listening = listen({ cwd, port: 0, signal: stop.signal, onEvent: (event) => events.push(event) });
  const { port } = await eventually(() => events[0]);
  const post = (body, headers = {}) =>
    new Promise((resolve, reject) => {
      const options = {
        host: "127.0.0.1",
        port,
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
      };
      http
        .request(options, (response) => resolve(response.resume().statusCode))
        .on("error", reject)
        .end(JSON.stringify(body));
    });
  const problem = {
    name: "../../A/B 합",
    url: "https://example.org/1",
    timeLimit: 1000,
    memoryLimit: 128,
    tests: [{ input: "7\n", output: "7\n" }],
  };
  try {
    expect(await post(problem, { origin: "https://example.org" })).toBe(403);
    expect(await post(problem, { "content-type": "text/plain" })).toBe(415);
    expect(await post(problem, { "content-length": "99000000" })).toBe(413);
    expect(await post({ name: 5 })).toBe(400);
    expect(await post(problem, { origin: "chrome-extension://abc" })).toBe(200);
    expect(await judge("solutions/a-b-합/solution.ts", { cwd })).toMatchObject({
      verdict: "AC",
      limits: { timeMs: 1000, memoryMiB: 128 },
    });
    write(cwd, { "solutions/a-b-합/solution.ts": "mine" });
    await post([problem, { ...problem, url: "https://example.org/2" }]);
  } finally {
    stop.abort();
    await listening;
  }
  expect(fs.readdirSync(path.join(cwd, "problems")).sort()).toEqual([".gitkeep", "a-b-합", "a-b-합-2"]);
  expect(read(cwd, "solutions/a-b-합/solution.ts")).toBe("mine");
});

test("a post meets the folder that its problem has, or starts from the template", async () => {
  const cwd = folderWith({
    "old/main.js": "// https://codeforces.com/problemset/problem/1/A\nconsole.log(7)",
    "_start.py": "mine",
  });
  const post = (name, url) =>
    receiveProblem(cwd, { name, url, tests: [{ input: "7\n", output: "7\n" }] }, path.join(cwd, "_start.py"));
  expect(await post("A", "https://codeforces.com/contest/1/problem/A")).toMatchObject({ isNew: false, added: 1 });
  expect((await judge("old/main.js", { cwd })).verdict).toBe("AC");
  await post("हिंदी", "https://codeforces.com/contest/1/problem/B");
  expect(read(cwd, "हिंदी/solution.py")).toBe("mine");
});

test("an id that is made from a title is one that Windows allows", () =>
  expect(["CON", "Com1", "Contest"].map(idFrom)).toEqual(["con-problem", "com1-problem", "contest"]));
