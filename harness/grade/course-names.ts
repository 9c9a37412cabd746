// The names that course systems give to the files and folders of a download.

export type CourseSystem = "moodle" | "canvas" | "blackboard" | "brightspace";

/** What the first part of a path says about whose it is. */
export interface Owner {
  system?: CourseSystem;
  name: string;
  /** The course system's number for the student. */
  number?: string;
  late?: boolean;
  /** Where a download has every attempt: when this one was handed in, by the course's clock. */
  handedInMs?: number;
  /** What the system takes a feedback file to be called. */
  feedbackName?: string;
  /** What is left of that part for the file. Undefined for a file that the system made. */
  rest: string | undefined;
}

const MOODLE = /^(.+)_(\d+)_assignsubmission_(?:file|onlinetext|comments)_?(.*)$/;
const CANVAS = /^([^_\d][^_]*)_(LATE_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([^_]+)_(?:(\d+)_)?(.+)$/;
/** The word for "attempt" is in the course's language. */
const BLACKBOARD = /^(.+_.+?)_[^_\d]+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)$/;
const BRIGHTSPACE =
  /^((\d+)-\d+ - (.+?) - (\w{3,9} \d{1,2}, \d{4}|\d{1,2} \w{3,9},? \d{4}) (\d{1,2})(\d\d)(?:\s([AP])M)?)(?: - (.+))?$/;

export const isCourseName = (name: string): boolean =>
  [MOODLE, CANVAS, BLACKBOARD, BRIGHTSPACE].some((pattern) => pattern.test(name));

/** Whether a folder of this name is one student's, whatever it holds. */
export const isCourseFolder = (name: string): boolean => MOODLE.test(name) || BRIGHTSPACE.test(name);

function fromMoodle(top: string): Owner | undefined {
  const [, name, number, rest] = MOODLE.exec(top) ?? [];
  const feedbackName = `${name?.replaceAll("_", " ")}_${number}_assignsubmission_file/feedback.txt`;
  return name ? { system: "moodle", name, number, feedbackName, rest } : undefined;
}

function fromBrightspace(top: string): Owner | undefined {
  const [, folder, number, name, day, hour, minute, half, rest = ""] = BRIGHTSPACE.exec(top) ?? [];
  if (!name) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === "P" ? 12 : 0) : Number(hour);
  const handedInMs = Date.parse(`${day} ${hours}:${minute}`);
  return { system: "brightspace", name, number, handedInMs, feedbackName: `${folder}/feedback.txt`, rest };
}

function fromCanvas(top: string, isCanvas: boolean): Owner | undefined {
  const [, isLate, code, attachment = "", file] = CANVAS_ANONYMOUS.exec(top) ?? [];
  if (code) {
    const name = `anon_${code}`;
    return {
      system: "canvas",
      name,
      late: Boolean(isLate),
      feedbackName: `${name}_${attachment}_feedback.txt`,
      rest: file,
    };
  }
  const [, name, late, number, upload, rest, typed] = (isCanvas && CANVAS.exec(top)) || [];
  const feedbackName = upload && `${name}_${number}_${upload}_feedback.txt`;
  return name ? { system: "canvas", name, number, late: Boolean(late), feedbackName, rest: rest ?? typed } : undefined;
}

/** Both the assignment's title and a user's name may hold a `_`, so the title is what all the names start with. */
function blackboardTitle(files: string[]): string {
  const starts = files.flatMap((name) => BLACKBOARD.exec(name)?.[1] ?? []);
  let title = starts[0]?.replace(/[^_]*$/, "") ?? "";
  while (!starts.every((start) => start.startsWith(title))) title = title.replace(/[^_]*_$/, "");
  return title;
}

/** Gives a reader for the names at the top of one download. `files` are those of them that are no folders. */
export function courseNameReader(files: string[]): (top: string, isFolder: boolean) => Owner | undefined {
  const title = blackboardTitle(files);
  // lab_3_20231234_kim.py and lab_3_20231235_lee.py look like one student's files from Canvas, but are a class's.
  const users = files.flatMap((name) => CANVAS.exec(name)?.slice(1, 4).join() ?? []);
  const isCanvas = new Set(users).size > 1 || users.length === 1 || files.some((name) => /_LATE_|^anon_/.test(name));
  const fromBlackboard = (top: string): Owner | undefined => {
    const [, start, day, time, rest] = BLACKBOARD.exec(top) ?? [];
    const name = start?.slice(title.length);
    const handedInMs = Date.parse(`${day}T${time?.replaceAll("-", ":")}`);
    return name ? { system: "blackboard", name, number: name, handedInMs, rest } : undefined;
  };
  return (top, isFolder) =>
    fromMoodle(top) ??
    fromBrightspace(top) ??
    (isFolder ? undefined : (fromBlackboard(top) ?? fromCanvas(top, isCanvas)));
}
