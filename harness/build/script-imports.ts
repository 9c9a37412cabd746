import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import type { OnLoadResult, OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";
import { errorMessage } from "../support/errors.js";
import { ancestors, isFile, isInside, toPosix } from "../support/files.js";
import { readText } from "../support/text.js";
import { framedError } from "./code-frame.js";
import { transformScript } from "./esbuild.js";

export const SOURCE_LIMIT_MIB = 16;
const ENDINGS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"];

export interface ImportRules {
  entry: string;
  confineTo?: string;
  /** Text to use for a file in place of what is on disk. */
  texts?: Record<string, string>;
  /** What `tsjudge` stands for. Absent: it is left for `require` to find. */
  self?: string;
  /** Filled with every file read or looked for. */
  inputs: Set<string>;
}

/** Resolves and loads every import itself, so that esbuild reads no file on its own. */
export function importsPlugin(rules: ImportRules): Plugin {
  return {
    name: "imports",
    setup(build: PluginBuild): void {
      build.onResolve({ filter: /./ }, (args) =>
        args.pluginData === "asked" ? undefined : resolve(args, rules, build),
      );
      build.onLoad({ filter: /./, namespace: "stray" }, () => ({ contents: "module.exports = {};" }));
      build.onLoad({ filter: /./, namespace: "source" }, (args) => load(absolute(args.path, rules), rules));
    },
  };
}

/** Files go by their path from the entry, so that the output is the same wherever the sources lie. */
const absolute = (name: string, { entry }: ImportRules): string => path.resolve(path.dirname(entry), name);
const relative = (file: string, { entry }: ImportRules): string => toPosix(path.relative(path.dirname(entry), file));

const textOf = (file: string, rules: ImportRules): string => rules.texts?.[file] ?? readText(file, SOURCE_LIMIT_MIB);

async function load(file: string, rules: ImportRules): Promise<OnLoadResult> {
  try {
    const source = textOf(file, rules);
    if (file.endsWith(".json")) return { contents: source, loader: "json" };
    const sourcefile = encodeURIComponent(relative(file, rules));
    const { code } = await transformScript(file, source, { sourcemap: "inline", sourcefile });
    return { contents: code, loader: "js" };
  } catch (error) {
    return { errors: [{ text: errorMessage(error) }] };
  }
}

async function resolve(args: OnResolveArgs, rules: ImportRules, build: PluginBuild): Promise<OnResolveResult> {
  const found = (file: string): OnResolveResult => {
    rules.inputs.add(file);
    return { path: relative(file, rules), namespace: "source" };
  };
  if (args.kind === "entry-point") return found(rules.entry);
  if (isBuiltin(args.path)) return { external: true };
  if (args.path === "tsjudge" && !rules.confineTo) {
    // Not among the inputs: it changes only with the harness.
    return rules.self ? { path: rules.self, sideEffects: false } : { external: true };
  }

  const importer = absolute(args.importer, rules);
  const isPath = /^\.\.?(\/|$)/.test(args.path) || path.isAbsolute(args.path);
  const file = isPath
    ? findFile(path.resolve(path.dirname(importer), args.path), rules)
    : await findPackage(args, importer, rules, build);
  if (file) return found(file);

  const source = textOf(importer, rules);
  const mention = source.search(new RegExp(`["'\`]${escapePattern(args.path)}["'\`]`));
  if (!(isPath && rules.confineTo) && isStray(source, args.path)) return { path: args.path, namespace: "stray" };
  const before = source.slice(0, Math.max(mention, 0)).split("\n");
  // Code that copes with a missing module may go on without it.
  if (args.kind === "require-call" && !rules.confineTo && /\btry\s*\{[^}]*$/.test(before.slice(-5).join("\n"))) {
    return { external: true };
  }
  const text = rules.confineTo
    ? `"${args.path}" is not part of the submission, which may import only its own files and Node's modules`
    : `cannot find "${args.path}". ${isPath ? "Check the path" : "Install it, or remove the import"}`;
  return { errors: [{ text: framedError(importer, source, before.length, before.at(-1)!.length + 1, text) }] };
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

/** A package, or a name from `paths` in tsconfig.json. */
async function findPackage(
  args: OnResolveArgs,
  importer: string,
  rules: ImportRules,
  build: PluginBuild,
): Promise<string | undefined> {
  if (rules.confineTo) return undefined;
  const resolveDir = path.dirname(importer);
  const result = await build.resolve(args.path, { kind: args.kind, resolveDir, pluginData: "asked" });
  const file = result.errors.length === 0 && result.namespace === "file" ? result.path : undefined;
  for (const folder of [...ancestors(resolveDir), ...(file ? ancestors(path.dirname(file)) : [])]) {
    rules.inputs.add(path.join(folder, "tsconfig.json")).add(path.join(folder, "package.json"));
  }
  return file;
}

const escapePattern = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");

/** Whether an import binds names that are never used, as when an editor added it unasked. */
function isStray(source: string, specifier: string): boolean {
  const quoted = `["']${escapePattern(specifier)}["']`;
  const names = "([\\w$\\s{},:*]{1,300}?)";
  const statement = new RegExp(
    `(?:const|let|var)\\b${names}=\\s*require\\(${quoted}\\)|import\\b${names}from\\s*${quoted}`,
  ).exec(source);
  if (!statement) return false;
  const rest = source.replace(statement[0], "").replace(/^\s*\/\/.*$/gm, "");
  const bound = (statement[1] ?? statement[2]!).replace(/[\w$*]+\s*(:|\bas\b)/g, "").match(/[\w$]+/g) ?? [];
  const used = (name: string): boolean =>
    new RegExp(`(?<![\\w$])(?<!(?<!\\.)\\.)${escapePattern(name)}(?![\\w$])`).test(rest);
  return !new RegExp(quoted).test(rest) && !bound.some(used);
}
