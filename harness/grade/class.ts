// A class before any judging: who handed in what, who is on the roster, and what the teacher has decided.

import path from "node:path";
import { scoringOf } from "../problem/groups.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { mapInParallel } from "../support/parallel.js";
import { doubtAbout } from "./doubts.js";
import { withDownload } from "./download.js";
import { type Listed, withRoster, withUnmatchedClaimed } from "./enrolment.js";
import { type Intake, takeIn } from "./intake/intake.js";
import { type Lateness, type LatePolicy, latenessOf, parseDue, parseLatePolicy } from "./lateness.js";
import type { GradeOptions } from "./options.js";
import { type Adjustment, findStudent, readAdjustments } from "./sheets/adjustments.js";
import { type Roster, readRoster } from "./sheets/roster.js";
import { findStudents, isSameStudent } from "./students.js";
import type { Grade } from "./types.js";

export interface Member extends Intake, Pick<Listed, "absent" | "unmatched" | "absenceDoubt"> {
  adjustment?: Adjustment;
  lateness?: Lateness;
}

export interface Class {
  members: Member[];
  roster?: Roster;
  policy?: LatePolicy;
  /** Why the download may have been misread. */
  layoutDoubt?: string;
}

/** Students of an earlier gradebook, of whom only some are graded again. */
export interface Regrading {
  earlier: Grade[];
  only: string[];
}

/** A student keeps the id that the gradebook has, which may hold a number to tell it from a namesake's. */
function withEarlierId(student: Listed, earlier: Grade[]): Listed {
  const known = student.courseId && earlier.find(({ courseId, absent }) => courseId === student.courseId && !absent);
  return known && !student.absent ? { ...student, id: known.id } : student;
}

export function readClass(
  session: Session,
  source: string,
  problems: Problem[],
  options: GradeOptions,
  regrading?: Regrading,
): Promise<Class> {
  const ids = problems.map(({ id }) => id);
  const policy = options.late === undefined ? undefined : parseLatePolicy(options.late);
  const dueMs = options.due === undefined ? undefined : parseDue(options.due);
  const wanted = { column: options.column, titles: [...ids, ...problems.map(({ title }) => title)] };
  const roster = options.roster === undefined ? undefined : readRoster(session.file(options.roster), wanted);
  if (options.column !== undefined && !roster)
    throw new InputError("--column names a column of the roster. Add --roster FILE.");
  return withDownload(source, source, async (items) => {
    const found = options.single
      ? [{ id: path.parse(source).name, late: false, items }]
      : findStudents(items, path.basename(source), ids);
    if (found.length === 0) throw new InputError(`${source}: there are no submissions in it. Check the path.`);
    const listed = (roster ? withRoster(found, roster) : found).map((student) =>
      withEarlierId(student, regrading?.earlier ?? []),
    );
    const others = regrading?.earlier.filter((earlier) => !listed.some((own) => isSameStudent(own, earlier))) ?? [];
    const scales = problems.map((problem) => ({ id: problem.id, maxScore: scoringOf(problem).points }));
    const adjustments =
      options.adjust === undefined
        ? undefined
        : readAdjustments(session.file(options.adjust), [...listed, ...others], scales);
    const all = adjustments ? withUnmatchedClaimed(listed, adjustments) : listed;
    const only = regrading?.only.map((name) => findStudent(name, all, "--only"));
    const students = all.filter(({ id }) => only?.includes(id) ?? true);
    options.onEvent?.({ type: "intake", students: students.length });

    const members = await mapInParallel(students, 4, async (student): Promise<Member> => {
      session.executor.signal.throwIfAborted();
      const adjustment = adjustments?.get(student.id);
      const intake = await takeIn(session, student, problems, adjustment?.files);
      const { match, absent, absenceDoubt } = student;
      const candidates = absenceDoubt?.unmatchedIds ?? [];
      if (absent)
        return { ...intake, adjustment, handed: ids.map(() => ({ reason: "nothing was handed in", candidates })) };
      return { ...intake, adjustment, lateness: latenessOf(student, match && [roster!, match], dueMs) };
    });
    if (policy && members.every(({ lateness, adjustment }) => (adjustment?.lateDays ?? lateness) === undefined))
      session.notice(
        "--late has no effect, as nothing says who was late. Give Moodle's worksheet as --roster, a --due date, or late_days in --adjust.",
      );
    return { members, roster, policy, layoutDoubt: regrading ? undefined : doubtAbout(found, members) };
  });
}
