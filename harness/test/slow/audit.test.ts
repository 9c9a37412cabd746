import fs from "node:fs";
import { expect, test } from "vitest";
import { adviseOnLimit } from "../../audit/margin.js";
import { mutationsOf } from "../../audit/mutations.js";
import { audit, judge } from "../../index.js";
import { casesOf, folderWith, SUM, tsjudge, within, workspaceWith } from "../helpers.js";

test.each([
  ["for (let i = 0; i < n; i++) f();", "for (let i = 0; i <= n; i++) f();"],
  ["x = a[i + 1];", "x = a[i + 2];"],
  ["x = Math.min(a, b);", "x = Math.max(a, b);"],
  ["x = Math.floor(a);", "x = Math.ceil(a);"],
  ["a.sort((p, q) => p - q);", "a.sort();"],
  ["sum += BigInt(x);", "sum = BigInt(Number(sum) + Number(BigInt(x)));"],
  ["while (t--) { seen.clear(); }", "while (t--) { ; }"],
  ["for (;;) { const seen = new Set(); }", "for (;;) { const seen = (require.kept_seen ??= new Set()); }"],
])("%s can become %s", (source, mutated) => {
  expect(mutationsOf("a.ts", source).map(({ change }) => change.after)).toContain(mutated);
});

test("comments, strings and types are left alone", () => {
  expect(mutationsOf("a.ts", '// a < b\nconst s: Array<1 | 2> = "a < b + 1";')).toEqual([]);
});

test("on the samples alone it exposes mutants, and --fix closes the holes for both wrong formulas", async () => {
  const cwd = workspaceWith("acm-hotel");
  const wrong = ["floor-zero.ts", "half-mended.ts"];
  // Out of the audit's sight, so that it is the mutants that lead to the cases.
  for (const name of fs.readdirSync(`${cwd}/solutions/acm-hotel`))
    if (!/^(reference|brute)\.ts$/.test(name)) fs.renameSync(`${cwd}/solutions/acm-hotel/${name}`, `${cwd}/${name}`);
  const first = await tsjudge(cwd, ["audit", "acm-hotel", "--samples-only", "--seed", "1", "--fix"]);
  expect([first.exitCode, first.stdout]).toEqual([
    1,
    expect.stringMatching(/reference\.ts:\d+, [\s\S]*\n {2}- .*\n {2}\+ [\s\S]*H: its maximum is 99/),
  ]);
  expect(fs.readdirSync(`${cwd}/cases/acm-hotel`).length).toBeLessThanOrEqual(12);
  for (const name of wrong) expect((await judge(name, { cwd, problem: "cases/acm-hotel" })).verdict).toBe("WA");
  expect(await audit("acm-hotel", { cwd, samplesOnly: true, seed: 2 })).toMatchObject({
    ok: true,
    mutants: { exposed: 0, unexamined: 0 },
  });
});

test("it reports duplicates, fragile catches, a wrong solution that passes, and a lax checker", async () => {
  const cwd = folderWith({
    ...within("problems/sum", {
      ...casesOf({ "tests/a": 1, "tests/b": 1, "tests/c": 2 }),
      "format.ts":
        'import { format, int } from "tsjudge"; export default format().line({ N: int(1, 1) }).row("A", "N", int(1, 5));',
      "checker.ts":
        'import { checker } from "tsjudge"; export default checker(({ output, answer }) => !output.peek() || output.int() === answer.int());',
    }),
    "solutions/sum/reference.js": 'console.log(require("fs").readFileSync(0, "utf8").split("\\n").at(-2));',
    "solutions/sum/one.js": "// @expect WA\nconsole.log(1)",
    "solutions/sum/lucky.js": `// @expect WA\n${SUM.replace("a + b", "a + (b % 3)")}`,
  });
  expect(await audit("sum", { cwd, seed: 1 })).toMatchObject({
    ok: false,
    exposures: [{ solution: expect.stringContaining("lucky.js"), input: "1\n3\n" }],
    duplicates: [["tests/a", "tests/b"]],
    fragile: [{ solution: expect.stringContaining("one.js"), case: "tests/c" }],
    unreachedBounds: [{ field: "A", bound: "maximum", limit: "5", nearest: "2" }],
    checkerAccepts: [{ output: "empty" }],
  });
  expect(await audit("sum", { cwd, timeMs: 1 })).toMatchObject({
    cutShort: true,
    mutants: { killed: 0 },
    unexamined: expect.arrayContaining([{ solution: expect.stringContaining("one.js") }]),
  });
  expect((await tsjudge(cwd, ["audit", "sum", "--time", "1ms"])).stdout).toMatch(/! .* 0 undecided[^!]* unexamined/);
});

