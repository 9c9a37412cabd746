import path from "node:path";
import { COMPILE_LIMITS } from "../build/compiler.js";
import type { LanguageTable, Profile } from "../build/language.js";
import { languageTable } from "../build/languages.js";
import type { RunLimits } from "../exec/types.js";
import { namesOf } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { isFile, isFolder, listFolder, statOf } from "../support/files.js";
import { ancestors } from "../support/paths.js";
import { SettingsFile } from "../support/settings.js";
import { MIB } from "../support/text.js";
import { parseDuration, parseMebibytes } from "../support/units.js";
import { workspaceSchema } from "./schema.js";

/** The nearest folder at or above `from` that holds `problems/`. */
export function findWorkspace(from: string): string | undefined {
  return [...ancestors(from)].find((folder) => isFolder(path.join(folder, "problems")));
}

/** A solver's repository may have a problems/ folder too, with the solutions inside it. */
export function isWorkspace(folder: string): boolean {
  const has = (...names: string[]): boolean => statOf(path.join(folder, ...names)) !== undefined;
  const ids = problemIds(folder);
  if (!has("problems") || has("solutions") || ids.length === 0) return has("problems");
  return ids.some((id) =>
    ["problem.json", "problem.yaml", "problem.xml", "data"].some((name) => has("problems", id, name)),
  );
}

export function requireWorkspace(from: string): string {
  const workspace = findWorkspace(from);
  if (workspace) return workspace;
  throw new InputError(
    `There is no problems/ folder in ${from} or above it. Go to a workspace, or make one with "tsjudge init".`,
  );
}

export function problemIds(workspace: string): string[] {
  return namesOf(listFolder(path.join(workspace, "problems")).filter((entry) => entry.isFolder));
}

export interface BuildSettings {
  languages: LanguageTable;
  compileLimits: RunLimits;
  onlineJudge?: boolean;
}

/** What the nearest tsjudge.json, if there is one, makes of the defaults. */
export function readBuildSettings(from: string, profile?: Profile, onFile?: (file: string) => void): BuildSettings {
  const file = [...ancestors(from)].map((folder) => path.join(folder, "tsjudge.json")).find(isFile);
  if (!file) return { languages: languageTable(profile), compileLimits: COMPILE_LIMITS };
  onFile?.(file);
  const settings = new SettingsFile(file, workspaceSchema);
  const { languages, compileTimeLimit, compileMemoryLimit, onlineJudge } = settings.value;
  const compileLimits = { ...COMPILE_LIMITS };
  if (compileTimeLimit !== undefined) {
    compileLimits.cpuMs = parseDuration(compileTimeLimit, `${settings.place("compileTimeLimit")}: "compileTimeLimit"`);
    compileLimits.wallMs = compileLimits.cpuMs * 1.5;
  }
  if (compileMemoryLimit !== undefined) {
    compileLimits.memoryBytes =
      MIB * parseMebibytes(compileMemoryLimit, `${settings.place("compileMemoryLimit")}: "compileMemoryLimit"`);
  }
  return { languages: languageTable(profile ?? settings.value.profile, languages, file), compileLimits, onlineJudge };
}
