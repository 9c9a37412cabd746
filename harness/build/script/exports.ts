// Which names an ES module exports, and whether its importers ask for those.

import { didYouMean } from "../../support/suggest.js";
import type { Module } from "./module.js";
import { errorAt } from "./module.js";
import type { ImportSite } from "./syntax.js";

/** Each name that an ES module exports, with the modules that it comes from. `export *` can give it several. */
export function ownersOfExports(module: Module, seen = new Set<Module>()): Map<string, Module[]> {
  const owners = new Map<string, Module[]>();
  if (seen.size === seen.add(module).size) return owners;
  for (const [site, target] of module.targets) {
    for (const [name, found] of site.exportsAll ? ownersOfExports(target, seen) : [])
      if (name !== "default") owners.set(name, [...(owners.get(name) ?? []), ...found]);
  }
  for (const name of module.exports?.keys() ?? []) owners.set(name, [module]);
  return owners;
}

/** Whether the module's exports include those of CommonJS code, which are known only when it runs. */
function hasUnknownExports(module: Module | undefined, seen = new Set<unknown>()): boolean {
  if (!module?.exports) return true;
  const isNew = seen.size < seen.add(module).size;
  return isNew && module.imports.some((site) => site.exportsAll && hasUnknownExports(module.targets.get(site), seen));
}

/** Throws SourceError unless each name that is imported is exported, and by one module only. Libraries go first. */
export function checkImports(module: Module, seen = new Set<Module>()): void {
  if (seen.size === seen.add(module).size) return;
  for (const target of module.targets.values()) checkImports(target, seen);
  for (const [site, target] of module.targets) checkNames(module, site, target);
}

function checkNames(module: Module, site: ImportSite, target: Module): void {
  const owners = ownersOfExports(target);
  for (const [local, name] of site.bindings) {
    const declares = ({ exports, imports }: Module): boolean =>
      !imports.some(({ bindings }) => bindings.some(([imported]) => imported === exports!.get(name)));
    if (owners.get(name)?.filter(declares)[1])
      throw errorAt(
        module,
        site,
        `"${site.specifier}" gets "${name}" from two files. Import it from one, or rename one`,
      );
    if (name === "*" || owners.has(name) || hasUnknownExports(target)) continue;
    // TypeScript may pass a type on as if it were a value. Whoever uses it as a value gets the error.
    const passedOn = [...(module.exports ?? [])].filter(
      ([, value]) => value === local && /\.[cm]?ts$/.test(module.file),
    );
    for (const [exported] of passedOn) module.exports!.delete(exported);
    const remedy = didYouMean(name, [...owners.keys()]) || " Export it, or correct the name.";
    if (passedOn.length === 0)
      throw errorAt(module, site, `"${site.specifier}" has no export named "${name}".${remedy}`);
  }
}
