import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { errorMessage } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { readText } from "../support/text.js";
import { framedError } from "./code-frame.js";
import { esbuild, LOG_SETTINGS, SCRIPT_TARGET, SourceError, toSourceError, transformScript } from "./esbuild.js";
import { type ImportRules, importsPlugin, SOURCE_LIMIT_MIB } from "./script-imports.js";
import { originOf } from "./trace.js";
import type { Compiled } from "./types.js";

type ModuleFormat = "cjs" | "esm";

export interface Script {
  code: string;
  map: string;
  format: ModuleFormat;
}

/** Gives an ES module what CommonJS has, without declaring names that it may declare itself. */
const MODULE_PRELUDE =
  'globalThis.require = process.getBuiltinModule("module").createRequire(import.meta.url); ' +
  "globalThis.__dirname = import.meta.dirname; globalThis.__filename = import.meta.filename;";

export const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

/** Sloppy CommonJS where the source allows it, an ES module otherwise. Throws SourceError. */
async function compileScript(rules: ImportRules): Promise<Script> {
  const source = rules.texts?.[rules.entry] ?? readText(rules.entry, SOURCE_LIMIT_MIB);
  rules.inputs.add(rules.entry);
  try {
    return checkSyntax(await compileAs("cjs", source, rules), source, rules.entry);
  } catch (error) {
    if (error instanceof SourceError && error.needsModule) return compileAs("esm", source, rules);
    throw error;
  }
}

async function compileAs(format: ModuleFormat, source: string, rules: ImportRules): Promise<Script> {
  const banner = format === "esm" ? MODULE_PRELUDE : "";
  const sourcefile = encodeURIComponent(path.basename(rules.entry));
  const alone = await transformScript(rules.entry, source, { format, banner, sourcemap: "external", sourcefile });
  // Bundling rewrites top-level declarations, so it is kept for programs that need it.
  const imported = [...alone.code.matchAll(/\b(?:require\(|import\(|from |import )["'`]([^"'`\n]+)/g)];
  if (imported.every((match) => isBuiltin(match[1]!))) return { code: alone.code, map: alone.map, format };
  try {
    const { outputFiles } = await esbuild().build({
      ...SCRIPT_TARGET,
      ...LOG_SETTINGS,
      entryPoints: ["entry"],
      plugins: [importsPlugin(rules)],
      bundle: true,
      format,
      banner: { js: banner },
      sourcemap: "external",
      sourcesContent: false,
      outfile: "main.js",
      write: false,
    });
    const output = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))!.text;
    return { code: output(".js"), map: output(".map"), format };
  } catch (error) {
    throw toSourceError(error, ({ text, location, pluginName }) => {
      if (pluginName || !location) return text;
      return `${displayPath(path.resolve(path.dirname(rules.entry), location.file.replace(/^source:/, "")))}: ${text}`;
    });
  }
}

/** V8 finds a few faults that esbuild leaves to it, such as a malformed regular expression. */
function checkSyntax(script: Script, source: string, entry: string): Script {
  try {
    vm.compileFunction(script.code, COMMONJS_NAMES, { filename: "main" });
    return script;
  } catch (error) {
    const [, line = 1, , caret = ""] = /^main:(\d+)\n(.*)\n(\s*)/.exec((error as Error).stack ?? "") ?? [];
    const origin = originOf(script.map, entry, Number(line), caret.length + 1);
    const text = errorMessage(error);
    const failure = new SourceError(
      origin?.file === entry
        ? framedError(entry, source, origin.line, origin.column, text)
        : `${displayPath(entry)}: ${text}`,
    );
    failure.needsModule = COMMONJS_NAMES.some((name) => text.includes(`'${name}' has already been declared`));
    throw failure;
  }
}

/** Compiles into `folder`, as `main.cjs` or `main.mjs` with its source map. */
export async function writeScript(rules: ImportRules, folder: string): Promise<Compiled> {
  try {
    const script = await compileScript(rules);
    const main = script.format === "cjs" ? "main.cjs" : "main.mjs";
    fs.writeFileSync(path.join(folder, main), script.code);
    fs.writeFileSync(path.join(folder, "main.map"), script.map);
    // Such code might see its flags, or hide a stack overflow.
    const needsFlags =
      /execArgv|\b(catch|finally|async|Promise|then|uncaughtException\w*|unhandledRejection|v8|stderr|worker_threads|eval)\b|["']exit["']/.test(
        script.code,
      );
    return { ok: true, main, needsFlags, inputs: [...rules.inputs] };
  } catch (error) {
    if (error instanceof SourceError) {
      // A package that is missing now may be installed anywhere later.
      return {
        ok: false,
        message: error.message,
        inputs: [...rules.inputs],
        repeatable: !error.message.includes("Install it"),
      };
    }
    throw error;
  }
}
