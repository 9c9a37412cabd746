import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { grade, stress } from "../../index.js";
import { casesOf, folderWith, read, within, write } from "../helpers.js";
import { gradeIn, HALF, PROBLEM, printing, RIGHT, scoresOf, WRONG } from "./course.js";

const zipped = (cwd) => Object.keys(unzipSync(fs.readFileSync(path.join(cwd, "out/feedback.zip"))));
const WORKSHEET = `Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)
Participant 1,Ann Lee,Submitted for grading - 1 day 2 hours late,,10.00,-
Participant 2,Bo Kim,Submitted for grading,,10.00,-
Participant 3,Cy Oh,No submission - Assignment is overdue by: 3 days,,10.00,-
`;
const gradesIn = (cwd) =>
  read(cwd, "out/upload.csv")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",")[3]);

test("from Moodle's download to its worksheet, by way of a teacher's decisions", async () => {
  const cwd = folderWith({
    ...PROBLEM,
    "sheet.csv": WORKSHEET,
    "class/Ann Lee_1_assignsubmission_file/a.js": RIGHT,
    "class/Bo Kim_2_assignsubmission_file/essay.docx": "",
    "class/Cy Oh_9_assignsubmission_file/a.js": RIGHT,
  });
  const options = { roster: "sheet.csv", late: "10%/day" };
  const first = await gradeIn(cwd, options);
  expect(first.submissions).toMatchObject([
    { courseId: "1", rawScore: 100, score: 80, lateDays: 2 },
    { courseId: "2", undecided: true },
    { id: "Cy Oh", courseId: "9", score: 100 },
    { id: "Cy Oh (3)", courseId: "3", absent: true, score: 0 },
  ]);
  expect(first.decisions.map(({ kind, student }) => `${kind} ${student}`)).toEqual([
    "unjudged Bo Kim",
    "unmatched Cy Oh",
  ]);
  expect(gradesIn(cwd)).toEqual(["8", "", "0"]);
  expect(read(cwd, "out/grades.csv")).toContain("Cy Oh (3),0,100,absent,nothing was handed in");
  expect(read(cwd, "out/feedback/Cy Oh (3).txt")).toBe("Cy Oh (3): 0 / 100\n\nNothing was handed in.\n");
  expect(zipped(cwd)).toContain("Ann Lee_1_assignsubmission_file/feedback.txt");

  write(cwd, { "adjust.csv": "student,score,late_days,comment\n1,,1,\nBo Kim,55,,=See me.\n" });
  const second = await gradeIn(cwd, { ...options, adjust: "adjust.csv" });
  expect(gradesIn(cwd)).toEqual(["9", "5.5", "0"]);
  expect(second.changes.map(({ why }) => why)).toEqual(["1 day late: 10 off, at 10%/day", "set to 55 by the teacher"]);
  expect(read(cwd, "out/grades.csv")).toMatch(
    /notes,course id,raw score,adjustments,comment\r\n.*\r\nBo Kim,55,100,CE,.*,2,0,set to 55 by the teacher,'=See me\./,
  );
  expect(read(cwd, "out/feedback/Bo Kim.txt")).toMatch(/^Bo Kim: 55 \/ 100\nThe cases gave 0; set to 55.*=See me\./s);
  expect(fs.existsSync(path.join(cwd, "out/earlier-1"))).toBe(false);

  write(cwd, { "by mail/Bo Kim.js": RIGHT });
  await grade("by mail", { cwd, problems: "sum", out: "out", roster: "sheet.csv", only: ["Bo Kim"] });
  expect(zipped(cwd)).toContain("Bo Kim_2_assignsubmission_file/feedback.txt");
});

test("Canvas gets its own names for feedback, and a lateness that it does not measure is asked about", async () => {
  const cwd = folderWith({ ...PROBLEM, "class/leeann_LATE_11_901_a.js": RIGHT });
  const { decisions, submissions } = await gradeIn(cwd, { late: "10%/day", samplesOnly: true });
  expect([zipped(cwd), submissions[0].score, decisions[0].lines]).toEqual([
    ["leeann_11_901_feedback.txt"],
    90,
    ["leeann,,,1,,"],
  ]);
});

test("one student is graded again into the gradebook, and edited files are kept", async () => {
  const cwd = folderWith({ ...PROBLEM, "class/ann.js": WRONG, "class/bo.js": HALF, "late/ann.js": RIGHT });
  await gradeIn(cwd);
  write(cwd, { "class/bo.js": RIGHT, "out/feedback/bo.txt": "See me." });
  const notices = [];
  const regrade = () =>
    grade("late", { cwd, problems: "sum", out: "out", only: ["ann"], onNotice: (text) => notices.push(text) });
  const result = await regrade();
  expect([scoresOf(result), result.changes]).toEqual([
    { ann: 100, bo: 50 },
    [{ id: "ann", before: 0, after: 100, why: "the submission is another" }],
  ]);
  expect([read(cwd, "out/earlier-1/feedback/bo.txt"), notices]).toEqual([
    "See me.",
    [expect.stringContaining("had been edited")],
  ]);
  write(cwd, within("problems/sum", casesOf({ "tests/b": 3 })));
  await expect(regrade()).rejects.toThrow(/other problems or cases/);
});

const SEARCHABLE = {
  ...within("problems/sum", casesOf({ "samples/1": 1, "tests/least": 10, "tests/large": 31337 })),
  "problems/sum/format.ts":
    'import { format, int } from "tsjudge"; export default format().line({ N: int(1, 1) }).line({ x: int(1, 99999) });',
  "solutions/sum/reference.js": RIGHT,
  "class/ann.js": printing("n % 10"),
};

