import path from "node:path";
import { escapeRegExp } from "./text.js";

export function toPosix(file: string): string {
  return path.sep === "/" ? file : file.replaceAll(path.sep, "/");
}

/** Whether `file` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, file: string, sep: string = path.sep): boolean {
  // Windows ignores case, and editors there spell even the drive's letter either way.
  const [outer, inner] = sep === "/" ? [folder, file] : [folder.toLowerCase(), file.toLowerCase()];
  return inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

/** A folder and its ancestors, nearest first. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = path.resolve(folder); ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}

/** A path as a user in the folder `cwd` would type it: relative if it lies below that, and otherwise as it is. */
export function displayPath(file: string, cwd: string | undefined): string {
  return cwd && isInside(cwd, file) ? toPosix(path.relative(cwd, file)) || "." : file;
}

/** Does the same to each path in a message. A path in single quotes is a program's own words, and stays. */
export function shortenPaths(text: string, cwd: string): string {
  if (!text.includes(cwd) || path.dirname(cwd) === cwd) return text;
  const folder = escapeRegExp(cwd);
  const pattern = new RegExp(`(?<=^|[\\s("])${folder}(?:([\\\\/])|(?=[:,.]\\s|\\.?$))`, "g");
  return text.replace(pattern, (_, separator) => (separator ? "" : "."));
}

/** No file or folder can have one of these names there. */
export const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

export const stemOf = (file: string): string => path.parse(file).name;

export const pathIn = (root: string, file: string): string =>
  toPosix(file.startsWith(root + path.sep) ? file.slice(root.length + 1) : path.relative(root, file));
