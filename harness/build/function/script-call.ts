// Makes a program of a script that only defines a function or a class.

import fs from "node:fs";
import path from "node:path";
import { DIST } from "../../support/installation.js";
import { escapeRegExp } from "../../support/text.js";
import { SourceError } from "../esbuild.js";
import { ownersOfExports } from "../script/exports.js";
import { JUDGE_CODE_MARK, type Linked } from "../script/link.js";
import type { Module } from "../script/module.js";
import { withoutCommentsAndStrings } from "../source-text.js";
import { describeMissing, functionsIn } from "./signatures.js";
import { NODE_CLASSES, SUPPLIED, suppliedFile } from "./supplied.js";
import type { CallPlan } from "./types.js";

const MAY_DEFER = /promise|async|await|\.then\b/i;
const MAY_LINGER = /\b(setTimeout|setInterval|stdin)\b/;
const WRITES_DIRECTLY = /\b(stdout|writeSync|writeFileSync)\b/;

/** An expression, for the end of the module, that gives the function. Throws SourceError if there is none. */
function targetIn(entry: Module, name: string): string {
  const { lexical, variables, exports, assigned, file } = entry;
  const code = withoutCommentsAndStrings(entry.code);
  const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
  const declares = (wanted: string): boolean => lexical.includes(wanted) || variables.includes(wanted);
  if (declares(name)) return name;
  if (ownersOfExports(entry).has(name)) return `_$exports0.${name}`;
  if (declares("Solution") && (functionsIn(file).includes(name) || code.includes(`prototype.${name}`)))
    return `((it) => (it.${name} ?? Solution.${name}).bind(it.${name} ? it : Solution))(new Solution())`;
  const isExportedAlone = /\bmodule\.exports\s*=\s*[^\s{]/.test(code);
  if (isExportedAlone || (/\bexports\b/.test(code) && word.test(entry.code)))
    return `module.exports.${name} ?? module.exports.default ?? module.exports`;
  if (assigned.has(name) || new RegExp(`\\bglobal(This)?\\.${word.source}\\s*=`).test(code)) return name;
  if (exports?.has("default")) return `_$exports0.default.${name} ?? _$exports0.default`;
  throw new SourceError(describeMissing(file, name));
}

/** Adds the call to the end of the entry, where its own names can be seen. Throws SourceError. */
export function addCall(modules: Module[], { name }: CallPlan): void {
  const entry = modules[0]!;
  if (entry.fault) return;
  const own = modules.flatMap(({ code, map }) => (map ? code : [])).join("\n");
  const start = `const _$steps = _$judge(${targetIn(entry, name)}, { ListNode, TreeNode });`;
  const loop = (value: string): string =>
    `for (let _$at = 0; _$at < _$steps.count; _$at++) _$steps.take(${value}, _$at);${MAY_LINGER.test(own) ? " process.exit(0);" : ""}`;
  const steps = MAY_DEFER.test(own)
    ? `(async () => { ${loop("await _$steps.call(_$at)")} })();`
    : loop("_$steps.call(_$at)");
  // The solution is not the main program, so its own check for that must fail. The length stays, for the source map.
  entry.code = `${entry.code.replace(/\brequire\.main\b/g, "undefined   ")}\n;{ ${start} ${steps} }\n`;
}

/** Puts the code that reads the case, and what the site supplies, around a linked solution. Its lines keep their numbers. */
export function withRuntime(linked: Linked, modules: Module[], plan: CallPlan): Linked {
  const own = modules.flatMap(({ code, map }) => (map ? code : [])).join("\n");
  const { lexical, variables } = modules[0]!;
  const isUsed = (name: string): boolean =>
    ![...lexical, ...variables].includes(name) &&
    new RegExp(`(?<![\\w$.])${name}${name === "_" ? "[.(]" : "\\b"}`).test(own);
  const packages = Object.entries(SUPPLIED).filter(([, names]) => names.some(isUsed));
  const files = [path.join(DIST, "call.cjs"), ...packages.map(([name]) => suppliedFile(name, own)!)];
  const load = (at: number): string => `_$load${at}({ exports: {} })`;
  const printing = {
    logs: modules.some(({ code }) => code.includes("console")),
    writesDirectly: WRITES_DIRECTLY.test(own),
  };
  const start = [
    `const _$judge = ((typeof _$kept === "object" ? _$kept : {}).prepare ??= ${load(0)}.default)(require("fs"), ${JSON.stringify(plan)}, ${JSON.stringify(printing)});`,
    ...packages.map(([, names], at) => `var ${names[0] === "_" ? "_" : `{ ${names} }`} = ${load(at + 1)};`),
  ];
  const loaders = files.map(
    (file, at) =>
      `function _$load${at}(module) { const { exports } = module;\n${fs.readFileSync(file, "utf8")}\nreturn module.exports; }`,
  );
  const parts = [
    `${start.join(" ")} (function (exports, require, module) { ${linked.code}`,
    "}).call(exports, exports, require, module);",
    JUDGE_CODE_MARK,
    ...Object.values(NODE_CLASSES),
    ...loaders,
  ];
  return { ...linked, code: parts.join("\n") };
}
