import fs from "node:fs";
import path from "node:path";
import { remember } from "../../support/collections.js";
import { DIST } from "../../support/installation.js";
import { settleAll } from "../../support/parallel.js";
import { isInside, toPosix } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";
import { transformScript } from "../esbuild.js";
import type { ImportRules, Module } from "./module.js";
import { errorAt } from "./module.js";
import { resolveImport } from "./resolve.js";
import type { ImportSite, ModuleSyntax } from "./syntax.js";

export const SOURCE_LIMIT_MIB = 16;

const NO_SYNTAX: ModuleSyntax = { imports: [], lexical: [], variables: [], assigned: new Set(), edits: [] };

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
