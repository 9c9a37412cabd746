// Joins the students of a download with those of a roster.

import { InputError } from "../support/errors.js";
import { sortNaturally } from "../support/files.js";
import type { Adjustment } from "./sheets/adjustments.js";
import { type Match, type Matching, matchRoster } from "./sheets/match.js";
import type { Roster } from "./sheets/roster.js";
import { statusOf, timestampOf } from "./sheets/roster.js";
import type { Student } from "./students.js";

export interface Listed extends Student {
  absent?: boolean;
  /** Its row of the roster. */
  match?: Match;
  /** Why a submission has no row, and whose it is if that is known. */
  unmatched?: { reason: string; owner?: string };
  /** Why an absent student may have handed something in after all, and the submissions that could be theirs. */
  absenceDoubt?: { reason: string; unmatchedIds: string[] };
}

/** What the sheet says of a student that speaks against giving a zero. */
function doubtInSheet(roster: Roster, { row }: Match, { matches }: Matching): string | undefined {
  const missing = "the sheet says that work was handed in, but the download has none";
  if (roster.kind === "classroom") return /\d/.test(timestampOf(roster, row)) ? missing : undefined;
  if (roster.kind !== "moodle") return undefined;
  const [status, ...details] = statusOf(roster, row);
  if (details.some((detail) => /\d{4}/.test(detail))) return "nothing was handed in, but there is an extension";
  // The status is in the teacher's language, so it is known by most of those who did hand in.
  const alike = [...matches.values()].filter((other) => statusOf(roster, other.row)[0] === status);
  return 2 * alike.length > matches.size ? missing : undefined;
}

/** Gives each student the roster's number, and adds those who handed in nothing. */
export function withRoster(students: Student[], roster: Roster): Listed[] {
  const matching = matchRoster(roster, students);
  const { matches, sharedRows, absent } = matching;
  if (matches.size + sharedRows.size === 0) {
    const { id, courseId = id } = students[0]!;
    throw new InputError(
      `${roster.sheet.file}: none of its students matches a submission, such as ${courseId}. Give the sheet of this very assignment, or a list with a column of the submissions' ids.`,
    );
  }
  const taken = new Set(students.map(({ id }) => id));
  const idOf = ({ name, key, row }: Match): string =>
    taken.has(name) || absent.some((other) => other.name === name && other.row !== row)
      ? `${name} (${key || row})`
      : name || key;
  // One with a number of the course's is surely not that of a student with another.
  const rowless = students.filter(
    ({ id, courseId }) => !matches.has(id) && !sharedRows.has(id) && !(courseId && roster.kind !== "list"),
  );
  const missing = absent.flatMap((match): Listed[] => {
    const { name, number, key, row, isTestStudent } = match;
    const claiming = [...sharedRows].flatMap(([id, claimed]) => (claimed === row ? id : []));
    const possible = claiming.length > 0 ? claiming : rowless.map(({ id }) => id);
    const reason =
      possible.length > 0
        ? "nothing was handed in, unless a submission that has no row is theirs"
        : doubtInSheet(roster, match, matching);
    const courseId = (key !== name || number) && key ? key : undefined;
    const absenceDoubt = reason ? { reason, unmatchedIds: possible } : undefined;
    return isTestStudent
      ? []
      : [{ id: idOf(match), courseId, late: false, absent: true, items: [], match, absenceDoubt }];
  });
  const present = students.map((student): Listed => {
    const match = matches.get(student.id);
    const courseId = student.courseId ?? match?.number ?? (match?.key === student.id ? undefined : match?.key);
    const claimed = absent.find(({ row }) => row === sharedRows.get(student.id));
    const unmatched = claimed
      ? { reason: "another submission matches the same student on the roster", owner: idOf(claimed) }
      : { reason: "it matches nobody on the roster" };
    return { ...student, courseId, match, unmatched: match ? undefined : unmatched };
  });
  return [...present, ...sortNaturally(missing, ({ id }) => id)];
}

/** A teacher gives a submission that has no row to an absent student by naming it as that student's file. */
export function withUnmatchedClaimed(all: Listed[], adjustments: Map<string, Adjustment>): Listed[] {
  const gone = new Set<Listed>();
  const claimed = all.map((student): Listed => {
    const files = student.absent ? (adjustments.get(student.id)?.files ?? []) : [];
    const at = files.findIndex((choice) => all.some(({ id, unmatched }) => unmatched && id === choice?.file));
    if (at < 0) return student;
    const submitted = all.find(({ id }) => id === files[at]!.file)!;
    files[at] = undefined;
    for (const other of all) if (other === submitted || other.unmatched?.owner === student.id) gone.add(other);
    return { ...submitted, id: student.id, courseId: student.courseId, match: student.match, unmatched: undefined };
  });
  const isLeft = (id: string): boolean => ![...gone].some((other) => other.id === id);
  return claimed.flatMap((student) => {
    const { absenceDoubt: doubt } = student;
    const unmatchedIds = doubt?.unmatchedIds.filter(isLeft) ?? [];
    const isSettled = doubt && doubt.unmatchedIds.length > 0 && unmatchedIds.length === 0;
    return gone.has(student)
      ? []
      : { ...student, absenceDoubt: doubt && !isSettled ? { ...doubt, unmatchedIds } : undefined };
  });
}
