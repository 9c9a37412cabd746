import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { listSubmissions } from "../../commands/grade.js";
import { folderWith, lacks, tsjudge, within, write, zipOf } from "../helpers.js";
import { gradeIn, PROBLEM, RIGHT, scoresOf, WRONG } from "./course.js";

const classWith = (files) => folderWith({ ...PROBLEM, ...within("class", files) });
const list = (cwd, options) => listSubmissions("class", { cwd, problems: ["sum"], ...options });
const filesOf = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ id, problems: [{ file, reason }] }) => [id, file ?? reason]));

test.each([
  [
    "tsconfig's output",
    { "src/index.ts": RIGHT, "js/main.js": WRONG, "tsconfig.json": '{ "compilerOptions": { "outDir": "./js", }, }' },
    "src/index.ts",
  ],
  [
    "output by its name",
    { "src/index.ts": RIGHT, "dist/main.js": WRONG, "coverage/lcov-report/sorter.js": "a" },
    "src/index.ts",
  ],
  ["only output", { "dist/main.js": RIGHT, "webpack.config.js": "a" }, "dist/main.js"],
  ["what git ignores", { "a.js": RIGHT, "scratch/main.js": WRONG, ".gitignore": "# mine\r\nscratch/\r\n" }, "a.js"],
  ["a .gitignore that hides the work", { "a.js": RIGHT, ".gitignore": "*.js" }, "a.js"],
  [
    "package.json",
    { "src/app.ts": RIGHT, "src/play.ts": WRONG, "package.json": '{ "main": "dist/app.js" }' },
    "src/app.ts",
  ],
  ["a backup folder", { "a.js": RIGHT, "old/main.js": WRONG, "a_backup.js": WRONG }, "a.js"],
  ["a namesake further down", { "main.js": RIGHT, "week1/main.js": WRONG }, "main.js"],
  ["a virtual environment", { "main.py": "1", "tools/pyvenv.cfg": "", "tools/bin/activate_this.py": "2" }, "main.py"],
  ["a large file that is no source", { "a.js": RIGHT, "demo.mp4": Buffer.alloc(65 << 20) }, "a.js"],
  ["Notepad's name", { "main.js.txt": RIGHT }, "main.js.txt"],
  ["copies that are the same", { "main.js": RIGHT, "main (1).js": RIGHT }, "main (1).js"],
  ["a script that tries it out", { "hw.py": "input()", "check.py": "import hw" }, "hw.py"],
  [
    "npm start",
    { "src/app.ts": RIGHT, "play/main.ts": WRONG, "package.json": '{ "scripts": { "start": "tsx src/app.ts" } }' },
    "src/app.ts",
  ],
  ["a bin folder", { "bin/cli.js": 'require("../lib/a")', "lib/a.js": RIGHT }, "bin/cli.js"],
])("with %s, the program is found and nothing is asked", async (_, files, file) => {
  const listing = await list(classWith({ ...within("ann", files), "bo.js": RIGHT }));
  expect([filesOf(listing).ann, listing.decisions]).toEqual([file, []]);
});

test("of several copies the newest counts, and the line that is offered chooses another", async () => {
  const cwd = classWith({
    "ann/main.js": RIGHT,
    "ann/main (1).js": WRONG,
    "bo/main.js": RIGHT,
    "bo/main - Copy.js": WRONG,
    "cy/hw.zip": zipOf({ "a.js": WRONG }),
    "cy/hw (2).zip": zipOf({ "a.js": RIGHT }),
  });
  fs.utimesSync(path.join(cwd, "class/bo/main - Copy.js"), 1e9, 1e9);
  const { decisions, ...listing } = await list(cwd);
  expect(filesOf(listing)).toEqual({ ann: "main (1).js", bo: "main.js", cy: "hw (2)/a.js" });
  expect(decisions[0]).toMatchObject({
    kind: "guess",
    student: "ann",
    lines: ["ann,sum,,,main (1).js,", "ann,sum,,,main.js,"],
  });
  write(cwd, { "adjust.csv": `student,problem,score,late_days,file,comment\n${decisions[0].lines[1]}` });
  const settled = await list(cwd, { adjust: "adjust.csv" });
  expect([filesOf(settled).ann, settled.decisions.map(({ student }) => student)]).toEqual(["main.js", ["bo", "cy"]]);
});

test("Canvas's suffixes are undone, and tsconfig's paths lead only within the submission", async () => {
  const aliasing = (target) => JSON.stringify({ compilerOptions: { paths: { "@/*": [target] } } });
  const cwd = classWith({
    "again_12_103_main-1.ts": 'import "./util";',
    "again_12_104_util-2.ts": RIGHT,
    "meant_13_105_main.ts": 'import "./part-1";',
    "meant_13_106_part-1.ts": RIGHT,
    "alias_14_107_a.zip": zipOf({
      "src/main.ts": 'import "@/util";',
      "src/util.ts": RIGHT,
      "tsconfig.json": aliasing("src/*"),
    }),
  });
  write(cwd, {
    "outside/util.ts": RIGHT,
    "class/out_15_108_a.zip": zipOf({ "main.ts": 'import "@/util";', "tsconfig.json": aliasing(`${cwd}/outside/*`) }),
  });
  expect(scoresOf(await gradeIn(cwd, { samplesOnly: true }))).toEqual({ again: 100, meant: 100, alias: 100, out: 0 });
});

