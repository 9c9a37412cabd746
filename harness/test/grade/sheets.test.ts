import path from "node:path";
import { describe, expect, test } from "vitest";
import { withRoster } from "../../grade/enrolment.js";
import { latenessOf, parseDue, parseLatePolicy } from "../../grade/lateness.js";
import { readAdjustments } from "../../grade/sheets/adjustments.js";
import { matchRoster } from "../../grade/sheets/match.js";
import { readRoster } from "../../grade/sheets/roster.js";
import { fillRoster } from "../../grade/sheets/upload.js";
import { shortScore } from "../../judge/score.js";
import { folderWith } from "../helpers.js";

const fileWith = (text) => path.join(folderWith({ "a.csv": text }), "a.csv");
const rosterOf = (text, column) => readRoster(fileWith(text), { column, titles: ["sum"] });
const graded = (id, courseId, score, more) => ({ id, courseId, score, maxScore: 100, ...more });

const CANVAS = `Student,ID,SIS Login ID,Section,Quiz (7),Lab 2 (8),Current Score
,,,,Manual Posting,,
    Points Possible,,,,5.00,20.00,(read only)
"Lee, Ann",11,al,S1,4.00,<11>,80
"Lee, Ann",12,al2,S1,,<12>,
"Ray, Bo",13,br,S1,,EX,
"Oh, Cy",14,co,S1,,<14>,
"Do, Di",15,dd,S1,,17.00,
`;

describe("upload.csv is the same sheet, with one column filled in", () => {
  const filling = (text, cells) => text.replace(/<(\d+)>/g, (_, key) => cells[key] ?? "");
  test.each([
    [
      "Canvas",
      CANVAS,
      "lab 2",
      [
        graded("leeann (12)", "12", 62.5),
        graded("leeann (11)", "11", 100),
        graded("raybo", "13", 0),
        graded("ohcy", "14", null),
        graded("Do, Di", "15", 0, { absent: true }),
      ],
      { 11: "20", 12: "12.5" },
    ],
    [
      "Moodle in German, with semicolons",
      "\ufeffID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert\r\nTeilnehmer/in4711;Änne;100;Abgegeben;<1>;10,00;Ja;-\r\nTeilnehmer/in4712;Bo;100;Keine Abgabe;<2>;10,00;Ja;-\r\n",
      undefined,
      [graded("Änne", "4711", 33.333), graded("Bo", "4712", 0, { absent: true })],
      { 1: "3,33", 2: "0" },
    ],
    [
      "Moodle in Korean",
      "식별자,이름,상태,성적,최대 성적,변경 가능,최종 수정\n참가자9,김,제출함,<1>,100.00,예,-\n참가자10,이,제출함,<2>,100.00,예,-\n",
      undefined,
      [graded("김", "9", 50), graded("이", "10", 0, { undecided: true })],
      { 1: "50" },
    ],
    [
      "GitHub Classroom",
      "github_username,roster_identifier,points_awarded,points_available\nMary-J,1,<1>,40\nmax,2,<2>,40\n",
      undefined,
      [graded("mary-j", "mary-j", 50), graded("max", undefined, 100)],
      { 1: "20", 2: "40" },
    ],
    [
      "a list with a title",
      "Lab 2\n\n학번\t이름\t점수\n20231234\t김\t<1>\n20231235\t김\t<2>\n",
      undefined,
      [graded("20231235_김", undefined, 7.5)],
      { 2: "7.5" },
    ],
  ])("%s", (_, text, column, grades, cells) => {
    const quotesAside = (sheet) => sheet.replace(/"( +Points Possible)"/, "$1");
    expect(quotesAside(fillRoster(rosterOf(filling(text, {}), column), grades))).toBe(filling(text, cells));
  });

  test("or added, to a bare list", () => {
    expect(fillRoster(rosterOf("kim\nlee\n"), [graded("lee", undefined, 5)])).toBe("kim,\nlee,5\n");
  });
});

test("a name that is nearly right, or is two students', matches nobody", () => {
  const submissions = ["Ann Le", "Bo", "cy", "cy_7001", "di_7001"].map((id) => ({ id }));
  expect([...matchRoster(rosterOf("name\nAnn Lee\nBo\nBo\nCy\n"), submissions).matches.keys()]).toEqual(["cy"]);
  const { matches, sharedRows } = matchRoster(rosterOf("id\n7001\n"), submissions);
  expect([matches.size, [...sharedRows.keys()]]).toEqual([0, ["cy_7001", "di_7001"]]);
  expect(matchRoster(rosterOf(CANVAS, "8"), [{ id: "al", courseId: "99" }]).matches.size).toBe(0);
});

