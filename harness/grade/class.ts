// A class before any judging: who handed in what, who is on the roster, and what the teacher has decided.

import path from "node:path";
import { scoringOf } from "../problem/groups.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { sortNaturally } from "../support/files.js";
import { mapInParallel } from "../support/parallel.js";
import { doubtAbout } from "./doubts.js";
import { withDownload } from "./download.js";
import { type Intake, takeIn } from "./intake/intake.js";
import { type Lateness, type LatePolicy, latenessOf, parseDue, parseLatePolicy } from "./lateness.js";
import { type Adjustment, findStudent, readAdjustments } from "./sheets/adjustments.js";
import { type Matching, matchRoster } from "./sheets/match.js";
import { type Roster, readRoster } from "./sheets/roster.js";
import { findStudents, type Student } from "./students.js";
import type { Grade, GradeOptions } from "./types.js";

export interface Member extends Intake {
  absent?: boolean;
  adjustment?: Adjustment;
  lateness?: Lateness;
  /** Why it has no row of the roster. */
  unmatched?: string;
  /** It is absent, but a submission that matches nobody may be its own. */
  mayBeUnmatched?: boolean;
}

export interface Class {
  members: Member[];
  roster?: Roster;
  policy?: LatePolicy;
  /** Why the download may have been misread. */
  doubt?: string;
}

/** Students of an earlier gradebook, of whom only some are graded again. */
export interface Regrading {
  earlier: Grade[];
  only: string[];
}

type Listed = Student & Pick<Member, "absent">;

/** Gives each student the roster's number, and adds those who handed in nothing. */
function withRoster(students: Listed[], { matches, absent }: Matching): Listed[] {
  const taken = new Set(students.map(({ id }) => id));
  const missing = absent.map(({ name, number, key, row }): Listed => {
    const isShared = taken.has(name) || absent.some((other) => other.name === name && other.row !== row);
    return {
      id: isShared ? `${name} (${key || row})` : name || key,
      courseId: (key !== name || number) && key ? key : undefined,
      late: false,
      absent: true,
      items: [],
    };
  });
  const numbered = students.map((student) => {
    const match = matches.get(student.id);
    return {
      ...student,
      courseId: student.courseId ?? match?.number ?? (match?.key === student.id ? undefined : match?.key),
    };
  });
  return [...numbered, ...sortNaturally(missing, ({ id }) => id)];
}

function whyUnmatched({ id }: Student, { matches, rivals }: Matching): string | undefined {
  if (rivals.has(id)) return `it and ${rivals.get(id)!.join(", ")} match the same student on the roster`;
  return matches.has(id) ? undefined : "it matches nobody on the roster";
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
    const matching = roster && matchRoster(roster, found);
    if (matching?.matches.size === 0 && matching.rivals.size === 0) {
      const { id, courseId = id } = found[0] as Student;
      throw new InputError(
        `${roster!.sheet.file}: none of its students matches a submission, such as ${courseId}. Give the sheet of this very assignment, or a list with a column of the submissions' ids.`,
      );
    }
    const all: Listed[] = matching ? withRoster(found, matching) : found;
    const others =
      regrading?.earlier.filter(
        ({ id, courseId }) => !all.some((own) => own.id === id || (courseId && own.courseId === courseId)),
      ) ?? [];
    const scales = problems.map((problem) => ({ id: problem.id, maxScore: scoringOf(problem).points }));
    const adjustments =
      options.adjust === undefined
        ? undefined
        : readAdjustments(session.file(options.adjust), [...all, ...others], scales);
    const only = regrading?.only.map((name) => findStudent(name, all, "--only"));
    const students = all.filter(({ id }) => only?.includes(id) ?? true);
    options.onEvent?.({ type: "intake", students: students.length });

    const hasStray =
      Boolean(matching) &&
      found.some(
        (student: Student) =>
          matching!.rivals.has(student.id) || (!student.courseId && !matching!.matches.has(student.id)),
      );
    const members = await mapInParallel(students, 4, async (student): Promise<Member> => {
      session.executor.signal.throwIfAborted();
      const adjustment = adjustments?.get(student.id);
      const intake = await takeIn(session, student, problems, adjustment?.files);
      if (student.absent)
        return {
          ...intake,
          adjustment,
          mayBeUnmatched: hasStray,
          handed: ids.map(() => ({ reason: "nothing was handed in", candidates: [] })),
        };
      const match = matching?.matches.get(student.id);
      const lateness = latenessOf(student, match && [roster!, match], dueMs);
      return { ...intake, adjustment, lateness, unmatched: matching && whyUnmatched(student, matching) };
    });
    if (policy && members.every(({ lateness, adjustment }) => (adjustment?.lateDays ?? lateness) === undefined))
      session.notice(
        "--late has no effect, as nothing says who was late. Give Moodle's worksheet as --roster, a --due date, or late_days in --adjust.",
      );
    return { members, roster, policy, doubt: regrading ? undefined : doubtAbout(found, members) };
  });
}
