// The folder of a gradebook. Nothing in it that a person has edited is overwritten without a copy.

import fs from "node:fs";
import path from "node:path";
import { hashFile, isFile, writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { listFirst } from "../support/text.js";

/** The hash of each file as it was written. */
const RECORD = ".written.json";
export const GRADEBOOK_FILES = ["grades.csv", "results.json", "report.html", "feedback", "upload.csv", "feedback.zip"];
const OUTPUTS = [...GRADEBOOK_FILES, RECORD];

export class OutputFolder {
  #earlier: string | undefined;

  constructor(
    readonly folder: string,
    readonly onNotice?: (message: string) => void,
  ) {}

  /** Moves the whole gradebook away. `why` is the rest of a sentence. */
  setAside(why: string): void {
    for (const name of OUTPUTS)
      if (fs.existsSync(this.#path(name))) fs.renameSync(this.#path(name), this.#earlierPath(name));
    this.onNotice?.(`The gradebook in ${this.folder} ${why}. It is kept in ${this.#earlier}.`);
  }

  /** Files of the last run that are not among these are removed, as they would be out of date. */
  replaceWith(files: Map<string, string | Uint8Array>): void {
    const known = this.#readRecord();
    const hashes = new Map([...files].map(([name, content]) => [name, hashBytes(content)]));
    const present = [...new Set([...files.keys(), ...known.keys()])].filter((name) => isFile(this.#path(name)));
    const edited = present.filter((name) => ![known.get(name), hashes.get(name)].includes(hashFile(this.#path(name))));
    for (const name of edited) fs.copyFileSync(this.#path(name), this.#earlierPath(name));
    if (edited.length > 0)
      this.onNotice?.(
        `${listFirst(edited, 3)} in ${this.folder} ${known.size > 0 ? "had" : "may have"} been edited, so a copy is kept in ${this.#earlier}. Decisions that are to last go in a file for --adjust.`,
      );
    for (const [name, content] of files) writeAtomically(this.#path(name), content);
    for (const name of present) if (!files.has(name)) fs.rmSync(this.#path(name));
    if (present.includes("upload.csv") && !files.has("upload.csv"))
      this.onNotice?.(
        `upload.csv in ${this.folder} would be out of date, and is removed. Give --roster to have it written again.`,
      );
    writeAtomically(this.#path(RECORD), JSON.stringify({ version: 1, files: Object.fromEntries(hashes) }));
  }

  #path = (name: string): string => path.join(this.folder, name);

  #readRecord(): Map<string, unknown> {
    try {
      const entries = Object.entries(JSON.parse(fs.readFileSync(this.#path(RECORD), "utf8")).files);
      return new Map(entries.filter(([name]) => OUTPUTS.includes(name) || /^feedback\/[^/\\]+\.txt$/.test(name)));
    } catch {
      return new Map();
    }
  }

  /** In a folder that is new in this run. */
  #earlierPath(name: string): string {
    for (let copy = 1; !this.#earlier; copy++)
      if (!fs.existsSync(this.#path(`earlier-${copy}`))) this.#earlier = this.#path(`earlier-${copy}`);
    const file = path.join(this.#earlier, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }
}
