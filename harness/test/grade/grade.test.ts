import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { findStudents } from "../../grade/students.js";
import { grade } from "../../index.js";
import {
  casesOf,
  eventually,
  folderWith,
  lacks,
  READ_NUMBERS,
  read,
  SUM,
  tsjudge,
  tsjudgeJson,
  within,
  write,
  zipOf,
} from "../helpers.js";

const PROBLEM = within("problems/sum", casesOf({ "samples/1": 1, "tests/a": 2, "tests/b": 31337, "tests/c": 4 }));
const LEAKY = `${READ_NUMBERS} console.error("saw", numbers[0]); console.log(numbers[0] % 2 ? 0 : numbers[0]);`;
const gradeIn = (cwd, source, options) => grade(source, { cwd, problems: ["sum"], out: "out", ...options });
const rowsOf = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ id, score, problems: [{ reason }] }) => [id, reason ?? score]));

test.each([
  [
    "plain files and folders",
    "class",
    ["10.ts", "2.py", "kim/main.ts", "empty/"],
    { 2: ["2.py"], 10: ["10.ts"], empty: [], kim: ["main.ts"] },
  ],
  [
    "names that only look like Canvas's",
    "a.zip",
    ["lab_3_11_kim.py", "lab_3_12_lee.py"],
    { lab_3_11_kim: ["lab_3_11_kim.py"], lab_3_12_lee: ["lab_3_12_lee.py"] },
  ],
  ["two wrapping folders", "a.zip", ["download/hw1/a.ts", "download/hw1/b.ts"], { a: ["a.ts"], b: ["b.ts"] }],
  ["a wrapping folder", "a.zip", ["hw1/a.ts", "hw1/b.ts"], { a: ["a.ts"], b: ["b.ts"] }],
  ["one student's folder", "a.zip", ["kim/main.ts", "kim/util.ts"], { kim: ["main.ts", "util.ts"] }],
  [
    "Moodle",
    "a.zip",
    [
      "김 민수_11_assignsubmission_file/a.ts",
      "김 민수_12_assignsubmission_file_/a.ts",
      "Lee Ann_13_assignsubmission_file_b_1.ts",
    ],
    { "Lee Ann": ["b_1.ts"], "김 민수 (11)": ["a.ts"], "김 민수 (12)": ["a.ts"] },
  ],
  [
    "Canvas",
    "a.zip",
    ["doejo_LATE_5_90_a_b.ts", "doejo_LATE_5_91_c.ts", "roeal_6_text.html", "anon_x7_92_a.ts"],
    { anon_x7: ["a.ts"], doejo: ["a_b.ts", "c.ts"], roeal: ["text.html"] },
  ],
  [
    "GitHub Classroom",
    "hw-1-submissions",
    ["hw-1-mary-j/a.ts", "hw-1-max/src/a.ts"],
    { "mary-j": ["a.ts"], max: ["src/a.ts"] },
  ],
])("students are found in %s", (_, container, names, expected) => {
  const students = findStudents(
    names.map((name) => ({ name })),
    container,
    ["sum"],
  );
  expect(Object.fromEntries(students.map(({ id, items }) => [id, items.map(({ name }) => name)]))).toEqual(expected);
});

