// Gives files back the names that they had before a browser, an editor or a course system changed them.

import type { LanguageTable } from "../../build/language.js";
import { findLanguage } from "../../build/languages.js";
import { append } from "../../support/collections.js";
import { decodeText } from "../../support/saved-text.js";
import type { HandedFile } from "./gather.js";
import { sourceNameOf } from "./gather.js";

/** What a browser or a file manager adds to a second copy. */
const COPY_MARK =
  /^Copy of |( ?\(\d{1,2}\)|( -)? (copy|kopie|copia|copie|복사본|コピー)( ?\(?\d{1,2}\)?)?)+(?=(\.\w+)*$)/gi;
/** What a student adds. It counts only where another version is there too. */
const VERSION_MARK = /([-_ ](v\d{1,2}|final|new|fixed|최종|수정))+\d?(?=(\.\w+)*$)/gi;
const CANVAS_MARK = /-\d{1,2}(?=\.\w+$)/;
/** A clone or an unpacking gives all its files about the same time. */
const TELLING_GAP_MS = 60_000;

export interface Naming {
  languages: LanguageTable;
  isCanvas: boolean;
  problemIds: string[];
  /** The student's own names of files that the teacher has chosen. */
  chosen: string[];
}

export interface Named {
  /** By the name that each is judged under. */
  files: Map<string, HandedFile>;
  /** By such a name, its other copies that differ from it. */
  differingCopies: Map<string, string[]>;
  /** The names that had several copies. */
  copied: Set<string>;
  notes: string[];
}

const stemOf = (name: string): string => name.replace(/.*\/|\.\w+$/g, "");
const withoutMark = (name: string, mark: RegExp): string =>
  name
    .split("/")
    .map((part) => part.replace(mark, "") || part)
    .join("/");

/** Of two copies with no telling times, the one with more marks and higher numbers came later. */
function newestFirst(a: HandedFile, b: HandedFile): number {
  const gap = (b.modifiedMs ?? 0) - (a.modifiedMs ?? 0);
  const rank = ({ own }: HandedFile): number =>
    (/\.txt$/i.test(own) ? 0 : own.length) + Number(/(\d{1,2})\D*$/.exec(own)?.[1] ?? 0) / 100;
  return Math.abs(gap) >= TELLING_GAP_MS ? gap : rank(b) - rank(a);
}

export function restoreNames(all: HandedFile[], { languages, isCanvas, problemIds, chosen }: Naming): Named {
  const code = all.flatMap(({ own, content }) => (content && findLanguage(languages, own) ? decodeText(content) : []));
  const imports = code.flatMap((text) => text.match(/^.*\b(import|from|require|include)\b.*/gm) ?? []).join("\n");
  const plainName = ({ own, content, fault }: HandedFile): string => {
    if (!content && !fault) return own;
    const uploaded =
      isCanvas && !problemIds.some((id) => stemOf(own).endsWith(id)) ? own.replace(CANVAS_MARK, "") : own;
    const source = sourceNameOf(languages, uploaded) ?? uploaded;
    const plain = withoutMark(source, COPY_MARK);
    // A file that is imported under its marked name is meant to have it.
    return stemOf(plain) !== stemOf(own) && imports.includes(stemOf(own)) ? own : plain;
  };
  const plain = new Map(all.map((file) => [file, plainName(file)]));
  const groups = new Map<string, HandedFile[]>();
  for (const [file, name] of plain) {
    const isVersion = file.content && !imports.includes(stemOf(name));
    append(groups, isVersion ? withoutMark(name, VERSION_MARK) : name, file);
  }

  const named: Named = { files: new Map(), differingCopies: new Map(), copied: new Set(), notes: [] };
  for (const [shared, copies] of groups) {
    const file = copies.find(({ own }) => chosen.includes(own)) ?? copies.sort(newestFirst)[0]!;
    const name = copies.length > 1 ? shared : plain.get(file)!;
    const differing = copies.filter(
      (other) => other !== file && !(file.content && other.content?.equals(file.content)),
    );
    named.files.set(name, file);
    if (copies.length > 1) named.copied.add(name);
    if (differing.length > 0 && !chosen.includes(file.own))
      named.differingCopies.set(
        name,
        differing.map(({ own }) => own),
      );
    if (/\.txt$/i.test(file.own) && !/\.txt$/i.test(name)) named.notes.push(`${file.own} was taken for ${name}`);
  }
  return named;
}
