import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { errorMessage, InputError } from "../../support/errors.js";
import { framedError } from "../code-frame.js";
import { readWithDriver } from "../driver/script.js";
import { SourceError } from "../esbuild.js";
import { addCall, withRuntime } from "../function/script-call.js";
import type { CallPlan } from "../function/types.js";
import { originOf } from "../trace.js";
import type { Compiled, Dependencies } from "../types.js";
import { checkImports } from "./exports.js";
import { COMMONJS_NAMES, type Linked, link } from "./link.js";
import type { ImportRules, Module } from "./module.js";
import { errorAt } from "./module.js";
import { readModules } from "./read-modules.js";
import type { ImportSite } from "./syntax.js";
import { addShellFunctions } from "./v8-shell.js";

export const SCRIPT_FILE = "main.cjs";
const MODULE_FILE = "main.mjs";
const MODULE_CODE = `await process.getBuiltinModule("module").createRequire(import.meta.url)("./${SCRIPT_FILE}")(import.meta);\n`;

/** Code with one of these words could tell a quick start from a normal one (see exec/quick-start.ts), so it gets none. */
const NEEDS_FLAGS =
  /execArgv|\b(catch|finally|async|Promise|then|uncaughtException\w*|unhandledRejection|v8|stderr|eval|Function|memoryUsage|getBuiltinModule|binding)\b|["']exit["']|console\s*(\[|\.dir)|%[oO]/;
/** Node's other modules may catch a stack overflow themselves, as `util.inspect` does. */
const PLAIN_MODULES = /^(node:)?(fs|readline|path|os|process|buffer|string_decoder|perf_hooks)$/;

function needsFlags({ code, imports, targets, importsComputed }: Module): boolean {
  const isRisky = (site: ImportSite): boolean =>
    !targets.has(site) && !site.isUnused && !PLAIN_MODULES.test(site.specifier);
  // A `require` that is not among the imports loads a name that is worked out as it runs.
  const requiresComputed = /\brequire\b(?!\s*\(\s*(["'])[^"']*\1\s*\)|\.main\b)/.test(code);
  return NEEDS_FLAGS.test(code) || imports.some(isRisky) || Boolean(importsComputed) || requiresComputed;
}

/** V8 finds a few faults that esbuild leaves to it, such as a malformed regular expression. Throws SourceError. */
function checkSyntax({ code, map }: Linked, modules: Module[], entry: string): void {
  try {
    vm.compileFunction(code, COMMONJS_NAMES, { filename: "main" });
  } catch (error) {
    // Its imports are still in such a module, and V8 would complain of those instead.
    const unread = modules.find(({ fault }) => fault);
    if (unread) throw errorAt(unread, unread.fault!, unread.fault!.text);
    const [, line = 1, caret = ""] = /^main:(\d+)\n.*\n(\s*)/.exec((error as Error).stack ?? "") ?? [];
    const origin = originOf(map, entry, Number(line), caret.length + 1);
    const { file, source } = modules.find((module) => module.file === origin?.file) ?? modules[0]!;
    const text = errorMessage(error);
    throw new SourceError(origin ? framedError(file, source, origin.line, origin.column, text) : `${file}: ${text}`);
  }
}

/** Compiles a JavaScript or TypeScript program into `folder`, with its source map. */
export async function writeScript(
  given: Pick<ImportRules, "entry" | "entryText" | "confineTo" | "self">,
  folder: string,
  { plan, driver }: { plan?: CallPlan; driver?: string[] } = {},
): Promise<Compiled> {
  const rules: ImportRules = { ...given, supplies: Boolean(plan), inputs: new Set(), resolutions: [] };
  const dependencies = (): Dependencies => ({ inputs: [...rules.inputs], resolutions: rules.resolutions });
  try {
    const modules = await (driver ? readWithDriver(rules, driver) : readModules(rules));
    checkImports(modules[0]!);
    const flagged = modules.some(needsFlags);
    if (plan) addCall(modules, plan);
    else if (!driver) addShellFunctions(modules[0]!);
    const linked = plan ? withRuntime(await link(modules), modules, plan) : await link(modules);
    checkSyntax(linked, modules, rules.entry);
    const { code, map, isModule } = linked;
    const files = { [SCRIPT_FILE]: code, "main.map": map, ...(isModule && { [MODULE_FILE]: MODULE_CODE }) };
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
    const callsImport = modules.some(
      ({ imports, targets, importsComputed }) =>
        importsComputed || imports.some((site) => site.kind === "dynamic-import" && !targets.has(site)),
    );
    const script = { isModule, callsImport, needsFlags: flagged };
    return { ok: true, main: isModule ? MODULE_FILE : SCRIPT_FILE, script, ...dependencies() };
  } catch (error) {
    // An import that is too large or cannot be read is a fault of this program, and of no other.
    if (!(error instanceof SourceError || error instanceof InputError)) throw error;
    return { ok: false, message: error.message, ...dependencies(), repeatable: error instanceof SourceError };
  }
}