test("everyone in a zip gets a row, with the reason where there is nothing to judge", async () => {
  const zip = zipOf({
    [`${"한글".normalize("NFD")}.js`]: SUM,
    "XXXX.js": SUM,
    "__MACOSX/._a.js": "",
    "nested.zip": zipOf({ "work/inner.zip": zipOf({ "a.js": SUM }) }),
    "parts/solve.ts": 'import { run } from "./lib/run"; run();',
    "parts/lib/run.ts": `export function run() { ${SUM} }`,
    "parts/report.pdf": "",
    "parts/solve.test.ts": 'import "./solve";',
    "two/a.js": SUM,
    "two/b.js": "console.log(1)",
    "blank.js": " \n",
    "litter/.DS_Store": "",
    "essay.docx": "x",
    "huge.js": "/".repeat(1_100_000),
    "link/a.js": ["/etc/hostname", { os: 3, attrs: 0o120777 << 16 }],
    "corrupt.zip": "not a zip",
  });
  const inCp949 = Buffer.from(zip.toString("latin1").replaceAll("XXXX.js", "\xb9\xce\xbc\xf6.js"), "latin1");
  const result = await gradeIn(folderWith({ ...PROBLEM, "class.zip": inCp949 }), "class.zip");
  expect(rowsOf(result)).toEqual({
    한글: 100,
    민수: 100,
    nested: 100,
    parts: 100,
    two: expect.stringContaining("several files that could be the program: a.js, b.js"),
    blank: "blank.js is empty",
    litter: "it is empty",
    essay: expect.stringContaining("only essay.docx"),
    huge: expect.stringContaining("larger than the limit"),
    link: "a.js is a link",
    corrupt: expect.stringContaining("cannot be read"),
  });
  expect(result.programs.distinct).toBe(2);
  expect(result.submissions.find(({ id }) => id === "parts").notes).toEqual(["not judged: report.pdf, solve.test.ts"]);
});

test.skipIf(lacks("g++", "javac"))("a program may be several files of C++ or Java", async () => {
  const cwd = folderWith({
    ...PROBLEM,
    "class/c/a.cpp": '#include "b.h"\nint main() { echo(); }',
    "class/c/b.h": "void echo();",
    "class/c/b.cpp":
      '#include <cstdio>\n// called from main()\nvoid echo() { int n; scanf("%*d %d", &n); printf("%d", n); }',
    "class/j/App.java": "public class App { public static void main(String[] a) { Echo.run(); } }",
    "class/j/module-info.java": "module app {}",
    "class/j/Echo.java":
      "public class Echo { static void run() { var in = new java.util.Scanner(System.in); in.next(); System.out.print(in.next()); } }",
  });
  expect(rowsOf(await gradeIn(cwd, "class", { samplesOnly: true }))).toEqual({ c: 100, j: 100 });
});

test("the files: a column per problem, text that stays text, and feedback that keeps secrets", async () => {
  const cwd = folderWith({
    ...PROBLEM,
    ...within("problems/one", casesOf({ "samples/1": 1 })),
    "class/=1+1/sum.js": LEAKY,
    "class/=1+1/one.js": "console.log(1)",
    "class/김_sum.js": SUM,
  });
  expect(await tsjudgeJson(cwd, ["grade", "class", "-p", "sum", "-p", "one", "--out", "out"])).toMatchObject({
    exitCode: 0,
    version: 1,
    submissions: [{ id: "=1+1", verdict: "WA", score: 150, maxScore: 200 }, {}],
  });
  expect(read(cwd, "out/grades.csv")).toBe(
    "\ufeffid,sum,one,total,max score,verdict,notes\r\n'=1+1,50,100,150,200,WA,\r\n김,100,0,100,200,CE,one: it has no file or folder named after one\r\n",
  );
  const feedback = read(cwd, "out/feedback/_1_1.txt");
  expect(feedback).toMatch(/WA {2}sample\/1[\s\S]*your output\n +0[\s\S]*saw 1\n[\s\S]*WA {2}tests\/b\n/);
  expect(feedback).not.toContain("31337");
  expect(read(cwd, "out/results.json")).toContain("31337");

  await tsjudge(cwd, ["grade", "class/=1+1/sum.js", "-p", "sum", "--gradescope", "g/results.json"]);
  expect(JSON.parse(read(cwd, "g/results.json"))).toMatchObject({
    score: 50,
    output_format: "text",
    tests: [{ status: "failed" }, { status: "passed" }, {}, {}],
  });
  expect(read(cwd, "g/results.json")).not.toContain("31337");
});

