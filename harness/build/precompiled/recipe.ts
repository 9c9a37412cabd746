// Which compilations may use a precompiled header. Whatever is not known to be safe is compiled without one.

import fs from "node:fs";
import path from "node:path";
import { hashValue } from "../../support/hash.js";
import { HARNESS_ID } from "../../support/installation.js";
import type { CompilerCall } from "../compiler.js";
import type { Language } from "../language.js";
import type { Toolchain } from "../toolchain.js";
import { startsWithHeader } from "./prelude.js";

/** How a header is made. It holds nothing that comes from a source. */
export interface Recipe {
  key: string;
  /** The compiler and its flags. */
  command: string[];
}

export interface Compilation {
  language: Language;
  toolchain: Toolchain;
  call: CompilerCall;
  sources: string[];
}

/** The start of GNU's answer to --version. On macOS, g++ is clang and says so. */
const GNU = /^\S*[gc]\+\+\S* \(/;
/** A row's words for its files and its linker, which have no say in the header. */
const UNRELATED =
  /^(-o \{out\}|-MMD|-MF \{deps\}|-iquote \{sourceDir\}|-x c\+\+|\{sources?\}|-s|-static[\w+-]*|-[lL]\S+|-Wl,\S+)$/;
/** No system header tests these, and gcc checks that. So solutions share a header with checkers and generators. */
const JUDGE_MACROS = ["-DONLINE_JUDGE", "-DBOJ"];
const TAKES_VALUE = ["-o", "-MF", "-iquote", "-x"];
/** Flags that name no file and leave the search for headers alone. */
const PLAIN_FLAG = /^-(O\w*|[DU]\w+(=[\w.-]*)?|std=[\w+]+|W[\w+=-]*|m[\w.=-]+|g\d?|w|pipe|pthread|pedantic(-errors)?)$/;
const PLAIN_FEATURE =
  /^-f(no-)?(sanitize|omit-frame-pointer|stack-protector|diagnostics-color|max-errors|constexpr|template-depth|wrapv|trapv|asm|exceptions|rtti|strict-aliasing|unroll-loops)[\w,=-]*$/;
/** What these warn of is found while the header is read, or depends on where a macro was defined. */
const WARNS_OF_HEADER = /^-W.*(system-headers|unused-macros|invalid-pch)/;
const HARMLESS_VARIABLES = ["ONLINE_JUDGE", "LIBRARY_PATH"];
/** What the header, or one that it includes, is first looked for as in the source's own folder. */
const SHADOWS = ["bits", "limits.h", "limits.h.gch", "linux/close_range.h"];

export function recipeFor({ language, toolchain, call, sources }: Compilation): Recipe | undefined {
  const { tool } = toolchain.places;
  if (language.kind !== "c" || !GNU.test(toolchain.version) || call.command[0] !== tool) return undefined;
  if (!Object.keys(call.env ?? {}).every((name) => HARMLESS_VARIABLES.includes(name))) return undefined;
  const flags = optionsIn([...language.compile!.slice(1), ...(language.optionalFlags ?? [])]).filter(
    (option) => !UNRELATED.test(option) && !JUDGE_MACROS.includes(option),
  );
  if (!flags.every((flag) => PLAIN_FLAG.test(flag) || PLAIN_FEATURE.test(flag))) return undefined;
  if (flags.some((flag) => WARNS_OF_HEADER.test(flag))) return undefined;
  if (!sources.every(startsWithHeader) || sources.some(hasShadowBeside)) return undefined;
  return { key: hashValue([HARNESS_ID, toolchain.id, flags]), command: [tool!, ...flags] };
}

/** A flag and the word after it as one, where they belong together. */
function optionsIn(words: string[]): string[] {
  const options: string[] = [];
  for (const word of words) options.push(TAKES_VALUE.includes(options.at(-1)!) ? `${options.pop()} ${word}` : word);
  return options;
}

function hasShadowBeside(source: string): boolean {
  return SHADOWS.some((name) => fs.existsSync(path.join(path.dirname(source), name)));
}
