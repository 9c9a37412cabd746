// Which row of the roster each submission belongs to. Only exact matches count.

import { append } from "../../support/collections.js";
import type { Grade } from "../types.js";
import type { Enrolled, Roster } from "./roster.js";
import { keyOf, tidy } from "./sheet.js";

type Known = Pick<Grade, "id" | "courseId">;

export interface Match extends Enrolled {
  /** The cell that matched. */
  key: string;
}

export interface Matching {
  /** By a submission's id. */
  matches: Map<string, Match>;
  /** By a submission's id, the row that another submission matches too. Neither is then matched. */
  sharedRows: Map<string, number>;
  absent: Match[];
}

/** A file such as 20231234_kim.ts carries its student's number. A year is none. */
const keysOf = ({ id, courseId }: Known): string[] =>
  [courseId ?? [], id, id.match(/(?<![\p{L}\p{N}])(?!(?:19|20)\d\d(?!\d))\d{4,}(?!\p{N})/gu) ?? []].flat().map(keyOf);

const wordsOf = (name: string): string[] =>
  name
    .normalize()
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

function matchBy(
  students: Enrolled[],
  cellOf: (student: Enrolled) => string,
  submissions: Known[],
  keys: (known: Known) => string[],
): Map<string, Match> {
  const byKey = new Map<string, Enrolled[]>();
  for (const student of students) append(byKey, keyOf(cellOf(student)), student);
  return new Map(
    submissions.flatMap((known) => {
      const [only, other] = new Set(keys(known).flatMap((key) => (key && byKey.get(key)) || []));
      return only && !other ? [[known.id, { ...only, key: cellOf(only) }] as const] : [];
    }),
  );
}

export function matchRoster({ kind, sheet, students, gradeColumn }: Roster, submissions: Known[]): Matching {
  const numbered = kind === "list" ? [] : submissions.filter(({ courseId }) => courseId);
  const byNumber = matchBy(
    students,
    ({ number }) => number ?? "",
    numbered,
    ({ courseId }) => [keyOf(courseId)],
  );
  // Moodle has the full name on both sides. A number whose names have nothing in common is from another site.
  for (const [id, { name }] of kind === "moodle" ? byNumber : [])
    if (/^[^@\d]+$/.test(name) && !wordsOf(name).some((word) => wordsOf(id).join("").includes(word)))
      byNumber.delete(id);
  // The others go by the one column that fits the most of them, such as that of logins.
  const others = submissions.filter((known) => !numbered.includes(known));
  const columns = [...(sheet.rows[students[0]?.row ?? 0] ?? []).keys()].filter((column) => column !== gradeColumn);
  const cellIn =
    (column: number) =>
    ({ row }: Enrolled): string =>
      tidy(sheet.rows[row]![column]);
  const [best] = [...columns.map(cellIn), ({ name }: Enrolled): string => name]
    .map((cellOf) => ({ cellOf, found: matchBy(students, cellOf, others, keysOf) }))
    .sort((a, b) => b.found.size - a.found.size);

  const matches = new Map([...byNumber, ...(best?.found ?? [])]);
  const claims = new Map<number, string[]>();
  for (const [id, { row }] of matches) append(claims, row, id);
  const sharedRows = new Map(
    [...claims].flatMap(([row, ids]) => (ids.length > 1 ? ids.map((id) => [id, row] as const) : [])),
  );
  for (const id of sharedRows.keys()) matches.delete(id);
  const taken = new Set([...matches.values()].map(({ row }) => row));
  const absent = students
    .filter(({ row }) => !taken.has(row))
    .map((student) => ({ ...student, key: student.number ?? best?.cellOf(student) ?? "" }));
  return { matches, sharedRows, absent };
}
