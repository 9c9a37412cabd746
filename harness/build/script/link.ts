// Joins a program's modules into one script. Each stays a function of its own with its code unchanged, as in Node.
// A bundler would turn top-level `let` and `const` into `var`, and so let some wrong programs pass.

import { transformScript } from "../esbuild.js";
import { isAsync, type Module } from "./modules.js";
import type { ImportSite } from "./syntax.js";

export const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

/** All that the linker adds is named `_$…`, to stay clear of the program's own names. */
const LOADER = `const _$require = require;
const _$newExports = () => Object.create(Object.defineProperty({}, "__esModule", { value: true }));
const _$export = (exports, name, get) => Object.defineProperty(exports, name, { get, enumerable: true });
const _$exportAll = (exports, from) => Object.keys(from).forEach((name) =>
  name === "default" || Object.hasOwn(exports, name) || _$export(exports, name, () => from[name]));
const _$asNamespace = (exports) => exports?.__esModule ? exports : { ...exports, default: exports };
const _$import = async (id) => (_$load(id), await _$modules[id].running, _$asNamespace(_$load(id)));
const _$importLater = async (ids, name) => Object.hasOwn(ids, name) ? _$import(await ids[name]) : import(name);
const _$load = (id) => {
  const record = _$modules[id], { module, ids, body } = record;
  if (record.started) return module.exports;
  const require = (name) => Object.hasOwn(ids, name) ? _$load(ids[name]) : _$require(name);
  record.started = true;
  record.running = body.call(module.exports, module.exports, Object.assign(require, _$require), module);
  return module.exports;
};`;

export interface Linked {
  code: string;
  map: string;
  /** It awaits at the top level or uses `import.meta`, so an ES module has to start it. */
  isModule: boolean;
}

const needsModule = (module: Module): boolean => isAsync(module) || Boolean(module.usesMeta);
const quote = JSON.stringify;

/** Whether importers must look an export up at each use. The others are copied once, which is quicker. */
function canChange(module: Module, name: string, hasCycle: boolean): boolean {
  const local = module.exports!.get(name);
  if (hasCycle || local === undefined || module.imports.some(({ exportsAll }) => exportsAll)) return true;
  return module.assigned.has(local) || local in changingImports(module, hasCycle);
}

/** The expression that stands for each imported name whose value can change. */
function changingImports({ targets }: Module, hasCycle: boolean): Record<string, string> {
  const expressions: Record<string, string> = Object.create(null);
  for (const [{ bindings }, target] of targets) {
    for (const [local, name] of target.exports ? bindings : [])
      if (canChange(target, name, hasCycle))
        expressions[local] = `_$exports${target.id}${name === "*" ? "" : `.${name}`}`;
  }
  return expressions;
}

/** The statements that take the place of one `import`. */
function importCode(module: Module, site: ImportSite, changing: Record<string, string>): string[] {
  const target = module.targets.get(site);
  const from = `_$from${site.at}`;
  const load = target
    ? `${module.awaited.has(site) ? "await _$import" : "_$load"}(${target.id})`
    : `_$require(${quote(site.specifier)})`;
  // Node gives all of a CommonJS module as its default. TypeScript and Babel look for `__esModule` first.
  const asNode = !target || (!target.exports && /\.m[jt]s$/.test(module.file));
  const namespace = asNode ? `({ __proto__: ${from}, default: ${from} })` : `_$asNamespace(${from})`;
  const imported = (name: string): string =>
    name === "*" ? namespace : `${name === "default" ? namespace : from}[${quote(name)}]`;
  return [
    `const ${from} = ${load};`,
    ...(site.exportsAll ? [`_$exportAll(_$exports${module.id}, ${from});`] : []),
    ...site.bindings.flatMap(([local, name]) => (local in changing ? [] : `const ${local} = ${imported(name)};`)),
  ];
}