test("feedback has a small failing input that is no secret case, until the cases are revealed", async () => {
  const cwd = folderWith(SEARCHABLE);
  const { submissions } = await gradeIn(cwd, { counterexampleMs: 30_000 });
  expect(submissions[0].problems[0].counterexample).toMatchObject({
    input: "1\n11\n",
    expected: "11\n",
    actual: "1\n",
  });
  expect(read(cwd, "out/feedback/ann.txt")).toMatch(/smallest input.*\n +11\n/s);
  expect(read(cwd, "out/feedback/ann.txt")).not.toContain("31337");
  await gradeIn(cwd, { reveal: true });
  expect(read(cwd, "out/feedback/ann.txt")).toMatch(/tests\/large.*input\n +1\n +31337.*tests\/least/s);
});

test("a stored counterexample does not outlast an edit to what the reference imports", async () => {
  const cwd = folderWith({
    ...SEARCHABLE,
    "solutions/sum/reference.js": printing('require("../../answer.js")(n)'),
    "answer.js": "module.exports = (n) => n;",
  });
  const shown = async () =>
    (await gradeIn(cwd, { counterexampleMs: 30_000 })).submissions[0].problems[0].counterexample;
  expect(await shown()).toMatchObject({ expected: "11\n" });
  write(cwd, { "answer.js": "module.exports = (n) => (n === 11 ? 1 : n);" });
  expect(await shown()).toMatchObject({ expected: "12\n" });
});

test("a case that stress saves is warned of, and is named when it changes a score", async () => {
  const cwd = folderWith({ ...SEARCHABLE, "class/ann.js": printing("n > 5e4 ? 0 : n") });
  await gradeIn(cwd);
  const notices = [];
  await stress("class/ann.js", {
    cwd,
    problem: "sum",
    seed: 1,
    rounds: 500,
    save: true,
    onNotice: (text) => notices.push(text),
  });
  expect(notices).toEqual([expect.stringContaining("will count in every student's score")]);
  expect((await gradeIn(cwd)).changes).toMatchObject([
    { after: 75, why: expect.stringMatching(/^new: cases\/stress-\w+ \(saved by "tsjudge stress"\)$/) },
  ]);
});

test("Gradescope gets a score for each test, hides what is to be hidden, and hears why grading could not start", async () => {
  const groups = [
    { name: "small", points: 40, cases: ["sample/*"] },
    { name: "full", points: 60 },
  ];
  const cwd = folderWith({
    ...PROBLEM,
    ...within("problems/sum", casesOf({ "tests/b": 1 })),
    "problems/sum/problem.json": JSON.stringify({ groups }),
    "class/a.js": HALF,
  });
  const results = () => JSON.parse(read(cwd, "g.json"));
  await gradeIn(cwd, { out: undefined, gradescope: "g.json", visibility: "after_due_date" });
  expect(results()).toMatchObject({
    score: 40,
    output: "",
    tests: [
      { score: 40, max_score: 40, visibility: "visible" },
      { score: 0, max_score: 30, visibility: "after_due_date", status: "failed" },
      { score: 0, max_score: 30, visibility: "after_due_date", status: "passed" },
      { name: "Summary", visibility: "after_due_date" },
    ],
  });
  await expect(gradeIn(cwd, { problems: "absent", gradescope: "g.json" })).rejects.toThrow();
  expect([results().score, results().output]).toEqual([undefined, expect.stringContaining('no problem "absent"')]);
});

test("a submission that matches nobody, or that another matches too, is given to its student by one line", async () => {
  const cwd = folderWith({
    ...PROBLEM,
    "list.csv": "id,score\n2026,\n70001,9\n",
    "class/hw_2026_kim.js": HALF,
    "class/70001.js": WRONG,
    "class/70001 (1).js": RIGHT,
  });
  const { decisions } = await gradeIn(cwd, { roster: "list.csv" });
  expect(read(cwd, "out/upload.csv")).toBe("id,score\n2026,\n70001,9\n");
  const lines = decisions.flatMap((decision) => decision.lines).filter((line) => /^2026.*kim|\(1\),$/.test(line));
  write(cwd, { "a.csv": ["student,problem,score,late_days,file,comment", ...lines].join("\n") });
  const notices = [];
  const settled = await gradeIn(cwd, { roster: "list.csv", adjust: "a.csv", onNotice: (text) => notices.push(text) });
  expect([read(cwd, "out/upload.csv"), settled.decisions]).toEqual(["id,score\n2026,50\n70001,100\n", []]);
  expect(notices).toEqual([expect.stringContaining("9 → 100")]);
});

test("a student whose work the worksheet shows, or who has an extension, gets no zero", async () => {
  const rows = [
    'Submitted,,10.00,"2 March 2026, 9:00"',
    'Submitted,,10.00,"2 March 2026, 9:00"',
    "None - Extension until: 1 May 2027,,10.00,-",
    "None,,10.00,-",
  ];
  const sheet = [
    "Identifier,Full name,Status,Grade,Maximum Grade,Submitted",
    ...rows.map((row, at) => `Participant ${at + 1},Ann Lee,${row}`),
  ];
  const cwd = folderWith({
    ...PROBLEM,
    "sheet.csv": sheet.join("\n"),
    "class/Ann Lee_1_assignsubmission_file/a.js": RIGHT,
    "class/Zed Other_4_assignsubmission_file/a.js": RIGHT,
  });
  await gradeIn(cwd, { roster: "sheet.csv", samplesOnly: true });
  expect(gradesIn(cwd)).toEqual(["10", "", "", "0"]);
});
