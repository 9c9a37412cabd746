import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { exportProblem, generate, judge, testWorkspace } from "../../index.js";
import { renderLatex } from "../../report/statement/latex.js";
import { casesOf, folderWith, READ_NUMBERS, read, SUM, within, write } from "../helpers.js";

const SETTINGS = {
  title: "Sum",
  groups: [
    { name: "small", points: 30 },
    { name: "large", points: 70, dependsOn: ["small"] },
  ],
};

const workspace = (files = {}) =>
  folderWith({
    ...within("problems/sum", {
      "problem.json": JSON.stringify(SETTINGS),
      "statement.md":
        "# Sum\n\nAdd $a_1 + a_2$ <!-- by a loop --> <script>alert(1)</script> in a vector<int>, x<sub>1</sub>\n\n![A dot](dot.png)\n",
      "statement.ko.md": "# 합\n\n더하시오.\n",
      "dot.png": "PNG",
      "statement.old.md": "an old draft",
      ...casesOf({ "samples/1": 1, "tests/small/1": 2, "tests/large": 987654 }),
      ...files,
    }),
    "solutions/sum/reference.ts": `${SUM} // the reference`,
    "solutions/sum/low.js": `// @expect WA\n${READ_NUMBERS} console.log(numbers[0] % 100);`,
  });

async function exported(cwd, options) {
  const { file } = await exportProblem("sum", { cwd, ...options });
  const entries = Object.entries(unzipSync(fs.readFileSync(file)));
  return { file, files: Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes).toString()])) };
}

const CHECKER = {
  "format.ts": `import { format, int } from "tsjudge";
    const most = Math.max(9, 1); const secret = [424242].map(Number); secret.push(31337);
    let made = format().line({ n: int(1, most) }).row("a", "n", int(0, 1e6));
    for (const x of [555444]) made = made.case("looped", { value: { n: 1, a: [x] } });
    export default made.case("unseen", { value: { n: 2, a: secret } });`,
  "checker.ts": `import { checker, wrong } from "tsjudge"; import format from "./format";
    export default checker(format, ({ input, output }) => { if (output.int() !== input.a.reduce((x, y) => x + y)) wrong("no"); });`,
};

describe("a package", () => {
  test.each(["legacy", "2025-09"])("in the %s format gives the same verdicts and scores", async (format) => {
    const cwd = workspace(CHECKER);
    const { file } = await exported(cwd, { as: "icpc", format });
    const { solutions } = await testWorkspace({ cwd, problem: file });
    expect(solutions.map(({ status, judgement }) => [status, judgement.verdict, judgement.score])).toEqual([
      ["passed", "AC", 100],
      ["passed", "WA", 30],
    ]);
  });

  test("has an input validator that runs alone", async () => {
    const { files } = await exported(workspace(CHECKER), { as: "icpc" });
    const run = path.join(folderWith(files), "input_validators/format/run");
    const statusFor = async (input) => (await execa("sh", [run], { input, reject: false })).exitCode;
    expect(await Promise.all(["1\n5\n", "2\n5\n", "1\n5 \n"].map(statusFor))).toEqual([42, 43, 43]);
  });

  test.each([
    [{ "problem.json": '{ "outputFile": "out.txt" }' }, /named files cannot be exported/],
    [{ "statement.md": "![](gone.png)" }, /statement\.md:1: "gone\.png" is not an image/],
    [{ "tests/large.ans": "54" }, /low\.js: expected WA, but it passed/],
  ])("with %j is refused, and no zip is left", async (files, message) => {
    const cwd = workspace(files);
    await expect(exportProblem("sum", { cwd, as: "icpc" })).rejects.toThrow(message);
    expect(fs.existsSync(path.join(cwd, "sum.zip"))).toBe(false);
  });
});

describe("a handout", () => {
  test("judges the samples with the checker, and holds nothing secret", async () => {
    const { files } = await exported(workspace({ ...CHECKER, "starter.py": "# yours" }), { as: "handout" });
    expect(files["sum/solution.py"]).toBe("# yours");
    expect(Object.values(files).join("\n")).not.toMatch(
      /987654|424242|555444|31337|an old draft|unseen|the reference|by a loop/,
    );
    const cwd = write(path.join(folderWith(files), "sum"), { "right.js": SUM, "wrong.js": "console.log(0)" });
    expect(await judge("right.js", { cwd })).toMatchObject({ verdict: "AC", cases: [{}] });
    expect(await judge("wrong.js", { cwd })).toMatchObject({ verdict: "WA" });
  });

  test("has one page with every language, its maths and its images, and no script", async () => {
    const page = (await exported(workspace(), { as: "handout" })).files["sum/statement.html"];
    for (const part of ["<math", "vector&lt;int>", "x<sub>1</sub>", "data:image/png;base64,", "더하시오"])
      expect(page).toContain(part);
    expect(page).not.toContain("<script");
  });

  test("is refused if the checker imports a solution", async () => {
    const cwd = workspace({ "checker.js": 'require("../../solutions/sum/low.js");' });
    await expect(exportProblem("sum", { cwd, as: "handout" })).rejects.toThrow(/low\.js, which students must not get/);
  });
});

test("a private seed gives a problem cases of its own, which are made again the same", async () => {
  const cwd = folderWith({
    "problems/sum/problem.json": "{\n  // Mine.\n}",
    "problems/sum/format.ts": CHECKER["format.ts"]
      .replace(/for \(.*/, "")
      .replace(/\.case.*/, '.case("some", {}).withoutDefaultCases();'),
    ...casesOf({ "problems/sum/samples/1": 1 }),
    "solutions/sum/reference.js": SUM,
  });
  const inputAfter = async (options) => {
    await generate(["sum"], { cwd, ...options });
    const tests = path.join(cwd, "problems/sum/tests");
    return read(
      tests,
      fs.readdirSync(tests).find((name) => name.endsWith(".in")),
    );
  };
  const [plain, own, again] = [await inputAfter(), await inputAfter({ private: true }), await inputAfter()];
  expect([own === plain, own === again]).toEqual([false, true]);
  expect(read(cwd, "problems/sum/problem.json")).toMatch(/"seed": "\w{32}"/);
  expect(read(cwd, "problems/sum/problem.json")).toContain("// Mine.");
});

test.each([
  ["$a \\lt b \\in \\R$", "$a < b \\in \\mathbb{R}$"],
  ["$$\\begin{align*} a &= b \\end{align*}$$", "\\[\\begin{aligned} a &= b \\end{aligned}\\]"],
  ["α in a vector<int>, 5%", "\\(\\alpha\\) in a vector\\(<\\)int\\(>\\), 5\\%"],
  ["[docs](https://example.org/a_b)", "docs\\footnote{https://example.org/a\\_b}"],
])("%s becomes LaTeX", async (markdown, latex) => expect(await renderLatex({ title: "T", markdown })).toContain(latex));
