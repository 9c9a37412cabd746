import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { remember } from "../../support/collections.js";
import { isFile } from "../../support/files.js";
import { DIST } from "../../support/installation.js";
import { settleAll } from "../../support/parallel.js";
import { ancestors, isInside, toPosix } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";
import { framedError } from "../code-frame.js";
import { resolvePackage, SourceError, transformScript } from "../esbuild.js";
import { suppliedFile } from "../function/supplied.js";
import { originOf } from "../trace.js";
import type { Resolution } from "../types.js";
import { aliasedPlaces } from "./own-paths.js";
import type { ImportSite, ModuleSyntax } from "./syntax.js";

export const SOURCE_LIMIT_MIB = 16;
const ENDINGS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"];

const NO_SYNTAX: ModuleSyntax = { imports: [], lexical: [], variables: [], assigned: new Set(), edits: [] };

export interface ImportRules {
  entry: string;
  /** Text to use for the entry in place of what is on disk. */
  entryText?: string;
  confineTo?: string;
  /** The file that `tsjudge` stands for. Absent: it is left for `require` to find. */
  self?: string;
  /** The packages that LeetCode supplies may be imported, even where they are not installed. */
  supplies?: boolean;
  /** The problem's own files, the first of which starts the program in place of the entry. */
  driver?: { files: string[]; text: string };
  /** Filled with every file read or looked for. */
  inputs: Set<string>;
  /** Filled with every name that was looked up as a package. */
  resolutions: Resolution[];
}

/** One file of a program, as plain JavaScript. */
export interface Module extends ModuleSyntax {
  id: number;
  file: string;
  source: string;
  code: string;
  map?: string;
  /** The module behind each import. An import that is absent here is left for Node to load. */
  targets: Map<ImportSite, Module>;
  /** Its imports of modules that must be awaited. */
  awaited: Set<ImportSite>;
  /** Whether all that it imports has been read. Importing a module that is not complete closes a cycle. */
  isComplete?: boolean;
  closesCycle?: boolean;
}

export const isAsync = ({ awaits, awaited }: Module): boolean => Boolean(awaits) || awaited.size > 0;

/** The entry and all that it imports, at any depth, in the order of their ids. Throws SourceError. */
export async function readModules(rules: ImportRules): Promise<Module[]> {
  const modules = new Map<string, Module>();

  const add = (file: string, source: string, code: string, map?: string, syntax = NO_SYNTAX): Module => {
    const links = { targets: new Map(), awaited: new Set<ImportSite>(), isComplete: !map };
    return remember(modules, file, () => ({ ...syntax, ...links, id: modules.size, file, source, code, map }));
  };
  const read = async (file: string): Promise<Module> => {
    // An unused import of what does not exist gets an empty module. The bundled code changes only with the harness.
    if (file === "" || file === rules.self || isInside(path.join(DIST, "supplied"), file))
      return add(file, "", file && fs.readFileSync(file, "utf8"));
    rules.inputs.add(file);
    const given =
      file === rules.entry ? rules.entryText : file === rules.driver?.files[0] ? rules.driver.text : undefined;
    const source = given ?? readText(file, SOURCE_LIMIT_MIB);
    if (file.endsWith(".json"))
      return add(file, source, (await transformScript(file, source, { loader: "json" })).code);
    // Files go by their path from the entry, so that the output is the same wherever the sources lie.
    const sourcefile = encodeURIComponent(toPosix(path.relative(path.dirname(rules.entry), file)));
    // The parser loads while esbuild starts.
    const [{ code, map }, { readSyntax }] = await settleAll([
      transformScript(file, source, { sourcefile }),
      import("./syntax.js"),
    ]);
    const module = add(file, source, code, map, readSyntax(code));
    for (const site of module.imports) {
      const found = await resolveImport(site, module, rules);
      if (found !== undefined) connect(module, site, modules.get(found) ?? (await read(found)));
    }

    return Object.assign(module, { isComplete: true });
  };
  await read(rules.driver?.files[0] ?? rules.entry);

  return [...modules.values()];
}

function connect(module: Module, site: ImportSite, target: Module): void {
  module.targets.set(site, target);
  module.closesCycle ||= !target.isComplete;
  if (target.isComplete && isAsync(target) && site.kind === "import-statement") module.awaited.add(site);
  if (isAsync(target) && site.kind === "require-call")
    throw errorAt(module, site, `"${site.specifier}" awaits at its top level, so it cannot be required. Import it`);
}

export function errorAt({ file, source, code, map }: Module, { at }: { at: number }, text: string): SourceError {
  const before = code.slice(0, at).split("\n");
  const origin = originOf(map!, file, before.length, before.at(-1)!.length + 1);
  return new SourceError(framedError(file, source, origin?.line ?? 1, origin?.column ?? 1, text));
}

/** The file that an import names: empty if it may be ignored, undefined if it is left for Node to load. */
async function resolveImport(site: ImportSite, module: Module, rules: ImportRules): Promise<string | undefined> {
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
