// What a compiler read besides the sources that it was given.

import fs from "node:fs";
import path from "node:path";
import { throwIfMachineFault } from "../support/errors.js";
import { filesBelow, listFolder } from "../support/files.js";
import { decodeText } from "../support/saved-text.js";
import { MIB } from "../support/text.js";

const LARGEST_SOURCE_BYTES = 16 * MIB;

/** Empty for what could not be a source, such as a device or a file that is not there. */
export function readIfSource(file: string): string {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size > 0 && stats.size <= LARGEST_SOURCE_BYTES
      ? decodeText(fs.readFileSync(file))
      : "";
  } catch (error) {
    throwIfMachineFault(error);
    return "";
  }
}

/** The prerequisites in a Make rule, as gcc, clang and rustc write it. */
export function readDependencies(file: string, work: string): string[] {
  const [rule = ""] = readIfSource(file).replaceAll("\\\n", " ").split("\n");
  const words = rule.slice(rule.indexOf(": ") + 2).match(/(?:\\ |[^ \r])+/g) ?? [];
  return words
    .map((word) => path.resolve(work, word.replace(/\\([ #])/g, "$1").replaceAll("$$", "$")))
    .flatMap(withOtherSpelling);
}

/** Rust finds a module in `a.rs` or in `a/mod.rs`, and refuses it once there are both. */
function withOtherSpelling(file: string): string[] {
  if (!file.endsWith(".rs")) return [file];
  return [file, path.basename(file) === "mod.rs" ? `${path.dirname(file)}.rs` : path.join(file.slice(0, -3), "mod.rs")];
}

/** For a compiler that lists nothing: the sources beside these whose names they mention, and so on from those. */
export function filesNamedIn(sources: string[], extensions: string[]): string[] {
  const isSource = (file: string): boolean => [...extensions, ".inc", ".h"].includes(path.extname(file));
  const found = new Set(sources);
  for (const file of found) {
    const words = new Set(
      readIfSource(file)
        .toLowerCase()
        .match(/[\p{L}\p{N}_-]+/gu),
    );
    const named = listFolder(path.dirname(file)).filter(({ name }) => words.has(path.parse(name).name.toLowerCase()));
    const files = named.flatMap((entry) => (entry.isFolder ? filesBelow(entry.path, 2) : entry.path));
    for (const other of files.filter(isSource)) found.add(other);
  }
  return [...found];
}
