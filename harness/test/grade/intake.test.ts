import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { listSubmissions } from "../../commands/grade.js";
import { folderWith, tsjudge, within, write, zipOf } from "../helpers.js";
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
