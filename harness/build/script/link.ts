// Joins a program's modules into one script. Each stays a function of its own, as in Node.
// A bundler would turn top-level `let` and `const` into `var`, and so let some wrong programs pass.

import { remember } from "../../support/collections.js";
import { transformScript } from "../esbuild.js";
import { ownersOfExports } from "./exports.js";
import { LOADER } from "./loader.js";
import type { Module } from "./module.js";
import { isAsync } from "./read-modules.js";
import type { ImportSite } from "./syntax.js";

export const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

/** The line after which a script has only the judge's own code. */
export const JUDGE_CODE_MARK = "//_$judge";

export interface Linked {
  code: string;
  map: string;
  /** It awaits at the top level or uses `import.meta`, so an ES module has to start it. */
  isModule: boolean;
}

const needsModule = (module: Module): boolean => isAsync(module) || Boolean(module.usesMeta);
const quote = JSON.stringify;

/** The imported names whose values can change, so that each use must look them up. The others are copied, which is quicker. */
function changingImports({ targets }: Module, hasCycle: boolean, known = new Map<Module, string[]>()): string[] {
  const canChange = (target: Module, name: string): boolean => {
    if (!target.exports) return Boolean(target.map) && name !== "*" && name !== "default";
    const local = target.exports.get(name);
    if (hasCycle || local === undefined) return hasCycle || name !== "*";
    const passedOn = remember(known, target, () => changingImports(target, false, known));
    return target.assigned.has(local) || passedOn.includes(local);
  };
  return [...targets].flatMap(([site, target]) =>
    site.bindings.flatMap(([local, name]) => (canChange(target, name) ? local : [])),
  );
}

/** The expression for what an import calls `name`. */
function importedValue(module: Module, site: ImportSite, name: string): string {
  const target = module.targets.get(site);
  if (target?.exports) return `_$exports${target.id}${name === "*" ? "" : `[${quote(name)}]`}`;
  const from = `_$from${site.at}`;
  // Node gives all of a CommonJS module as its default. TypeScript and Babel look for `__esModule` first.
  const asNode = !target || /\.m[jt]s$/.test(module.file);
  if (name === "default") return asNode ? from : `_$asNamespace(${from}).default`;
  return name === "*" ? `_$asNamespace(${from}, ${asNode})` : `${from}[${quote(name)}]`;
}

/** What takes the place of one `import`: getters for the names that change, then statements that load it. */
function importCode(module: Module, site: ImportSite, changing: string[]): { getters: string[]; loading: string[] } {
  const target = module.targets.get(site);
  const load = module.awaited.has(site) ? "await _$import" : "_$load";
  const getters: string[] = [];
  const loading = [
    `const _$from${site.at} = ${target ? `${load}(${target.id})` : `_$require(${quote(site.specifier)})`};`,
  ];
  if (site.exportsAll) loading.push(`_$exportAll(_$exports${module.id}, _$from${site.at});`);
  for (const [local, name] of site.bindings) {
    const value = importedValue(module, site, name);
    if (changing.includes(local)) getters.push(`_$export(_$in, ${quote(local)}, () => ${value});`);
    else loading.push(`const ${local} = ${value};`);
  }
  return { getters, loading };
}

/** What runs before a module's own code. With `hasSteps`, it pauses once its exports exist. */
function prologueOf(module: Module, changing: string[], hasSteps: boolean): string[] {
  const { id } = module;
  const first = [module.isStrict || needsModule(module) ? '"use strict";' : "", "const _$in = _$newExports();"];
  const second: string[] = [];
  if (module.usesMeta && id > 0) first.push(`const _$meta = { ..._$main, main: false, url: _$main.url + ".${id}" };`);
  first.push(`const _$lazy = (name) => _$importLater(_$modules[${id}].ids, name);`);
  for (const [name, [owner]] of ownersOfExports(module)) {
    const local = owner === module ? module.exports!.get(name)! : `_$exports${owner!.id}[${quote(name)}]`;
    first.push(`_$export(_$exports${id}, ${quote(name)}, () => ${changing.includes(local) ? "_$in." : ""}${local});`);
  }
  for (const site of module.imports.filter(({ kind }) => kind === "import-statement")) {
    const { getters, loading } = importCode(module, site, changing);
    first.push(...getters);
    (module.targets.has(site) ? second : first).push(...loading);
  }
  return [...first, hasSteps ? "yield;" : "", ...second];
}

