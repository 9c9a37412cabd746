import path from "node:path";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/suggest.js";
import { BUILT_IN, PROFILES } from "./built-in-languages.js";
import type { Language, LanguageTable, Profile } from "./language.js";
import type { BuildOptions } from "./types.js";

/** Workspaces had rows of their own under these names before they were built in. Such a row inherits nothing. */
const ONCE_ADDED = ["kotlin", "csharp", "mono", "pypy"];
/** The first word of a command line that takes the built-in row's further flags. */
const SAME_COMPILER =
  /^\{(tool|home|jdk)\}|(^|[\\/-])(gcc|g\+\+|clang(\+\+)?|cc|c\+\+|java|rustc|dotnet)(-[\d.]+)?(\.exe)?$/;
/** Sanitizers make a program a few times slower and larger. */
const SANITIZED = { factor: 3, extraTimeMs: 500, extraMemoryMiB: 64 };

function mergeRow(id: string, profile: Profile | undefined, own: Partial<Language> = {}): Partial<Language> {
  if (ONCE_ADDED.includes(id) && own.extensions && own.tool && own.run) return own;
  const row = { ...BUILT_IN[id], ...(profile && PROFILES[profile][id]), ...own };
  const isOtherTool = (command: string[] | undefined): boolean =>
    Boolean(command && !SAME_COMPILER.test(command[0] ?? ""));
  if (own.compile) row.optionalFlags = own.optionalFlags;
  if (own.run) row.quickRun = own.quickRun;
  if (isOtherTool(own.compile)) Object.assign(row, { judgeFlags: own.judgeFlags, sanitizeFlags: own.sanitizeFlags });
  if (isOtherTool(own.run)) row.judgeRunFlags = own.judgeRunFlags;
  return row;
}

/** The built-in rows, then a profile's changes, then a workspace's. `origin` names the file of the last. */
export function languageTable(
  profile?: Profile,
  overrides: Record<string, Partial<Language>> = {},
  origin = "",
): LanguageTable {
  const table: LanguageTable = {};
  // A workspace's rows come first, so that they win an extension.
  for (const id of new Set([...Object.keys(overrides), ...Object.keys(BUILT_IN)])) {
    const row = mergeRow(id, profile, overrides[id]);
    const { name = id, extensions, tool, run } = row;
    if (!extensions || !tool || !run) {
      throw new InputError(`${origin}: the new language "${id}" needs "extensions", "tool" and "run". Add them.`);
    }
    table[id] = { ...row, name, extensions, tool, run };
  }
  return table;
}

/** The same table with one row first, so that it wins an extension that it shares. */
export function preferLanguage(table: LanguageTable, id: string | undefined): LanguageTable {
  if (id === undefined) return table;
  const ids = Object.keys(table);
  if (ids.includes(id))
    return Object.assign({ [id]: table[id]! }, table, { [id]: { ...table[id]!, orElse: undefined } });
  throw new InputError(`--language is "${id}".${didYouMean(id, ids) || ` Choose one of ${ids.join(", ")}.`}`);
}

/** A row as these options change it. */
export function variantOf(language: Language, { onlineJudge, sanitize, nodeStack }: BuildOptions): Language {
  const row = { ...language };
  if (nodeStack && row.kind === "script") row.run = row.run.filter((word) => !word.startsWith("--stack-size="));
  if (onlineJudge) {
    row.compile &&= [...row.compile, ...(row.judgeFlags ?? [])];
    row.run = row.run.toSpliced(1, 0, ...(row.judgeRunFlags ?? []));
    for (const key of ["env", "compileEnv"] as const) row[key] = { ONLINE_JUDGE: "1", ...row[key] };
  }
  if (!sanitize || !row.sanitizeFlags || !row.compile) return row;
  return {
    ...row,
    // A sanitizer cannot be linked statically.
    compile: [...row.compile.filter((word) => word !== "-static"), ...row.sanitizeFlags],
    optionalFlags: undefined,
    timeFactor: (row.timeFactor ?? 1) * SANITIZED.factor,
    extraTimeMs: (row.extraTimeMs ?? 0) + SANITIZED.extraTimeMs,
    memoryFactor: (row.memoryFactor ?? 1) * SANITIZED.factor,
    extraMemoryMiB: (row.extraMemoryMiB ?? 0) + SANITIZED.extraMemoryMiB,
  };
}

export function findLanguage(table: LanguageTable, file: string): string | undefined {
  const withExtension = (extension: string): string | undefined =>
    Object.keys(table).find((id) => table[id]!.extensions.includes(extension));
  const extension = path.extname(file);
  return withExtension(extension) ?? withExtension(extension.toLowerCase());
}

export function requireLanguage(table: LanguageTable, file: string): string {
  const id = findLanguage(table, file);
  if (id) return id;
  const known = [...new Set(Object.values(table).map((language) => language.extensions[0]))];
  throw new InputError(
    `${file}: no language has this file's extension. Use one of ${known.join(" ")}, or add a language in tsjudge.json.`,
  );
}
