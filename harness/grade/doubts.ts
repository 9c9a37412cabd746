// Signs that a download has a layout which tsjudge does not know, so that its files went to the wrong students.

import { append } from "../support/collections.js";
import type { Intake } from "./intake/intake.js";
import type { Student } from "./students.js";

const FEWEST = 3;
/** What a student's file is called, rather than a student. */
const FILE_NAME = /(^|[-_ .])(main|solution|index|utils?|helpers?|readme|report)$/i;
const TIME = /\d{4}[-_.]?\d\d[-_.]?\d\d[-_ T.]?\d\d[-_.:]?\d\d([-_.:]?\d\d)?/;

/** Two ids that differ only in a time, or in the name of a file at their end. */
function splitStudent(students: Student[]): string[] | undefined {
  const byStart = new Map<string, string[]>();
  for (const { id } of students.filter(({ system }) => !system))
    for (const start of new Set([id.replace(TIME, "").replace(FILE_NAME, ""), id.replace(FILE_NAME, "")]))
      append(byStart, start, id);
  return [...byStart.values()].find((ids) => ids.length > 1);
}

export function doubtAbout(students: Student[], intakes: (Intake & { absent?: boolean })[]): string | undefined {
  const split = splitStudent(students);
  if (split) return `${split.slice(0, 2).join(" and ")} are taken for two students, but look like one student's files`;
  const known = students.filter(({ system }) => system).length;
  const [outsider] = students.filter(({ system }) => !system);
  if (known > 0 && outsider)
    return `${outsider.id} is taken for a student, but is not named as the course system names the others`;
  const lacking = intakes.filter(({ handed, absent }) => !absent && handed.every((one) => "reason" in one)).length;
  return known === 0 && lacking >= FEWEST && 3 * lacking >= students.length
    ? `no program was found for ${lacking} of the ${students.length} who are taken for students`
    : undefined;
}
