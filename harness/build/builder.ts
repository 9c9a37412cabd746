import fs from "node:fs";
import path from "node:path";
import type { Executor } from "../exec/executor.js";
import type { Program, RunLimits } from "../exec/types.js";
import type { Cache } from "../support/cache.js";
import { remember } from "../support/collections.js";
import { explainFileError, InputError, MissingToolchainError } from "../support/errors.js";
import { removeTree, statOf } from "../support/files.js";
import { hashValue } from "../support/hash.js";
import { DIST, HARNESS_ID } from "../support/installation.js";
import { MIB } from "../support/text.js";
import { COMPILE_LIMITS, expand } from "./compiler.js";
import { withinTime } from "./esbuild.js";
import { type Language, type LanguageTable, requireLanguage } from "./languages.js";
import { BINARY, type CompileJob, compileNatively, withAbsoluteCommand } from "./native.js";
import { SOURCE_LIMIT_MIB } from "./script/modules.js";
import { SCRIPT_FILE, writeScript } from "./script/script.js";
import { findToolchain, type Toolchain } from "./toolchain.js";
import { findTsconfig, findTypeErrors } from "./typecheck.js";
import type { Build, BuildOptions, Built, Compiled, Failure, ScriptFacts } from "./types.js";

const KIT = path.join(DIST, "kit.cjs");

/** What the cache holds for one build. Each hash is checked before it is used. */
interface BuildRecord {
  id: string;
  folder: string;
  main: string;
  script?: ScriptFacts;
  inputs: Record<string, string | null>;
  outputs: Record<string, string | null>;
}

interface FailureRecord {
  message: string;
  inputs: BuildRecord["inputs"];
}

type SourceJob = Omit<CompileJob, "output">;

/** Turns sources into programs, compiling only what the cache does not hold. */
export class Builder {
  readonly #toolchains = new Map<string, Promise<Toolchain>>();
  readonly #rows = new Map<Language, string>();
  readonly #building = new Map<string, Promise<Build>>();

  constructor(
    readonly executor: Executor,
    readonly cache: Cache,
    readonly languages: LanguageTable,
    readonly limits: RunLimits = COMPILE_LIMITS,
  ) {}

  /** Throws MissingToolchainError. */
  toolchain(id: string): Promise<Toolchain> {
    return remember(this.#toolchains, id, () => findToolchain(this.languages[id]!, this.cache));
  }

  async build(file: string, options: BuildOptions = {}): Promise<Build> {
    const source = checkedSource(file);
    const id = requireLanguage(this.languages, file);
    const language = this.languages[id]!;
    const toolchain = await this.toolchain(id);
    const typecheck = Boolean(options.typecheck) && id === "typescript";
    const job: SourceJob = { ...options, typecheck, source, language, toolchain, limits: this.limits };
    const recipe = [remember(this.#rows, language, () => hashValue([HARNESS_ID, language, toolchain.id])), typecheck];
    const hash = this.cache.hashOf(source);
    // A build made without the sandbox may hold what it should never have read.
    const confined = options.confineTo && Boolean(await this.executor.sandbox());
    const key = hashValue([recipe, source, hash, { ...options, typecheck }, confined]);

    const known = this.cache.read<BuildRecord | FailureRecord>("sources", key);
    if (known && this.#holds(known.inputs, source)) {
      if ("message" in known)
        return { ok: false, message: known.message, inputs: Object.keys(known.inputs), cached: true };
      if (this.#holds(known.outputs)) return toBuilt(known, id, job);
    }
    return remember(this.#building, key, async () => {
      try {
        const result = await this.#compileAndStore(job, { key, recipe, hash });
        if ("outputs" in result) return toBuilt(result, id, job);
        await this.checkToolchain(id, Boolean(confined));
        const inputs = this.#hashAll(result.inputs);
        if (result.repeatable && inputs[source] === hash)
          this.cache.write("sources", key, { message: result.message, inputs });
        return result;
      } finally {
        this.#building.delete(key);
      }
    });
  }

  /** A script with other text in its entry file, for this session only. Undefined if that does not compile. */
  async buildVariant(built: Built, text: string): Promise<Built | undefined> {
    const { source, program } = built;
    const folder = this.executor.temporary.newFolder("variant");

    const compiled = await writeScript({ entry: source, entryText: text, self: KIT, inputs: new Set() }, folder);
    if (!compiled.ok) return undefined;
    const record = { ...compiled, id: hashValue([program.id, text]), folder, inputs: this.#hashAll(compiled.inputs) };
    const [language, toolchain] = [this.languages[program.language]!, await this.toolchain(program.language)];
    return toBuilt(record, program.language, { language, toolchain, source });
  }

  /** Throws MissingToolchainError if the toolchain cannot compile even its language's example. */
  async checkToolchain(id: string, confined = false): Promise<void> {
    const language = this.languages[id]!;
    const toolchain = await this.toolchain(id);
    const key = hashValue([language, toolchain.id, process.env.PATH, confined]);
    if (!language.example || this.cache.read("toolchains", key)) return;
    const folder = this.executor.temporary.newFolder("example");
    const source = path.join(folder, `example${language.extensions[0]}`);
    fs.writeFileSync(source, language.example);
    const output = this.executor.temporary.newFolder("example");
    const confineTo = confined ? folder : undefined;
    const compiled = await this.#compile({ source, language, toolchain, limits: COMPILE_LIMITS, output, confineTo });
    if (compiled.ok) return this.cache.write("toolchains", key, true);
    throw new MissingToolchainError(
      `${language.name} is not available: its compiler fails on an empty program${confined ? " in the sandbox" : ""}. Mend the installation, or its row in tsjudge.json.\n${compiled.message}`,
    );
  }

  #holds(hashes: BuildRecord["inputs"], except?: string): boolean {
    return Object.entries(hashes).every(([file, hash]) => file === except || this.cache.hashOf(file) === hash);
  }

  #hashAll(files: string[]): BuildRecord["inputs"] {
    return Object.fromEntries(files.map((file) => [file, this.cache.hashOf(file)]));
  }

  async #compileAndStore(
    job: SourceJob,
    { key, recipe, hash }: { key: string; recipe: unknown; hash: string | null },
  ): Promise<BuildRecord | Failure> {
    // A folder of its own for each build, so that two commands never write in the same one.
    fs.mkdirSync(this.cache.path("builds", ""), { recursive: true });
    const folder = fs.mkdtempSync(this.cache.path("builds", `${key}-`));
    const started = Date.now() + 1;
    const compiled = await this.#compile({ ...job, output: folder }).catch((error: unknown) => {
      removeTree(folder);
      throw error;
    });
    if (!compiled.ok) {
      removeTree(folder);
      return compiled;
    }

