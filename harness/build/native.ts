import fs from "node:fs";
import path from "node:path";
import type { Executor } from "../exec/executor.js";
import type { RunLimits } from "../exec/types.js";
import type { Cache } from "../support/cache.js";
import { mapValues } from "../support/collections.js";
import { isFile, removeTree } from "../support/files.js";
import { readText } from "../support/saved-text.js";
import { type CompilerCall, type CompilerFailure, expand, runCompiler } from "./compiler.js";
import type { Language } from "./languages.js";
import { type Staged, stageSources } from "./stage.js";
import { findOnPath, type Toolchain } from "./toolchain.js";
import type { BuildOptions, Compiled, Failure } from "./types.js";

export const BINARY = process.platform === "win32" ? "main.exe" : "main";

export interface CompileJob extends BuildOptions {
  source: string;
  language: Language;
  toolchain: Toolchain;
  limits: RunLimits;
  output: string;
}

/** A command's first word may be a bare name, in a workspace's own row. */
export function withAbsoluteCommand([command, ...args]: string[]): string[] {
  return [path.isAbsolute(command!) ? command! : (findOnPath(command!) ?? command!), ...args];
}

/** Compiles with the language's own toolchain, into `job.output`. */
export async function compileNatively(job: CompileJob, executor: Executor, cache: Cache): Promise<Compiled> {
  const { language, output, confineTo } = job;
  const work = executor.temporary.newFolder("compile");
  try {
    const staged = stageSources(language, { files: [job.source, ...(job.companions ?? [])], output, work, confineTo });
    const inputs = [...staged.sources.values(), ...staged.absent];
    if (!language.compile) return { ok: true, main: staged.main, inputs };

    const sources = [...staged.sources.keys()];
    const deps = path.join(work, "deps");
    const call = compilerCallFor(job, { sources, work, deps, cache: cache.path("compilers", job.toolchain.id) });
    const optional = language.optionalFlags ?? [];
    let failure = await runCompiler(executor, { ...call, command: [...call.command, ...optional] });
    // These are the linker's words for a library that it lacks.
    if (optional.length > 0 && /cannot find -l|unable to find library|libpthread\.a/.test(failure?.message ?? ""))
      failure = await runCompiler(executor, call);
    if (failure) return { ok: false, inputs, ...explainFailure(failure, staged) };
    // With several sources the list of dependencies covers only the last, so count every header beside them.
    const beside = job.companions?.length ? headersBeside([job.source, ...job.companions]) : [];
    const read = readDependencies(deps, work).filter((file) => !staged.sources.has(file));
    return { ok: true, main: staged.main, inputs: [...inputs, ...read, ...beside] };
  } finally {
    removeTree(work);
  }
}

function compilerCallFor(
  { language, toolchain, source, output, includes, confineTo, limits }: CompileJob,
  { work, ...places }: { sources: string[]; work: string; deps: string; cache: string },
): CompilerCall {
  const files = { source: places.sources[0]!, sourceDir: path.dirname(source), out: path.join(output, BINARY) };
  const values = { ...toolchain.places, ...places, ...files, dir: output };
  const env = mapValues(language.compileEnv ?? {}, (value) => expand([value], values)[0]!);
  if (includes?.length) env.CPATH = includes.join(path.delimiter);
  const command = withAbsoluteCommand(expand(language.compile!, values));
  const usesCache = JSON.stringify([language.compile, language.compileEnv]).includes("{cache}");
  if (usesCache) fs.mkdirSync(values.cache, { recursive: true });
  const runtime = language.reads ? expand(language.reads, values) : [toolchain.places.home ?? command[0]!];
  const writes = usesCache ? [output, values.cache] : [output];
  return { command, env, work, limits, confined: confineTo ? { reads: [confineTo, ...runtime], writes } : undefined };
}

/** Names the user's files in place of their copies, and decides whether the failure may be cached. */
function explainFailure({ message, transient }: CompilerFailure, { sources }: Staged): Omit<Failure, "ok" | "inputs"> {
  let text = message;
  for (const [copy, original] of sources)
    text = text.replaceAll(copy, () => original).replaceAll(`./${path.basename(copy)}:`, () => `${original}:`);
  // A failed compiler does not list what it read, so a failure is kept only for a source that includes nothing.
  const includes = [...sources.keys()].some((file) =>
    /#\s*include\s*[^<\s]|\bmod\s+\w+\s*;|include\w*!/.test(readText(file)),
  );
  return { message: text, transient, repeatable: !transient && !includes && !/No such file|No space/.test(text) };
}

function headersBeside(files: string[]): string[] {
  const folders = new Set(files.map((file) => path.dirname(file)));
  return [...folders]
    .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)))
    .filter((file) => /\.(h|hh|hpp|inc)$/i.test(file));
}

/** The prerequisites in a Make rule, as gcc, clang and rustc write it. */
function readDependencies(file: string, work: string): string[] {
  if (!isFile(file)) return [];
  const [rule = ""] = readText(file).replaceAll("\\\n", " ").split("\n");
  const words = rule.slice(rule.indexOf(": ") + 2).match(/(?:\\ |[^ \r])+/g) ?? [];
  return words.map((word) => path.resolve(work, word.replace(/\\([ #])/g, "$1").replaceAll("$$", "$")));
}
