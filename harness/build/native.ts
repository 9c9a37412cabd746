import fs from "node:fs";
import path from "node:path";
import type { Executor } from "../exec/executor.js";
import type { RunLimits } from "../exec/types.js";
import type { Cache } from "../support/cache.js";
import { displayPath, isFile, removeTree } from "../support/files.js";
import { readText } from "../support/text.js";
import { expand, runCompiler } from "./compiler.js";
import type { Language } from "./languages.js";
import { stageSources } from "./stage.js";
import { findOnPath, type Toolchain } from "./toolchain.js";
import type { BuildOptions, Compiled } from "./types.js";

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
    const values = {
      ...job.toolchain.places,
      source: sources[0]!,
      sources,
      sourceDir: path.dirname(job.source),
      dir: output,
      out: path.join(output, BINARY),
      deps: path.join(work, "deps"),
      cache: cache.path("compilers", job.toolchain.id),
    };
    const env = Object.fromEntries(
      Object.entries(language.compileEnv ?? {}).map(([name, value]) => [name, expand([value], values)[0]!]),
    );
    if (job.includes?.length) env.CPATH = job.includes.join(path.delimiter);
    const command = withAbsoluteCommand(expand(language.compile, values));
    const usesCache = JSON.stringify([language.compile, language.compileEnv]).includes("{cache}");
    if (usesCache) fs.mkdirSync(values.cache, { recursive: true });
    const runtime = language.reads ? expand(language.reads, values) : [job.toolchain.places.home ?? command[0]!];
    const confined = confineTo
      ? { reads: [confineTo, ...runtime], writes: [output, ...(usesCache ? [values.cache] : [])] }
      : undefined;
    const call = { command, env, work, limits: job.limits, confined };
    const optional = language.optionalFlags ?? [];
    let message = await runCompiler(executor, { ...call, command: [...command, ...optional] });
    if (optional.length > 0 && /cannot find -l|unable to find library|libpthread\.a/.test(message ?? ""))
      message = await runCompiler(executor, call);
    if (message === undefined) {
      // With several sources the list of dependencies covers only the last, so count every header beside them.
      const beside = job.companions?.length ? headersBeside([job.source, ...job.companions]) : [];
      const read = readDependencies(values.deps, work).filter((file) => !staged.sources.has(file));
      return { ok: true, main: staged.main, inputs: [...inputs, ...read, ...beside] };
    }
    for (const [copy, original] of staged.sources) {
      message = message
        .replaceAll(copy, displayPath(original))
        .replaceAll(`./${path.basename(copy)}:`, `${displayPath(original)}:`);
    }
    // A failed compiler does not list what it read, so a failure is kept only for a source that reaches for nothing.
    const reaches = sources.some((file) => /#\s*include\s*[^<\s]|\bmod\s+\w+\s*;|include\w*!/.test(readText(file)));
    return {
      ok: false,
      message,
      inputs,
      repeatable: !reaches && !/^The compiler |No such file|No space/m.test(message),
    };
  } finally {
    removeTree(work);
  }
}

function headersBeside(files: string[]): string[] {
  const folders = new Set(files.map((file) => path.dirname(file)));
  return [...folders].flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => /\.(h|hh|hpp|inc)$/i.test(name))
      .map((name) => path.join(folder, name)),
  );
}

/** The prerequisites in a Make rule, as gcc, clang and rustc write it. */
function readDependencies(file: string, work: string): string[] {
  if (!isFile(file)) return [];
  const rule = fs
    .readFileSync(file, "utf8")
    .replace(/\\\r?\n/g, " ")
    .split("\n")[0]!;
  const words = rule.slice(rule.indexOf(": ") + 2).match(/(?:\\ |[^ \r])+/g) ?? [];
  return words.map((word) => path.resolve(work, word.replace(/\\([ #])/g, "$1").replaceAll("$$", "$")));
}