test.each([
  [CANVAS, /several assignments.*"Quiz \(7\)", "Lab 2 \(8\)"/],
  [Buffer.from("id\n1\n\xb1\xe8\n", "latin1"), /a\.csv:3: this text is not UTF-8/],
  ['id,name\n1,"Ann\n2,Bo\n', /a\.csv:2: a quotation mark/],
  ["id,name\n", /no students/],
])("a roster that cannot be used is refused", (text, message) => {
  expect(() => rosterOf(text)).toThrow(message);
});

describe("adjustments", () => {
  const STUDENTS = [{ id: "Ann Lee", courseId: "4711" }, { id: "bo" }];
  const read = (text) => Object.fromEntries(readAdjustments(fileWith(text), STUDENTS, [{ id: "sum", maxScore: 40 }]));

  test("are read as a spreadsheet saves them", () => {
    expect(
      read('\ufeffStudent;Score;Late Days;Comment\r\n4711;7,5;;"a;\r\nb"\r\n;;;\r\nstudent;score\r\nBO ;50%\r\n'),
    ).toMatchObject({
      "Ann Lee": { scores: [7.5], comments: ["a;\nb"] },
      bo: { scores: [20] },
    });
  });

  test.each([
    ["student,scroe\n", /:1: the column "scroe".*Did you mean "score"/],
    ["student,score\nAnn Le,1\n", /:2: no student is called "Ann Le".*Did you mean "Ann Lee"/],
    ["student,score\nbo,80\n", /:2: the score is "80".*0 to 40/],
    ["student,score\nbo,1\nbo,7,5\n", /:3: this line has more cells/],
    ["student,score\nbo,1\nbo,2\n", /:3: bo has another score at .*:2/],
    ["student,problem\nbo,ants\n", /:2: "ants" is not being graded/],
    ["bo,1\n", /no header/],
  ])("%j is refused", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

test.each([
  ["Submitted for grading", 0],
  ["Submitted for grading - 3 mins 31 secs late", 1],
  ["Submitted for grading - 2 days 3 hours late - Graded", 3],
  ["Submitted for grading - 2 days late", 2],
  ["Submitted for grading - Extension granted until: Tuesday, 3 March 2026, 12:00 AM", 0],
  ["Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät", 2],
  ["제출함 - 5 시간 2 분 늦음", 1],
  ["Cyflwynwyd - 2 ddiwrnod yn hwyr", "unknown"],
])("Moodle's status %j is this late: %s", (status, days) => {
  const roster = rosterOf(`Identifier,Name,Status,Grade,Maximum,Changed\nParticipant 1,Ann,"${status}",,10.00,-\n`);
  expect(latenessOf({}, [roster, roster.students[0]])).toBe(days);
});

test.each([
  ["Status", "Group,Marker"],
  ["Statws", "Grŵp,Marciwr"],
])("Moodle's %s is found though a group and a marker follow it", (status, others) => {
  const roster = rosterOf(`Identifier,Name,Email,${status},${others},Grade,Maximum,Changed
Participant 1,Ann,a@example.org,Submitted,Lab - 2 Evening,Dr Oh,,10.00,-
Participant 2,Bo,b@example.org,Submitted - 2 days late,Lab 1,Dr Oh,,10.00,-
Participant 3,Cy,c@example.org,None - Extension until: 1 May 2027,Lab 1,Dr Oh,,10.00,-
`);
  expect(roster.students.map((student) => latenessOf({}, [roster, student]))).toEqual([0, 2, 0]);
  const listed = withRoster([{ id: "Ann", courseId: "1" }], roster);
  expect(listed.at(-1).absenceDoubt.reason).toContain("extension");
});

test("a score is rounded as a person would round it", () => {
  expect([1.005, 33.333, 66.666, 0].map(shortScore)).toEqual([1.01, 33.33, 66.67, 0]);
});

test("a time is late once the minute of the deadline is over", () => {
  const lateness = (time) => latenessOf({ handedInMs: Date.parse(time) }, undefined, parseDue("2026-03-02 23:59"));
  expect(["2026-03-02T23:59:30", "2026-03-03T00:00:01", "2026-03-04T00:01:00"].map(lateness)).toEqual([0, 1, 2]);
});

test.each([
  ["10%/day", [0, 4, 28]],
  ["5/day", [0, 5, 35]],
  ["25%", [0, 10, 10]],
  ["10%/day,max 50%", [0, 4, 20]],
])("%s takes these points off 40, for 0, 1 and 7 days", (text, points) => {
  expect([0, 1, 7].map((days) => parseLatePolicy(text).penalty(days, 40))).toEqual(points);
});
