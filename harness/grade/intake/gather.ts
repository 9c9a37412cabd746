// Reads one student's files, opening zips within zips.

import fs from "node:fs";
import type { LanguageTable } from "../../build/language.js";
import { findLanguage } from "../../build/languages.js";
import { InputError } from "../../support/errors.js";
import type { TemporaryFolder } from "../../support/temporary.js";
import { groupDigits, MIB } from "../../support/text.js";
import { type DownloadedFile, withDownload } from "../download.js";

const LIMITS = { sourceMiB: 1, totalMiB: 64, files: 2000, zipDepth: 3 };
/** Not programs, but a program may read them while it is compiled. */
const SUPPORTING = /\.(h|hh|hpp|hxx|inc|json|txt|gitignore)$/i;
/** What marks a folder as a virtual environment, a coverage report or a build tool's own. */
const TOOL_FOLDER =
  /^(.*?)\/(pyvenv\.cfg$|(lib(64)?\/python[^/]*|Lib)\/site-packages\/|lcov-report\/|CMakeCache\.txt$)|^((.*\/)?(v?env\d*))\/(bin|Scripts)\//;

export interface HandedFile extends Pick<DownloadedFile, "modifiedMs"> {
  /** Its path as the student has it. */
  own: string;
  /** Present if it could be part of a program. */
  content?: Buffer;
  /** Why it was not read though it is a source, as the rest of a sentence. */
  fault?: string;
  /** It is from an attempt before the last. */
  isEarlier?: boolean;
}

export class Gathering {
  readonly files = new Map<string, HandedFile>();
  /** Folders that tools made, of which nothing was read. */
  readonly skipped = new Set<string>();
  #bytes = 0;

  constructor(
    readonly temporary: TemporaryFolder,
    readonly languages: LanguageTable,
  ) {}

  /** Throws InputError, with the reason for the student's row. */
  async add(listed: DownloadedFile[], prefix = "", depth = 0): Promise<void> {
    const made = listed.flatMap(({ name }) => {
      const found = TOOL_FOLDER.exec(name);
      return found ? `${found[1] ?? found[5]}/` : [];
    });
    const folders = [...new Set(made)];
    for (const folder of folders) this.skipped.add(prefix + folder);
    const items = listed.filter(
      ({ name }) => !name.endsWith("/") && !folders.some((folder) => name.startsWith(folder)),
    );
    if (this.files.size + items.length > LIMITS.files)
      throw new InputError(`it has more than the limit of ${groupDigits(LIMITS.files)} files`);
    for (const item of items) {
      const own = prefix + item.name;
      if (this.files.has(own)) throw new InputError(`it has two files named ${own}`);
      if (/\.zip$/i.test(own)) await this.#addZip(own, item, depth);
      else this.files.set(own, { own, modifiedMs: item.modifiedMs, ...(await this.#contentOf(item)) });
    }
  }

  async #contentOf(item: DownloadedFile): Promise<Pick<HandedFile, "content" | "fault">> {
    const isSource = sourceNameOf(this.languages, item.name) !== undefined;
    const isLarge = item.bytes > LIMITS.sourceMiB * MIB;
    const fault =
      item.danger ?? (isLarge ? `is larger than the limit of ${LIMITS.sourceMiB} MiB for a source file` : undefined);
    if (fault) return isSource ? { fault } : {};
    return isSource || SUPPORTING.test(item.name) ? { content: await this.#read(item) } : {};
  }

  #read({ bytes, read }: DownloadedFile): Promise<Buffer> {
    this.#bytes += bytes;
    if (this.#bytes > LIMITS.totalMiB * MIB)
      throw new InputError(`it is larger than the limit of ${LIMITS.totalMiB} MiB`);
    return read();
  }

  async #addZip(name: string, item: DownloadedFile, depth: number): Promise<void> {
    if (item.danger) throw new InputError(`${name} ${item.danger}`);
    if (depth === LIMITS.zipDepth) throw new InputError(`it has zips nested more than ${LIMITS.zipDepth} deep`);
    const copy = this.temporary.newPath("zip");
    fs.writeFileSync(copy, await this.#read(item));
    const open = (inner: DownloadedFile[]): Promise<void> => this.add(inner, `${name.slice(0, -4)}/`, depth + 1);
    await withDownload(copy, name, open).finally(() => fs.rmSync(copy));
  }
}

/** The name without an added `.txt`, or undefined if it is no source's. */
export function sourceNameOf(languages: LanguageTable, name: string): string | undefined {
  const bare = name.replace(/\.txt$/i, "");
  return findLanguage(languages, bare) ? bare : undefined;
}
