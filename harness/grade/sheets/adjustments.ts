// The file of a teacher's decisions.

import { remember, sum } from "../../support/collections.js";
import { InputError } from "../../support/errors.js";
import { didYouMean } from "../../support/suggest.js";
import type { Choice } from "../intake/intake.js";
import type { Grade } from "../types.js";
import { ADJUSTMENT_COLUMNS, keyOf, numberIn, readSheet, tidy } from "./sheet.js";

type Column = (typeof ADJUSTMENT_COLUMNS)[number];
type Row = Partial<Record<Column, string>> & { place: string };

/** All that was decided for one student. Lists are in the order of the problems. */
export interface Adjustment {
  scores: (number | undefined)[];
  files: (Choice | undefined)[];
  /** Of several problems together. */
  total?: number;
  lateDays?: number;
  comments: string[];
}

const headingOf = (cell: string): string => tidy(cell).toLowerCase().replace(/[ -]/g, "_");

/** A header may come again, so that the lines which `grade` proposes can be pasted as they are. */
function readRows(file: string): Row[] {
  const { rows, lines, delimiter } = readSheet(file);
  let headings: string[] | undefined;
  const found = rows.flatMap((cells, at): Row[] => {
    const place = `${file}:${lines[at]}`;
    if (cells.map(headingOf).includes("student")) {
      headings = cells.map(headingOf);
      const odd = headings.find(
        (name, column) => name && (!ADJUSTMENT_COLUMNS.includes(name as Column) || headings!.indexOf(name) < column),
      );
      if (odd === undefined) return [];
      throw new InputError(
        `${place}: the column "${odd}" is unknown, or is there twice.${
          didYouMean(
            odd,
            ADJUSTMENT_COLUMNS.filter((name) => name !== odd),
          ) || ` Use ${ADJUSTMENT_COLUMNS.join(", ")}.`
        }`,
      );
    }
    if (!headings || !cells.some((cell) => tidy(cell)) || tidy(cells[0]).startsWith("#")) return [];
    if (cells.some((cell, column) => tidy(cell) && !headings![column]))
      throw new InputError(
        `${place}: this line has more cells than the header. Put quotation marks around a cell that holds "${delimiter}".`,
      );
    return [
      {
        ...Object.fromEntries(
          headings.map((name, column) => [
            name,
            name === "comment" ? cells[column]?.normalize().trim() : tidy(cells[column]),
          ]),
        ),
        place,
      },
    ];
  });
  if (headings || rows.every((cells) => !tidy(cells.join("")))) return found;
  throw new InputError(`${file}:1: there is no header. Start it with the line ${ADJUSTMENT_COLUMNS.join(",")}.`);
}

/** A student is named by an id, or by the course's number. */
export function findStudent(name: string, known: Pick<Grade, "id" | "courseId">[], place: string): string {
  const same = (text: string | undefined): boolean => keyOf(text) === keyOf(name);
  const ways = [
    ({ id }: (typeof known)[0]) => id === name,
    ({ id, courseId }: (typeof known)[0]) => same(id) || same(courseId),
  ];
  const found = ways.map((matches) => known.filter(matches)).find(({ length }) => length > 0) ?? [];
  if (name && found.length === 1) return found[0]!.id;
  const ids = known.map(({ id }) => id);
  throw new InputError(
    `${place}: ${found.length > 1 && name ? "several students are" : "no student is"} called "${name}".${didYouMean(name, ids) || " Give an id from grades.csv, or the course's number."}`,
  );
}

function scoreIn({ score = "", place }: Row, max: number): number {
  const percent = score.endsWith("%") ? numberIn(score.slice(0, -1)) : undefined;
  const value = percent === undefined ? numberIn(score) : (percent * max) / 100;
  if (value !== undefined && value <= max + 1e-9) return value;
  throw new InputError(
    `${place}: the score is "${score}". Give a number from 0 to ${max}, which is the problem's own scale, or a percentage.`,
  );
}

/** By a student's id. */
export function readAdjustments(
  file: string,
  students: Pick<Grade, "id" | "courseId">[],
  problems: { id: string; maxScore: number }[],
): Map<string, Adjustment> {
  const adjustments = new Map<string, Adjustment>();
  const ids = problems.map(({ id }) => id);
  const decided = new Map<string, Row>();
  for (const row of readRows(file)) {
    const { place, problem } = row;
    const id = findStudent(row.student ?? "", students, place);
    const at = problem
      ? ids.findIndex((own) => own.toLowerCase() === problem.toLowerCase())
      : ids.length === 1
        ? 0
        : undefined;
    if (at === -1)
      throw new InputError(
        `${place}: "${problem}" is not being graded.${didYouMean(problem!, ids) || ` Give one of: ${ids.join(", ")}.`}`,
      );
    for (const column of ["score", "file", "late_days"] as const) {
      const earlier =
        row[column] && remember(decided, JSON.stringify([id, column, column === "late_days" || at]), () => row);
      if (earlier && earlier[column] !== row[column])
        throw new InputError(`${place}: ${id} has another ${column} at ${earlier.place}. Keep one of them.`);
    }
    const adjustment = remember(adjustments, id, (): Adjustment => ({ scores: [], files: [], comments: [] }));
    if (row.score && at === undefined) adjustment.total = scoreIn(row, sum(problems.map(({ maxScore }) => maxScore)));
    else if (row.score) adjustment.scores[at!] = scoreIn(row, problems[at!]!.maxScore);
    if (row.file && at === undefined)
      throw new InputError(`${place}: it does not say which problem ${row.file} is for. Fill in the column "problem".`);
    if (row.file) adjustment.files[at!] = { file: row.file, place };
    if (row.late_days && numberIn(row.late_days) === undefined)
      throw new InputError(`${place}: late_days is "${row.late_days}". Give a number of days, or 0 to excuse them.`);
    if (row.late_days) adjustment.lateDays = numberIn(row.late_days);
    if (row.comment) adjustment.comments.push(problem && ids.length > 1 ? `${problem}: ${row.comment}` : row.comment);
  }
  return adjustments;
}
