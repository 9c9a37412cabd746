import fs from "node:fs";
import path from "node:path";
import { InputError, throwIfMachineFault } from "../support/errors.js";
import { isFolder, isLeftover } from "../support/files.js";
import { groupDigits } from "../support/text.js";
import type { ZipEntry } from "../support/zip.js";

const MOST_ENTRIES = 500_000;
const DEEPEST = 12;

/** A file of a download, or with a name that ends in `/`, a folder. */
export type DownloadedFile = Pick<ZipEntry, "name" | "bytes" | "modifiedMs" | "danger" | "read">;

/** A project's .gitignore says which of its files are not sources. */
const isLitter = (name: string): boolean => name !== ".gitignore" && isLeftover(name);

/** Drops leftovers but keeps the folder that they lay in, so that a student who handed in nothing else still gets a row. */
function withoutLeftovers(items: DownloadedFile[]): DownloadedFile[] {
  return items.flatMap((item) => {
    const parts = item.name.split("/");
    const at = parts.findIndex((part) => part !== ".." && isLitter(part));
    if (at < 0) return item;
    return at === 0 ? [] : { ...item, name: `${parts.slice(0, at).join("/")}/`, bytes: 0, danger: undefined };
  });
}

/** Links are listed but never followed: one could lead to the answers, or to another student's work. */
function walk(folder: string, prefix: string, items: DownloadedFile[]): DownloadedFile[] {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (isLitter(entry.name)) continue;
    if (items.length > MOST_ENTRIES)
      throw new InputError(
        `${folder}: there are more than ${groupDigits(MOST_ENTRIES)} files, which is the limit. Split them.`,
      );
    const full = path.join(folder, entry.name);
    const name = prefix + entry.name.normalize();
    const read = (): Promise<Buffer> => fs.promises.readFile(full);
    try {
      const stats = entry.isFile() && fs.lstatSync(full);
      if (stats) items.push({ name, bytes: stats.size, modifiedMs: stats.mtimeMs, read });
      // Its thousands of files would count towards the limit.
      else if (entry.name === "site-packages") items.push({ name: `${name}/…`, bytes: 0, read, danger: "is not read" });
      else if (!entry.isDirectory())
        items.push({ name, bytes: 0, read, danger: entry.isSymbolicLink() ? "is a link" : "is not a regular file" });
      else if (name.split("/").length > DEEPEST)
        items.push({ name, bytes: 0, read, danger: "lies too deep in folders" });
      else walk(full, `${name}/`, items).push({ name: `${name}/`, bytes: 0, read });
    } catch (error) {
      throwIfMachineFault(error, full);
      if (error instanceof InputError) throw error;
      items.push({ name, bytes: 0, read, danger: "cannot be read" });
    }
  }
  return items;
}

/** Lists a folder, a zip or a single file for `use`. */
export async function withDownload<T>(
  source: string,
  label: string,
  use: (items: DownloadedFile[]) => Promise<T>,
): Promise<T> {
  if (isFolder(source)) return use(walk(source, "", []));
  const read = (): Promise<Buffer> => fs.promises.readFile(source);
  if (!/\.zip$/i.test(label))
    return use([{ name: path.basename(source).normalize(), bytes: fs.statSync(source).size, read }]);
  const { withZip, refuseUnsafe } = await import("../support/zip.js");
  return withZip(source, label, MOST_ENTRIES, (entries) => {
    // A path that escapes belongs to no student.
    const escaping = entries.filter(({ escapes }) => escapes);
    refuseUnsafe(escaping, label, 0);
    return use(withoutLeftovers(entries));
  });
}
