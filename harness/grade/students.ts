// Sorts the files of a download by student.

import path from "node:path";
import { append } from "../support/collections.js";
import { sortNaturally } from "../support/files.js";
import { lettersAndDigits } from "../support/text.js";
import { type CourseSystem, courseNameReader, isCourseFolder, isCourseName, type Owner } from "./course-names.js";
import type { DownloadedFile } from "./download.js";

export interface Student extends Pick<Owner, "handedInMs" | "feedbackName"> {
  id: string;
  system?: CourseSystem | "classroom";
  /** What the course system knows the student by. */
  courseId?: string;
  late: boolean;
  /** The files of the attempts before the last, the first attempt first. */
  earlier?: DownloadedFile[][];
  /** Named from the top of the student's own work. */
  items: DownloadedFile[];
}

const topOf = (item: DownloadedFile): string => item.name.split("/")[0]!;
const below = (item: DownloadedFile): DownloadedFile => ({ ...item, name: item.name.slice(topOf(item).length + 1) });

const allBelow = (items: DownloadedFile[]): DownloadedFile[] => items.map(below).filter((item) => item.name);

function plainOwner(top: string, isFolder: boolean, problemIds: string[]): Owner {
  if (isFolder) return { name: top, rest: "" };
  // With several problems, kim_ants.ts and kim_hotel.ts are one student's.
  const { name } = path.posix.parse(top);
  const endsIn = (id: string): boolean =>
    /[-_. ]/.test(name.at(-id.length - 1) ?? "") && name.toLowerCase().endsWith(id.toLowerCase());
  const suffix = problemIds.length > 1 && problemIds.find(endsIn);
  return { name: suffix ? name.slice(0, -suffix.length - 1) : name, rest: top };
}

/** Whether the one folder at the top holds a class or a single student. Zip tools often add such a folder. */
function isWrapper(items: DownloadedFile[], problemIds: string[], zipped: boolean): boolean {
  const top = items[0] && topOf(items[0]);
  if (!top || isCourseFolder(top) || items.some((item) => topOf(item) !== top || item.name === top)) return false;
  const inside = allBelow(items);
  if (top.endsWith("-submissions") || isWrapper(inside, problemIds, zipped)) return true;
  const isProblem = (name: string): boolean => problemIds.some((id) => lettersAndDigits(id) === lettersAndDigits(name));
  const own = inside.map((item) => topOf(isProblem(topOf(item)) && item.name.includes("/") ? below(item) : item));
  const names = [...new Set(own.filter((name) => name && name !== ".gitignore"))];
  if (names.some(isCourseName)) return true;
  const hasOwnName = names
    .map((name) => path.posix.parse(name).name)
    .some((stem) => /^(main|solution|index|src|tsconfig|package)$/i.test(stem) || isProblem(stem));
  return names.length > (hasOwnName ? 6 : zipped ? 1 : 2);
}

/** GitHub Classroom names each repository `<assignment>-<login>`, and both parts may hold a hyphen. */
function classroomPrefix(container: string, items: DownloadedFile[]): string {
  const repositories = [...new Set(items.filter((item) => item.name.includes("/")).map(topOf))];
  const slug = /^(.+-)submissions(\.zip)?$/.exec(container)?.[1];
  return slug && repositories.every((name) => name.startsWith(slug) && name !== slug) ? slug : "";
}

type Owned = Omit<Owner, "system"> & Pick<Student, "system"> & { item?: DownloadedFile; problem?: string };

/** With a folder for each problem, each has attempts of its own. */
function studentOf(all: Owned[], id: string): Student {
  const timeOf = ({ handedInMs }: Owned): number => handedInMs || 0;
  const isLast = (owned: Owned): boolean =>
    !timeOf(owned) || !all.some((other) => other.problem === owned.problem && timeOf(other) > timeOf(owned));
  const last = all.filter(isLast);
  const before = all.filter((owned) => !isLast(owned));
  const times = [...new Set(before.map(timeOf))].sort((a, b) => a - b);
  return {
    id,
    system: last[0]!.system,
    courseId: last[0]!.number,
    late: last.some(({ late }) => late),
    handedInMs: last.reduce((latest, owned) => Math.max(latest, timeOf(owned)), 0) || undefined,
    earlier: times.map((time) => before.flatMap((owned) => (timeOf(owned) === time && owned.item) || [])),
    feedbackName: last.find(({ feedbackName }) => feedbackName)?.feedbackName,
    items: last.flatMap(({ item }) => item ?? []),
  };
}

/** Every file ends up with a student, but for the course system's own. `container` is the download's name. */
export function findStudents(
  listed: DownloadedFile[],
  container: string,
  problemIds: string[],
  zipped = /\.zip$/i.test(container),
): Student[] {
  const all = listed.filter(({ name }) => name !== ".gitignore");
  if (isWrapper(all, problemIds, zipped)) return findStudents(allBelow(all), topOf(all[0]!), problemIds, zipped);
  const prefix = classroomPrefix(container, all);
  const placed = all.flatMap((item) => {
    // A folder for each problem, with the students inside.
    const couldBeProblem = problemIds.length > 1 && item.name.includes("/");
    const problem = couldBeProblem
      ? problemIds.find((id) => lettersAndDigits(id) === lettersAndDigits(topOf(item)))
      : undefined;
    const within = problem ? below(item) : item;
    return within.name ? { item: within, problem, isFolder: within.name.includes("/") } : [];
  });
  const courseOwner = courseNameReader(placed.flatMap(({ item, isFolder }) => (isFolder ? [] : item.name)));
  const isBrightspace = placed.some(
    ({ item, isFolder }) => courseOwner(topOf(item), isFolder)?.system === "brightspace",
  );
  const byStudent = new Map<string, Owned[]>();
  for (const { item, problem, isFolder } of placed) {
    if (item.name === ".gitignore" || (isBrightspace && item.name === "index.html")) continue;
    const owner: Owned = courseOwner(topOf(item), isFolder) ?? plainOwner(topOf(item), isFolder, problemIds);
    const login = isFolder && prefix && owner.name.slice(prefix.length);
    if (login) Object.assign(owner, { name: login, number: login, system: "classroom" });
    const name = [problem, owner.rest, isFolder && below(item).name].filter(Boolean).join("/") || item.name;
    const isWork = owner.rest !== undefined && !item.name.endsWith("/");
    append(byStudent, `${owner.name}\0${owner.number ?? ""}`, {
      ...owner,
      problem,
      item: isWork ? { ...item, name } : undefined,
    });
  }
  const counts = new Map<string, number>();
  for (const [first] of byStudent.values()) counts.set(first!.name, (counts.get(first!.name) ?? 0) + 1);
  const students = [...byStudent.values()].map((owned) => {
    const { name, number } = owned[0]!;
    return studentOf(owned, counts.get(name)! > 1 && number ? `${name} (${number})` : name);
  });
  return sortNaturally(students, ({ id }) => id);
}

type Known = Pick<Student, "id" | "courseId">;

export const isSameStudent = (a: Known, b: Known): boolean =>
  a.id === b.id || (Boolean(a.courseId) && a.courseId === b.courseId);
