// Finds the file that an import names.

import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { isFile } from "../../support/files.js";
import { ancestors, isInside } from "../../support/paths.js";
import { resolvePackage } from "../esbuild.js";
import { suppliedFile } from "../function/supplied.js";
import type { ImportRules, Module } from "./module.js";
import { errorAt } from "./module.js";
import type { ImportSite } from "./syntax.js";
import { aliasedPlaces } from "./tsconfig-paths.js";

const ENDINGS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"];

/** The file that an import names: empty if it may be ignored, undefined if it is left for Node to load. */
export async function resolveImport(site: ImportSite, module: Module, rules: ImportRules): Promise<string | undefined> {
  const { specifier, kind, isUnused, isInTry } = site;
  const { confineTo } = rules;
  if (isBuiltin(specifier)) return undefined;
  if (specifier === "tsjudge" && !confineTo) return rules.self;
  const folder = path.dirname(module.file);
  const isPath = /^\.\.?(\/|$)/.test(specifier) || path.isAbsolute(specifier);
  if (isPath && rules.driver?.files.includes(module.file)) return importOfDriver(specifier, folder, rules);
  const found = isPath ? findFile(path.resolve(folder, specifier), rules) : await findPackage(site, folder, rules);
  // A submission's own copy of a driver's file gives way to the problem's.
  const namesake = rules.driver?.files.slice(1).find((file) => isPath && stemOf(file) === stemOf(specifier));
  const file = namesake ?? found ?? (rules.supplies ? suppliedFile(specifier, module.code) : undefined);
  if (file) return file;
  if (isUnused && !(isPath && confineTo)) return "";
  const allowed = "which may import only its own files and Node's modules";
  if (confineTo) throw errorAt(module, site, `"${specifier}" is not part of the submission, ${allowed}`);
  // Code that copes with a missing module may go on without it.
  if (kind !== "import-statement" && isInTry) return undefined;
  const remedy = isPath ? "Check the path" : "Install it, or remove the import";
  throw errorAt(module, site, `cannot find "${specifier}". ${remedy}`);
}

const stemOf = (file: string): string => path.basename(file).replace(/\.[cm]?[jt]s$/, "");

/** One of the driver's own files, or else the submission's file of that name, or else the submission. */
function importOfDriver(specifier: string, folder: string, rules: ImportRules): string {
  const { driver, entry } = rules;
  const own = findFile(path.resolve(folder, specifier), { ...rules, confineTo: undefined });
  if (own && driver!.files.includes(own)) return own;
  const beside = stemOf(specifier) !== "solution" && findFile(path.resolve(entry, "..", specifier), rules);
  return beside || entry;
}

function findFile(target: string, { confineTo, inputs }: ImportRules): string | undefined {
  const candidates = [
    target,
    target.replace(/\.([cm]?)js$/, ".$1ts"),
    ...ENDINGS.map((ending) => target + ending),
    ...ENDINGS.map((ending) => path.join(target, `index${ending}`)),
  ];
  for (const candidate of candidates) {
    if (confineTo && !isInside(confineTo, candidate)) continue;
    inputs.add(candidate);
    if (!isFile(candidate)) continue;
    const real = fs.realpathSync(candidate);
    return !confineTo || isInside(confineTo, real) ? real : undefined;
  }
  return undefined;
}

async function findPackage(site: ImportSite, folder: string, rules: ImportRules): Promise<string | undefined> {
  if (rules.confineTo)
    return aliasedPlaces(site.specifier, folder, rules.confineTo)
      .map((place) => findFile(place, rules))
      .find(Boolean);
  const name = { specifier: site.specifier, kind: site.kind, folder };
  const file = await resolvePackage(name);
  rules.resolutions.push({ ...name, file });
  // So that --watch sees the likeliest changes.
  for (const above of [...ancestors(folder), ...(file ? ancestors(path.dirname(file)) : [])])
    rules.inputs.add(path.join(above, "tsconfig.json")).add(path.join(above, "package.json"));
  for (const above of file ? [] : ancestors(folder)) rules.inputs.add(path.join(above, "node_modules", site.specifier));
  return file;
}
