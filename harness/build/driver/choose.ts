import path from "node:path";
import { UnsupportedError } from "../../support/errors.js";
import { planCall } from "../function/plan.js";
import type { CallPlan } from "../function/types.js";
import type { Language, LanguageTable } from "../language.js";
import { findLanguage } from "../languages.js";
import type { BuildOptions } from "../types.js";

/** What is built together with a solution, if anything. */
export interface Calling {
  plan?: CallPlan;
  /** The driver's files for the solution's language: its main program first, and headers last. */
  driver?: string[];
}

/** A driver in the solution's language comes before the judge's own call. Throws UnsupportedError if neither is possible. */
export function chooseCalling(
  source: string,
  language: Language,
  options: BuildOptions,
  table: LanguageTable,
): Calling {
  const { drivers = [], function: spec } = options;
  const fits = (file: string): boolean =>
    language.extensions.includes(path.extname(file)) ||
    (language.kind === "script" && table[findLanguage(table, file) ?? ""]?.kind === "script");
  const headers = language.kind === "c" ? drivers.filter((file) => !findLanguage(table, file)) : [];
  if (drivers.some(fits)) return { driver: [...drivers.filter(fits), ...headers] };
  if (spec && (language.kind === "script" || language.kind === "python")) return { plan: planCall(source, spec) };
  if (!spec && drivers.length === 0) return {};
  const driven = drivers.flatMap((file) => table[findLanguage(table, file) ?? ""]?.name ?? []);
  const possible = [...new Set([...(spec ? ["TypeScript", "JavaScript", "Python"] : []), ...driven])].join(", ");
  throw new UnsupportedError(
    `${source}: this problem cannot call a solution in ${language.name}, only in ${possible}. To allow ${language.name}, add a main program in it to "driver" in problem.json.`,
  );
}

/** A submission's own copy of a driver's file is left out, unless it has nothing else. */
export function withoutDriverCopies(files: string[], drivers: string[] = []): string[] {
  const names = drivers.map((file) => path.basename(file).toLowerCase());
  const others = files.filter((file) => !names.includes(path.basename(file).toLowerCase()));
  return others.length > 0 ? others : files;
}
