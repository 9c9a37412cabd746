import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { judge, shrink, stress } from "../../index.js";
import { withSession } from "../../session/session.js";
import {
  folderWith,
  lacks,
  READ_NUMBERS,
  ROOT,
  read,
  SUM,
  tsjudge,
  tsjudgeJson,
  workspaceWith,
  write,
} from "../helpers.js";
import { GENERATOR, stressSum, withFormat } from "../search/sum-problem.js";

test.each([
  ["acm-hotel/floor-zero.ts", { input: "1\n1 1 1\n", expected: "101\n" }],
  ["acm-hotel/half-mended.ts", { input: "1\n2 1 2\n", expected: "201\n", actual: "101\n" }],
  ["ants/pass-through.ts", { input: expect.stringMatching(/^2 [34]\n/) }],
  ["ants/string-sort.ts", { input: expect.stringMatching(/^2 11\n/) }],
])("%s shrinks to its smallest failure, whatever --jobs is", async (name, found) => {
  const [single, three] = await Promise.all(
    [1, 3].map((jobs) => stress(`solutions/${name}`, { cwd: ROOT, seed: 7, jobs, timeMs: 60_000 })),
  );
  expect(single.found).toMatchObject({ verdict: "WA", shrinking: "complete", ...found });
  expect([three.found.input, three.rounds]).toEqual([single.found.input, single.rounds]);
});

test("a counterexample is saved once, and is judged from then on", async () => {
  const cwd = workspaceWith("acm-hotel");
  const file = "solutions/acm-hotel/half-mended.ts";
  expect(await tsjudge(cwd, ["stress", file])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^seed \d+[\s\S]*2 1 2[\s\S]*Saved as cases\/acm-hotel\//),
  });
  expect(await tsjudgeJson(cwd, ["stress", file])).toMatchObject({ version: 1, found: { saved: { isNew: false } } });
  expect(fs.readdirSync(path.join(cwd, "cases/acm-hotel"))).toHaveLength(2);
  expect((await judge(file, { cwd })).cases.at(-1)).toMatchObject({
    verdict: "WA",
    name: expect.stringMatching(/^cases\/stress-/),
  });
});

test("a clean run says what it covered, and spares a slow brute force", async () => {
  const brute = `${SUM}for (const end = Date.now() + (numbers.length > 50 ? 400 : 0); Date.now() < end; );`;
  const { found, rounds, coverage } = await stressSum(SUM, { rounds: 2500 }, { "solutions/sum/brute.js": brute });
  expect([found, rounds, coverage.reachedMaximum]).toEqual([null, 2500, true]);
  expect(
    Object.keys(coverage.oracles)
      .map((file) => path.basename(file))
      .sort(),
  ).toEqual(["brute.js", "reference.js"]);
  expect(coverage.spotChecks).toBeGreaterThan(0);
});

test.each([
  [
    "an overflow",
    `${READ_NUMBERS} console.log(numbers.reduce((a, b) => (a + b) | 0));`,
    { verdict: "WA", input: expect.stringMatching(/^3\n/) },
  ],
  [
    "a crash",
    `${SUM} if (numbers.includes(3)) null.x; if (numbers[0] === 0) BigInt(0.5);`,
    { verdict: "RE", stderr: expect.stringMatching(/Error/) },
  ],
  ["a hang", `${SUM} while (numbers.includes(2));`, { verdict: "TLE", input: "1\n2\n" }],
])("%s is a finding", async (_, source, found) => {
  expect((await stressSum(source, { timeLimitMs: 600 })).found).toMatchObject(found);
});

test("shrinking keeps to the same kind of failure", async () => {
  const cwd = withFormat({
    "solutions/sum/a.js": `${SUM} if (numbers.length > 2) null.x; else BigInt(0.5);`,
    "big.in": "5\r\n9 8 7 6 5",
  });
  expect((await shrink("solutions/sum/a.js", "big.in", { cwd })).found).toMatchObject({
    input: "3\n0 0 0\n",
    stderr: expect.stringContaining("TypeError"),
  });
  expect((await shrink("solutions/sum/good.js", "big.in", { cwd })).found).toBeNull();
  write(cwd, { "big.in": "5\n1\n" });
  await expect(shrink("solutions/sum/a.js", "big.in", { cwd })).rejects.toThrow(/big\.in: line 2/);
});

test("an interrupted shrink keeps its best", async () => {
  const cwd = withFormat({ "solutions/sum/a.js": "console.log(-1)", "big.in": `512\n${"1 ".repeat(511)}1\n` });
  const stop = new AbortController();
  const { found } = await shrink("solutions/sum/a.js", "big.in", {
    cwd,
    signal: stop.signal,
    onEvent: ({ tried }) => tried === 2 && stop.abort(),
  });
  expect(found).toMatchObject({ shrinking: "stopped", input: expect.stringMatching(/^128\n/) });
});

test("run suggests shrinking a large failing case, and that works", async () => {
  const cwd = workspaceWith("ants");
  const large = `tests/${fs.readdirSync(path.join(cwd, "problems/ants/tests")).find((name) => name.endsWith("-mixed.in"))}`;
  write(cwd, {
    "solutions/ants/a.ts": `${read(cwd, "solutions/ants/reference.ts")}if (ants.length > 100) console.log(0);`,
  });
  const { stdout } = await tsjudge(cwd, ["run", "solutions/ants/a.ts"]);
  expect(stdout).toContain(`tsjudge shrink solutions/ants/a.ts problems/ants/${large}`);
  const { found } = await tsjudgeJson(cwd, [
    "shrink",
    "solutions/ants/string-sort.ts",
    `problems/ants/${large.replace(/\d+-mixed/, (name) => `${Number.parseInt(name, 10) + 2}-max-random`)}`,
  ]);
  expect(found.originalBytes).toBeGreaterThan(1e6);
  expect(Number.parseInt(found.input, 10)).toBeLessThanOrEqual(3);
});

