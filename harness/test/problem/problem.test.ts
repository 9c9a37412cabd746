import { describe, expect, test } from "vitest";
import { judge, loadProblem } from "../../index.js";
import { folderWith, SUM_CASE } from "../helpers.js";

const blank = (names) => folderWith(Object.fromEntries(names.map((name) => [name, "1\n"])));

describe("case files", () => {
  test.each([
    ["N.in", "N.ans"],
    ["N.in", "N.out"],
    ["N.IN", "N.Out"],
    ["N", "N.a"],
    ["inputN.txt", "outputN.txt"],
    ["Input_N.TXT", "OUTPUT_N.txt"],
    ["N_in.txt", "N_out.txt"],
    ["in/N.txt", "out/N.txt"],
    ["input/inputN.txt", "output/outputN.txt"],
  ])("%s with %s, in natural order", async (input, answer) => {
    const names = ["10", "2", "1"].flatMap((n) => [input, answer].map((name) => name.replace(/(?<!\.I)N/, n)));
    const { cases } = await loadProblem(blank([...names, ".DS_Store", "README.md", "main.cpp", "a.out"]));
    expect(cases.map((testCase) => testCase.name)).toEqual(["1", "2", "10"]);
  });

  test.each([
    [[], /no cases/],
    [["1.in", "1.ans", "2.in"], /2\.in: this input has no answer/],
    [["1.in", "1.ans", "2.ans"], /2\.ans: this answer has no input/],
    [["1.in", "input1.txt", "1.ans"], /both the input of case 1/],
  ])("%j is refused", async (names, message) => {
    await expect(loadProblem(blank(names))).rejects.toThrow(message);
  });

  test("a tool's out/ folder is not taken for answers", async () => {
    expect((await loadProblem(blank(["1.in", "1.out", "out/main.js", "out/feedback/a.txt"]))).cases).toHaveLength(1);
  });

  const utf16 = (text) => Buffer.from(text, "utf16le");
  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["a BOM", (text) => `\ufeff${text}`],
    ["UTF-16", (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["big-endian UTF-16", (text) => utf16(`\ufeff${text}`).swap16()],
    ["no last newline", (text) => text.trimEnd()],
  ])("a case saved with %s reaches the solution clean", async (_, save) => {
    const input = `가 b\n${"line\n".repeat(100_000)}`;
    const cwd = folderWith({
      "1.in": save(input),
      "1.ans": save("가\ntrue\n"),
      "main.js": `const text = require("fs").readFileSync(0, "utf8"); console.log(text[0] + "\\n" + (text === "가 b\\n" + "line\\n".repeat(1e5)));`,
    });
    expect((await judge("main.js", { cwd, problem: "." })).verdict).toBe("AC");
  });
});

describe("problem.json", () => {
  const load = (text) => loadProblem(folderWith({ ...SUM_CASE, "problem.json": text }));

  test("may have a BOM, comments, trailing commas and units", async () => {
    const { limits } = await load(
      '\ufeff{\r\n// slow\r\n"version": "1", "title": null, "timeLimit": "1.5 s", "memoryLimit": "1GB",\r\n}',
    );
    expect(limits).toEqual({ timeMs: 1500, memoryMiB: 1024, outputMiB: 64 });
  });

  test.each([
    ['{\n  "timeLimt": 1\n}', /problem\.json:2:3: unknown key "timeLimt"\. Did you mean "timeLimit"\?/],
    ['{"tags": "math"}', /"tags" is "math"\. It must be a list/],
    ['{"timeLimit": 2000}', /could be seconds or milliseconds/],
    ['{"timeLimit": 1, "timeLimit": 2}', /set twice/],
    ['{"title": "a" "tags": []}', /1:15: a comma is missing/],
    ['{"compare": "token"}', /Did you mean "tokens"/],
    ['{"reference": "gone.ts"}', /has no such file/],
    ['{"version": 2}', /Upgrade/],
    ["[]", /one object/],
    ["", /one object/],
  ])("%s is refused", async (text, message) => {
    await expect(load(text)).rejects.toThrow(message);
  });
});

test("the draft of a file that is being written is not taken for a case", async () => {
  const cwd = folderWith({ "1.in": "", "1.ans": "", "2.in.2509952353": "" });
  expect((await loadProblem(cwd)).cases.map(({ name }) => name)).toEqual(["1"]);
});