    const inputs = this.#hashAll(compiled.inputs);
    const made = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name));
    const contents = Object.entries(inputs)
      .filter(([, content]) => content)
      .map(([file, content]) => [file === job.source ? "" : path.relative(path.dirname(job.source), file), content])
      .sort();
    // A file saved during the compilation may or may not be in the program.
    const edited =
      inputs[job.source] !== hash || compiled.inputs.some((file) => (statOf(file)?.ctimeMs ?? 0) > started);
    const id = hashValue([recipe, contents, edited && folder]);
    const record = { id, folder, main: compiled.main, script: compiled.script, inputs, outputs: this.#hashAll(made) };
    for (const file of [folder, ...made]) this.cache.noteWritten(statOf(file)?.size ?? 0);
    if (!edited) this.cache.write("sources", key, record);
    return record;
  }

  async #compile(job: CompileJob): Promise<Compiled> {
    const { source, confineTo } = job;
    if (job.language.kind !== "script") return compileNatively(job, this.executor, this.cache);

    const self = job.hosted ? undefined : KIT;
    const compiled = await withinTime(
      job.limits.cpuMs,
      writeScript({ entry: source, confineTo, self, inputs: new Set() }, job.output),
    );
    if (!compiled.ok || !job.typecheck) return compiled;
    const tsconfig = confineTo ? undefined : findTsconfig(source);
    const checked = await findTypeErrors(source, this.executor, { limits: job.limits, tsconfig, confineTo });
    const inputs = [...compiled.inputs, ...(tsconfig ? [tsconfig] : [])];
    return checked ? { ok: false, ...checked, inputs } : { ...compiled, inputs };
  }
}

function checkedSource(file: string): string {
  try {
    const source = fs.realpathSync.native(file);
    const stats = fs.statSync(source);
    if (!stats.isFile()) throw new InputError(`${file}: this is not a file. Name a source file.`);
    if (stats.size <= SOURCE_LIMIT_MIB * MIB) return source;
    throw new InputError(`${file}: larger than the ${SOURCE_LIMIT_MIB} MiB that a source file may be. Cut it down.`);
  } catch (error) {
    throw explainFileError(error, file);
  }
}

function toBuilt(
  { id, folder, main, script, inputs }: Omit<BuildRecord, "outputs">,
  languageId: string,
  { language, toolchain, source }: Pick<SourceJob, "language" | "toolchain" | "source">,
): Built {
  const entry = language.kind === "java" ? main : path.join(folder, main);
  const values = { ...toolchain.places, dir: folder, out: path.join(folder, BINARY), main: entry, source: entry };
  const command = withAbsoluteCommand(expand(language.run, values));
  const program: Program = {
    id,
    language: languageId,
    command,
    quickCommand: language.quickRun && !script?.needsFlags ? expand(language.quickRun, values) : undefined,
    env: language.env ?? {},
    reads: [folder, command[0]!, ...expand(language.reads ?? [], values)],
    outOfMemory: language.outOfMemory,
    standalone: language.run.every((word) => word === "{out}"),
    script: script && { ...script, entry, file: path.join(folder, SCRIPT_FILE) },
  };
  return { ok: true, program, source, folder, inputs: Object.keys(inputs) };
}
