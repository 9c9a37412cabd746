// A driver in JavaScript or TypeScript. It is the program's first module, and the submission is one of its imports.

import { readText } from "../../support/saved-text.js";
import type { ImportRules, Module } from "../script/module.js";
import { readModules } from "../script/read-modules.js";

const namesOf = ({ lexical, variables }: Module): string[] => [...new Set([...lexical, ...variables])];

/** What a submission declares at its top level counts as exported, as the sites need no `export`. */
function exportAll(module: Module): void {
  const imported = module.imports.flatMap(({ bindings }) => bindings.map(([local]) => local));
  const names = namesOf(module).filter((name) => !imported.includes(name));
  if (module.exports) for (const name of names) module.exports.set(name, module.exports.get(name) ?? name);
  else {
    const assignments = names.map((name) => `if (!("${name}" in module.exports)) module.exports.${name} = ${name};`);
    module.code += `\n;${assignments.join(" ")}\n`;
  }
}

/** The driver's modules and the submission's. A driver that does not import the submission sees its names all the same. */
export async function readWithDriver(rules: ImportRules, files: string[]): Promise<Module[]> {
  const text = readText(files[0]!);
  let modules = await readModules({ ...rules, driver: { files, text } });
  if (!modules.some(({ file }) => file === rules.entry)) {
    const [own] = await readModules(rules);
    const names = namesOf(own!).filter((name) => !namesOf(modules[0]!).includes(name));
    // On the first line, so that the others keep their numbers.
    const joined = `import { ${names} } from "./solution"; import "./solution"; ${text.replace(/^#!.*/, "")}`;
    modules = await readModules({ ...rules, driver: { files, text: joined } });
  }
  exportAll(modules.find(({ file }) => file === rules.entry)!);
  return modules;
}
