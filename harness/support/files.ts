import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { errorCode, explainFileError } from "./errors.js";
import { isInside } from "./paths.js";
import type { Excerpt } from "./text.js";

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (["ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(errorCode(error) ?? "")) return undefined;
    throw explainFileError(error, file);
  }
}

export const isFile = (file: string): boolean => statOf(file)?.isFile() ?? false;
export const isFolder = (file: string): boolean => statOf(file)?.isDirectory() ?? false;

/** Changes when a file is written or replaced, and costs less than its hash. */
export function stampOf(file: string): unknown {
  const stats = statOf(file);
  return [file, stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
}

/** What editors, archivers and file managers leave behind, and the drafts of `writeAtomically`. */
export function isLeftover(name: string): boolean {
  return /^[.#]|~$|\.(swp|bak|orig)$|\.(in|ans|json)\.\d{8,10}$|^(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$/i.test(
    name,
  );
}

export interface FolderEntry {
  name: string;
  path: string;
  isFolder: boolean;
}

/** A folder's entries in natural order, without leftovers. A missing folder is empty. */
export function listFolder(folder: string): FolderEntry[] {
  if (!isFolder(folder)) return [];
  const entries = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !isLeftover(entry.name))
    .map((entry) => {
      const full = folder + path.sep + entry.name;
      return { name: entry.name, path: full, isFolder: entry.isSymbolicLink() ? isFolder(full) : entry.isDirectory() };
    });
  return sortNaturally(entries, (entry) => entry.name);
}

/** Every file below a folder, as relative paths with `/`. Links are followed, except one that leads back up. */
export function listFiles(folder: string, depth = Number.POSITIVE_INFINITY, above: string[] = []): string[] {
  const entries = listFolder(folder);
  const real = entries.length > 0 ? fs.realpathSync.native(folder) : "";
  if (above.some((outer) => isInside(real, outer))) return [];
  return entries.flatMap((entry) => {
    if (!entry.isFolder) return [entry.name];
    return depth > 0 ? listFiles(entry.path, depth - 1, [...above, real]).map((inner) => `${entry.name}/${inner}`) : [];
  });
}

/** 1, 2, 10 rather than 1, 10, 2; the same in every locale. */
export function sortNaturally<T>(items: T[], nameOf: (item: T) => string): T[] {
  const keyOf = (name: string): string =>
    `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(24, "0"))}\0${name}`;
  return items
    .map((item) => ({ item, key: keyOf(nameOf(item)) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A name beside `file` that no other process will pick. */
export function siblingName(file: string): string {
  return path.join(path.dirname(file), `.tsjudge-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
}

/** Readers see the old content or the new, never a part. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // The library's own write would not notice that a full disk took only part of the content.
    writeFileAtomic.sync(file, "", { fsync: false, tmpfileCreated: (draft) => fs.writeFileSync(draft, content) });
  } catch (error) {
    throw explainFileError(error, file);
  }
}

/** Removes a tree without following its links, even one whose folders were made unreadable. */
export function removeTree(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    flattenTree(Buffer.from(folder));
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Makes each folder accessible and moves it to the top, as a path can be too deep for the system to name. */
function flattenTree(top: Buffer): void {
  fs.chmodSync(top, 0o700);
  const pending = [top];
  for (let folder = pending.pop(); folder; folder = pending.pop()) {
    for (const name of fs.readdirSync(folder, { encoding: "buffer" })) {
      const inner: Buffer = Buffer.concat([folder, Buffer.from(path.sep), name]);
      if (!fs.lstatSync(inner).isDirectory()) continue;
      const moved = Buffer.from(siblingName(path.join(top.toString(), "x")));
      fs.chmodSync(inner, 0o700);
      fs.renameSync(inner, moved);
      pending.push(moved);
    }
  }
}

/** Calls `visit` with each piece of a file, until it returns false. The buffer is reused. */
export function readInPieces(file: string, visit: (piece: Buffer) => boolean | undefined): void {
  const descriptor = fs.openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(Math.min(fs.fstatSync(descriptor).size + 1, 1 << 18));
    for (let length = fs.readSync(descriptor, buffer); length > 0; length = fs.readSync(descriptor, buffer)) {
      if (visit(buffer.subarray(0, length)) === false) return;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

export function readHead(file: string, bytes: number): Buffer {
  const descriptor = fs.openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(bytes);
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, bytes, 0));
  } finally {
    fs.closeSync(descriptor);
  }
}

export function hashFile(file: string): string {
  const whole = createHash("sha256");
  readInPieces(file, (piece) => void whole.update(piece));
  return whole.digest("hex");
}

export function excerptOf(file: string, limit = 2000): Excerpt {
  const bytes = fs.statSync(file).size;
  const head = readHead(file, limit).toString();
  const truncated = bytes > limit;
  return { text: truncated ? head.replace(/(?<=\n)[^\n]*$/, "") : head, bytes, truncated };
}

export const filesBelow = (folder: string, depth?: number): string[] =>
  listFiles(folder, depth).map((name) => path.join(folder, name));
