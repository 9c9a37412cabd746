// Finds the folder that a problem already has, by the address that its files name.

import { findLanguage, languageTable } from "../build/languages.js";
import { type FolderEntry, listFolder, readHead } from "../support/files.js";
import { decodeText } from "../support/saved-text.js";
import { CASE_FOLDER } from "./layouts/cases-beside.js";

const HEAD_BYTES = 1500;
const DEEPEST = 6;
const MOST_FOLDERS = 20_000;
const ADDRESS = /https?:\/\/[^\s"'<>)\]]+/g;
const LANGUAGES = languageTable();

/** The same for all the addresses of one problem. */
function keyOf(url: string): string {
  return url
    .toLowerCase()
    .replace(/^https?:\/\/(www\.|m\d?\.)?|#.*|[?&](lang|locale|envtype|envid|language)=[^&]*/g, "")
    .replace(/problemset\/problem\/(\d+)\//, "contest/$1/problem/")
    .replace(/(\/description)?\/*$/, "");
}

/** The file that names it. A list of problems, such as the README at a repository's top, does not count. */
export function findByUrl(root: string, url: string): string | undefined {
  const wanted = keyOf(url);
  const names = ({ path }: FolderEntry): boolean => {
    const keys = new Set(decodeText(readHead(path, HEAD_BYTES)).match(ADDRESS)?.map(keyOf));
    return keys.has(wanted) && keys.size <= 3;
  };
  const pending = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of pending) {
    const entries = listFolder(folder);
    const sources = entries.filter(({ name, isFolder }) => !isFolder && findLanguage(LANGUAGES, name));
    const described =
      sources.length > 0 ? /^(problem\.(json|yaml)|readme\.md|statement\.md)$/i : /^problem\.(json|yaml)$/;
    const found = [...entries.filter(({ name, isFolder }) => !isFolder && described.test(name)), ...sources].find(
      names,
    );
    if (found) return found.path;
    const inner =
      depth < DEEPEST && pending.length < MOST_FOLDERS
        ? entries.filter(({ name, isFolder }) => isFolder && !CASE_FOLDER.test(name))
        : [];
    pending.push(...inner.map(({ path }) => ({ folder: path, depth: depth + 1 })));
  }
  return undefined;
}