test.each([
  [
    "Blackboard",
    {
      "HW_1_s_01_attempt_2026-03-02-10-11-12.txt": "receipt",
      "HW_1_s_01_attempt_2026-03-02-10-11-12_first.js": WRONG,
      "HW_1_s_01_attempt_2026-03-03-09-00-00_second.js": RIGHT,
      "HW_1_t02_poging_2026-03-02-10-11-12_a_b.js": RIGHT,
    },
    { s_01: "second.js", t02: "a_b.js" },
  ],
  [
    "Brightspace",
    {
      "101-77 - Ann Lee - Mar 3, 2026 1011 AM/first.js": WRONG,
      "101-77 - Ann Lee - Mar 3, 2026 915 PM/second.js": RIGHT,
      "102-77 - Bob Ray-Kim - Mar 2, 2026 1200 AM - a.js": RIGHT,
      "index.html": "",
    },
    { "Ann Lee": "second.js", "Bob Ray-Kim": "a.js" },
  ],
])("in a download from %s the last attempt counts", async (_, files, expected) => {
  const listing = await list(classWith(files));
  expect([filesOf(listing), listing.decisions]).toEqual([expected, []]);
  expect(listing.submissions[0].notes).toEqual(["the last of 2 attempts"]);
});

test("a download of an unknown layout is questioned before anything is judged", async () => {
  const cwd = classWith({ "ann-main.js": RIGHT, "ann-helper.js": "1", "bo-main.js": RIGHT });
  await expect(gradeIn(cwd, { confirm: async () => false })).rejects.toThrow(/Nothing was judged/);
  const { stdout, exitCode } = await tsjudge(cwd, ["grade", "class", "-p", "sum", "--dry-run"]);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/Needs your decision.*ann-helper and ann-main are taken for two/s),
  ]);
  expect([fs.readdirSync(path.join(cwd, "out")), fs.existsSync(path.join(cwd, "results"))]).toEqual([[], false]);
});

test("a program that passes nothing is questioned if the work could be elsewhere, and a chosen file is the one run", async () => {
  const cwd = classWith({
    ...within("ignored", { "hw.js": RIGHT, "starter.ts": "// to do", ".gitignore": "*.js" }),
    ...within("imported", { "hw.js": RIGHT, "look.js": 'require("./hw"); console.log("ok")' }),
    ...within("packed", { "main.js": "// to do", "hw.rar": "" }),
    "plain.js": WRONG,
  });
  const { decisions, submissions } = await gradeIn(cwd, { samplesOnly: true });
  expect(submissions.map(({ undecided }) => undecided)).toEqual([true, true, true, undefined]);
  write(cwd, {
    "a.csv": ["student,problem,score,late_days,file,comment", ...decisions.map(({ lines }) => lines.at(-1))].join("\n"),
  });
  const settled = await gradeIn(cwd, { samplesOnly: true, adjust: "a.csv" });
  expect([scoresOf(settled), settled.decisions]).toEqual([{ ignored: 100, imported: 100, packed: 0, plain: 0 }, []]);
});

test("files that were uploaded one at a time are found in the earlier attempts", async () => {
  const at = (student, minute, name) => `${student}-7 - S${student} - Mar 3, 2026 9${minute} PM/${name}`;
  const cwd = classWith({
    ...{ [at(1, 10, "util.js")]: RIGHT, [at(1, 11, "main.js")]: 'require("./util")' },
    ...{ [at(2, 10, "main.js")]: RIGHT, [at(2, 11, "report.pdf")]: "" },
    ...{ [at(3, 10, "main.js")]: RIGHT, [at(3, 11, "main.js")]: WRONG },
  });
  const result = await gradeIn(cwd, { samplesOnly: true });
  expect(scoresOf(result)).toEqual({ S1: 100, S2: 100, S3: 0 });
  expect(result.decisions.map(({ lines }) => lines.at(-1))).toEqual([
    "S2,sum,,,main.js,",
    "S3,sum,,,attempt 1/main.js,",
  ]);
});

test.skipIf(lacks("python3"))("a member of a Python package runs as one", async () => {
  const core = "def last():\n    input()\n    return input()\n";
  const cwd = classWith({
    ...within("named/src", {
      "main.py": "from src.core import last\nif __name__ == '__main__': print(last())",
      "core.py": core,
    }),
    ...within("relative/hw", {
      "__main__.py": "from .core import last\nprint(last())",
      "core.py": core,
      "__init__.py": "",
    }),
    ...within("standard/math", {
      "main.py": "import math\nfrom core import last\nprint(math.floor(int(last())))",
      "core.py": core,
    }),
  });
  expect(scoresOf(await gradeIn(cwd, { samplesOnly: true }))).toEqual({ named: 100, relative: 100, standard: 100 });
});
