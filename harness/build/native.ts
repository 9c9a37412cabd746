import fs from "node:fs";
import path from "node:path";
import type { Executor } from "../exec/executor.js";
import { checkRoom, speaksOfShortage } from "../exec/shortage.js";
import type { RunLimits } from "../exec/types.js";
import { type Cache, cacheDeleted } from "../support/cache.js";
import { mapValues } from "../support/collections.js";
import { MachineError } from "../support/errors.js";
import { removeTree } from "../support/files.js";
import { isInside } from "../support/paths.js";
import { readText } from "../support/saved-text.js";
import { clip, escapeRegExp } from "../support/text.js";
import { COMPILE_LIMITS, type CompilerCall, type CompilerFailure, expand, runCompiler } from "./compiler.js";
import { filesNamedIn, readDependencies, readIfSource } from "./dependencies.js";
import { type Calling, withoutDriverCopies } from "./driver/choose.js";
import { stageWithDriver } from "./driver/compiled.js";
import { describeMissing } from "./function/signatures.js";
import { findHeaders } from "./headers.js";
import type { Language } from "./language.js";
import type { Precompiler } from "./precompiled/precompiler.js";
import { definesFunction } from "./python/main-program.js";
import { stageSources } from "./stage.js";
import type { Staged } from "./staged.js";
import { findOnPath, type Toolchain } from "./toolchain.js";
import type { BuildOptions, Compiled, Failure } from "./types.js";
import type { UserPaths } from "./user-paths.js";

const BINARY = process.platform === "win32" ? "main.exe" : "main";

/** Mono's errors for syntax that it does not know, and for a `using` that .NET would have implied. */
const NEWER_THAN_MONO = /error CS(1525|1519|1644|5001|0116|0589|0103|0246|8025)/;

export interface CompileJob extends BuildOptions, Calling {
  source: string;
  language: Language;
  toolchain: Toolchain;
  limits: RunLimits;
  userPaths: UserPaths;
  output: string;
}

/** A command's first word may be a bare name, in a workspace's own row. */
export function withAbsoluteCommand([command, ...args]: string[]): string[] {
  // On Windows even a full path may lack its .exe.
  const isWhole = path.isAbsolute(command!) && process.platform !== "win32";
  return [isWhole ? command! : (findOnPath(command!) ?? command!), ...args];
}

/** The placeholders that a row's `compile` and `run` share. */
export function placesOf(
  { toolchain, userPaths }: Pick<CompileJob, "toolchain" | "userPaths">,
  dir: string,
): Record<string, string> {
  return {
    ...toolchain.places,
    dir,
    out: path.join(dir, BINARY),
    classPath: [dir, ...userPaths.jars].join(path.delimiter),
  };
}

const mentions = ({ compile, compileEnv }: Language, placeholder: string): boolean =>
  JSON.stringify([compile, compileEnv]).includes(placeholder);

/** Compiles with the language's own toolchain, into `job.output`. */
export async function compileNatively(
  job: CompileJob,
  ...tools: [executor: Executor, cache: Cache, precompiler: Precompiler]
): Promise<Compiled> {
  const { source, plan, driver, language } = job;
  const compiled = await compileStaged(job, false, ...tools);
  if (compiled.ok)
    return plan && !definesFunction(source, plan.name)
      ? { ok: false, message: describeMissing(source, plan.name), inputs: compiled.inputs }
      : compiled;
  const isInDriver = (line: string): boolean => line.startsWith(`${driver?.[0]}:`) && line.includes(" error: ");
  const mayNeedJoining = language.kind === "c" && compiled.message.split("\n").some(isInDriver);
  return mayNeedJoining ? compileStaged(job, true, ...tools) : compiled;
}

/** See `stageWithDriver` for `joined`. */
async function compileStaged(
  job: CompileJob,
  joined: boolean,
  executor: Executor,
  cache: Cache,
  precompiler: Precompiler,
): Promise<Compiled> {
  const { language, output, confineTo, plan, driver } = job;
  const work = executor.temporary.newFolder("compile");
  try {
    const files = withoutDriverCopies([job.source, ...(job.companions ?? [])], driver);
    const stage = { files, output, work, confineTo, plan, driver };
    const staged =
      driver && language.kind !== "python"
        ? stageWithDriver(language, { ...stage, driver }, joined)
        : stageSources(language, stage);
    const { main, imports, sources } = staged;
    const inputs = [
      ...sources.values(),
      ...(staged.libraries?.values() ?? []),
      ...staged.absent,
      ...job.userPaths.jars,
    ];
    if (!language.compile) return { ok: true, main, imports, inputs };

    const places = {
      sources: [...sources.keys()],
      work,
      deps: path.join(work, "deps"),
      cache: cache.path("compilers", job.toolchain.id),
    };
    const call = compilerCallFor({ ...job, includes: [staged.headers ?? [], job.includes ?? []].flat() }, places);
    call.command.push(...(staged.flags ?? []));
    const compilation = { language, toolchain: job.toolchain, call, sources: files };
    const failure = await precompiler.run(compilation, (chosen) => callCompiler(executor, chosen, language));
    const headers = language.kind === "c" ? findHeaders(files, { ...call, confineTo }) : undefined;
    inputs.push(...(headers?.inputs ?? []).filter((file) => !isInside(work, file)));
    if (failure) {
      cache.checkKept([output, ...files]);
      if (lostItsCache(failure.message, places.cache)) throw cacheDeleted();
      checkMachine(failure.message, output, inputs);
      return { ok: false, inputs, consulted: headers?.consulted, ...explainFailure(failure, staged, job) };
    }
    const listed = readDependencies(places.deps, work).filter((file) => !sources.has(file) && !isInside(work, file));
    const guessed = language.kind || mentions(language, "{deps}") ? [] : filesNamedIn(files, language.extensions);
    return { ok: true, main, imports, inputs: [...inputs, ...listed, ...guessed], consulted: headers?.consulted };
  } finally {
    removeTree(work);
  }
}

