// The headers and libraries that a C or C++ program depends on. A compiler's own list is not enough: it leaves out
// system folders, all sources but the last, files that were looked for in vain, and everything after an error.

import fs from "node:fs";
import path from "node:path";
import { isInside } from "../support/paths.js";
import { readIfSource } from "./dependencies.js";
import type { Dependencies } from "./types.js";
import { INCLUDE_VARIABLES } from "./user-paths.js";

/** Headers are copied there by hand, so their own includes are followed. */
export const LOCAL_FOLDERS = ["/usr/local/include", "/opt/homebrew/include"];
/** A package manager replaces a library there as a whole, so its first header stands for the rest. */
const PACKAGED_FOLDER = "/usr/include";

const NAMED =
  /(?:#\s*(?:include(?:_next)?|import|embed)|__has_include(?:_next)?\s*\(|\.inc(?:bin|lude)\s*\\?)\s*(?:"([^"\n]+?)\\?"|<([^>\n]+)>)/g;
const BY_MACRO = /#\s*include\s+\w/;
const IN_MACRO = /(?:#\s*define\s+\w+\s+|^-D\w+=)(?:"([^"\n]+)"|<([^>\n]+)>)/gm;

interface CompilerSetup {
  command: string[];
  env?: Record<string, string>;
  /** Nothing of the user's outside this folder is looked at. */
  confineTo: string | undefined;
}

/** The values of flags such as `-I dir` and `-Idir`. */
function valuesOf(command: string[], flag: RegExp): string[] {
  return command.flatMap((word, at) => (flag.test(word) ? word.replace(flag, "") || (command[at + 1] ?? []) : []));
}

const listIn = (value: string | undefined): string[] => value?.split(path.delimiter) ?? [];

function librariesOf({ command, env = {} }: CompilerSetup): string[] {
  const folders = [...valuesOf(command, /^-L/), ...listIn(env.LIBRARY_PATH)].filter(path.isAbsolute);
  const names = valuesOf(command, /^-l/).flatMap((name) => [`lib${name}.a`, `lib${name}.so`]);
  const named = command.filter((word) => path.isAbsolute(word) && /\.(a|o|so)$/.test(word));
  return [...named, ...folders.flatMap((folder) => names.map((name) => path.join(folder, name)))];
}

/** It errs towards too many: every `#include` counts, whatever `#if` it is under, in every folder where it could be. */
export function findHeaders(sources: string[], setup: CompilerSetup): Required<Omit<Dependencies, "resolutions">> {
  const { command, env = {}, confineTo } = setup;
  const searched = [
    ...valuesOf(command, /^-(I|isystem|idirafter)/),
    ...INCLUDE_VARIABLES.flatMap((name) => listIn(env[name])),
  ].filter(path.isAbsolute);
  const quotedOnly = valuesOf(command, /^-iquote/).filter(path.isAbsolute);
  const system = [...LOCAL_FOLDERS, PACKAGED_FOLDER];
  const isSystem = (file: string): boolean => system.some((folder) => isInside(folder, file));
  const isAllowed = (file: string): boolean =>
    !confineTo || [confineTo, ...searched, ...system].some((folder) => isInside(folder, file));
  const found = new Set([
    ...sources,
    ...command.filter((word) => path.isAbsolute(word) && /\.(c|cc|cpp|cxx|h|hpp)$/.test(word)),
  ]);
  const add = ([, quoted, angled]: (string | undefined)[], beside: string): void => {
    for (const folder of [...(quoted ? [beside, ...quotedOnly] : []), ...searched, ...system]) {
      const name = (quoted ?? angled)!;
      // From a link, ".." leads to the parent of its target.
      const start = name.includes("..") && fs.existsSync(folder) ? fs.realpathSync.native(folder) : folder;
      const file = path.resolve(start, name);
      if (isAllowed(file)) found.add(file);
    }
  };
  for (const name of valuesOf(command, /^-(include|imacros)/)) add([name, name], path.dirname(sources[0]!));

  const macros = [...command.join("\n").matchAll(IN_MACRO)];
  const includeByMacro: string[] = [];
  const read = new Set<string>();
  for (const file of found) {
    const text = isInside(PACKAGED_FOLDER, file) ? "" : readIfSource(file);
    const beside = path.dirname(file);
    // By real folder, or a link to its own folder would give new names for ever.
    const identity = text && path.join(fs.realpathSync.native(beside), path.basename(file));
    if (!text || read.has(identity)) continue;
    read.add(identity);
    for (const match of text.matchAll(NAMED)) add(match, beside);
    macros.push(...text.matchAll(IN_MACRO));
    if (BY_MACRO.test(text)) includeByMacro.push(beside);
    for (const folder of includeByMacro) for (const match of macros) add(match, folder);
  }

  const files = [...found];
  const precompiled = files.filter((file) => !isSystem(file) && !sources.includes(file)).map((file) => `${file}.gch`);
  return {
    inputs: files.filter((file) => !isSystem(file)),
    // A new name in a searched folder may take the place of a header that the standard library includes.
    consulted: [
      ...files.filter(isSystem),
      ...precompiled,
      ...searched.map((folder) => folder + path.sep),
      ...librariesOf(setup),
    ],
  };
}
