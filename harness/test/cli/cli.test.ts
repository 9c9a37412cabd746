import { describe, expect, test } from "vitest";
import { widthOf } from "../../report/terminal.js";
import { folderWith, ROOT, SUM, SUM_CASE, sumWorkspace, tsjudge, tsjudgeJson } from "../helpers.js";

describe("run", () => {
  test("gives the first failing case in case order, whichever ends first", async () => {
    const cwd = folderWith({
      ...Object.fromEntries(
        [1, 2, 3, 4].flatMap((n) => [
          [`${n}.in`, `${n}`],
          [`${n}.ans`, "ok"],
        ]),
      ),
      "a.js":
        'const n = +require("fs").readFileSync(0, "utf8"); if (n === 3) throw 1; setTimeout(() => console.log(n === 2 ? "no" : "ok"), n === 2 ? 400 : 0);',
    });
    const first = await tsjudgeJson(cwd, ["run", "a.js", "-p", ".", "-j", "4"]);
    expect(first).toMatchObject({ version: 1, verdict: "WA", exitCode: 1 });
    expect(first.cases.map((result) => result.verdict)).toEqual(["AC", "WA"]);
    const all = await tsjudgeJson(cwd, ["run", "a.js", "-p", ".", "--all"]);
    expect([all.verdict, ...all.cases.map((result) => result.verdict)]).toEqual(["WA", "AC", "WA", "RE", "AC"]);
  });

  test("shows white space, and names the flag that would accept it", async () => {
    const cwd = folderWith({ "1.in": "", "1.ans": "1 2\n", "a.js": 'console.log("1\\t2")' });
    const { stdout } = await tsjudge(cwd, ["run", "a.js", "-p", "."]);
    expect(stdout).toMatch(/line 1, column 2: only white space differs[\s\S]*1·2⏎[\s\S]*1→2⏎[\s\S]*--compare tokens/);
  });

  test("lets no escape code through, and honours NO_COLOR", async () => {
    const cwd = folderWith({
      ...SUM_CASE,
      "a.js": 'console.log("\\x1b[2J\\x9b6"); console.error("\\x1b]0;title\\x07");',
    });
    const { stdout } = await tsjudge(cwd, ["run", "a.js", "-p", "."], { env: { NO_COLOR: "1", FORCE_COLOR: "1" } });
    expect(stdout).toContain("␛[2J<U+009B>6");
    expect(stdout).not.toContain("\x1b");
    expect((await tsjudge(cwd, ["run", "a.js", "-p", "."], { env: { FORCE_COLOR: "1" } })).stdout).toContain(
      "\x1b[31m",
    );
  });

  test("fits Hangul in a narrow terminal", async () => {
    const name = "아주 긴 이름을 가진 테스트 케이스";
    const cwd = folderWith({
      [`${name}.in`]: "가".repeat(99),
      [`${name}.ans`]: "나 ".repeat(99),
      "a.js": 'console.log("다 ".repeat(99))',
    });
    const { stdout } = await tsjudge(cwd, ["run", "a.js", "-p", "."], { env: { COLUMNS: "40" } });
    expect(widthOf("가a")).toBe(3);
    expect(Math.max(...stdout.split("\n").map(widthOf))).toBeLessThanOrEqual(40);
  });
});

describe("test", () => {
  test("a solution that should fail and passes is a failure", async () => {
    const cwd = sumWorkspace({
      "solutions/sum/it's lucky.js": `// @expect WA\n${SUM}`,
      "solutions/sum/wrong.js": "/* @expect WA */ console.log(6)",
    });
    const { stdout, exitCode } = await tsjudge(cwd, ["test", "-t", "3s"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/✓ wrong\.js +WA +·W/);
    expect(stdout).toContain("expected WA, but it passed every case");
    expect(stdout).toContain(`reproduce: tsjudge run 'solutions/sum/it'\\''s lucky.js' --time-limit 3s`);
  });

  test("a misspelt expectation is refused, and the other solutions are judged", async () => {
    const { stdout, exitCode } = await tsjudge(sumWorkspace({ "solutions/sum/a.js": "\n// @expect TEL\n" }), ["test"]);
    expect([exitCode, stdout]).toEqual([2, expect.stringMatching(/✓ good\.js.*a\.js:2: "TEL".*not a verdict/s)]);
  });
});

test.each([
  [["rnu"], 'Did you mean "run"'],
  [["run"], "An argument is missing"],
  [["run", "nope.ts"], "nope.ts: no such file"],
  [["run", "LICENSE", "-p", "ants"], "no language has this file's extension"],
  [["run", "vitest.config.ts"], "Add --problem"],
  [["run", "vitest.config.ts", "-p", "ant"], 'Did you mean "ants"'],
  [["test", "--time-limt", "1s"], 'Did you mean "--time-limit"'],
  [["test", "-t", "soon"], '--time-limit is "soon"'],
  [["test", "-j", "0"], "--jobs is 0"],
  [["test", "nothing-like-it"], "No solution matches"],
])("%j gets one clear message and status 2", async (args, message) => {
  const { stderr, exitCode } = await tsjudge(ROOT, args);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr.split("\n")).toHaveLength(1);
});
