import path from "node:path";
import { remember } from "../support/collections.js";
import { sortNaturally } from "../support/files.js";
import type { DownloadedFile } from "./download.js";

export interface Student {
  id: string;
  late: boolean;
  /** Named from the top of the student's own work. */
  items: DownloadedFile[];
}

/** What the first part of a path says about whose it is. `rest` is what is left of it for the file. */
interface Owner {
  name: string;
  /** The course system's number, which tells two students of one name apart. */
  number?: string;
  late?: boolean;
  rest: string;
}

const MOODLE = /^(.+)_(\d+)_assignsubmission_(?:file|onlinetext|comments)_?(.*)$/;
const CANVAS = /^([^_\d][^_]*)_(LATE_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$/;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([^_]+)_(?:\d+_)?(.+)$/;

export const simplify = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
const topOf = (item: DownloadedFile): string => item.name.split("/")[0]!;
const below = (item: DownloadedFile): DownloadedFile => ({ ...item, name: item.name.slice(topOf(item).length + 1) });

const allBelow = (items: DownloadedFile[]): DownloadedFile[] => items.map(below).filter((item) => item.name);

function ownerOf(top: string, isFolder: boolean, problemIds: string[], isCanvas: boolean): Owner {
  const moodle = MOODLE.exec(top);
  if (moodle) return { name: moodle[1]!, number: moodle[2], rest: moodle[3]! };
  if (isFolder) return { name: top, rest: "" };
  const anonymous = CANVAS_ANONYMOUS.exec(top);
  if (anonymous) return { name: `anon_${anonymous[2]}`, late: Boolean(anonymous[1]), rest: anonymous[3]! };
  const canvas = isCanvas && CANVAS.exec(top);
  if (canvas) return { name: canvas[1]!, number: canvas[3], late: Boolean(canvas[2]), rest: canvas[4] ?? canvas[5]! };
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
  if (!top || MOODLE.test(top) || items.some((item) => topOf(item) !== top || item.name === top)) return false;
  const inside = allBelow(items);
  if (top.endsWith("-submissions") || isWrapper(inside, problemIds, zipped)) return true;
  const isProblem = (name: string): boolean => problemIds.some((id) => simplify(id) === simplify(name));
  const own = inside.map((item) => topOf(isProblem(topOf(item)) && item.name.includes("/") ? below(item) : item));
  const names = [...new Set(own.filter(Boolean))];
  if (names.some((name) => MOODLE.test(name) || CANVAS.test(name))) return true;
  const hasOwnName = names
    .map((name) => path.posix.parse(name).name)
    .some((stem) => /^(main|solution|index|src)$/i.test(stem) || isProblem(stem));
  return names.length > (hasOwnName ? 6 : zipped ? 1 : 2);
}

/** GitHub Classroom names each repository `<assignment>-<login>`, and both parts may hold a hyphen. */
function classroomPrefix(container: string, items: DownloadedFile[]): string {
  const repositories = [...new Set(items.filter((item) => item.name.includes("/")).map(topOf))];
  const slug = /^(.+-)submissions(\.zip)?$/.exec(container)?.[1];
  return slug && repositories.every((name) => name.startsWith(slug) && name !== slug) ? slug : "";
}

/** Sorts a download's files by student. Every file ends up with one. `container` is the download's own name. */
export function findStudents(
  all: DownloadedFile[],
  container: string,
  problemIds: string[],
  zipped = /\.zip$/i.test(container),
): Student[] {
  if (isWrapper(all, problemIds, zipped)) return findStudents(allBelow(all), topOf(all[0]!), problemIds, zipped);
  const prefix = classroomPrefix(container, all);
  // lab_3_20231234_kim.py and lab_3_20231235_lee.py look like one student's files from Canvas, but are a class's.
  const fromCanvas = all.flatMap((item) =>
    item.name.includes("/") ? [] : (CANVAS.exec(item.name)?.slice(1, 4).join() ?? []),
  );
  const isCanvas =
    new Set(fromCanvas).size > 1 || fromCanvas.length === 1 || all.some((item) => /_LATE_|^anon_/.test(item.name));
  const students = new Map<string, Student & { number?: string }>();
  for (const listed of all) {
    // A folder for each problem, with the students inside.
    const couldBeProblem = problemIds.length > 1 && listed.name.includes("/");
    const problem = couldBeProblem && problemIds.find((id) => simplify(id) === simplify(topOf(listed)));
    const item = problem ? below(listed) : listed;
    if (!item.name) continue;
    const isFolder = item.name.includes("/");
    const { name, number, late = false, rest } = ownerOf(topOf(item), isFolder, problemIds, isCanvas);
    const id = isFolder ? name.slice(prefix.length) : name;
    const student = remember(students, `${id}\0${number ?? ""}`, () => ({ id, number, late, items: [] }));
    student.late ||= late;
    const within = [problem, rest, isFolder && below(item).name].filter(Boolean).join("/");
    if (!item.name.endsWith("/")) student.items.push({ ...item, name: within || item.name });
  }
  const counts = new Map<string, number>();
  for (const { id } of students.values()) counts.set(id, (counts.get(id) ?? 0) + 1);
  const named = [...students.values()].map(({ id, number, late, items }) => ({
    id: counts.get(id)! > 1 && number ? `${id} (${number})` : id,
    late,
    items,
  }));
  return sortNaturally(named, ({ id }) => id);
}