/** A module's own code with its imports and exports taken out. Lines and columns stay, so its source map holds. */
async function bodyOf(module: Module, changing: Record<string, string>): Promise<{ code: string; map?: string }> {
  const edits = [...module.edits];
  for (const [{ kind, node }] of module.targets)
    if (kind === "dynamic-import") edits.push([node.start, node.start + "import".length, "_$lazy"]);
  let code = module.code.replace(/^#!/, "//");
  for (const [start, end, text] of edits.sort((a, b) => b[0] - a[0]))
    code = code.slice(0, start) + text + code.slice(start + text.length, end).replace(/./g, " ") + code.slice(end);
  if (Object.keys(changing).length === 0) return { code, map: module.map };
  // esbuild knows which uses of a name are the import and which are an inner variable.
  // In two parts, or tools would take this line for the source map of tsjudge itself.
  const link = ["//#", "sourceMappingURL=data:application/json;base64,"].join(" ");
  const mapped = `${code}\n${link}${Buffer.from(module.map!).toString("base64")}`;
  return transformScript(module.file, mapped, { loader: "js", define: changing });
}

/** What comes before and after a module's own code in the loader's table. */
function wrapperOf(module: Module, changing: Record<string, string>, hasCycle: boolean): [string, string] {
  const { id, exports = [], lexical } = module;
  const ids = Object.fromEntries([...module.targets].map(([{ specifier }, target]) => [specifier, target.id]));
  const own = id === 0 ? "module" : "{ exports: {} }";
  const record = module.exports ? `Object.assign(${own}, { exports: _$exports${id} })` : own;
  const parameters = COMMONJS_NAMES.slice(0, 3).map((name) => (lexical.includes(name) ? `_$unused_${name}` : name));
  const before = [module.isStrict || needsModule(module) ? '"use strict";' : ""];
  const after: string[] = [];
  if (module.usesMeta && id > 0) before.push(`const _$meta = { ..._$main, main: false, url: _$main.url + ".${id}" };`);
  if ([...module.targets.keys()].some(({ kind }) => kind === "dynamic-import"))
    before.push(`const _$lazy = (name) => _$importLater(_$modules[${id}].ids, name);`);
  for (const [name, local] of exports) {
    if (canChange(module, name, hasCycle))
      before.push(`_$export(_$exports${id}, ${quote(name)}, () => ${changing[local] ?? local});`);
    else after.push(`_$exports${id}[${quote(name)}] = ${local};`);
  }
  for (const site of module.imports)
    if (site.kind === "import-statement") before.push(...importCode(module, site, changing));
  const start = `{ module: ${record}, ids: ${quote(ids)}, body: ${isAsync(module) ? "async " : ""}function (${parameters}) {`;
  return [`${start} ${before.join(" ")}\n`, `\n;${after.join(" ")} } },\n`];
}

/** `modules` starts with the entry. One that needs nothing from the linker comes back as it is. */
export async function link(modules: Module[]): Promise<Linked> {
  const entry = modules[0]!;
  const isModule = modules.some(needsModule);
  const hasOwnNames = entry.lexical.some((name) => COMMONJS_NAMES.includes(name));
  if (modules.length === 1 && entry.edits.length + entry.targets.size === 0 && !isModule && !hasOwnNames)
    return { code: entry.code, map: entry.map!, isModule };

  const hasCycle = modules.some(({ closesCycle }) => closesCycle);
  const namespaces = modules.flatMap(({ id, exports }) => (exports ? `const _$exports${id} = _$newExports();` : []));
  const start =
    "module.exports = (_$main, _$meta = _$main, module = { exports: {} }, __filename = _$main.filename) => {";
  const parts = [`${isModule ? start : ""}${LOADER}\n${namespaces.join(" ")} const _$modules = [\n`];
  const sections: string[] = [];
  let line = parts[0]!.split("\n").length - 1;
  for (const module of modules) {
    const changing = changingImports(module, hasCycle);
    const [before, after] = wrapperOf(module, changing, hasCycle);
    const { code, map } = await bodyOf(module, changing);
    if (map) sections.push(`{ "offset": { "line": ${line + 1}, "column": 0 }, "map": ${map} }`);
    parts.push(before + code + after);
    line += parts.at(-1)!.split(/[\n\u2028\u2029]/).length - 1;
  }
  parts.push(isModule ? "]; _$load(0); return _$modules[0].running ?? Promise.resolve(); };\n" : "]; _$load(0);\n");
  return { code: parts.join(""), map: `{ "version": 3, "sections": [${sections}] }`, isModule };
}
