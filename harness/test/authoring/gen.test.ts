import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { generate, judge, validate } from "../../index.js";
import { folderWith, READ_NUMBERS, ROOT, read, SUM, sumWorkspace, tsjudge, tsjudgeJson, write } from "../helpers.js";

const formatWith = (plan) => `import { format, int } from "tsjudge";
export default format().line({ N: int(1, 3000) }).row("A", "N", int(-1000, 1000)).withoutDefaultCases()${plan};`;
const PLAN = '.case("tiny", { size: 3 }).case("big", {})';
const setUp = (plan = PLAN, files = {}) =>
  sumWorkspace({ "problems/sum/format.ts": formatWith(plan), "solutions/sum/reference.js": SUM, ...files });
const testsIn = (cwd) => fs.readdirSync(path.join(cwd, "problems/sum/tests")).sort();

test("init and new give a problem that works at once, with types for an editor", async () => {
  const cwd = folderWith();
  await tsjudge(cwd, ["init"]);
  expect((await tsjudge(cwd, ["new", "first"])).exitCode).toBe(0);
  expect(await tsjudgeJson(cwd, ["test", "--samples-only"])).toMatchObject({ ok: true, said: "" });
  expect((await tsjudge(cwd, ["new", "first"])).stderr).toContain("exists already");
  expect(read(cwd, "tsconfig.json")).not.toContain(ROOT);
  write(cwd, {
    "types.ts": `import { bigint, format, type InputOf, int, oneOf } from "tsjudge";
      export type { expectVerdict } from "tsjudge/vitest";
      const f = format().line({ N: int(1, 9) }).tree("edges", "N", { weight: bigint(1n, 9n) }).lines("Q", "N", oneOf({ 1: { x: int(1, 2) }, pop: {} }));
      export const input: InputOf<typeof f> = { N: 2, edges: [{ u: 1, v: 2, w: 3n }], Q: [{ kind: "1", x: 1 }, { kind: "pop" }] };
      // @ts-expect-error there is no such count
      f.row("A", "M", int(1, 2));
      // @ts-expect-error a weight is a bigint
      f.require("", ({ edges }) => edges[0]!.w === 3);`,
  });
  expect(
    (await execa(process.execPath, [path.join(ROOT, "node_modules/typescript/lib/tsc.js")], { cwd, reject: false }))
      .stdout,
  ).toBe("");
});

test("a plan takes narrower bounds, values built by hand and standalone generators", async () => {
  const plan = `.group("ones", { A: 1 }).case("four", { group: "ones", bounds: { N: 4 } })
    .case("hand", { value: (random) => ({ N: 1, A: [random.int(7, 7)] }) })
    .case("outside", { generator: "gen.ts", args: [5], count: 2 })`;
  const generator =
    'import { Random } from "tsjudge"; console.log(`2\\n${process.argv[3]} ${new Random(process.argv[2]).int(0, 999)}`);';
  const cwd = setUp(plan, { "problems/sum/gen.ts": generator });
  await generate([], { cwd });
  const file = (name) => read(cwd, "problems/sum/tests", name);
  expect([file("ones/01-four.in"), file("ones/01-four.ans"), file("01-hand.in")]).toEqual([
    "4\n1 1 1 1\n",
    "4\n",
    "1\n7\n",
  ]);
  expect(file("02-outside-1.in")).toMatch(/^2\n5 \d+\n$/);
  expect(file("02-outside-1.in")).not.toBe(file("03-outside-2.in"));
});