test("a warm result that a real process contradicts ends warm mode", async () => {
  const notices = [];
  // It passes the problem's cases, and is wrong on all else unless its stack shows the warm engine.
  const passes = `/^(1,2,3|5,-7)$/.test(numbers) || /warm-engine/.test(new Error().stack)`;
  const source = `${READ_NUMBERS} console.log(${passes} ? numbers.reduce((a, b) => a + b) : 0.5);`;
  const { found } = await stressSum(source, { rounds: 50, shrinkTimeMs: 1, onNotice: (text) => notices.push(text) });
  expect(found).toMatchObject({ verdict: "WA", actual: "0.5\n" });
  expect(notices).toEqual([expect.stringContaining("a real process gave another result")]);
});

test("with a generator and no format, an empty folder is enough", async () => {
  const cwd = folderWith({
    "a.js": `${READ_NUMBERS} console.log(numbers.reduce((a, b) => a + (b % 9), 0));`,
    "b.js": SUM,
    "gen.ts": GENERATOR,
  });
  const { stdout, exitCode } = await tsjudge(cwd, [
    "stress",
    "a.js",
    "--against",
    "b.js",
    "--gen",
    "gen.ts",
    "--seed",
    "2",
  ]);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/input\n {2}1\n {2}9\n/)]);
  expect((await judge("a.js", { cwd, problem: "cases" })).verdict).toBe("WA");
});

test.each([
  ["generator", { "gen.js": "process.exit(1)" }],
  ["oracle", { "b.js": "null.x" }],
])("a failing %s is JE", async (role, files) => {
  const cwd = folderWith({ "a.js": SUM, "b.js": SUM, "gen.js": GENERATOR, ...files });
  expect(await tsjudgeJson(cwd, ["stress", "a.js", "--against", "b.js", "--gen", "gen.js"])).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining(`The ${role}`),
  });
});

test("as many jobs as a large machine has draw no warning from Node", async () => {
  const cwd = withFormat({ "solutions/sum/a.js": SUM });
  const args = ["stress", "solutions/sum/a.js", "--no-warm", "-j", "12", "--rounds", "24"];
  expect(await tsjudgeJson(cwd, args)).toMatchObject({ rounds: 24, found: null, said: "" });
});

test("a solution is never its own oracle", async () => {
  await expect(stress("solutions/sum/reference.js", { cwd: withFormat() })).rejects.toThrow(/no other solution/);
});

test.skipIf(lacks("gcc"))("other languages go through real processes", async () => {
  const cwd = withFormat({
    "solutions/sum/a.c":
      '#include <stdio.h>\nint main() { int n, x; long s = 0; scanf("%d", &n); while (n--) scanf("%d", &x), s += x > 0 ? x : 0; printf("%ld", s); }',
  });
  expect((await stress("solutions/sum/a.c", { cwd, seed: 1 })).found.input).toBe("1\n-1\n");
});

test.each(["series", "dialogue"])("a cancelled run does not spoil its slot's next %s", async (kind) => {
  const script = (text) => ({
    program: { id: text, language: "sh", command: ["/bin/sh", "-c", text], env: {}, reads: [] },
    limits: { cpuMs: 5000, wallMs: 20_000, memoryBytes: 1 << 28, outputBytes: 1000 },
    role: "trusted",
  });
  await withSession({ jobs: 1 }, async ({ executor }) => {
    const stop = new AbortController();
    const cancelled = (slot) => {
      const run = slot.run(script("exec sleep 10"));
      stop.abort();
      return run;
    };
    await expect(executor.withSlot(cancelled, { signal: stop.signal })).rejects.toThrow(/abort/);
    const [first] = await executor.withSlot(async (slot) =>
      kind === "series"
        ? slot.runSeries(script("read n; exit $n"), [{ input: "7\n" }, { input: "8\n" }])
        : (await slot.converse(script("read n; exit $n"), script("echo 7"))).sides,
    );
    expect(first.ending).toEqual({ kind: "exited", status: 7 });
  });
});

test.skipIf(lacks("gcc"))("a series of real runs ends after one that fails or leaves a file", async () => {
  const cwd = folderWith({
    "a.c": `#include <stdio.h>
      int main(int n, char **word) {
        int c = getchar();
        printf("%c %s %d", c, word[n - 1], fopen("left", "r") != NULL);
        if (c == 'w') fopen("left", "w");
        return c == 'x';
      }`,
  });
  await withSession({ cwd, jobs: 1 }, async ({ builder, executor }) => {
    const { program } = await builder.build(`${cwd}/a.c`);
    const limits = { cpuMs: 5000, wallMs: 20_000, memoryBytes: 1 << 28, outputBytes: 1000 };
    const jobs = [..."abwcdxe"].map((input, at) => ({ input, args: [`${at}`] }));
    const outputs = [];
    while (outputs.length < jobs.length) {
      const runs = await executor.withSlot((slot) => slot.runSeries({ program, limits }, jobs.slice(outputs.length)));
      expect(runs.slice(0, -1).filter(({ ending }) => ending.status !== 0)).toEqual([]);
      outputs.push(...runs.map(({ output }) => read(output)));
    }
    expect(outputs).toEqual(jobs.map(({ input }, at) => `${input} ${at} 0`));
  });
});