async function callCompiler(
  executor: Executor,
  call: CompilerCall,
  language: Language,
): Promise<CompilerFailure | undefined> {
  const optional = language.optionalFlags ?? [];
  const failure = await runCompiler(executor, { ...call, command: [...call.command, ...optional] });
  // These are the linker's words for a library that it lacks.
  if (optional.length > 0 && /cannot find -l|unable to find library|libpthread\.a/.test(failure?.message ?? ""))
    return runCompiler(executor, call);
  // A compiler with a cache first fills it with its own library, and that time is not the source's.
  const mayBeFilling = failure?.transient && mentions(language, "{cache}") && call.limits.cpuMs < COMPILE_LIMITS.cpuMs;
  return mayBeFilling
    ? runCompiler(executor, { ...call, limits: { ...COMPILE_LIMITS, memoryBytes: call.limits.memoryBytes } })
    : failure;
}

function compilerCallFor(
  job: CompileJob,
  { work, ...places }: { sources: string[]; work: string; deps: string; cache: string },
): CompilerCall {
  const { language, toolchain, source, output, includes = [], confineTo, limits } = job;
  const values = { ...placesOf(job, output), ...places, source: places.sources[0]!, sourceDir: path.dirname(source) };
  const env = mapValues(language.compileEnv ?? {}, (value) => expand([value], values)[0]!);
  for (const [name, folders] of [["CPATH", includes] as const, ...Object.entries(job.userPaths.folders)])
    if (folders.length > 0) env[name] = [env[name] ?? [], folders].flat().join(path.delimiter);
  const command = withAbsoluteCommand(expand(language.compile!, values));
  const usesCache = mentions(language, "{cache}");
  if (usesCache) fs.mkdirSync(values.cache, { recursive: true });
  const runtime = language.reads ? expand(language.reads, values) : [toolchain.places.home ?? command[0]!];
  const writes = usesCache ? [output, values.cache] : [output];
  return { command, env, work, limits, confined: confineTo ? { reads: [confineTo, ...runtime], writes } : undefined };
}

const lostItsCache = (said: string, folder: string): boolean => said.includes(folder) && /no such file/i.test(said);

/** Throws MachineError if the compiler lacked something. Words that it only quotes from a source do not count. */
function checkMachine(said: string, output: string, inputs: string[]): void {
  checkRoom(path.dirname(output), said);
  const complaint = said.split("\n").find(speaksOfShortage);
  if (complaint && !inputs.some((file) => speaksOfShortage(readIfSource(file))))
    throw new MachineError(
      `The machine let the compiler down (${clip(complaint.trim(), 300)}). Mend that, or lower --jobs.`,
    );
}

/** Names the user's files in place of their copies, and decides whether the failure may be cached. */
function explainFailure(
  { message, transient }: CompilerFailure,
  { sources, libraries = new Map(), isCompact }: Staged,
  { language, toolchain }: CompileJob,
): Omit<Failure, "ok" | "inputs"> {
  let text = message;
  for (const [copy, original] of [...sources, ...libraries]) {
    const name = escapeRegExp(path.basename(copy));
    text = text
      .replaceAll(copy, () => original)
      .replace(new RegExp(`^(\\./|go/src/\\S+/)?${name}(?=:)`, "gm"), () => original);
  }
  // A failed compiler does not list what it read, so a failure is kept only where that is known without it.
  const readsMore = language.kind
    ? /cannot find -l|library not found|No such file/.test(text)
    : !mentions(language, "{deps}") ||
      [...sources.keys()].some((file) => /\bmod\s+\w+\s*;|include\w*!|#\s*include/.test(readText(file)));
  if (language.kind === "mono" && NEWER_THAN_MONO.test(text))
    text += "\nThis is Mono's compiler, which knows C# 6 and only a part of C# 7. Newer code needs the .NET SDK.";
  if (isCompact && Number(/\d+/.exec(toolchain.version)) < 25)
    text += `\nA main outside any class needs JDK 25 or later, and this is ${toolchain.version}.`;
  return { message: text, transient, repeatable: !transient && !readsMore };
}