/** The start of a module's entry in the loader's table, all on one line. */
function headerOf(module: Module, changing: string[], hasSteps: boolean): string {
  const { id, lexical } = module;
  const ids = Object.fromEntries([...module.targets].map(([{ specifier }, target]) => [specifier, target.id]));
  const own = id === 0 ? "module" : "{ exports: {}, parent: module }";
  const record = module.exports ? `Object.assign(${own}, { exports: _$exports${id} })` : own;
  const parameters = COMMONJS_NAMES.slice(0, 3).map((name) => (lexical.includes(name) ? `_$unused_${name}` : name));
  const body = `${isAsync(module) ? "async " : ""}function${hasSteps ? "*" : ""} (${parameters})`;
  const prologue = prologueOf(module, changing, hasSteps).join(" ");
  return `{ module: ${record}, ids: ${quote(ids)}, hasSteps: ${hasSteps}, _$body: ${body} { ${prologue}`;
}

/** A module's own code with its imports and exports taken out. Lines and columns stay, so its source map holds. */
async function bodyOf(module: Module, changing: string[]): Promise<{ code: string; map?: string }> {
  const edits = [...module.edits];
  for (const [{ kind, node }] of module.targets)
    if (kind === "dynamic-import") edits.push([node.start, node.start + "import".length, "_$lazy"]);
  let code = module.code.replace(/^#!/, "//");
  for (const [start, end, text] of edits.sort((a, b) => b[0] - a[0]))
    code = code.slice(0, start) + text + code.slice(start + text.length, end).replace(/./g, " ") + code.slice(end);
  if (changing.length === 0) return { code, map: module.map };

  // In two parts, or tools would take this line for the source map of tsjudge itself.
  const link = ["//#", "sourceMappingURL=data:application/json;base64,"].join(" ");
  const mapped = `${code}\n${link}${Buffer.from(module.map!).toString("base64")}`;
  // esbuild knows which uses of a name are the import and which are an inner variable.
  const define = Object.fromEntries(changing.map((local) => [local, `_$in.${local}`]));
  return transformScript(module.file, mapped, { loader: "js", define });
}

/** A file that imports only Node's modules does without the loader, which would slow each round of a search. */
async function linkAlone(entry: Module): Promise<Linked> {
  const statements = entry.imports.filter(({ kind }) => kind === "import-statement");
  const loading = statements.flatMap((site) => importCode(entry, site, []).loading).join(" ");
  const start = `${entry.isStrict ? '"use strict"; ' : ""}const _$require = require; ${loading}`;
  const map = `{ "version": 3, "sections": [{ "offset": { "line": 1, "column": 0 }, "map": ${entry.map} }] }`;
  return { code: `${start}\n${(await bodyOf(entry, [])).code}`, map, isModule: false };
}

/** `modules` starts with the entry. */
export async function link(modules: Module[]): Promise<Linked> {
  const entry = modules[0]!;
  const isModule = modules.some(needsModule);
  const hasOwnNames = entry.lexical.some((name) => COMMONJS_NAMES.includes(name));
  const usesNamespace = entry.imports.some(({ bindings }) => bindings.some(([, name]) => name === "*"));
  if (entry.targets.size === 0 && !(entry.exports || isModule || hasOwnNames || usesNamespace)) return linkAlone(entry);

  const hasCycle = modules.some(({ closesCycle }) => closesCycle);
  const namespaces = modules.flatMap(({ id, exports }) => (exports ? `const _$exports${id} = _$newExports();` : []));
  const start =
    "module.exports = (_$main, _$meta = _$main, module = { exports: {} }, __filename = _$main.filename) => {";
  const parts = [`${isModule ? start : ""}${LOADER}\n${namespaces.join(" ")} const _$modules = [\n`];
  const sections: string[] = [];
  let line = parts[0]!.split("\n").length - 1;
  for (const module of modules) {
    const changing = changingImports(module, hasCycle);

    const { code, map } = await bodyOf(module, changing);
    if (map) sections.push(`{ "offset": { "line": ${line + 1}, "column": 0 }, "map": ${map} }`);
    parts.push(`${headerOf(module, changing, hasCycle && Boolean(module.exports))}\n${code}\n} },\n`);
    line += parts.at(-1)!.split(/[\n\u2028\u2029]/).length - 1;
  }
  parts.push(isModule ? "]; return Promise.resolve(_$start()); };\n" : "]; _$start();\n");
  return { code: parts.join(""), map: `{ "version": 3, "sections": [${sections}] }`, isModule };
}
