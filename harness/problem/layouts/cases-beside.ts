// The cases that lie beside solutions: oj's test/, atcoder-cli's tests/, loose files, and a contest's a1.txt and b1.txt.

import path from "node:path";
import { type FolderEntry, listFiles, sortNaturally } from "../../support/files.js";
import { type CaseFiles, pairCaseFiles } from "../case-files.js";
import { problemIds } from "../workspace.js";

export const CASE_FOLDER = /^(tests?|samples?|examples?|test[-_]?cases?|cases|data|io|in|out|inputs?|outputs?)$/i;
const TEXT_FILE = /^([^.]*|.*\.(txt|dat|in|out|ans|a|sol|input|output|answer|expected))$/i;
/** Sources that are named after a problem of a contest or of an archive, as c.ts and 1920.cpp are. */
const PROBLEM_NAME = /^([a-z]|ex)(?=$|[-_\d])|^\d+[a-z]?(?![a-z])|^a[brg]c\d+_?[a-z](?![a-z])/i;

export const problemNameOf = (source: string): string | undefined =>
  PROBLEM_NAME.exec(path.parse(source).name)?.[0].toLowerCase();

/** What a source's own cases may be called: its whole name, or the part that names a problem. */
export const keysOf = (source: string): string[] =>
  [path.parse(source).name.toLowerCase(), problemNameOf(source) ?? []].flat();

/** The key that a case's name carries: a1, a-2, a/1 and tests/a/sample-1 all carry "a". */
function keyIn(name: string, keys: Set<string>): string | undefined {
  const parts = name.toLowerCase().split("/");
  const last = parts.pop()!;
  const stems = [last, last.replace(/[-_. ](sample-?)?\d+$/, ""), last.replace(/(?<=[a-z])\d+$/, "")];
  // A number alone is a case's number, even beside a source that is called 1.ts.
  return [...parts, ...stems.filter((stem) => stem !== last || !/^\d{1,2}$/.test(stem))].find((part) => keys.has(part));
}

/** Whether a case is named after some problem of a contest, as f1 and f/1 are, though there may be no source for it. */
export const namesAProblem = (name: string): boolean => /(^|\/)(ex|[a-z])([-_/]?(sample-?)?\d+)?$/i.test(name);

export interface CaseBeside extends CaseFiles {
  /** The key of the source that it is named after. */
  owner?: string;
}

/** All of a folder's, with or without answers. */
export function findCasesBeside(folder: string, entries: FolderEntry[], sources: string[]): CaseBeside[] {
  const keys = new Set(
    sources.flatMap(keysOf).filter((key) => !CASE_FOLDER.test(key) && !/^(main|solution|case)$/.test(key)),
  );
  const ofWorkspace = entries.some(({ name }) => name === "problems")
    ? problemIds(folder).map((id) => `cases/${id}/`)
    : [];
  const files = entries
    .flatMap(({ name, path: inner, isFolder }) => {
      if (!isFolder) return /^(output|out)\.txt$|^[^.]*$/i.test(name) ? [] : [name];
      return CASE_FOLDER.test(name) ? listFiles(inner, 2).map((file) => `${name}/${file}`) : [];
    })
    .filter((file) => TEXT_FILE.test(path.basename(file)) && !ofWorkspace.some((start) => file.startsWith(start)));
  const pairs = pairCaseFiles(folder, files).filter(({ input, answer }) => input || path.basename(answer!) !== "a.out");
  const paired = new Set(pairs.flatMap(({ input, answer }) => [input, answer]));
  const bare = files
    .filter((file) => file.endsWith(".txt") && !paired.has(path.join(folder, file)))
    .map((file): CaseFiles => ({ name: file.slice(0, -4), input: path.join(folder, file) }))
    .filter(({ name }) => keyIn(name, keys));
  // a1.txt is the input of a1.out.
  for (const pair of pairs) pair.input ??= bare.find(({ name }) => name === pair.name)?.input;
  const names = new Set(pairs.map(({ name }) => name));
  const all = sortNaturally([...pairs, ...bare.filter(({ name }) => !names.has(name))], ({ name }) => name);
  return all.map((found) => {
    const short = found.name.replace(/^tests?\//, "");
    return { ...found, name: names.has(short) ? found.name : short, owner: keyIn(found.name, keys) };
  });
}