describe("a second run", () => {
  /** Notes each input that it is run on, which takes running it unconfined. */
  const logging = (log, more = "") =>
    `${SUM} require("fs").appendFileSync(${JSON.stringify(log)}, numbers[0] + " "); ${more}`;

  test("for other students, keeps the gradebook that was there", async () => {
    const cwd = folderWith({ ...PROBLEM, "a/kim.js": SUM, "b/lee.js": SUM });
    const run = (name) => tsjudge(cwd, ["grade", name, "-p", "sum", "--samples-only"]);
    await run("a");
    expect((await run("b")).stderr).toContain("results/earlier-1");
    await run("b");
    expect(read(cwd, "results/earlier-1/grades.csv")).toContain("kim,100");
    expect(fs.readdirSync(path.join(cwd, "results/earlier-1/feedback"))).toEqual(["kim.txt"]);
    expect(fs.readdirSync(path.join(cwd, "results/feedback"))).toEqual(["lee.txt"]);
    expect(fs.existsSync(path.join(cwd, "results/earlier-2"))).toBe(false);
  });

  test("after a test is corrected, reruns only that test and lists whose score changed", async () => {
    const cwd = folderWith({ ...PROBLEM, "problems/sum/tests/c.ans": "5\n", "class/other.js": "console.log(1)" });
    write(cwd, { "class/a.js": logging(`${cwd}/log`), "class/twin.js": logging(`${cwd}/log`) });
    await gradeIn(cwd, "class", { sandbox: false });
    write(cwd, { "problems/sum/tests/c.ans": "4\n" });
    const { changes } = await gradeIn(cwd, "class", { sandbox: false });
    expect(changes).toEqual(
      ["a", "twin"].map((id) => ({ id, before: 75, after: 100, why: "tests/c went from WA to AC" })),
    );
    expect(read(cwd, "log").trim().split(" ").sort()).toEqual(["1", "2", "31337", "4", "4"]);
  });

  test("after a kill, resumes", async () => {
    const cwd = folderWith(PROBLEM);
    write(cwd, {
      "class/a.js": logging(`${cwd}/a`),
      "class/b.js": `${SUM} while (numbers[0] === 4 && !require("fs").existsSync(${JSON.stringify(`${cwd}/go`)}));`,
    });
    const args = ["grade", "class", "-p", "sum", "--no-sandbox", "-j", "2", "-t", "60s"];
    const env = { TMPDIR: folderWith(), TSJUDGE_CACHE: folderWith({ "results/.keep": "" }) };
    const first = tsjudge(cwd, args, { env });
    const stored = () => fs.readdirSync(`${env.TSJUDGE_CACHE}/results`).filter((name) => !name.includes("."));
    await eventually(() =>
      stored().some((name) => read(env.TSJUDGE_CACHE, "results", name).match(/"AC"/g).length === 4),
    );
    first.kill("SIGKILL");
    await first;
    write(cwd, { go: "" });
    expect(await tsjudgeJson(cwd, args, { env })).toMatchObject({
      submissions: [{ score: 100 }, { score: 100 }],
      programs: { reused: 1 },
    });
    expect(read(cwd, "a").trim().split(" ")).toHaveLength(4);
  });
});

test("a JE is not a zero", async () => {
  const checker =
    'import { checker } from "tsjudge"; export default checker(({ output }) => { if (output.int() === 0) null.x; });';
  const cwd = folderWith({ ...PROBLEM, "problems/sum/checker.ts": checker, "class/a.js": LEAKY, "class/b.js": SUM });
  expect(await tsjudgeJson(cwd, ["grade", "class", "-p", "sum", "--samples-only"])).toMatchObject({
    exitCode: 3,
    submissions: [{ verdict: "JE", score: null }, { score: 100 }],
  });
  expect(read(cwd, "results/grades.csv")).toContain("\r\na,,100,JE,");
});
