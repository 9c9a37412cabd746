// A course's own sheet of students: where its students and its grades are.

import { InputError } from "../../support/errors.js";
import { lettersAndDigits, listFirst } from "../../support/text.js";
import { numberIn, readSheet, type Sheet, tidy } from "./sheet.js";

const TITLE_ROWS = 10;
const CANVAS_ASSIGNMENT = /^(.*) \((\d+)\)$/;
/** Such as "Participant 4711", in any language. */
const PARTICIPANT = /^\p{L}[^\d@_]* ?(\d+)$/u;
const STATUS_HEADING = /^(statu[st]|estado|estat(us)?|stato|stav|durum|tila|статус|상태|ステータス|状態|状态|狀態)$/i;
const STATUS_SEPARATOR = / [-–—] /;
const NAME_HEADING = /^((student|full)[ _]?)?name$|^student$|^이름|^성명/i;
const KEY_HEADING = /(^|[ _])(id|no\.?|number)$|^(user ?name|login|e-?mail( address)?|orgdefinedid)$|학번|matrikel/i;
/** Blackboard and Brightspace put the maximum in the heading. */
const GRADE_HEADING = /^(score|grade|points|marks?|점수|성적)\b|^(점수|성적)$|\[Total Pts|MaxPoints:/i;
const MAX_IN_HEADING = /(?:Total Pts:|MaxPoints:|out of|\/|\() ?(\d+(?:[.,]\d+)?)/i;

export interface Enrolled {
  /** Its place in the sheet. */
  row: number;
  name: string;
  /** What the course system knows the student by. A plain list has none. */
  number?: string;
  max?: number;
  /** Canvas's stand-in for the teacher, who is never absent. */
  isTestStudent?: boolean;
}

export interface Roster {
  kind: "canvas" | "moodle" | "classroom" | "list";
  sheet: Sheet;
  /** The place of the header, or -1. */
  header: number;
  students: Enrolled[];
  /** Past the last column, if a plain list has none for it. */
  gradeColumn: number;
  /** Moodle's, which says whether and how late the work was handed in. */
  statusColumn?: number;
}

/** Moodle's status in its parts, as in "Submitted for grading - 2 days late". */
export const statusOf = ({ sheet, statusColumn = -1 }: Roster, row: number): string[] =>
  tidy(sheet.rows[row]![statusColumn]).split(STATUS_SEPARATOR);

/** When GitHub Classroom says that the work was handed in, or "". */
export const timestampOf = ({ sheet, header }: Roster, row: number): string =>
  tidy(sheet.rows[row]![sheet.rows[header]?.findIndex((cell) => tidy(cell) === "submission_timestamp") ?? -1]);

export interface Wanted {
  /** A column's heading, or a part of it. */
  column?: string;
  /** The problems' ids and titles. */
  titles: string[];
}

/** A sheet below its header. */
class Table {
  readonly headings: string[];
  readonly rows: number[];

  constructor(
    readonly sheet: Sheet,
    readonly header: number,
    readonly wanted: Wanted,
  ) {
    this.headings = (sheet.rows[header] ?? []).map((cell) => tidy(cell));
    this.rows = sheet.rows.flatMap((cells, row) => (row > header && cells.some((cell) => tidy(cell)) ? row : []));
  }

  column = (pattern: RegExp): number => this.headings.findIndex((heading) => pattern.test(heading));
  cell = (row: number, column: number): string => tidy(this.sheet.rows[row]![column]);

  maximum(row: number, column: number): number {
    const max = numberIn(this.cell(row, column));
    if (max !== undefined) return max;
    throw new InputError(
      `${this.sheet.file}:${this.sheet.lines[row]}: the maximum grade is "${this.cell(row, column)}", which is no number. Export the sheet again.`,
    );
  }

  /** Of the columns whose headings match, the one for this assignment. Undefined if there is none. */
  chooseColumn(pattern: RegExp): number | undefined {
    const { column, titles } = this.wanted;
    const all = [...this.headings.keys()];
    const graded = all.filter((at) => pattern.test(this.headings[at]!));
    const namesOf = (at: number): string[] => {
      const heading = this.headings[at]!;
      return [
        heading,
        heading.replace(/ (\(\d+\)$|\[Total Pts|Points Grade).*/, ""),
        /(\d+)\)?$/.exec(heading)?.[1] ?? heading,
      ].map(lettersAndDigits);
    };
    const named = (names: string[], among: number[]): number[] =>
      among.filter((at) => names.some((name) => namesOf(at).includes(lettersAndDigits(name))));
    const found = column === undefined ? (graded.length > 1 ? named(titles, graded) : graded) : named([column], all);
    if (found.length === 1 || (column === undefined && graded.length === 0)) return found[0];
    const cause =
      column === undefined
        ? "it has several assignments"
        : `${found.length > 1 ? "several columns are" : "no column is"} called "${column}"`;
    const choices = (graded.length > 0 ? graded : all).map((at) => `"${this.headings[at]}"`);
    throw new InputError(`${this.sheet.file}: ${cause}. Give --column with one of ${listFirst(choices, 20)}.`);
  }
}

type Found = Omit<Roster, "sheet" | "header">;

function asCanvas(table: Table): Found | undefined {
  const { cell } = table;
  const id = table.column(/^ID$/i);
  const names = [/^(Student|LastName)$/i, /^FirstName$/i].map(table.column);
  if (id < 0 || table.column(/^Section$/i) < 0 || names[0]! < 0) return undefined;
  const gradeColumn = table.chooseColumn(CANVAS_ASSIGNMENT);
  if (gradeColumn === undefined)
    throw new InputError(
      `${table.sheet.file}: it has no assignment's column. Make the assignment in Canvas, and export the gradebook again.`,
    );
  const points = table.rows.find(
    (row) =>
      !cell(row, id) &&
      (/^points possible$/i.test(cell(row, names[0]!)) || numberIn(cell(row, gradeColumn)) !== undefined),
  );
  const max = points === undefined || !cell(points, gradeColumn) ? undefined : table.maximum(points, gradeColumn);
  const students = table.rows
    .filter((row) => numberIn(cell(row, id)) !== undefined)
    .map((row) => {
      const name = names.flatMap((column) => cell(row, column) || []).join(", ");
      return { row, name, number: cell(row, id), max, isTestStudent: name === "Student, Test" };
    });
  return { kind: "canvas", gradeColumn, students };
}

/** A group and a marker may stand between it and the grade. In an unknown language, it is the first with parts. */
function statusColumnOf({ headings, column, cell }: Table, rows: number[], gradeColumn: number): number {
  const hasParts = (at: number): boolean => rows.some((row) => STATUS_SEPARATOR.test(cell(row, at)));
  const named = column(STATUS_HEADING);
  return named >= 0 ? named : ([...headings.keys()].slice(2, gradeColumn).find(hasParts) ?? gradeColumn - 1);
}

/** Its headings are in the teacher's language. The grade stands before the maximum, which is the same in every row. */
function asMoodle(table: Table): Found | undefined {
  const { headings, cell } = table;
  const rows = table.rows.filter((row) => PARTICIPANT.test(cell(row, 0)));
  const [first] = rows;
  if (
    first === undefined ||
    headings.length < 5 ||
    rows.length < table.rows.length - 1 ||
    PARTICIPANT.test(headings[0]!)
  )
    return undefined;
  const isMaximum = (at: number): boolean =>
    numberIn(cell(first, at)) !== undefined &&
    numberIn(cell(first, at + 1)) === undefined &&
    rows.every(
      (row) => cell(row, at) === cell(first, at) && (!cell(row, at - 1) || numberIn(cell(row, at - 1)) !== undefined),
    );
  const stated = table.column(/^Maximum Grade$/i);
  const maximum =
    stated > 2 ? stated : [...headings.keys()].findLast((at) => at > 2 && at < headings.length - 1 && isMaximum(at));
  if (maximum === undefined && table.column(/^Scale$/i) >= 0)
    throw new InputError(
      `${table.sheet.file}: this assignment is graded on a scale of words. Set its grade type to points in Moodle.`,
    );
  if (maximum === undefined) return undefined;
  const students = rows.map((row) => ({
    row,
    // With blind marking there is no name.
    name: maximum > 3 ? cell(row, 1) : cell(row, 0),
    number: PARTICIPANT.exec(cell(row, 0))![1],
    max: table.maximum(row, maximum),
  }));
  const gradeColumn = maximum - 1;
  return { kind: "moodle", gradeColumn, statusColumn: statusColumnOf(table, rows, gradeColumn), students };
}

function asClassroom(table: Table): Found | undefined {
  const [login, name, awarded, available] = [
    /^github_username$/i,
    /^roster_identifier$|^identifier$/i,
    /^points_awarded$/i,
    /^points_available$/i,
  ].map(table.column) as [number, number, number, number];
  if (login < 0) return undefined;
  const { cell } = table;
  const students = table.rows.map((row) => ({
    row,
    name: cell(row, login) || cell(row, name),
    number: cell(row, login) || undefined,
    max: numberIn(cell(row, available)) || undefined,
  }));
  return { kind: "classroom", gradeColumn: awarded < 0 ? table.headings.length : awarded, students };
}

function asList(table: Table): Found {
  const width = table.sheet.rows.reduce((most, { length }) => Math.max(most, length), 0);
  const gradeColumn = (table.header < 0 ? undefined : table.chooseColumn(GRADE_HEADING)) ?? width;
  const max = numberIn(MAX_IN_HEADING.exec(table.headings[gradeColumn] ?? "")?.[1]);
  const parts = [/^first ?name$/i, /^last ?name$/i].map(table.column);
  const names = parts.includes(-1) ? [Math.max(0, table.column(NAME_HEADING))] : parts;
  const nameOf = (row: number): string =>
    names
      .map((column) => table.cell(row, column))
      .join(" ")
      .trim();
  const rows = table.rows.filter((row) => !/^((totals?|sum|average)$|합계|```)/i.test(table.cell(row, 0)));
  return { kind: "list", gradeColumn, students: rows.map((row) => ({ row, name: nameOf(row), max })) };
}

export function readRoster(file: string, wanted: Wanted): Roster {
  const sheet = readSheet(file);
  const tops = sheet.rows.slice(0, TITLE_ROWS).map((_, header) => new Table(sheet, header, wanted));
  for (const table of tops) {
    const found = asCanvas(table) ?? asClassroom(table) ?? asMoodle(table);
    if (found) return { ...found, sheet, header: table.header };
  }
  const list =
    tops.find(({ column }) => column(NAME_HEADING) >= 0 || column(KEY_HEADING) >= 0) ?? new Table(sheet, -1, wanted);
  if (list.rows.length === 0)
    throw new InputError(
      `${file}: there are no students in it. Give the course's sheet, or a list with a student on each line.`,
    );
  return { ...asList(list), sheet, header: list.header };
}