test("--fix names, and does not claim to save, an input that is among the user's cases already", async () => {
  const cwd = folderWith({
    ...within("problems/sum", {
      ...casesOf({ "samples/1": 1 }),
      "format.ts":
        'import { format, int } from "tsjudge"; export default format().line({ N: int(1, 1) }).row("A", "N", int(1, 2));',
    }),
    ...within("cases/sum", casesOf({ mine: 2 })),
    "solutions/sum/reference.js": 'console.log(require("fs").readFileSync(0, "utf8").split("\\n").at(-2));',
    "solutions/sum/one.js": "// @expect WA\nconsole.log(1)",
  });
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  expect((await audit("sum", { cwd, samplesOnly: true, fix: true, seed: 1, onNotice })).saved).toEqual([]);
  expect(notices).toContainEqual(expect.stringContaining("mine.in already holds"));
});

test.each([
  [100, 5000, 1000],
  [700, 5000, 1500],
  [100, 1200, 750],
  [700, 1200, undefined],
])("under 1 s, with runs of %i and %i ms, the suggested limit is %s", (right, slow, suggestedMs) => {
  expect(
    adviseOnLimit({ limitMs: 1000, slowestAccepted: { ms: right }, fastestTooSlow: { ms: slow } }).suggestedMs,
  ).toBe(suggestedMs);
});

test.each(["WA", "TLE"])("a solution that expects %s and passes every case fails the audit", async (verdict) => {
  const cwd = folderWith({
    ...within("problems/sum", casesOf({ "samples/1": 6 })),
    "solutions/sum/reference.js": 'console.log("6")',
    "solutions/sum/lucky.js": `// @expect ${verdict}\n${SUM}`,
  });
  expect(await audit("sum", { cwd })).toMatchObject({
    ok: false,
    uncaught: [{ solution: expect.stringContaining("lucky.js") }],
  });
});

test("a mutant that fails only in the warm engine is not killed", async () => {
  // A Buffer is a Uint8Array in Node, but not of the warm engine's own context.
  const readers = ["true", "bytes instanceof Uint8Array"].map(
    (holds) =>
      `const bytes = require("fs").readFileSync(0); module.exports = ${holds} ? +String(bytes).split("\\n")[1] : NaN;`,
  );
  const [plain, differing] = await Promise.all(
    readers.map((reader) => {
      const cwd = folderWith({
        ...within("problems/sum", casesOf({ "samples/1": 3 })),
        "solutions/sum/_read.js": reader,
        "solutions/sum/reference.js": 'console.log(Math.abs(require("./_read.js")));',
      });
      return audit("sum", { cwd, seed: 1, jobs: 1 });
    }),
  );
  expect(plain.mutants).toMatchObject({ killed: 1, undecided: 1 });
  expect(differing.mutants).toEqual(plain.mutants);
});

test("wrong solutions are examined before the mutants, so that a lack of time does not hide one", async () => {
  const cwd = folderWith({
    ...within("problems/sum", casesOf({ "samples/1": 6 })),
    ...within("solutions/sum", { "reference.js": "console.log(6)", "lucky.js": `// @expect WA\n${SUM}` }),
  });
  const steps = [];
  await audit("sum", { cwd, onEvent: ({ step, total }) => total > 0 && steps.push(step) });
  expect([...new Set(steps)]).toEqual(["solutions", "wrong solutions", "mutants"]);
});