test("large cases are ignored by git, made again on first use, and checked against their hash", async () => {
  const cwd = setUp();
  await generate([], { cwd });
  expect(read(cwd, "problems/sum/tests/.gitignore")).toMatch(/\n\/02-big\.\*\n# End/);
  const big = path.join(cwd, "problems/sum/tests/02-big.in");
  const original = read(big);
  fs.rmSync(big);
  expect((await tsjudge(cwd, ["gen", "--check"])).exitCode).toBe(0);
  expect((await judge("solutions/sum/good.js", { cwd })).cases.map((result) => result.name)).toContain("tests/02-big");
  expect(read(big)).toBe(original);

  fs.rmSync(big);
  write(cwd, { "problems/sum/format.ts": formatWith(PLAN).replace("3000", "2999") });
  expect(await tsjudgeJson(cwd, ["run", "solutions/sum/good.js"])).toMatchObject({
    exitCode: 3,
    verdict: "JE",
    error: expect.stringContaining("another input"),
  });
});

test("a changed reference makes the tests stale, until gen runs", async () => {
  const cwd = setUp();
  await generate([], { cwd });
  write(cwd, { "solutions/sum/reference.js": `// tidied\n${SUM}` });
  expect((await tsjudge(cwd, ["run", "solutions/sum/good.js"])).stderr).toContain(
    "stale: solutions/sum/reference.js has changed",
  );
  expect((await tsjudge(cwd, ["gen", "--check"])).exitCode).toBe(1);
  await generate([], { cwd });
  expect((await tsjudge(cwd, ["run", "solutions/sum/good.js"])).stderr).toBe("");
});

test("gen removes only its own files, and overwrites no edit", async () => {
  const cwd = setUp();
  await generate([], { cwd });
  write(cwd, {
    "problems/sum/format.ts": formatWith('.case("tiny", { size: 3 })'),
    "problems/sum/tests/notes.txt": "mine",
  });
  await generate([], { cwd });
  expect(testsIn(cwd)).toEqual([
    ".gitignore",
    "01-tiny.ans",
    "01-tiny.in",
    "2.ans",
    "2.in",
    "manifest.json",
    "notes.txt",
  ]);
  write(cwd, { "problems/sum/tests/01-tiny.in": "1\n1\n" });
  await expect(generate([], { cwd })).rejects.toThrow(/01-tiny\.in: gen would overwrite/);
});

test.each([
  [
    "a reference that fails a sample",
    PLAN,
    { "solutions/sum/reference.js": "console.log(0)" },
    /is wrong on sample\/1/,
  ],
  [
    "a reference that crashes",
    PLAN,
    { "solutions/sum/reference.js": `${SUM}if (numbers.length > 9) null.x;` },
    /failed on 02-big[\s\S]*TypeError/,
  ],
  [
    "a brute force that fails a sample",
    PLAN,
    { "solutions/sum/brute.js": "console.log(0)" },
    /brute.js, is wrong on sample/,
  ],
  [
    "a brute force that disagrees",
    PLAN,
    { "solutions/sum/brute.js": `${READ_NUMBERS} console.log(6)` },
    /disagrees with the reference/,
  ],
  [
    "a generator that crashes",
    '.case("g", { generator: "g.js" })',
    { "problems/sum/g.js": "process.exit(4)" },
    /generator.*status 4/,
  ],
  ["an invalid case", '.case("g", { value: { N: 2, A: [1] } })', {}, /"g" is not valid: line 2/],
  ["a misspelt field", '.case("g", { bounds: { n: 2 } })', {}, /no field "n"/],
  ["a format that throws", '\n.require("x", (input) => input.B.length)', {}, /format\.ts:3:\d+: it threw TypeError/],
])("%s is JE, and nothing is written", async (_, plan, files, message) => {
  const cwd = setUp(plan, files);
  await expect(generate([], { cwd })).rejects.toMatchObject({
    name: "JudgeError",
    message: expect.stringMatching(message),
  });
  expect(testsIn(cwd)).toEqual(["2.ans", "2.in"]);
});

test("validate forgives a user's line ends, and names what is wrong", async () => {
  const cwd = setUp(PLAN, {
    "cases/sum/a.in": "\ufeff2 \r\n1 2\r\n\r\n",
    "cases/sum/a.ans": "3",
    "cases/sum/b.in": "2\n1 1001\n",
    "cases/sum/b.ans": "",
  });
  expect((await validate([], { cwd }))[0].faults).toMatchObject([
    { line: 2, column: 3, reason: "A[2] is 1001, above 1000" },
  ]);
  expect(await tsjudge(cwd, ["validate"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("cases/sum/b.in: line 2, column 3"),
  });
});
